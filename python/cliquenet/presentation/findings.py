"""What the tables and the sentences share: a comparison's rows, and how far each may be quoted."""

import math
import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np

from cliquenet._support.tables import number
from cliquenet.experiments import Cells, NullRange
from cliquenet.experiments.inference.verdicts import LEVEL, VERDICTS, draws_needed
from cliquenet.experiments.results.export import entry_names
from cliquenet.experiments.results.null_range import entry_of
from cliquenet.models.chains.sampler import Held
from cliquenet.models.registry import BASELINE

_MOST_NAMES = 20  # A longer dict is summed up, as an array is.
_MOST_ERROR = 0.125  # Beyond it, a share's 95% interval spans half of the gap, or of itself.
_PLAIN_SCALES = 1e-5, 1e13  # Beyond these, a number needs an exponent.


class Row(NamedTuple):
    """A measure, or one entry of a measure by name, with its cell under each model that has one."""

    measure: str
    title: str
    cells: Mapping[str, NullRange]
    entry: str | None = None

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


def title(report: Cells) -> str:
    """A checkpoint of format 1 does not know the real network."""
    n_vertices, n_edges = report.real["n_vertices"], report.real["n_edges"]
    size = f" of {number(n_vertices)} vertices and {number(n_edges)} edges"
    kind = "two-mode network" if report.is_two_mode else "network"
    kind = "directed " * (report.directions == "kept") + kind
    ignored = ", directions ignored," * (report.directions == "ignored")
    return f"A {kind}{'' if math.isnan(n_edges) else size}{ignored} beside its null models"


def models_of(report: Cells, constructions: bool = False) -> list[str]:
    return [m for m in report.ensembles if bool(report.models[m].is_construction) == constructions]


def rows_of(report: Cells) -> Iterator[Row]:
    for name in report.real:
        column = report.columns[name]
        cells = {m: report[m, name] for m in report.ensembles if (m, name) in report}
        labels = list(dict.fromkeys(x for cell in cells.values() for x in cell.labels or ()))
        if column.shape == "name" and len(labels) <= _MOST_NAMES:
            for label, entry in zip(labels, entry_names(labels), strict=True):
                entries = {
                    model: entry_of(cell, cell.labels.index(label))
                    for model, cell in cells.items()
                    if cell.labels and label in cell.labels
                }
                yield Row(name, column.title, entries, entry)
        elif cells:
            yield Row(name, column.title, cells)


def is_outside(cell: NullRange) -> bool:
    return bool(cell.real < cell.low or cell.real > cell.high)


def direction(cell: NullRange) -> str:
    return "rising" if cell.trend > 0 else "falling"


def percent(share: float) -> str:
    """Only none and all are 0% and 100%, as far as two decimals can tell."""
    texts = [f"{share:z,.{decimals}%}" for decimals in range(3)]
    return next((text for text in texts if not re.fullmatch(r"(10)?0\.?0*%", text)), texts[0])


def keeps(report: Cells, model: str) -> str:
    kept, held = report.kept[model].in_full(), report.held[model]
    words = f"keep {kept}" if kept else "come from that model"
    return f"{words}; {held_cliques(held)}" if held.sizes else words


def held_cliques(held: Held) -> str:
    first, last, share = held.sizes[0], held.sizes[-1], percent(held.share_of_edges)
    sizes = f"size {first}" if first == last else f"sizes {first} to {last}"
    return f"the cliques of {sizes} are held whole, with {share} of the edges"


def held_share(report: Cells, row: Row, *models: str) -> str:
    """Of a motif, under whichever of these models holds most."""
    entry = row.entry if row.entry and row.measure == "motif_counts" else ""
    shares = [held[entry] for model in models if entry in (held := report.held_motifs[model])]
    return f"{max(shares):.0%}" if shares else ""


class Share(NamedTuple):
    """A share explained that is fit to be quoted."""

    value: float
    error: float


def share_of(row: Row, model: str) -> Share | None:
    """Chains start at 100%, so a cell without a verdict cannot show that any share is explained."""
    cell = row.cells[model]
    if model == BASELINE or not math.isfinite(cell.explained) or cell.verdict not in VERDICTS:
        return None
    is_sharp = cell.explained_error <= _MOST_ERROR * max(1, abs(cell.explained))
    return Share(cell.explained, cell.explained_error) if is_sharp else None


class Tally(NamedTuple):
    """Of the entries of an array."""

    n_tested: int
    n_outside: int
    n_found: int
    n_draws_needed: int  # If none was found, and the floor of the p-values may be why.


def tally(cell: NullRange, n_draws: int) -> Tally:
    is_tested = ~np.isnan(cell.p_value)
    n_outside = np.sum(is_tested & ((cell.real < cell.low) | (cell.real > cell.high)))
    n_found = int(np.sum(cell.q_value <= LEVEL))
    n_needed = 0 if n_found else draws_needed(vars(cell), n_draws)
    return Tally(int(is_tested.sum()), int(n_outside), n_found, n_needed)
