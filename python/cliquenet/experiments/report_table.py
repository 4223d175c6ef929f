"""A comparison as two tables, the tests and the constructions, with notes on what is marked."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from cliquenet._support.tables import Cell, Table, number
from cliquenet.experiments.cells import NullRange
from cliquenet.experiments.convergence import N_STRETCHES
from cliquenet.experiments.realizations import inexact_notes

if TYPE_CHECKING:
    from cliquenet.experiments.report import Comparison

_RATE = 0.05  # Of false discoveries.

_MARKS = {
    "fixed": "set by construction.",
    "drifting": f"chains {N_STRETCHES} times as long give other values; raise proposals. A p-value "
    "stands only where they lead away from the real value.",
    "frozen": "the model never moved it from the real value, or too seldom to tell.",
    "unchecked": "with fewer than 4 realizations, convergence is not judged.",
}


def report_table(report: Comparison) -> Table:
    kinds = {name: model.is_construction for name, model in report.models.items()}
    tests = _part(report, "tests", [model for model in kinds if not kinds[model]])
    constructions = _part(report, "constructions", [model for model in kinds if kinds[model]])
    last = replace(constructions, above=tests) if constructions else tests
    assert last is not None  # A comparison has a model.
    return replace(last, notes=list(_notes(report)))


def _part(report: Comparison, heading: str, models: Sequence[str]) -> Table | None:
    rows: list[list[Cell]] = [["edges moved", "", *(_moved(report, model) for model in models)]]
    for name, real in report.real.items():
        shown = f"{len(real):,} entries" if np.ndim(real) else number(real)
        rows.append([name, shown, *(_cell(report, model, name) for model in models)])
    return Table((heading, "real", *models), rows) if models else None


def _moved(report: Comparison, model: str) -> str:
    if model in report.skipped:
        return "not run"
    share = report.share_moved(model)
    return "" if math.isnan(share) else f"{share:.1%}"


def _cell(report: Comparison, model: str, name: str) -> Cell:
    if model in report.skipped:
        return "-"
    if not report._nulls[model].has(name):
        return "no labels"
    cell, is_test = report[model, name], not report.models[model].is_construction
    if np.ndim(cell.mean):
        return _array_cell(cell, is_test)
    if cell.fixed or cell.n_defined == 0:
        return f"{number(cell.mean)} {cell.status}"
    verdict = []
    if not math.isnan(cell.p_value):
        if not math.isnan(cell.z):  # The realizations may have no spread.
            verdict.append(f"z={cell.z:+.1f}")
        if is_test:
            verdict.append(f"p={number(cell.p_value, 2)}")
    if cell.status != "converged":
        verdict.append(cell.status)
    if cell.n_defined < report.n_realizations:
        verdict.append(f"n={cell.n_defined:,}")
    summary = f"{number(cell.mean, 3)} [{number(cell.low, 3)}, {number(cell.high, 3)}]"
    return summary, " ".join(verdict)


def _array_cell(cell: NullRange, is_test: bool) -> Cell:
    if cell.fixed.all():
        return "fixed"
    is_tested = ~np.isnan(cell.p_value)
    n_outside = np.sum(is_tested & ((cell.real < cell.low) | (cell.real > cell.high)))
    lines = [f"{n_outside:,} of {is_tested.sum():,} outside"] if is_tested.any() else []
    if is_test and n_outside:
        lines.append(f"{np.sum(cell.q_value <= _RATE):,} with q≤{_RATE}")
    counts = {mark: np.sum(cell.status == mark) for mark in _MARKS}
    return (*lines, ", ".join(f"{n:,} {mark}" for mark, n in counts.items() if n))


def _notes(report: Comparison) -> Iterator[str]:
    cells = [cell for *_, cell in report._cells()]
    yield f"Mean and 95% range of {report.n_realizations:,} networks, seed {report.seed}."
    floor = 2 / (report.n_realizations + 1)
    has_tests = not all(model.is_construction for model in report.models.values())
    if has_tests and floor > _RATE:
        yield (
            f"With so few, no p-value can be below {number(floor, 2)}; "
            f"p≤{_RATE} takes {math.ceil(2 / _RATE) - 1} realizations or more."
        )
    if any(np.ndim(cell.mean) for cell in cells):
        yield "Arrays: the tested entries outside their range; q is the false discovery rate."
    for mark, meaning in _MARKS.items():
        if any(np.any(cell.status == mark) for cell in cells):
            yield f"{mark}: {meaning}"
    yield from _chain_notes(report)
    if any(model.is_construction for model in report.models.values()):
        yield "A construction is no test: its values depend on its attachment rule."
    yield from inexact_notes(report._inexact)
    for model, runs in report.ensembles.items():
        if runs.failures:
            reason = next(iter(runs.failures.values()))
            yield f"{model}: {len(runs.failures):,} could not be built; the first: {reason}"
    yield from (f"{model} was not run: {reason}" for model, reason in report.skipped.items())


def _chain_notes(report: Comparison) -> Iterator[str]:
    lengths = {
        model: runs.diagnostics["proposals"][0]
        for model, runs in report.ensembles.items()
        if "proposals" in runs.diagnostics
    }
    if listed := ", ".join(f"{model} {n:,.0f}" for model, n in lengths.items() if n >= 0):
        yield f"Proposals in each chain: {listed}."
    cells = {model: report[model, "n_components"] for model in lengths}
    if listed := ", ".join(model for model, c in cells.items() if not c.low <= c.real <= c.high):
        yield (
            f"Paths are those of the largest component, and the components differ under {listed}; "
            "keep_components (--keep-components) compares paths among the same vertices."
        )
