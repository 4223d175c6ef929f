"""Reads a square Matrix Market matrix, in which every entry other than zero is an edge."""

import math
import re

import numpy as np

from cliquenet._core import LineKind, LineShape
from cliquenet.errors import FormatError
from cliquenet.io._formats import MATRIX_MARKET
from cliquenet.io._numbered import NO_BULK, NumberedLines, matrix_entry
from cliquenet.io._parsed import require_count, vertex_count, whole_number
from cliquenet.io._source import Source, fault
from cliquenet.network import Network, simplified
from cliquenet.network.interop.raw import Ends, RawGraph, WeightChoice, as_ends
from cliquenet.network.weights import Weights

# The Network Repository writes one % where the standard has two.
_BANNER = re.compile(
    MATRIX_MARKET + r"\s+matrix\s+(coordinate|array)\s+"
    r"(pattern|real|double|integer|unsigned-integer|complex)\s+"
    r"(general|symmetric|skew-symmetric|hermitian)\b",
    re.IGNORECASE,
)


def parse(source: Source, weights: WeightChoice) -> Network:
    banner = _BANNER.match(source.opening)
    if banner is None:
        raise fault(
            1,
            "expected '%%MatrixMarket matrix coordinate …'; if this is another format, "
            "pass format= (--format)",
        )
    storage, field, symmetry = (word.lower() for word in banner.groups())
    lines = NumberedLines(source)
    rows = lines.words("%#")
    size_line, size = next(rows, (0, []))
    if not size:
        raise FormatError("the line with the matrix's size is missing; is the file cut short?")
    if len(size) != (3 if storage == "coordinate" else 2):
        raise fault(size_line, "expected the numbers of rows, columns and (if sparse) entries")
    n = vertex_count(size[0], size_line)
    if vertex_count(size[1], size_line) != n:
        raise fault(size_line, f"an adjacency matrix must be square, not {size[0]} by {size[1]}")
    lines.declare(n)

    n_values = {"pattern": 0, "complex": 2}.get(field, 1)
    if storage == "coordinate":
        n_declared = whole_number(size[2], size_line, "the number of entries")
        lines.expect(n_declared, n_values)
        raw, n_entries = _sparse(lines, n_values)
    else:
        below = n * (n - 1) // 2
        n_declared = {"general": n * n, "skew-symmetric": below}.get(symmetry, below + n)
        raw, n_entries = _dense(lines, n_values, symmetry)
    require_count(n_declared, n_entries, "entries", size_line)
    raw = raw._replace(are_arcs=symmetry == "general")
    if symmetry == "skew-symmetric" and raw.weights is not None:  # Each entry has both signs.
        raw = raw._replace(weights=abs(raw.weights))
    is_settled = storage == "coordinate" or weights is not None
    network = simplified(raw._replace(is_matrix=True), is_settled or None, source.keeps_directions)
    return network.without_weights() if weights is False else network  # Zero is no edge anyway.


def _values(words: list[str], n_values: int, line: int, may_go_on: bool) -> list[float]:
    if len(words) < n_values or (len(words) > n_values and not may_go_on):
        raise fault(line, f"an entry needs {n_values} value(s); is the file cut short?")
    return [matrix_entry(word, line) for word in words]


def _sparse(lines: NumberedLines, n_values: int) -> tuple[RawGraph, int]:
    lines.shape = LineShape(LineKind.ENTRY, n_values=n_values)
    n_zeros = 0
    for line, words in lines.words("%#"):
        ends, values = lines.ends_of(words, line), _values(words[2:], n_values, line, True)
        if n_values or any(values) or not values:
            lines.bulk.add(*ends, values[:n_values])
        else:  # A pattern that has values after all.
            n_zeros += 1
    pairs, entries = lines.bulk.take_ends(), lines.bulk.take_values()
    if n_values == 2:
        entries = abs(entries.view(np.complex128))
    raw = RawGraph(pairs, len(lines.vertices), lines.vertices)
    if len(entries) and _has_weights(pairs, entries):
        raw = raw._replace(weights=entries).noting(n_weights=len(pairs))
    return raw, len(pairs) + n_zeros


def _has_weights(pairs: Ends, entries: Weights) -> bool:
    """Ones are no weights, unless they are repeated, and so add up."""
    if np.any((entries != 1) & (pairs[:, 0] != pairs[:, 1])):
        return True
    keys = np.sort(pairs.view(np.uint64).ravel())
    return bool(np.any(keys[1:] == keys[:-1]))


def _dense(lines: NumberedLines, n_values: int, symmetry: str) -> tuple[RawGraph, int]:
    """The entries come by columns, and so are the rows of the transpose."""
    lines.bulk.start_matrix(symmetry == "skew-symmetric", is_triangle=symmetry != "general")
    lines.shape = LineShape(LineKind.MATRIX, n_values=n_values) if n_values else NO_BULK
    for line, words in lines.words("%#"):
        values = _values(words, n_values, line, False)
        lines.bulk.add_entry(values[0] if n_values == 1 else math.hypot(*values))
    raw = lines.raw_graph()
    return raw._replace(links=as_ends(np.flip(raw.links, 1))), lines.bulk.n_entries
