from typing import ClassVar, overload

import numpy as np
from numpy.typing import NDArray

from cliquenet._core._graph import Graph

class RowKind:
    edges_upward: ClassVar[RowKind]
    edges_downward: ClassVar[RowKind]
    neighbours: ClassVar[RowKind]

class VertexNames:
    @overload
    def __init__(self, first: int) -> None: ...
    @overload
    def __init__(self, texts: bytes) -> None: ...
    @overload
    def __init__(self, numbers: NDArray[np.int64]) -> None: ...

class RowStyle:
    def __init__(self, before: str, between: str, after: str) -> None: ...

def format_groups(
    members: NDArray[np.uint32], ends: list[int], style: RowStyle, names: VertexNames
) -> bytes: ...

class CliqueWriter:
    def __init__(self, graph: Graph, style: RowStyle, names: VertexNames) -> None: ...
    def next(self, n_members: int) -> bytes: ...
    @property
    def n_cliques_done(self) -> int: ...

class RowWriter:
    def __init__(
        self, graph: Graph, kind: RowKind, style: RowStyle, names: VertexNames, piece_size: int
    ) -> None: ...
    def next(self) -> bytes: ...
    @property
    def n_entries_done(self) -> int: ...
