"""The notes under a comparison's tables: what is marked, what is held, and what to do next."""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np

from cliquenet._support.summaries import mean_and_sd
from cliquenet._support.tables import number
from cliquenet.experiments import Cells, NullRange
from cliquenet.experiments.inference.verdicts import LEVEL
from cliquenet.experiments.results.ensemble import inexact_notes
from cliquenet.experiments.results.rows import models_of, rows_of
from cliquenet.models.chains.settings import SETTINGS
from cliquenet.models.registry import BASELINE
from cliquenet.presentation.findings import is_outside, keeps, share_of

MARKS = {
    "fixed": "set by construction.",
    "conditional": "converged, among the networks in which the held cliques are whole.",
    "drifting": "the chains have not settled, so there is no p-value, and the mean may move on.",
    "frozen": "the model never changed this value, or the graph's shape; or too seldom to tell.",
    "unchecked": "there are too few draws to judge convergence, so there is no p-value.",
}
_DIRECTIONS = {
    "kept": "Edges, clustering, paths and cliques are those of the undirected graph.",
    "ignored": "To test the directions, read or convert it with directed=True (--directed).",
}


def notes(report: Cells, for_print: bool) -> Iterator[str]:
    yield from _key(report, for_print)
    for model in report.ensembles:
        yield f"{model}: {'; '.join(_model_facts(report, model))}."
    yield from cautions(report)
    if models_of(report, constructions=True):
        yield "A construction is no test: its values depend on its attachment rule."


def cautions(report: Cells) -> Iterator[str]:
    """The most important first."""
    if stuck := [model for model in models_of(report) if not report.can_move(model)]:
        yield f"No chain of {' or '.join(stuck)} can move this network, so those have no verdicts."
    n = report.n_realizations
    if n < SETTINGS.least_ess and models_of(report):
        yield (
            f"With {n} networks, no p-value can be below {number(2 / (n + 1), 2)}; "
            f"p≤{LEVEL} takes {SETTINGS.least_ess} realizations or more."
        )
    if report.directions:
        yield _DIRECTIONS[report.directions]
    yield from report.notes
    yield from (f"{model} was not run: {reason}" for model, reason in report.skipped.items())
    for model, name, cell in report.cells():
        if cell.reason:
            yield f"{model}: {name} cannot be measured: {cell.reason}"
    yield from _warnings(report)
    yield from inexact_notes(report.inexact)


def _key(report: Cells, for_print: bool) -> Iterator[str]:
    tests = models_of(report)
    yield f"Each model's mean and 95% range, beside the real value; seed {report.seed}."
    rows = list(rows_of(report))
    cells = [
        (r, m) for r in rows for m in tests if m in r.cells and m != BASELINE and not r.is_array
    ]
    shares = [share_of(r, m) for r, m in cells if math.isfinite(r.cells[m].explained)]
    if shares:
        yield (
            f"explains: the share of the way from the mean of {BASELINE} to the real value, with "
            "an error that includes the model's own sd. Above 100% a model overshoots, and below "
            "0% it leads away."
        )
    if None in shares:
        yield "unclear: the share's error is too large, or its cell has no verdict."
    if any(report.held_motifs.values()):
        yield "held: the share of the real motifs whose vertices all lie in held cliques."
    if any(row.is_array for row in rows):
        yield "Arrays: the entries outside their range, and those within a false discovery rate q."
    for mark, meaning in MARKS.items():
        is_shown = any(np.any(cell.status == mark) for *_, cell in report.cells())
        if is_shown and not (for_print and mark == "fixed"):
            yield f"{mark}: {meaning}"


def _model_facts(report: Cells, model: str) -> Iterator[str]:
    runs = report.ensembles[model]
    cells = {name: report[model, name] for name in report.real if (model, name) in report}
    yield f"n={runs.n_realizations - len(runs.failures):,}"
    yield f"they {keeps(report, model)}"
    if not math.isnan(moved := report.share_moved(model)):
        yield f"{moved:.1%} of the edges moved"
    if (errors := runs.diagnostics.get("strength_error")) is not None:
        yield f"the strengths are off by {np.nanmean(errors):.1%} of their mean"
    sizes = cells["n_vertices"], cells["n_edges"]
    if all(size.fixed for size in sizes) and any(map(is_outside, sizes)):
        yield f"it has {number(sizes[0].mean)} vertices and {number(sizes[1].mean)} edges"
    if drifting := list(filter(_is_drifting, cells.values())):
        yield f"{_what_settles(report, model, drifting)} may decide what is drifting"
    if runs.failures:
        reason = next(iter(runs.failures.values())).rstrip(".")
        yield f"{len(runs.failures):,} could not be built; the first: {reason}"


def _is_drifting(cell: NullRange) -> bool:
    """Some of the many entries of an array always drift by chance."""
    return bool(np.sum(_is_open(cell)) > np.size(cell.status) / 10)


def _is_open(cell: NullRange) -> Any:
    return (cell.status == "drifting") & (cell.verdict == "undecided")


def _what_settles(report: Cells, model: str, cells: list[NullRange]) -> str:
    sizes = np.concatenate([np.extract(_is_open(cell), cell.ess) for cell in cells])
    fewest = np.nan_to_num(sizes, nan=SETTINGS.few_draws).min()
    factor = 2 ** math.ceil(math.log2(max(2, 2 * SETTINGS.least_ess / fewest)))
    proposals = report.models[model].options.get("proposals")
    if proposals is None:
        return f"effort={report.effort * factor:g}"
    return f"proposals={max(proposals, 1) * factor}"


def _warnings(report: Cells) -> Iterator[str]:
    for name in report.real:
        column = report.columns[name]
        if (sd := np.nanmax(mean_and_sd(column.padded_to(0))[1], initial=0)) > 0:
            yield (
                f"{name} varies by itself, with an sd of up to {number(sd, 2)}, so its real value "
                f"is the mean of {len(column.values)}."
            )
    chains = [m for m in models_of(report) if report.trace(m, "n_edges") is not None]
    if listed := ", ".join(m for m in chains if is_outside(report[m, "n_components"])):
        yield (
            f"Paths are those of the largest component, and the components differ under {listed}; "
            "keep_components (--keep-components) compares paths among the same vertices."
        )
