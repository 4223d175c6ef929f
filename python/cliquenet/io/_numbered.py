"""The lines of formats whose vertices are 1 … N. The core reads the plain ones in bulk."""

import math
import re
from collections.abc import Iterator

import numpy as np

from cliquenet import _core
from cliquenet._core import LineKind, LineShape
from cliquenet.io._parsed import of_type, padded, whole_number
from cliquenet.io._source import Source, fault, shown
from cliquenet.network.interop.raw import RawGraph

NO_BULK = LineShape(LineKind.NONE)

_LINE = re.compile(rb"([^\r\n]*)(?:\r\n?|\n)?")


class NumberedLines:
    """Yields each line, with its number, that `bulk` does not take as one of the given `shape`."""

    def __init__(self, source: Source) -> None:
        self.shape = NO_BULK
        self._size = source.size
        self._runs = {0: False}  # From each of these pairs on, whether they are arcs.
        self.declare(0)
        self._lines = self._remaining(source)

    def __iter__(self) -> Iterator[tuple[int, str]]:
        return self._lines

    def _remaining(self, source: Source) -> Iterator[tuple[int, str]]:
        number = 0
        for piece in source.pieces():
            position = 0
            while position < len(piece):
                if self.shape is not NO_BULK:
                    n_bytes, n_lines = self.bulk.read(piece, position, self.shape)
                    position, number = position + n_bytes, number + n_lines
                if position < len(piece) and (line := _LINE.match(piece, position)):
                    position, number = line.end(), number + 1
                    yield number, line[1].decode()

    def words(self, comment_marks: str) -> Iterator[tuple[int, list[str]]]:
        """Those of each line that is neither blank nor a comment."""
        for number, line in self:
            if (words := line.split()) and words[0][0] not in comment_marks:
                yield number, words

    def declare(self, n_vertices: int) -> None:
        """Nothing is allocated for the vertices themselves."""
        self.vertices = range(1, n_vertices + 1)
        self.bulk = _core.NumberedReader(n_vertices)

    def expect(self, n_pairs: int, n_values: int = 0) -> None:
        """Make room for as many as are declared, and as the file could hold."""
        self.bulk.reserve(min(n_pairs, self._size // 8), n_values)

    def index(self, word: str, line: int) -> int:
        number = whole_number(word, line, "a vertex")
        if number not in self.vertices:
            declared = f"1 to {len(self.vertices):,}"
            raise fault(line, f"vertex {number} is not among the declared {declared}")
        return number - 1

    def ends_of(self, words: list[str], line: int) -> tuple[int, int]:
        if len(words) < 2:
            raise fault(line, "an edge needs two vertices; is the file cut short?")
        return self.index(words[0], line), self.index(words[1], line)

    def add_edge(self, words: list[str], line: int) -> None:
        """Two vertices, and perhaps a weight."""
        self.bulk.add(*self.ends_of(words, line))
        if words[2:] and isinstance(of_type(words[2], "double"), float):
            self.bulk.weigh(matrix_entry(words[2], line))

    def start_run(self, are_arcs: bool) -> None:
        self._runs[self.bulk.n_pairs] = are_arcs

    def raw_graph(self) -> RawGraph:
        ends = self.bulk.take_ends()
        raw = RawGraph(
            ends, len(self.vertices), self.vertices, padded(self.bulk.take_values(), len(ends))
        )
        are_arcs = np.repeat([*self._runs.values()], np.diff([*self._runs, len(ends)]))
        return raw._replace(are_arcs=are_arcs).noting(n_weights=self.bulk.n_weights)


def matrix_entry(word: str, line: int) -> float:
    try:
        value = float(word)
    except ValueError:
        raise fault(line, f"a weight or an entry must be a number, not {shown(word)}") from None
    if not math.isfinite(value):
        raise fault(
            line, f"{shown(word)} is infinite or a missing value; write 0 if there is no edge"
        )
    return value
