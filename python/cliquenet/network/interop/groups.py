"""Groups, such as the authors of each paper, in which all members are joined to each other."""

import sys
from collections.abc import Collection, Hashable, Iterable, Mapping, Set
from math import comb
from typing import Any

import numpy as np

from cliquenet._support.values import Labels, is_missing, plain
from cliquenet.network.attributes import columns_of
from cliquenet.network.groups import Groups, require_room_for_pairs
from cliquenet.network.interop.frames import is_frame, whole
from cliquenet.network.interop.raw import Ends, RawGraph, checked_labels


def is_hypergraph(value: object) -> bool:
    xgi = sys.modules.get("xgi")
    return xgi is not None and isinstance(value, xgi.Hypergraph)


def from_hypergraph(hypergraph: Any) -> RawGraph:
    nodes, edges = hypergraph.nodes, hypergraph.edges
    raw = from_lists(edges.members(), nodes)._replace(
        attributes=columns_of([nodes[v] for v in nodes])
    )
    return raw.noting(dropped_attributes=tuple(map(str, columns_of([edges[e] for e in edges]))))


def from_groups(groups: Any) -> RawGraph:
    if is_hypergraph(groups):
        return from_hypergraph(groups)
    if is_frame(groups):
        raise TypeError(
            "a data frame is no list of groups; pass frame.groupby(group)[member] for rows of "
            "memberships, or [row.dropna() for _, row in frame.iterrows()] for a group in each row"
        )
    if hasattr(groups, "ngroup"):
        return from_lists(_lists_of(groups))
    if hasattr(groups, "tocoo"):
        raise _incidence_matrix()
    raw = from_lists(groups.values() if isinstance(groups, Mapping) else plain(groups))
    if {*(raw.labels or ())} == {0, 1} and repeats_throughout(raw):
        raise _incidence_matrix()
    return raw


def from_memberships(memberships: Ends, labels: Labels) -> RawGraph:
    groups = Groups.gathered(memberships)
    n_repeats = len(memberships) - len(groups.members)
    return RawGraph(groups, len(labels), labels).noting(n_repeated_members=n_repeats)


def repeats_throughout(raw: RawGraph) -> bool:
    """Whether several groups repeat a member each, as the rows of an incidence matrix do."""
    return (
        isinstance(raw.links, Groups) and 1 < len(raw.links.sizes) <= raw.info["n_repeated_members"]
    )


def from_lists(groups: Iterable[Any], vertices: Iterable[Hashable] = ()) -> RawGraph:
    index = {label: i for i, label in enumerate(vertices)}
    members: list[int] = []
    sizes = []
    largest = n_given = 0
    for group in map(_members, groups):
        distinct = group if isinstance(group, range) else dict.fromkeys(group)
        if len(distinct) > largest:
            largest = len(distinct)
            require_room_for_pairs(largest, comb(largest, 2))
        members.extend([index.setdefault(label, len(index)) for label in distinct])
        n_given += len(group)
        if distinct:
            sizes.append(len(distinct))
    found = Groups(np.array(sizes, np.uint32), np.array(members, np.uint32))
    raw = RawGraph(found, len(index), checked_labels(index))
    return raw.noting(n_repeated_members=n_given - len(members))


def _lists_of(grouped: Any) -> list[list[Hashable]]:
    """From a pandas groupby of one column, far faster than its own `agg(list)`."""
    members = grouped.shift(0)  # The rows as they stand, without the columns of the key.
    if is_frame(members):
        if len(members.columns) != 1:
            raise ValueError("pick the column of the members, as in frame.groupby(group)[member]")
        members = members.iloc[:, 0]
    numbers = grouped.ngroup()
    if numbers.isna().any():
        raise ValueError("a row has no group; drop the missing values")
    lists: list[list[Hashable]] = [[] for _ in range(grouped.ngroups)]
    for number, member in zip(numbers.to_list(), members.to_list(), strict=True):
        lists[number].append(whole(member))
    return lists


def _members(group: Any) -> Collection[Hashable]:
    if isinstance(group, list | tuple | range):
        return group
    if isinstance(group, Mapping):
        raise ValueError(
            f"the record {group!r:.60} may have its members as keys or as values; pass those"
        )
    if isinstance(group, str | bytes) or not isinstance(group, Iterable):
        cause = "; drop the missing values" if is_missing(group) else ""
        raise ValueError(f"a group must be a collection of labels, not {group!r:.60}{cause}")
    # The order of a set of strings changes from run to run, and the indices must not.
    return sorted(group, key=repr) if isinstance(group, Set) else list(plain(group))


def _incidence_matrix() -> ValueError:
    return ValueError(
        "this is an incidence matrix, whose entries are no labels; with a group in each row of a "
        "dense one, pass [row.nonzero()[0] for row in matrix]"
    )
