"""Writes the maximal cliques themselves, one to a line."""

import re
from collections.abc import Hashable, Iterator
from contextlib import nullcontext

from cliquenet import _core
from cliquenet._support.atomic import require_writable, write_bytes
from cliquenet._support.paths import FilePath, extension_of, name_of
from cliquenet._support.progress import progress_bar
from cliquenet._support.tables import csv_cell, is_formula, quoted
from cliquenet.io._formats import refuse_other_format
from cliquenet.io._labels import is_grouped_number
from cliquenet.io.table.declarations import EXACT_LABELS, ISOLATED, TEXT_LABELS
from cliquenet.io.writers._labels import NOT_TEXT, integer_words, look_like_integers, to_json
from cliquenet.io.writers._rows import Words, encoded, isolated_vertices, native_names
from cliquenet.network import GraphLike, Network, as_network, names_of
from cliquenet.network.interop.doubtful_labels import NEVER_NAMES, packed_list, twins

# What stands before, between and after the members.
_LAYOUTS = {".jsonl": ("[", ", ", "]\n"), ".csv": ("", ",", "\n")}
_TABS = ("", "\t", "\n")
_MEMBERS_PER_PIECE = 2**14


def write_cliques(graph: GraphLike, path: FilePath) -> None:
    """Write each maximal clique as a line of labels, atomically.

    Memory does not grow with the number of cliques.

    Parameters
    ----------
    graph
        A `Network`, or whatever `as_network` takes.
    path
        Labels are separated by commas in a .csv file and by tabs in any other. A .jsonl file has a
        JSON array on each line, and holds any label. A further .gz, .bz2, .xz or .zip compresses.

    Raises
    ------
    ValueError
        If the file cannot hold a label, or the extension is another format's.

    Examples
    --------
    >>> import pathlib, tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     path = pathlib.Path(folder, "cliques.csv")
    ...     write_cliques(Network.from_groups([["Ada", "Bo", "Cy"]]), path)
    ...     print(sorted(path.read_text().strip().split(",")))
    ['Ada', 'Bo', 'Cy']
    """
    require_clique_file(name_of(path))
    write_bytes(path, clique_lines(as_network(graph), name_of(path)))


def require_clique_file(name: str) -> None:
    """Raises whatever would stop any network's cliques from being written there."""
    if extension_of(name) not in _LAYOUTS:
        refuse_other_format(name, ".txt, .tsv, .csv or .jsonl for cliques")
    require_writable(name)


def clique_lines(network: Network, name: str, n_cliques: int | None = None) -> Iterator[bytes]:
    """The labels are checked at once, and the cliques found as the lines are taken.

    Progress can be shown only if `n_cliques` is known.
    """
    extension = extension_of(name)
    style, words, marks = row_words(network, extension)
    before, _, after = _LAYOUTS.get(extension, _TABS)

    def pieces() -> Iterator[bytes]:
        yield marks.encode()
        n_lone = sum(1 for _ in isolated_vertices(network)) if n_cliques else 0
        writer = _core.CliqueWriter(network._graph, style, native_names(words))
        with progress_bar("writing cliques") if n_cliques else nullcontext() as move:
            while piece := writer.next(_MEMBERS_PER_PIECE):
                yield piece
                if move and n_cliques:
                    move(writer.n_cliques_done + n_lone, n_cliques)
        # Rows of one name come last, since they do not show a reader the delimiter.
        lone_rows = (f"{before}{words[v]}{after}" for v in isolated_vertices(network))
        yield from encoded(lone_rows)

    return pieces()


def row_words(network: Network, extension: str) -> tuple[_core.RowStyle, Words, str]:
    """The style of the rows, each vertex's word, and the comments that a reader needs for those."""
    style, labels = _core.RowStyle(*_LAYOUTS.get(extension, _TABS)), names_of(network)
    if (words := integer_words(labels)) is not None:
        return style, words, ""
    if extension == ".jsonl":
        return style, list(map(to_json, labels)), ""
    texts = [_text(label, extension) for label in labels]
    if len(set(texts)) < len(texts):
        raise ValueError("two labels would be written alike; write a .jsonl file instead")
    are_text = isinstance(labels[0], str) and look_like_integers(texts)
    may_be_lists = packed_list(texts) or (
        not network.n_edges and re.search("[,;|\t]", "".join(texts))
    )
    needed = {
        TEXT_LABELS: are_text or any(map(is_grouped_number, texts)),
        EXACT_LABELS: may_be_lists or twins(texts),
    }
    marks = "".join(f"{mark}\n" for mark in needed if needed[mark])
    if extension in (".csv", ".tsv"):
        return style, list(map(csv_cell, texts)), marks
    # Quoted, a label is no comment or missing value, and shows no delimiter where tabs are none.
    misleading = re.compile(r'\A[#%"]' if network.n_edges else r'\A[#%"]|[\s,;|]')
    missing = {"NA", *NEVER_NAMES}
    return style, [quoted(t) if misleading.search(t) or t in missing else t for t in texts], marks


def _text(label: Hashable, extension: str) -> str:
    text = str(label)
    breaks_row = extension != ".csv" and re.search(r"[\t\r\n]", text)
    if extension in (".csv", ".tsv") and is_formula(label):
        cause = "a spreadsheet would evaluate it"
    elif not text or NOT_TEXT.search(text) or breaks_row:
        cause = "it is empty or has a control character"
    elif text != text.strip() or text.lower().startswith((ISOLATED.rstrip(), "sep=")):
        cause = "a reader would trim it, or take it for a declaration"
    else:
        return text
    raise ValueError(f"cannot write the label {label!r:.80}: {cause}; write a .jsonl file instead")
