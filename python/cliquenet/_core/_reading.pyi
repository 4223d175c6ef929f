from collections.abc import Sequence
from enum import Enum
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from cliquenet._core._graph import Graph

PROFILE_SAMPLE_SIZE: int

class LineFault(Exception): ...  # With its line, its cause, and the token for a {} in that.

class Dialect:
    def __init__(self, delimiter: str, is_literal: bool, has_hashtags: bool) -> None: ...
    @property
    def delimiter(self) -> str: ...
    def split(
        self, text: bytes, is_whole: bool, max_rows: int, max_fields: int
    ) -> list[tuple[int, list[str], str, bool, bool]]: ...

class Pairing(Enum):
    PAIR = 0
    STAR = 1
    GROUP = 2

class TableLayout:
    def __init__(
        self,
        kind: Pairing,
        first_line: int,
        columns: tuple[int, int],
        header: Sequence[str],
        header_is_quoted: bool,
        weight_column: int,
        keeps_weights: bool,
        type_column: int,
        separator: str,
        profiled: tuple[int, int],
    ) -> None: ...

class TableReader:
    def __init__(self, dialect: Dialect, layout: TableLayout) -> None: ...
    def read(self, piece: bytes, is_last: bool) -> int: ...
    def take(self) -> dict[str, Any]: ...

class LineKind(Enum):
    NONE = 0
    PAIR = 1
    ENTRY = 2
    LIST = 3
    NEIGHBOURS = 4
    MATRIX = 5
    NAME = 6

class LineShape:
    def __init__(
        self, kind: LineKind, tag: str = "", n_leading: int = 0, n_values: int = 0
    ) -> None: ...

class NumberedReader:
    n_weights: int
    n_lists: int
    def __init__(self, n_vertices: int) -> None: ...
    @property
    def n_pairs(self) -> int: ...
    @property
    def n_entries(self) -> int: ...
    @property
    def n_names(self) -> int: ...
    def read(self, piece: bytes, start: int, shape: LineShape) -> tuple[int, int]: ...
    def add(self, u: int, v: int, values: Sequence[float] = ()) -> None: ...
    def start_matrix(self, first_column: int, is_triangle: bool) -> None: ...
    def weigh(self, weight: float) -> None: ...
    def add_entry(self, value: float) -> None: ...
    def reserve(self, n_pairs: int, n_values: int) -> None: ...
    def add_name(self, name: str) -> None: ...
    def take_ends(self) -> NDArray[np.uint32]: ...
    def take_values(self) -> NDArray[np.float64]: ...
    def take_names(self) -> list[str]: ...

# The line of each, and for each key the records that have it and the numbers of their values.
Records: TypeAlias = tuple[
    NDArray[np.uint64], dict[str, tuple[NDArray[np.uint32], NDArray[np.uint32]]]
]

def split_gml(text: bytes, max_nesting: int) -> tuple[list[str], Records, Records, Records]: ...
def simplify_weighted(
    n_vertices: int, ends: NDArray[np.uint32], weights: NDArray[np.float64], is_matrix: bool
) -> tuple[Graph, NDArray[np.float64], int, int]: ...
def simplify(n_vertices: int, ends: NDArray[np.uint32]) -> tuple[Graph, int]: ...
def renumber(
    ends: NDArray[np.uint32], first: NDArray[np.uint32], second: NDArray[np.uint32]
) -> None: ...
