"""Groups, such as the authors of each paper, in which all members are joined to each other."""

from collections.abc import Collection, Hashable, Iterable, Mapping, Set
from functools import partial
from math import comb
from typing import Any

import numpy as np

from cliquenet import _core
from cliquenet._interop.frames import is_frame
from cliquenet._interop.raw import RawGraph, checked_labels, is_missing, plain
from cliquenet._support.checks import require_room

_BYTES_PER_EDGE = 56  # The pairs, and the graph that is built from them.


def from_groups(groups: Iterable[Any]) -> RawGraph:
    if is_frame(groups):
        raise TypeError(
            "a data frame is no list of groups; pass frame.groupby(group)[member].agg(list) for "
            "rows of memberships, or [row.dropna() for _, row in frame.iterrows()] for a group in "
            "each row"
        )
    index: dict[Hashable, int] = {}
    members: list[int] = []
    sizes = []
    largest = 0
    for group in groups.values() if isinstance(groups, Mapping) else plain(groups):
        distinct = _distinct_members(group)
        if len(distinct) > largest:
            largest = len(distinct)
            _require_room(largest, comb(largest, 2))
        members.extend([index.setdefault(label, len(index)) for label in distinct])
        sizes.append(len(distinct))
    labels = checked_labels(index)
    memberships = np.empty((len(members), 2), np.uint32)
    memberships[:, 0] = np.repeat(np.arange(len(sizes)), sizes)
    memberships[:, 1] = members
    pairs = _core.join_groups(memberships, partial(_require_room, len(labels)))
    return RawGraph(pairs.astype(np.int64).reshape(-1, 2), len(labels), labels)


def _distinct_members(group: Any) -> Collection[Hashable]:
    if isinstance(group, str | bytes) or not isinstance(group, Iterable):
        cause = "; drop the missing values" if is_missing(group) else ""
        raise ValueError(f"a group must be a collection of labels, not {group!r:.60}{cause}")
    if isinstance(group, range):
        return group
    # The order of a set of strings changes from run to run, and the indices must not.
    return sorted(group, key=repr) if isinstance(group, Set) else dict.fromkeys(plain(group))


def _require_room(n_vertices: int, n_edges: int) -> None:
    require_room(n_vertices, n_edges, _BYTES_PER_EDGE * n_edges)
