from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cliquenet._core._graph import Graph

MAX_REWIRED_EDGES: int

class Kept:
    def __init__(
        self,
        cliques: bool,
        degrees: bool,
        components: bool,
        classes: Sequence[int],
        n_cliques: Sequence[float],
        only_move: str = "",
    ) -> None: ...

class Wiring(Graph):
    kinds: NDArray[np.uint32]
    def __init__(self, graph: Graph, kinds: NDArray[np.uint32] = ...) -> None: ...

class Tuning:
    def __init__(
        self,
        largest_loose: int,
        stiffness: Sequence[float],
        tilts: Sequence[float],
        sieve: Sequence[float],
        weak: int,
        usual_work: float,
        share_on_target: float,
        credit: int,
    ) -> None: ...
    def fields(self) -> dict[str, Any]: ...

class Position:
    graph: Wiring
    offsets: list[int]
    tuning: Tuning
    def __init__(self, graph: Graph, offsets: Sequence[int], tuning: Tuning) -> None: ...

class Draw:
    graph: Wiring | None
    position: Position
    tallies: dict[str, list[int]]
    work: int
    work_to_land: int
    stalled_size: int
    n_regrown: list[int]

class Survey:
    n_cliques: list[float]
    largest: NDArray[np.uint32]

def draw(
    start: Position,
    kept: Kept,
    n_adapting: int,
    n_steps: int,
    patience: int,
    seed: int,
    on_progress: Callable[[int, int], None] | None = None,
) -> Draw: ...
def untuned(largest_loose: int) -> Tuning: ...
def survey(graph: Graph, work_per_edge: int) -> Survey: ...
def swap_plainly(graph: Graph, n_proposals: int, seed: int) -> tuple[Wiring, int]: ...
def stir(graph: Wiring, kept: Kept, n_walks: int, n_detours: int, seed: int) -> Wiring: ...
def count_edges_not_in(graph: Graph, other: Graph) -> int: ...
def lone_cliques(graph: Graph) -> Graph: ...
