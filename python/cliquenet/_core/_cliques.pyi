from collections.abc import Callable, Sequence
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from cliquenet._core._graph import Graph

_OnProgress: TypeAlias = Callable[[int, int], None] | None

class CliqueListing:
    def __init__(self, graph: Graph, least_size: int, required: Sequence[int]) -> None: ...
    def next(self, n_members: int) -> tuple[list[int], list[int]]: ...

def census(graph: Graph, n_threads: int, on_progress: _OnProgress = None) -> dict[int, int]: ...
def enumerated_census(
    graph: Graph, n_threads: int, on_progress: _OnProgress = None
) -> dict[int, int]: ...
def census_within(graph: Graph, max_cliques: int) -> dict[int, int] | None: ...
def cliques_per_vertex(
    graph: Graph, n_threads: int, on_progress: _OnProgress = None
) -> NDArray[np.int64]: ...
def k_clique_counts(
    graph: Graph, k_max: int, n_threads: int, on_progress: _OnProgress = None
) -> dict[int, int]: ...
def maximum_clique(graph: Graph, n_threads: int, on_progress: _OnProgress = None) -> list[int]: ...
def clique_communities(
    graph: Graph, k: int, max_bytes: int, n_threads: int, on_progress: _OnProgress = None
) -> list[list[int]] | None: ...
def directed_clique_counts(
    graph: Graph,
    directions: NDArray[np.uint8],
    max_size: int,
    n_threads: int,
    on_progress: _OnProgress = None,
) -> list[int]: ...
