"""A file as a series of parts, and their bytes. The bulk of the rows is formatted natively."""

import re
from array import array
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, islice, repeat
from typing import NamedTuple, TypeAlias, cast
from urllib.parse import quote

import numpy as np

from cliquenet import _core
from cliquenet._support.progress import progress_bar
from cliquenet.io.table.declarations import ISOLATED, ISOLATED_ESCAPED
from cliquenet.network import Network

# What each vertex is written as: consecutive numbers, any numbers, or text that is already quoted.
Words: TypeAlias = "range | array[int] | Sequence[str]"

_PIECE_BYTES = 2**18
_LINES_PER_PIECE = 2**12
_VERTICES_PER_BLOCK = 2**16


class Rows(NamedTuple):
    """Stands for a row for each arc, or else edge: the pattern, with its ends for the two {}.

    A third {} is for the weight.
    """

    network: Network
    pattern: str
    words: Words
    kind: _core.RowKind = _core.RowKind.edges_upward


# A format makes all its checks before it yields the first part.
Parts: TypeAlias = Iterator[str | Rows]


def encoded(parts: Parts, progress: bool = False) -> Iterator[bytes]:
    for kind, run in groupby(parts, type):
        if kind is Rows:
            for rows in cast(Iterator[Rows], run):
                yield from _formatted(rows, progress)
        else:
            yield from _in_pieces(cast(Iterator[str], run))


def _in_pieces(lines: Iterable[str]) -> Iterator[bytes]:
    rest = iter(lines)
    while batch := list(islice(rest, _LINES_PER_PIECE)):
        yield "".join(batch).encode()


def native_names(words: Words) -> _core.VertexNames:
    if isinstance(words, range):
        return _core.VertexNames(first=words.start)
    if isinstance(words, array):
        return _core.VertexNames(numbers=np.asarray(words, np.int64))
    return _core.VertexNames(texts=("\0".join(words) + "\0").encode())


def _formatted(rows: Rows, progress: bool) -> Iterator[bytes]:
    if rows.pattern.count("{}") == 3 or rows.network.is_directed:
        yield from _of_links(rows, progress)
        return
    graph = rows.network._graph
    style = _core.RowStyle(*rows.pattern.split("{}"))
    writer = _core.RowWriter(graph, rows.kind, style, native_names(rows.words), _PIECE_BYTES)
    with progress_bar("writing", progress) as move:
        while piece := writer.next():
            yield piece
            if move:
                move(writer.n_entries_done, 2 * graph.n_edges)


def _of_links(rows: Rows, progress: bool) -> Iterator[bytes]:
    weights, word_of, edges = rows.network.weights, rows.words.__getitem__, rows.network._links
    if rows.kind == _core.RowKind.edges_downward and not rows.network.is_directed:
        edges = edges[:, ::-1]
    with progress_bar("writing", progress) as move:
        for start in range(0, len(edges), _LINES_PER_PIECE):
            block = slice(start, start + _LINES_PER_PIECE)
            first, second = (map(word_of, ends) for ends in edges[block].T.tolist())
            numbers = repeat("") if weights is None else map(real_number, weights[block].tolist())
            yield "".join(map(rows.pattern.format, first, second, numbers)).encode()
            if move:
                move(min(block.stop, len(edges)), len(edges))


def real_number(value: float) -> str:
    """Exact, and with the point that GML needs."""
    text = repr(value)
    return text if "." in text else text.replace("e", ".0e")


def weight_slot(network: Network, pattern: str) -> str:
    """The part of a row's pattern that holds the weight, if there is one."""
    return "" if network.weights is None else pattern


def isolated_comment(text: str) -> str:
    """Never quoted, since only a line that starts with # is a comment to other readers."""
    escaped = re.sub(r'[%",;\t\r\n]', lambda found: quote(found[0]), text)
    return f"{ISOLATED}{text}\n" if escaped == text else f"{ISOLATED_ESCAPED}{escaped}\n"


def isolated_vertices(network: Network) -> Iterator[int]:
    offsets = network._graph.offsets()
    for start in range(0, network.n_vertices, _VERTICES_PER_BLOCK):
        block = offsets[start : start + _VERTICES_PER_BLOCK + 1]
        yield from (start + np.flatnonzero(block[:-1] == block[1:])).tolist()
