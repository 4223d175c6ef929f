"""One plain sentence for each measure. None says more than its cells have shown."""

import math
from collections.abc import Iterator

import numpy as np

from cliquenet._support.tables import number
from cliquenet.experiments import Cells
from cliquenet.experiments.inference.verdicts import DOUBTS, LEVEL
from cliquenet.experiments.results.rows import Row, models_of, rows_of
from cliquenet.models.registry import BASELINE
from cliquenet.presentation.findings import Share, direction, is_outside, percent, share_of, tally

_OF_PATHS = "mean_path_length", "diameter"  # They are taken in the largest component.
_WHY_NOT = {"frozen": "it hardly ever changed", "undefined": "undefined"}
_VERDICTS = {
    "higher": "is higher than",
    "lower": "is lower than",
    "within": "is within the range",
    "undecided": "has no verdict yet",
}


def summary(report: Cells) -> list[str]:
    """Of the degrees alone, and of the first other test."""
    tests = models_of(report)
    models = [m for m in tests if m == BASELINE] + [m for m in tests if m != BASELINE][:1]
    if not models or math.isnan(report.real["n_vertices"]):
        return ["Nothing was tested."]
    sentences = []
    for row in rows_of(report):
        own = [model for model in models if model in row.cells]
        if not all(np.all(row.cells[model].fixed) for model in own):
            name = row.title if row.entry is None else f"{row.title}, {row.entry}"
            if row.is_array:
                finding = "; ".join(_of_an_array(report, row, model) for model in own)
            else:
                clauses = (_of_a_number(report, row, model) for model in own)
                finding = f"{row.shown_real} {', and '.join(clauses)}"
            sentences.append(f"{name}: {finding}.")
    return [*sentences, *_small_world(report)]


def _setting(report: Cells, model: str, *details: str) -> str:
    """Each sentence says what is held, since each may be quoted alone."""
    if (held := report.held[model]).sizes:
        details += (f"{percent(held.share_of_edges)} of the edges held",)
    aside = "; ".join(filter(None, details))
    kept = report.kept[model].in_short() if any(report.kept[model]) else f"the model {model}"
    return f"with {kept}{aside and f' ({aside})'}"


def _of_a_number(report: Cells, row: Row, model: str) -> str:
    cell = row.cells[model]
    if cell.fixed:
        return f"is fixed {_setting(report, model)}"
    if cell.status in _WHY_NOT:
        return f"has no verdict {_setting(report, model, _WHY_NOT[cell.status])}"
    mean, share = row.shown(cell.mean), share_of(row, model)
    verdict = _VERDICTS[cell.verdict]
    if cell.sd == 0:
        verdict, mean = "has no verdict", f"always {mean}"
    elif cell.trend:
        mean = f"{mean} and still {direction(cell)}"
    elif cell.verdict == "within" and is_outside(cell):
        verdict = f"is outside the range, but only at p={number(cell.p_value, 3)},"
    value = f"{mean}, {_of_the_gap(share)}" if share else mean
    return f"{verdict} {_setting(report, model, value, *_doubts(report, model, row.measure))}"


def _doubts(report: Cells, model: str, measure: str) -> Iterator[str]:
    if measure in report.inexact:
        yield "not exact"
    if measure in _OF_PATHS and is_outside(report[model, "n_components"]):
        yield "paths in other components"


def _of_the_gap(share: Share) -> str:
    if share.value < 0:
        return f"widening the gap by {percent(-share.value)}"
    return (
        f"{'overshooting to' if share.value > 1 else 'closing'} {percent(share.value)} of the gap"
    )


def _of_an_array(report: Cells, row: Row, model: str) -> str:
    cell, setting = row.cells[model], _setting(report, model)
    counts = tally(cell, report.ensembles[model].n_realizations)
    if not counts.n_tested:
        return f"{setting} {'it is fixed' if cell.fixed.all() else 'there is no verdict'}"
    kind = "vertices" if report.columns[row.measure].shape == "vertex" else "entries"
    n_doubtful = np.sum(np.isin(cell.status, DOUBTS))
    tested = f"{counts.n_tested:,} tested {kind}"
    tested += f" ({n_doubtful:,} more without a verdict)" if n_doubtful else ""
    if counts.n_draws_needed:
        return (
            f"{setting} it is outside the range at {counts.n_outside:,} of {tested}, but telling "
            f"that from chance takes {counts.n_draws_needed:,} draws"
        )
    found = f"{counts.n_found:,}" if counts.n_found else "none"
    return f"{setting} it differs with q≤{LEVEL} at {found} of {tested}"


def _small_world(report: Cells) -> Iterator[str]:
    if BASELINE in report.ensembles:
        sigma = report.small_world()
        if (
            sigma.status in ("converged", "unchecked")
            and report[BASELINE, "transitivity"].verdict != "undecided"
            and math.isfinite(sigma.value)
        ):
            value, low, high = (number(x, 3) for x in (sigma.value, sigma.low, sigma.high))
            doubts = _doubts(report, BASELINE, "mean_path_length")
            setting = _setting(report, BASELINE, f"range {low} to {high}", *doubts)
            yield f"Small-world coefficient: {value} {setting}."
