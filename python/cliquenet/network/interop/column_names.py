"""What the names of a table's columns say about them, in a file and in a data frame alike."""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Pair: TypeAlias = tuple[int, int]

MAX_COLUMNS = 64  # Later ones are read only where an option names them.

_ENDS = [
    ("source", "target"),
    ("source", "destination"),
    ("origin", "destination"),
    ("origin", "dest"),
    ("src", "dst"),
    ("src", "dest"),
    ("src", "tgt"),
    ("from", "to"),
]
# Two names are a pair if they differ in one of these, and no third name continues the series.
_SERIES = [
    *((first, second, "") for first, second in _ENDS),
    *(("1", "2", "3"), ("a", "b", "c"), ("i", "j", "k"), ("u", "v", "")),
]
_NOISE = re.compile(r"[\W_]|node|vertex|name|id\Z")
_WORD = re.compile(r"[A-Z]+(?![a-z])|[^\W\d_][^\W\d_A-Z]*|\d+")
_QUANTITIES = {"weight", "score", "count", "rating", "time", "timestamp", "date", "year"}
_GROUPS = {
    *("group", "edge", "hyperedge", "paper", "article", "movie", "film", "event"),
    *("team", "project", "item", "course", "club", "board"),
}
_MEMBERS = {"member", "node", "vertex", "author", "actor", "person", "user", "student"}


def words_of(name: str) -> tuple[str, ...]:
    return tuple(word.lower() for word in _WORD.findall(name[:200]))


def names_ends(names: Sequence[str], ends: Sequence[tuple[str, str]] = _ENDS) -> list[Pair]:
    """The pairs with the very names of an edge's ends, such as Source and Target or from_id."""
    exact = [name.lower() for name in names]
    for keys in exact, [_NOISE.sub("", name) for name in exact]:
        found = [
            pair
            for first, second in ends
            for pair in zip(_places(keys, first), _places(keys, second), strict=False)
        ]
        if found:
            return found
    return []


def _places(keys: list[str], key: str) -> list[int]:
    return [i for i, other in enumerate(keys) if other == key]


def named_pairs(names: Sequence[str]) -> list[Pair]:
    """Those, or else names alike but for one word: gene_a and gene_b, V1 and V2, u and v."""
    if found := names_ends(names):
        return found
    families: dict[tuple[str, ...], dict[str, int]] = defaultdict(dict)
    for column, name in enumerate(names[:MAX_COLUMNS]):
        words = words_of(name)
        if not is_quantity(name) and not name.isdigit():
            for i, word in enumerate(words):
                families[*words[:i], "", *words[i + 1 :]].setdefault(word, column)
    pairs = {
        stem: (members[first], members[second])
        for stem, members in families.items()
        for first, second, third in _SERIES
        if first in members and second in members and third not in members
    }
    # Beside node1 and node2, node1_type and node2_type describe the vertices.
    return [pair for stem, pair in pairs.items() if not any({*o} < {*stem} for o in pairs if o[1:])]


def is_quantity(name: str) -> bool:
    """Whether it names a property of the edge, such as combined_score or Time 2."""
    return not _QUANTITIES.isdisjoint([word for word in words_of(name) if not word.isdigit()][-1:])


def weight_column(names: Sequence[str]) -> int | None:
    return next((i for i, name in enumerate(names) if name.lower() in ("weight", "weights")), None)


def names_membership(first: str, second: str) -> bool:
    """Whether they are known as the names of a group and of its member, in this order."""
    return _roles(first) == (True, False) and _roles(second) == (False, True)


def _roles(name: str) -> tuple[bool, bool]:
    words = {word.removesuffix("s") for word in words_of(name)}
    return bool(words & _GROUPS), bool(words & _MEMBERS)


def may_be_numbered_apart(
    names: Sequence[str], first: NDArray[np.int64], second: NDArray[np.int64], has_loop: bool
) -> bool:
    """Whether a number may stand for two things in two columns, such as a paper and an author.

    Each column has its distinct numbers. The signs are a name that is a group's, a loop, and two
    counts from the same number to far different ends.
    """
    n_shared = len(np.intersect1d(first, second, assume_unique=True))
    if named_pairs(names) or all(map(str.isdigit, names)) or not n_shared:
        return False
    if sum(_roles(name)[0] for name in names) == 1:
        return True
    fewer, more = sorted([int(first.max()), int(second.max())])
    return bool(first.min() == second.min() and fewer < more and (has_loop or 4 * fewer < 3 * more))


def names_two_kinds(names: Sequence[str]) -> bool:
    """Whether two columns that share no label are two sides, and not the usual ends of edges."""
    return len(names) == 2 and not named_pairs(names) and not all(map(str.isdigit, names))


def lists_every_pair(n_first: int, n_second: int, n_in_both: int, n_pairs: int) -> bool:
    """Whether each label of one column meets each other label of the second, once or both ways."""
    return n_pairs == n_first * n_second - n_in_both * (n_in_both + 1) // 2 > 1
