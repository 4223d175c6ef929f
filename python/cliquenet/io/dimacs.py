"""Reads DIMACS graphs: 'p edge N E', then an 'e u v' or 'a u v' line for each edge.

The PACE challenges write the same without the 'e'.
"""

import numpy as np

from cliquenet._core import LineKind, LineShape
from cliquenet.errors import FormatError
from cliquenet.io._numbered import NumberedLines
from cliquenet.io._parsed import require_count, vertex_count, whole_number
from cliquenet.io._source import Source, fault, shown
from cliquenet.network import Network, simplified
from cliquenet.network.interop.raw import WeightChoice

_VALUES = {"n": "vertex weight", "v": "coordinates"}
_LINES_WITHOUT_EDGES = {"d", "x", "end", "eof"}


def parse(source: Source, weights: WeightChoice) -> Network:
    lines = NumberedLines(source)
    rows = lines.words("cC%#")
    problem_line, problem = next(rows, (0, []))
    if not problem:
        raise FormatError("there is no 'p edge VERTICES EDGES' line")
    if len(problem) != 4 or problem[0].lower() != "p" or problem[1].lower().endswith(("cnf", "hs")):
        raise fault(
            problem_line,
            "expected 'p edge VERTICES EDGES'; if this is no DIMACS graph, pass format= (--format)",
        )
    lines.declare(vertex_count(problem[2], problem_line))
    n_declared = whole_number(problem[3], problem_line, "the number of edges")
    lines.expect(n_declared)

    dropped: dict[str, None] = {}
    for line, words in rows:
        if words[0].lower() in ("e", "a") or (words[0].isdigit() and len(words) == 2):
            tag = "" if words[0].isdigit() else words.pop(0)
            lines.start_run(are_arcs=tag.lower() == "a")
            lines.add_edge(words, line)
            lines.shape = LineShape(LineKind.PAIR if tag else LineKind.ENTRY, tag)
        elif words[0].lower() in _VALUES:
            dropped[_VALUES[words[0].lower()]] = None
        elif words[0].lower() not in _LINES_WITHOUT_EDGES:
            raise fault(line, f"expected an edge 'e U V', not {shown(' '.join(words))}")

    raw = lines.raw_graph().noting(dropped_attributes=tuple(dropped))
    # Some files list each edge from both ends. Others count it so, and reach their last vertex.
    n_pairs = len(raw.links)
    is_counted_twice = (
        n_declared == 2 * n_pairs and np.max(raw.links, initial=0) + 1 == raw.n_vertices
    )
    if n_pairs != 2 * n_declared and not is_counted_twice:
        require_count(n_declared, n_pairs, "edges", problem_line)
    return simplified(raw, weights, source.keeps_directions)
