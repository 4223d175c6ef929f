"""`cliquenet census` and `cliquenet stats`: one network, measured."""

from dataclasses import asdict
from typing import Annotated

import typer

import cliquenet as cn
from cliquenet._json import to_json
from cliquenet.cli import options
from cliquenet.io._source import extension_of
from cliquenet.io.distribution import distribution_text


def census(
    file: options.File,
    output: Annotated[
        str | None,
        typer.Option(
            "--output",
            "-o",
            metavar="FILE",
            help="Also write the counts, for generate --distribution.",
        ),
    ] = None,
    cliques: Annotated[
        str | None,
        typer.Option(
            metavar="FILE", help="Write the cliques, one a line: tab-separated, .csv or .jsonl."
        ),
    ] = None,
    format: options.Format = None,
    header: options.Header = None,
    columns: options.Columns = None,
    delimiter: options.Delimiter = None,
    encoding: options.Encoding = None,
    hashtags: options.Hashtags = None,
    threads: options.Threads = None,
    progress: options.Progress = None,
    json: options.Json = False,
) -> None:
    """Count a network's maximal cliques, and print size,count rows."""
    output = None if output == "-" else output
    if cliques == "-":
        raise ValueError("--cliques needs a file, since the counts go to stdout")
    if output is not None and extension_of(output) == ".json":
        raise ValueError(f"--output writes size,count rows; for JSON, use --json > {output}")
    options.check_outputs([file], output, cliques)
    network = options.Reading(format, header, columns, delimiter, encoding, hashtags).network(file)
    sizes = cn.clique_distribution(network, threads, options.shows_progress(progress))
    if cliques is not None:
        cn.write_cliques(network, cliques)
    if output is not None:
        cn.write_distribution(sizes, output)
    totals = {
        "n_vertices": network.n_vertices,
        "n_edges": network.n_edges,
        "n_cliques": sizes.n_cliques,
    }
    typer.echo(to_json({**totals, "counts": sizes}) if json else distribution_text(sizes), nl=False)


def stats(
    file: options.File,
    path_sources: options.PathSources = "auto",
    seed: Annotated[int, typer.Option(metavar="N", help="Picks the sampled sources.")] = 0,
    k_min: Annotated[
        int | None, typer.Option(metavar="K", help="Fit the degree exponent from this degree on.")
    ] = None,
    k_max: Annotated[
        int | None, typer.Option(metavar="K", help="The last degree of that fit.")
    ] = None,
    format: options.Format = None,
    header: options.Header = None,
    columns: options.Columns = None,
    delimiter: options.Delimiter = None,
    encoding: options.Encoding = None,
    hashtags: options.Hashtags = None,
    threads: options.Threads = None,
    json: options.Json = False,
) -> None:
    """Measure a network: clustering, paths, assortativity and more."""
    if k_min is None and k_max is not None:
        raise ValueError("--k-max needs --k-min")
    network = options.Reading(format, header, columns, delimiter, encoding, hashtags).network(file)
    fits = []
    if k_min is not None:
        fits = [cn.degree_exponent(network, k_min, k_max, method) for method in ("slope", "mle")]
    found = cn.statistics(network, options.number_or_word(path_sources), seed, threads)
    if json:
        exponents = {"degree_exponents": list(map(asdict, fits))} if fits else {}
        typer.echo(to_json(asdict(found) | exponents), nl=False)
    else:
        typer.echo("\n\n".join(map(str, [found, *fits])))
