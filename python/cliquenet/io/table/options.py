"""What a caller can say about a table, and the one refusal, which tells them what to say."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeAlias

from cliquenet._support.checks import integer
from cliquenet.errors import FormatError
from cliquenet.io._source import fault, shown
from cliquenet.network.interop.column_names import Pair
from cliquenet.network.interop.raw import WeightChoice

Columns: TypeAlias = Sequence[int | str]
HEADER = "header=True (--header) or header=False (--no-header) for the first row"
DELIMITER = "delimiter= (--delimiter), or quotation marks around a name that holds it"
COLUMNS = "columns= (--columns) for the two vertex columns"
EXACT = "exact_labels=True (--exact-labels) to take the labels as they stand"
SEPARATOR = "separator= (--separator) if a cell lists several vertices"
OTHER_SHAPES = "format='groups', 'adjlist' (adjacency list), 'memberships' or 'matrix' (--format)"

_MOST_CHARACTERS = 270  # With the file's name, four lines.


@dataclass
class Options:
    header: bool | None = None
    columns: Columns | None = None
    delimiter: str | None = None
    hashtags: bool | None = None
    exact_labels: bool = False
    separator: str | None = None
    weights: WeightChoice = None

    def __post_init__(self) -> None:
        for name in "header", "hashtags", "exact_labels":
            if not isinstance(value := getattr(self, name), bool | None):
                raise TypeError(f"{name} must be True, False or None, not {value!r}")
        if (columns := self.columns) is not None:
            if (
                isinstance(columns, str)
                or not hasattr(columns, "__len__")
                or not 0 < len(columns) < 3
            ):
                raise ValueError(f"columns must be two names or positions, not {columns!r}")
            self.columns = [
                c if isinstance(c, str) else integer("a column", c, 0, 2**31) for c in columns
            ]
        if not isinstance(self.weights, str | bool | None):
            self.weights = integer("weights, unless it is a name,", self.weights, 0, 2**31)
        for name, most in ("delimiter", 1), ("separator", 100):
            mark = getattr(self, name)
            is_text = isinstance(mark, str) and 0 < len(mark) <= most
            if mark is not None and not (is_text and {*mark}.isdisjoint('"\r\n\0')):
                what = "one character" if most == 1 else "some text"
                raise ValueError(f"{name} must be {what}, and no quote or line break, not {mark!r}")

    @property
    def sets_layout(self) -> bool:
        return (self.header, self.columns, self.delimiter, self.separator) != (None,) * 4

    @property
    def names(self) -> set[str]:
        """Those that the header must have, in lower case."""
        return {c.lower() for c in (*(self.columns or ()), self.weights) if isinstance(c, str)}


def refusal(
    rows: Sequence[tuple[int, list[str]]], line: int, cause: str, *remedies: str
) -> FormatError:
    """`rows` are the first of the table, each with its line. As many are shown as fit."""
    splits = [
        f"line {number} as [{', '.join(map(shown, fields[:6]))}{', …' * (len(fields) > 6)}]"
        for number, fields in rows[:3]
    ]
    text = f"{cause}. Settle it with {'; '.join(remedies)}"
    while splits and len(f"{text}. Read {', '.join(splits)}") > _MOST_CHARACTERS:
        splits.pop()
    return fault(line, f"{text}. Read {', '.join(splits)}" if splits else text)


def columns_option(columns: Pair, names: Sequence[str] = ()) -> str:
    """By name, where both have one that is theirs alone and that a shell can take."""
    picked = tuple(name for i in columns for name in names[i : i + 1])
    lowered = [name.lower() for name in names]
    is_plain = (n[:1].isalpha() and n.isprintable() and {*n}.isdisjoint(",'\\") for n in picked)
    if len(picked) == 2 and all(is_plain) and all(lowered.count(n.lower()) == 1 for n in picked):
        return f"columns={picked} (--columns '{','.join(picked)}')"
    return f"columns={columns} (--columns {columns[0]},{columns[1]})"
