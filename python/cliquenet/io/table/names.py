"""What the names in a header say about their columns."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise
from typing import TypeAlias

from cliquenet.io._labels import is_number
from cliquenet.io.table.sample import Row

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
END_NAMES = {name for pair in _ENDS for name in pair}
# Two names are a pair if they differ in one of these, and no third name continues the series.
_SERIES = [
    *((first, second, "") for first, second in _ENDS),
    *(("1", "2", "3"), ("a", "b", "c"), ("i", "j", "k"), ("u", "v", "")),
]
_NOISE = re.compile(r"[\W_]|node|vertex|name|id\Z")
_WORD = re.compile(r"[A-Z]+(?![a-z])|[^\W\d_][^\W\d_A-Z]*|\d+")
_QUANTITIES = {"weight", "score", "count", "rating", "time", "timestamp", "date", "year"}
_ROW_NUMBERS = re.compile(r"|unnamed: 0(\.\d+)?|level_0|index|row|edge|edge.?id|no\.?")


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
        if not is_attribute(name) and not name.isdigit():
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


def is_attribute(name: str, is_extra: bool = False) -> bool:
    """Whether it names a property of the edge, such as combined_score or Time 2.

    A letter such as w does so only in an extra column.
    """
    if is_extra and name.lower() in ("w", "t", "n", "value"):
        return True
    words = [word for word in words_of(name) if not word.isdigit()]
    return words == ["type"] or not _QUANTITIES.isdisjoint(words[-1:])


def is_row_number(name: str) -> bool:
    return bool(_ROW_NUMBERS.fullmatch(name.lower()))


def stem_of(text: str) -> str:
    return re.sub(r"\d+", "", text)


def may_name_a_list(rows: Sequence[Row]) -> bool:
    """Whether the first of rows of any length is a title, or has names such as author1."""
    names, cells = rows[0].fields, {cell for row in rows[1:] for cell in row.fields if cell}
    if not cells or not cells.isdisjoint(names):
        return False
    if any(map(is_number, names)):  # Those that pandas gives, above words.
        return names[:2] == ["0", "1"] and not any(map(is_number, cells))
    stems = [stem_of(name) for name in names if stem_of(name) != name]
    is_series = len(set(stems)) < len(stems) and set(map(stem_of, cells)).isdisjoint(stems)
    gaps = [below.line - row.line > 1 and not row.is_quoted for row, below in pairwise(rows)]
    is_set_apart = len(gaps) > 1 and gaps[0] and not any(gaps[1:])
    return is_series or is_set_apart or bool(names_ends(names)) or all(map(is_number, cells))
