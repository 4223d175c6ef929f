"""A comparison by rows: each measure, or each of its few entries, under all the models."""

import math
from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np

from cliquenet._support.tables import number
from cliquenet.experiments.results.cells import Cells
from cliquenet.experiments.results.export import entry_names
from cliquenet.experiments.results.null_range import NullRange, entry_of

MOST_NAMES = 20  # A longer dict is summed up, as an array is.
_PLAIN_SCALES = 1e-5, 1e13  # Beyond these, a number needs an exponent.
_KNOWN_BY_ENTRY = "motif_counts", "triad_census"


class Row(NamedTuple):
    """A measure, or one entry of a measure by name, with its cell under each model that has one."""

    measure: str
    title: str
    cells: Mapping[str, NullRange]
    entry: str | None = None
    places: Mapping[str, int] = {}  # Of that entry, under each model.

    @property
    def name(self) -> str:
        if self.entry is None:
            return self.measure
        return self.entry if self.measure in _KNOWN_BY_ENTRY else f"{self.measure}: {self.entry}"

    @property
    def real(self) -> float:
        return float(self._first.real)

    @property
    def is_array(self) -> bool:
        return bool(np.ndim(self._first.real))

    @property
    def _first(self) -> NullRange:
        return next(iter(self.cells.values()))

    @property
    def shown_real(self) -> str:
        return number(self.real) if self.real.is_integer() else self.shown(self.real)

    def shown(self, value: float) -> str:
        """With the same decimals throughout the row, enough for each cell's spread or distance."""
        scales = (np.fmax(c.sd, abs(c.real - c.mean) / 100) for c in self.cells.values())
        finest = min((scale for scale in scales if 0 < scale < math.inf), default=0)
        if not (_PLAIN_SCALES[0] < finest < _PLAIN_SCALES[1] and math.isfinite(value)):
            return number(value)
        return f"{value:z,.{max(0, 1 - math.floor(math.log10(finest)))}f}"


def models_of(report: Cells, constructions: bool = False) -> list[str]:
    return [m for m in report.ensembles if bool(report.models[m].is_construction) == constructions]


def rows_of(report: Cells) -> Iterator[Row]:
    for name in report.real:
        column = report.columns[name]
        cells = {m: report[m, name] for m in report.ensembles if (m, name) in report}
        own = {model: cell.labels or () for model, cell in cells.items() if column.shape == "name"}
        if column.shape == "index" and column.index_label == "dimension":  # Each is a finding.
            own = {model: tuple(range(len(cell.mean))) for model, cell in cells.items()}
        labels = list(dict.fromkeys(label for each in own.values() for label in each))
        if own and len(labels) <= MOST_NAMES:
            for label, entry in zip(labels, entry_names(labels), strict=True):
                places = {model: each.index(label) for model, each in own.items() if label in each}
                entries = {model: entry_of(cells[model], place) for model, place in places.items()}
                yield Row(name, column.title, entries, entry, places)
        elif cells:
            yield Row(name, column.title, cells)
