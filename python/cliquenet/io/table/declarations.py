"""What the comments of an edge list declare: ours, networkx's, SNAP's and KONECT's."""

import re
from dataclasses import dataclass, field
from urllib.parse import unquote

from cliquenet.io._parsed import require_count, vertex_count, whole_number
from cliquenet.io._source import fault
from cliquenet.io.table.sample import Line

SIGNATURE = "# cliquenet edge list"  # Two words a line: no header, no quoting, exact labels.
GROUPS_SIGNATURE = "# cliquenet groups, separated by "  # Then "tabs" or "commas".
WEIGHTED = "# weights: third column"
DIRECTED = "# Directed graph"  # As SNAP says it.
TEXT_LABELS = "# labels: text"
EXACT_LABELS = "# labels: exact"
ISOLATED = "# isolated: "
ISOLATED_ESCAPED = "# isolated (escaped): "  # With %2C for a comma, as in a URL.

_SNAP_SIZE = re.compile(r"# Nodes: *(\d+)\s+Edges: *(\d+)")
_KONECT_KIND = re.compile(r"% *(sym|asym|bip)(?:\s+(\w+))?")
_KONECT_SIZE = re.compile(r"% *(\d+)\s+(\d+)\s+(\d+)")


@dataclass
class Declarations:
    lines: set[int] = field(default_factory=set)
    isolated: list[str] = field(default_factory=list)
    has_text_labels: bool = False
    has_exact_labels: bool = False
    has_weights: bool = False
    is_directed: bool | None = None
    konect_line: int | None = None  # KONECT's vertices are always in the first two columns.
    is_bipartite: bool = False  # Each column numbers its own vertices from 1.
    is_dynamic: bool = False  # A row may remove an edge.
    n_numbered: tuple[int, int] = (0, 0)  # The vertices 1 … n of each column exist.
    n_vertices: int = 0
    n_edges: int | None = None
    size_line: int = 0

    @property
    def n_declared(self) -> int:
        return max(self.n_vertices, *self.n_numbered)

    def require_rows(self, n_rows: int, noun: str) -> None:
        if self.n_edges is not None and n_rows < self.n_edges:
            require_count(self.n_edges, n_rows, noun, self.size_line)


def _isolated_label(line: int, text: str) -> str:
    if label := text.removeprefix(ISOLATED.rstrip()).strip():
        return label
    raise fault(line, "an isolated vertex needs a label")


def declarations_in(comments: list[Line]) -> Declarations:
    found = Declarations()
    for line, text in comments:
        if text.startswith(ISOLATED.rstrip()):
            found.isolated.append(_isolated_label(line, text))
        elif text.startswith(ISOLATED_ESCAPED):
            found.isolated.append(unquote(text.removeprefix(ISOLATED_ESCAPED)))
        elif text == WEIGHTED:
            found.has_weights = True
        elif text == TEXT_LABELS:
            found.has_text_labels = True
        elif text in (EXACT_LABELS, SIGNATURE) or text.startswith(GROUPS_SIGNATURE):
            found.has_exact_labels = True
        elif text.startswith("# GMT "):
            found.lines.add(line - 1)  # Above the time, networkx puts the command with no space.
        elif text.startswith((DIRECTED, "# Undirected graph")):
            found.is_directed = text.startswith(DIRECTED)
        elif size := _SNAP_SIZE.fullmatch(text):
            found.n_vertices = vertex_count(size[1], line)
            found.n_edges, found.size_line = whole_number(size[2], line, "Edges"), line
        elif kind := _KONECT_KIND.fullmatch(text):
            found.is_directed = {"asym": True, "sym": False}.get(kind[1])
            found.is_bipartite = kind[1] == "bip"
            found.konect_line, found.is_dynamic = line, kind[2] == "dynamic"
            found.has_weights = kind[2] not in (None, "unweighted", "dynamic")
        elif found.konect_line == line - 1 and (size := _KONECT_SIZE.fullmatch(text)):
            found.n_edges, found.size_line = whole_number(size[1], line, "the edge count"), line
            found.n_numbered = vertex_count(size[2], line), vertex_count(size[3], line)
        else:
            continue
        found.lines.add(line)
    return found
