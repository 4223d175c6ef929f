"""How a file's text becomes labels."""

import re
from collections.abc import Hashable, Sequence
from decimal import Decimal
from typing import Any

# What stands for a missing value or a total among numbers, in lower case.
MISSING_VALUES = {
    *("na", "n/a", "n.a.", "<na>", "nan", "nat", "null", "\\n", "nil", "none", "inf", "-inf"),
    *("missing", "unknown", "undefined", "-", "--", ".", "?", "total", "sum"),
}

# 7, -7, 7.0 and 7.0e+00 can be integers. 007 and +7 are names.
_DECIMAL = re.compile(r"(?!-0\Z)-?(?:0|[1-9][0-9]{0,99})(?:\.[0-9]{1,99})?(?:[eE][+-]?[0-9]{1,2})?")
_PLAIN_INTEGERS = re.compile(r"(?>(?:(?:0|-?[1-9][0-9]{0,99}+) )*)")
_NUMBER = re.compile(r"[+-]?(?:\d+(?:[.,]\d*)?|\.\d+)(?:[eE][+-]?\d+)?")
_GROUPED = re.compile(r"[1-9][0-9]{0,2}(?:[.,' \xa0\u202f][0-9]{3})+")


def as_integer(text: str) -> int | None:
    if not _DECIMAL.fullmatch(text):
        return None
    if text.isdigit():
        return int(text)
    value = Decimal(text)
    return int(value) if value == int(value) else None


def is_number(text: str) -> bool:
    return bool(_NUMBER.fullmatch(text))


def as_integers(names: Sequence[str]) -> list[int] | None:
    """The names as integers, if all of them are."""
    if names and as_integer(names[0]) is None:
        return None
    joined = " ".join([*names, ""])
    if joined.count(" ") == len(names) and _PLAIN_INTEGERS.fullmatch(joined):
        return list(map(int, names))
    integers = []
    for name in names:
        if (integer := as_integer(name)) is None:
            return None
        integers.append(integer)
    return integers


def stem_of(text: str) -> str:
    return re.sub(r"\d+", "", text)


def is_grouped_number(label: Hashable) -> bool:
    """Such as 1,400 or 1.400."""
    return isinstance(label, str) and bool(_GROUPED.fullmatch(label))


def declared_labels(ids: Sequence[str], names: Sequence[str | None]) -> tuple[Hashable, ...]:
    """The labels of declared vertices: their names if each has one of its own, else their ids."""
    return distinct_labels(names, len(ids)) or distinct_labels(ids, len(ids)) or ()


def distinct_labels(names: Sequence[str | None], n_vertices: int) -> tuple[Hashable, ...] | None:
    """The names as labels, if each vertex has one of its own."""
    texts = [name for name in names if name is not None]
    integers = as_integers(texts)
    if integers is not None and len(set(integers)) == n_vertices:
        return tuple(integers)
    return tuple(texts) if len(set(texts)) == n_vertices else None


def from_json(value: Any) -> Hashable:
    """The label that a JSON value stands for. An array is a tuple."""
    if isinstance(value, dict):
        raise ValueError(value)
    return tuple(map(from_json, value)) if isinstance(value, list) else value
