"""The two sides of a two-mode network, in which every edge joins one side to the other."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from cliquenet import _core
from cliquenet.network.attributes import Attributes, Values

Sides: TypeAlias = NDArray[np.bool_]  # By index.

SIDE = "side"
_MARKS = SIDE, "bipartite", "type"  # As cliquenet, networkx and igraph mark the sides.


def are_sides(sides: Sides, graph: _core.Graph) -> bool:
    ends = sides[graph.edge_ends()]
    return bool(len(ends) and np.all(ends[::2] != ends[1::2]))


def marked_sides(graph: _core.Graph, attributes: Attributes) -> Sides | None:
    """A name is not enough: the attribute must have two values, and every edge must join them."""
    for values in (attributes[name] for name in _MARKS if name in attributes):
        kinds = set(values)
        if len(kinds) == 2 and None not in kinds:
            sides: Sides = np.array(values, object) == max(kinds)
            if are_sides(sides, graph):
                return sides
    return None


def with_sides(sides: Sides, attributes: Attributes) -> dict[str, Values]:
    """The attributes of a graph whose reader has found its sides. Its own `side` stays."""
    return {SIDE: tuple(sides.astype(int).tolist()), **attributes}
