from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from cliquenet._core._graph import Graph

MAX_EXPONENT: float

def grow(
    counts: dict[int, int],
    overlap: int | None,
    exponent: float,
    seed: int,
    hub_degree: int = ...,
    on_progress: Callable[[int, int], None] | None = None,
) -> tuple[Graph, int, int]: ...
def disjoint_cliques(counts: dict[int, int]) -> Graph: ...
def configuration(
    counts: dict[int, int], degrees: NDArray[np.uint32], n_steps: float, seed: int
) -> Graph | int: ...
