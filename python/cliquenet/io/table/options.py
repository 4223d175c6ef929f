"""What a caller can say about a table. An option always wins."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeAlias

from cliquenet._support.checks import integer
from cliquenet.network.interop.raw import WeightChoice

Columns: TypeAlias = Sequence[int | str]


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
