"""Reads METIS graphs: line i lists the neighbours of vertex i, so an empty line is a vertex."""

import re
from bisect import bisect_right

import numpy as np
from numpy.typing import NDArray

from cliquenet import _core
from cliquenet._core import LineKind, LineShape
from cliquenet.errors import FormatError
from cliquenet.io._numbered import NumberedLines, matrix_entry
from cliquenet.io._parsed import padded, require_count, vertex_count, whole_number
from cliquenet.io._source import Source, fault, shown
from cliquenet.network import Network, simplified
from cliquenet.network.interop.raw import Ends, RawGraph, WeightChoice


def parse(source: Source, weights: WeightChoice) -> Network:
    lines = NumberedLines(source)
    header_line, header = next(lines.words("%#"), (0, []))
    if not header:
        raise FormatError("the file is empty")
    if not 2 <= len(header) <= 4:
        raise fault(
            header_line, "expected 'VERTICES EDGES'; if this is not METIS, pass format= (--format)"
        )
    lines.declare(vertex_count(header[0], header_line))
    n_declared = whole_number(header[1], header_line, "the number of edges")
    lines.expect(2 * n_declared)
    n_leading, n_values = _line_shape(header, header_line)
    comment_places = _read_lists(lines, n_leading, n_values)

    n, ends = len(lines.vertices), lines.bulk.take_ends()
    is_upward = ends[:, 0] <= ends[:, 1]
    upward, downward = _rows(ends, is_upward), _rows(ends, ~is_upward)
    values = padded(lines.bulk.take_values(), len(ends))
    del ends
    raw = RawGraph(upward, n, lines.vertices).noting(
        n_weights=len(upward) * n_values, dropped_attributes=("vertex weight",) * bool(n_leading)
    )
    weighted = (
        None if values is None else raw._replace(links=upward.copy(), weights=values[is_upward])
    )
    network = simplified(raw)
    # Editors trim the empty lines of the last vertices, so the edges show whether a file is whole.
    if not len(upward) - network.info["n_loops"] <= n_declared <= len(upward):
        require_count(n_declared, len(upward), "edges", header_line)
    mirrored, _ = _core.simplify(n, downward)
    if not network._graph.same_as(mirrored):
        u, v = _first_one_sided(network._graph, mirrored)
        raise fault(
            header_line + 1 + u + bisect_right(comment_places, u),
            f"vertex {u + 1} lists {v + 1}, which does not list it back; is a line missing?",
        )
    return simplified(weighted, weights) if weighted else network


def _line_shape(header: list[str], line: int) -> tuple[int, int]:
    """How many words describe the vertex itself, and how many follow each neighbour."""
    code = header[2] if len(header) > 2 else "0"
    if not re.fullmatch("[01]{1,3}", code):
        raise fault(line, f"the format code must be up to three binary digits, not {shown(code)}")
    has_size, has_weights, has_edge_weights = map(int, code.zfill(3))
    n_weights = whole_number(header[3], line, "the number of weights") if len(header) > 3 else 1
    return has_size + has_weights * min(max(n_weights, 1), 2**32), has_edge_weights


def _read_lists(lines: NumberedLines, n_leading: int, n_values: int) -> list[int]:
    """Returns the vertex that follows each comment."""
    lines.shape = LineShape(LineKind.NEIGHBOURS, n_leading=n_leading, n_values=n_values)
    comment_places = []
    for line, text in lines:
        words, vertex = text.split(), lines.bulk.n_lists
        if words and words[0][0] in "%#":
            comment_places.append(vertex)
        elif vertex < len(lines.vertices):
            if len(words) < n_leading or (len(words) - n_leading) % (1 + n_values):
                raise fault(line, "a weight that the header announces is missing")
            for i in range(n_leading, len(words), 1 + n_values):
                lines.bulk.add(vertex, lines.index(words[i], line))
                if n_values:
                    lines.bulk.weigh(matrix_entry(words[i + 1], line))
            lines.bulk.n_lists += 1
        elif words:
            cause = f"more lines than the {vertex:,} vertices declared; an empty line is one"
            raise fault(line, cause)
    return comment_places


def _rows(ends: Ends, is_kept: NDArray[np.bool_]) -> Ends:
    """Far faster than ends[is_kept]."""
    return ends.view(np.uint64).ravel()[is_kept].view(np.uint32).reshape(-1, 2)


def _first_one_sided(upward: _core.Graph, downward: _core.Graph) -> tuple[int, int]:
    n = upward.n_vertices
    up, down = (graph.edge_ends().reshape(-1, 2) @ [n, 1] for graph in (upward, downward))
    only_up, only_down = np.setdiff1d(up, down, True), np.setdiff1d(down, up, True)
    return divmod(int(np.append(only_up, only_down % n * n + only_down // n).min()), n)
