"""Reads a matrix as text: square, or rectangular for two modes; with or without names."""

import math
from collections.abc import Hashable, Sequence

import numpy as np
from numpy.typing import NDArray

from cliquenet.errors import FormatError
from cliquenet.io._labels import MISSING_VALUES, distinct_labels, is_grouped_number, is_number
from cliquenet.io._source import Source, fault, shown
from cliquenet.io.table.dialect import edge_delimiter
from cliquenet.io.table.options import Options
from cliquenet.io.table.sample import WHOLE, Row, sample_of
from cliquenet.io.table.shapes import Frame, frame_of
from cliquenet.network import Network, simplified
from cliquenet.network.interop.matrices import from_dense, from_incidence


def parse(source: Source, options: Options) -> Network:
    if (
        options.columns is not None
        or options.separator
        or not isinstance(options.weights, bool | None)
    ):
        raise ValueError("columns, separator and named weights do not apply to a matrix")
    source.skip_fences()
    sample = sample_of(source, options, edge_delimiter, size=WHOLE)
    sample.require_rows()
    frame = frame_of(sample.rows, options.header)
    values = np.array([_numbers(row, frame) for row in frame.body], float, ndmin=2)
    if not values.size:
        raise FormatError("the matrix has no entries")
    rows = [row.fields[0] for row in frame.body] if frame.has_row_names else None
    try:
        if (rows and _ends_in_sums(values)) or (frame.names and _ends_in_sums(values.T)):
            raise ValueError("the last row or column is the sum of the others; remove it")
        is_square = len(values) == frame.width
        if is_square and not (rows and frame.names and _are_apart(rows, frame.names)):
            raw = from_dense(values[:, _order(rows, frame.names)])
            names = rows or frame.names
            labels = _labels(names) if names else None
            return simplified(raw._replace(labels=labels), options.weights, source.keeps_directions)
        names = [
            *(rows or _numbered("L", len(values))),
            *(frame.names or _numbered("R", frame.width)),
        ]
        counts_each_side = len({*names}) < len(names) and all(map(is_number, names))
        if counts_each_side:
            names = [f"{'LR'[i >= len(values)]}{name}" for i, name in enumerate(names)]
        return simplified(
            from_incidence(values)._replace(labels=_labels(names)),
            options.weights,
            source.keeps_directions,
        )
    except ValueError as error:
        raise FormatError(str(error)) from None


def _numbers(row: Row, frame: Frame) -> list[float]:
    cells = row.fields[frame.has_row_names :]
    if len(cells) != frame.width:
        raise fault(row.line, f"{len(cells)} entries, where the matrix has {frame.width} columns")
    try:
        return list(map(float, cells))
    except ValueError:
        return [_number(cell, row.line) for cell in cells]


def _number(cell: str, line: int) -> float:
    if not cell or cell.lower() in MISSING_VALUES:
        return math.nan
    if not is_number(cell) or ("," in cell and is_grouped_number(cell)):
        raise fault(line, f"{shown(cell)} is no number, or may have its thousands grouped")
    return float(cell.replace(",", "."))


def _are_apart(rows: Sequence[str], columns: Sequence[str]) -> bool:
    return {*map(str.casefold, rows)}.isdisjoint(map(str.casefold, columns))


def _ends_in_sums(values: NDArray[np.float64]) -> bool:
    """With something to add up, so that a copy of another row does not count."""
    has_terms = np.count_nonzero(values[:-1], axis=0).max() > 1
    return bool(has_terms and np.allclose(values[:-1].sum(axis=0), values[-1]))


def _order(rows: Sequence[str] | None, columns: Sequence[str] | None) -> list[int] | slice:
    """The column of each row."""
    if not (rows and columns):
        return slice(None)
    place = {name: i for i, name in enumerate(columns)}
    for name in (name for name in rows if name not in place):
        raise ValueError(f"some rows name columns, but {shown(name)} does not; spell them alike")
    return [place[name] for name in rows]


def _numbered(side: str, count: int) -> list[str]:
    return [f"{side}{i + 1}" for i in range(count)]


def _labels(names: Sequence[str]) -> tuple[Hashable, ...]:
    if "" in names or (labels := distinct_labels(names, len(names))) is None:
        raise ValueError("each row and column needs a name of its own")
    return labels
