"""`cliquenet census` and `cliquenet cliques`: the cliques of one network."""

import json
import sys
import unicodedata
from collections.abc import Hashable, Iterable, Iterator
from typing import Annotated, Any, NamedTuple

import typer
from typer import Option

import cliquenet as cn
from cliquenet._support.atomic import write_bytes
from cliquenet._support.checks import integer
from cliquenet._support.json import to_json
from cliquenet._support.paths import extension_of
from cliquenet.cli import options
from cliquenet.cli.outputs import check_outputs, is_stdout
from cliquenet.cli.reading import File, Reading
from cliquenet.io.distribution import distribution_text, require_distribution_file
from cliquenet.io.writers.cliques import clique_lines, require_clique_file
from cliquenet.network import names_of


def census(
    file: File,
    *,
    output: Annotated[
        str | None,
        Option(
            "--output",
            "-o",
            metavar="FILE",
            help="Also write the counts, for generate --distribution.",
        ),
    ] = None,
    cliques: Annotated[
        str | None,
        Option(
            metavar="FILE", help="Write the cliques, one a line: tab-separated, .csv or .jsonl."
        ),
    ] = None,
    reading: Reading,
    threads: options.Threads = None,
    progress: options.Progress = None,
    json: options.Json = False,
) -> None:
    """Count a network's maximal cliques, and print size,count rows."""
    output = None if is_stdout(output) else output
    if is_stdout(cliques):
        raise ValueError("--cliques needs a file, since the counts go to stdout")
    if output is not None and extension_of(output) == ".json":
        raise ValueError(f"--output writes size,count rows; for JSON, use --json > {output}")
    check_outputs([file], output, cliques)
    if output is not None:
        require_distribution_file(output)
    if cliques is not None:
        require_clique_file(cliques)
    network = reading.network(file, uses_directions=False)
    if cliques is not None:
        clique_lines(network, cliques)  # Refuses a label before the census, not after it.
    sizes = cn.clique_distribution(network, threads, options.shows_progress(progress))
    if cliques is not None:
        write_bytes(cliques, clique_lines(network, cliques, sizes.n_cliques))
    if output is not None:
        cn.write_distribution(sizes, output)
    totals = {
        "n_vertices": network.n_vertices,
        "n_edges": network.n_edges,
        "n_cliques": sizes.n_cliques,
    }
    typer.echo(to_json({**totals, "counts": sizes}) if json else distribution_text(sizes), nl=False)


class Questions(NamedTuple):
    """What to ask of a network's cliques. Any of them go together."""

    maximum: Annotated[
        bool,
        Option("--maximum", help="A largest clique, its size and the degeneracy. The default."),
    ] = False
    k_counts: Annotated[
        bool,
        Option(
            "--k-counts",
            help="Count all cliques by size; or with --directed, the directed cliques.",
        ),
    ] = False
    k_max: Annotated[int | None, Option(metavar="K", help="The same, up to this size.")] = None
    per_vertex: Annotated[
        bool, Option("--per-vertex", help="Count the maximal cliques through each vertex.")
    ] = False
    communities: Annotated[
        int | None, Option(metavar="K", help="The communities of K-clique percolation.")
    ] = None
    listing: Annotated[bool, Option("--list", help="List the maximal cliques.")] = False
    min_size: Annotated[
        int | None, Option(metavar="N", help="List those of at least this size.")
    ] = None
    containing: Annotated[
        list[str] | None,
        Option(metavar="LABEL", help="List those with this vertex. May be repeated."),
    ] = None

    def check(self) -> None:
        for flag, value, least in (
            ("--k-max", self.k_max, 1),
            ("--communities", self.communities, 2),
            ("--min-size", self.min_size, 0),
        ):
            if value is not None:
                integer(flag, value, least)

    def answers(self, network: cn.Network, threads: int | None) -> dict[str, Any]:
        """By their keys in JSON. The listing comes last, and is lazy."""
        listing = {}
        if self.listing or self.min_size is not None or self.containing:
            labels = [_label_written_as(text, network) for text in self.containing or ()]
            listing["maximal_cliques"] = cn.maximal_cliques(network, self.min_size or 1, labels)
        found: dict[str, Any] = {}
        if self.k_counts or self.k_max is not None:
            count: Any = cn.directed_clique_counts if network.is_directed else cn.k_clique_counts
            found[count.__name__] = count(network, self.k_max, threads)
        if self.per_vertex:
            counts = cn.cliques_per_vertex(network, threads).tolist()
            found["cliques_per_vertex"] = list(zip(names_of(network), counts, strict=True))
        if self.communities is not None:
            communities = cn.clique_communities(network, self.communities, threads)
            found["clique_communities"] = [sorted(each, key=network.index) for each in communities]
        if self.maximum or not (found or listing):
            largest = cn.maximum_clique(network, threads)
            sizes = {"clique_number": len(largest), "degeneracy": cn.degeneracy(network)}
            found = {**sizes, "maximum_clique": largest, **found}
        return found | listing


def cliques(
    file: File,
    *,
    questions: Questions,
    reading: Reading,
    threads: options.Threads = None,
    json: options.Json = False,
) -> None:
    """Find a network's largest clique, its k-clique counts, its communities and more."""
    questions.check()
    network = reading.network(file, questions.k_counts or questions.k_max is not None)
    answers = questions.answers(network, threads)
    sys.stdout.writelines(_as_json(answers) if json else _as_text(answers))


def _label_written_as(text: str, network: cn.Network) -> Hashable:
    """A file's labels may be numbers, and its accents composed otherwise than a keyboard's."""
    wanted = unicodedata.normalize("NFC", text)
    alike = [
        label for label in names_of(network) if unicodedata.normalize("NFC", str(label)) == wanted
    ]
    return alike[0] if len(alike) == 1 else text


def _as_json(answers: dict[str, Any]) -> Iterator[str]:
    """One object, in pieces, so that a listing never has to fit in memory."""
    for i, (key, answer) in enumerate(answers.items()):
        yield f'{"," if i else "{"}\n  "{key}": '
        if isinstance(answer, list | Iterator):
            yield "["
            yield from (f"{',' * (j > 0)}\n    {json.dumps(row)}" for j, row in enumerate(answer))
            yield "\n  ]"
        else:
            yield json.dumps(answer)
    yield "\n}\n"


def _as_text(answers: dict[str, Any]) -> Iterator[str]:
    """Cells are separated by tabs. Rows have a heading unless they are the only answer."""
    for i, (key, answer) in enumerate(answers.items()):
        title = key.replace("k_", "k-").replace("_", " ")
        if isinstance(answer, int):
            yield f"{title}: {answer}\n"
        elif isinstance(answer, tuple):
            yield f"{title}: {_row(answer)}"
        else:
            if len(answers) > 1:
                yield "\n" * (i > 0) + f"{title}:\n"
            yield from map(_row, answer.items() if isinstance(answer, dict) else answer)


def _row(cells: Iterable[Hashable]) -> str:
    texts = map(str, cells)
    return "\t".join(text if text.isprintable() else json.dumps(text) for text in texts) + "\n"
