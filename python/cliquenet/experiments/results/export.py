"""The one way in which results are written as CSV and JSON."""

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import fields
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from cliquenet._support.atomic import write_text
from cliquenet._support.json import to_json
from cliquenet._support.paths import FilePath
from cliquenet._support.tables import Tabular, csv_cell, is_formula

Columns: TypeAlias = dict[str, NDArray[Any]]


class Fields:
    """A dataclass that pickles without its cached arrays, which would come back writeable."""

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), tuple(getattr(self, field.name) for field in fields(self))  # type: ignore[arg-type]


class Exported(Fields, Tabular):
    """A result that prints as a table, and exports all its values."""

    def to_dict(self) -> Columns:
        raise NotImplementedError

    def _json(self) -> Mapping[str, Any]:
        raise NotImplementedError

    def to_csv(self, path: FilePath) -> None:
        """Write `to_dict()` atomically, and compressed if the path ends in .gz.

        Raises
        ------
        ValueError
            If a spreadsheet would take a name or a label for a formula.
        """
        write_text(path, _csv_lines(self.to_dict()))

    def to_json(self, path: FilePath | None = None) -> str:
        """All values with the seed and the version, and null for what is not finite.

        With a path, the text is also written there, atomically.

        Examples
        --------
        >>> import cliquenet as cn, json
        >>> json.loads(cn.ensemble(cn.hierarchical, {3: 20}, 4, rng=7).to_json())["seed"]
        7
        """
        text = to_json(self._json())
        if path is not None:
            write_text(path, [text])
        return text


def entry_names(keys: Sequence[Hashable]) -> list[str]:
    """Labels such as 1 and "1" stay apart."""
    names = list(map(str, keys))
    return names if len(set(names)) == len(names) else list(map(repr, keys))


def object_column(values: Sequence[object]) -> NDArray[np.object_]:
    """Each value is one entry, even if it is a tuple."""
    return np.fromiter(values, object, len(values))


def require_fit_for_csv(values: Iterable[object]) -> None:
    """Raises what `to_csv` would, before there is a result to lose."""
    for value in values:
        _cell(value)


def _csv_lines(columns: Columns) -> Iterator[str]:
    yield ",".join(map(_cell, columns)) + "\n"
    for row in zip(*(column.tolist() for column in columns.values()), strict=True):
        yield ",".join(map(_cell, row)) + "\n"


def _cell(value: object) -> str:
    if isinstance(value, np.generic):
        value = value.item()
    if value is None:
        return ""
    if isinstance(value, int | float):
        return repr(value).removesuffix(".0")
    if is_formula(str(value)):
        raise ValueError(f"a spreadsheet would evaluate {value!r}; write JSON instead")
    return csv_cell(str(value))
