"""What the tables and the sentences share: how far each cell may be quoted."""

import math
import re
from typing import NamedTuple

import numpy as np

from cliquenet._support.tables import number
from cliquenet.experiments import Cells, NullRange
from cliquenet.experiments.inference.verdicts import LEVEL, VERDICTS, draws_needed
from cliquenet.experiments.results.rows import Row
from cliquenet.models.chains.sampler import Held
from cliquenet.models.registry import BASELINE

_MOST_ERROR = 0.125  # Beyond it, a share's 95% interval spans half of the gap, or of itself.


def title(report: Cells) -> str:
    """A checkpoint of format 1 does not know the real network."""
    n_vertices, n_edges = report.real["n_vertices"], report.real["n_edges"]
    size = f" of {number(n_vertices)} vertices and {number(n_edges)} edges"
    kind = "two-mode network" if report.is_two_mode else "network"
    kind = "directed " * (report.directions == "kept") + kind
    ignored = ", directions ignored," * (report.directions == "ignored")
    return f"A {kind}{'' if math.isnan(n_edges) else size}{ignored} beside its null models"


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
