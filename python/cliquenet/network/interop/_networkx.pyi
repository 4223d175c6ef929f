from collections.abc import Hashable, Iterable, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

def fill_graph(
    attributes: dict[Any, Any],
    adjacency: dict[Any, Any],
    labels: tuple[Hashable, ...],
    offsets: NDArray[np.uint64],
    neighbours: NDArray[np.uint32],
    weights: list[float] | None,
) -> None: ...
def index_pairs(
    adjacency: Iterable[tuple[Hashable, Mapping[Any, Any]]],
    index: dict[Hashable, int],
    directed: bool,
    multigraph: bool,
    n_edges: int,
    weight_key: Hashable,
) -> tuple[NDArray[np.int64], list[Any], list[Any]]: ...
