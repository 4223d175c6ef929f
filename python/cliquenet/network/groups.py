"""The groups that a network was made of. Its edges are exactly the pairs that share one."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cliquenet import _core
from cliquenet._support.checks import require_room

_BYTES_PER_EDGE = 24  # The pairs, and the graph that is built from them.


class Groups(NamedTuple):
    sizes: NDArray[np.uint32]  # None is 0.
    members: NDArray[np.uint32]  # Group after group, with no index twice in one.

    @staticmethod
    def gathered(memberships: NDArray[np.uint32]) -> Groups:
        """From rows of a group's number and a member's index, in any order and with any repeats."""
        return Groups(*_core.gather_groups(memberships))

    def ends(self) -> NDArray[np.int64]:
        """Where each group ends in `members`."""
        return np.cumsum(self.sizes, dtype=np.int64)

    def lists(self) -> Iterator[list[int]]:
        members = self.members.tolist()
        return (members[start:end] for start, end in pairwise([0, *self.ends().tolist()]))

    def graph(self, n_vertices: int) -> _core.Graph:
        pairs = _core.join_groups(*self, partial(require_room_for_pairs, n_vertices))
        return _core.simplify(n_vertices, pairs)[0]

    def chosen(self, is_kept: NDArray[np.bool_]) -> Groups:
        return Groups(self.sizes[is_kept], self.members[np.repeat(is_kept, self.sizes)])

    def without_repeats(self) -> Groups:
        first: dict[frozenset[int], int] = {}
        is_first = [first.setdefault(frozenset(g), i) == i for i, g in enumerate(self.lists())]
        return self.chosen(np.array(is_first, bool))

    def in_triangles(self, edges_in_triangles: _core.Graph) -> Groups:
        """Without the groups of two whose edge is in no triangle."""
        is_kept = self.sizes != 2
        ends = self.members[np.repeat(~is_kept, self.sizes)]
        is_kept[~is_kept] = edges_in_triangles.edge_places(ends) >= 0
        return self.chosen(is_kept)

    def induced(self, vertices: NDArray[np.uint32], n_vertices: int) -> Groups:
        """What is left of each group, with vertices[i] as i."""
        new_index = np.full(n_vertices, -1)
        new_index[vertices] = np.arange(len(vertices))
        numbers = np.repeat(np.arange(len(self.sizes)), self.sizes)
        memberships = np.column_stack([numbers, new_index[self.members]])
        return Groups.gathered(memberships[memberships[:, 1] >= 0].astype(np.uint32))


def require_room_for_pairs(n_vertices: int, n_edges: int) -> None:
    require_room(n_vertices, n_edges, 8 * n_vertices + _BYTES_PER_EDGE * n_edges)
