"""A comparison as tables: the tests, their arrays and the constructions, with notes below."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby

import numpy as np

from cliquenet._support.checks import chosen
from cliquenet._support.tables import INDENT, Table, TableFormat
from cliquenet.experiments import Cells, NullRange
from cliquenet.experiments.inference.verdicts import LEVEL
from cliquenet.experiments.results.null import LEAST_JUDGED
from cliquenet.experiments.results.rows import Row, models_of, rows_of
from cliquenet.models.registry import BASELINE
from cliquenet.presentation.findings import direction, held_share, percent, share_of, tally, title
from cliquenet.presentation.notes import MARKS, notes
from cliquenet.presentation.sentences import summary

Line = list[str]


def table(
    report: Cells, format: TableFormat, names: Iterable[str] | None, caption: str | None
) -> str:
    """LaTeX is for print, where the author writes the summary."""
    rows = _chosen(list(rows_of(report)), names)
    whole = tables(report, rows, for_print=format == "latex")
    if format == "latex":
        return replace(whole, caption=caption or f"{title(report)}.").render(format)
    notes = [*whole.notes, "", *summary(report)] if names is None else whole.notes
    return replace(whole, notes=notes, caption=caption).render(format)


def _chosen(rows: list[Row], names: Iterable[str] | None) -> list[Row]:
    if names is None:
        return rows
    known = dict.fromkeys(name for row in rows for name in (row.measure, row.entry) if name)
    order = chosen("rows", names, known)
    found = (i for name in order for i, row in enumerate(rows) if name in (row.measure, row.entry))
    return [rows[i] for i in dict.fromkeys(found)]


def tables(report: Cells, rows: Sequence[Row], for_print: bool) -> Table:
    """In print, measures go by their titles, and what is fixed is left out."""
    layout = _Layout(report, for_print)
    numbers = [row for row in rows if not row.is_array]
    parts = [
        *layout.tests(numbers),
        layout.constructions(numbers),
        layout.arrays([row for row in rows if row.is_array]),
    ]
    last = Table((), ())
    for part in (part for part in parts if part.rows):
        last = replace(part, above=last if last.rows else None)
    return replace(last, notes=list(notes(report, for_print)))


class _Layout:
    def __init__(self, report: Cells, for_print: bool) -> None:
        self._report, self._for_print = report, for_print

    def tests(self, rows: Sequence[Row]) -> Iterator[Table]:
        """A line for the real value, and one for each test. A dict has a table of its own."""
        ordered = sorted(rows, key=lambda row: row.entry is not None)
        for name, group in groupby(ordered, lambda row: row.entry is not None and self._name(row)):
            lines = [line for row in group for line in self._test_lines(row)]
            header = name or "tests", "value", "2.5%", "97.5%", "z", "p", "explains", "±"
            yield self._table((*header, "held", "verdict"), lines, ends_in_text=True)

    def constructions(self, rows: Sequence[Row]) -> Table:
        models = models_of(self._report, constructions=True)
        lines = [
            [
                self._name(row) if row.entry is None else f"{self._name(row)}: {row.entry}",
                row.shown_real,
                *(text for model in models for text in _built(row, row.cells.get(model))),
            ]
            for row in rows
            if not all(row.cells[model].fixed for model in models if model in row.cells)
        ]
        header = "constructions", "real", *(x for m in models for x in (m, "sd", "z"))
        return self._table(header, lines)

    def arrays(self, rows: Sequence[Row]) -> Table:
        lines: list[Line] = []
        for row in rows:
            if models := [m for m in self._report.ensembles if not self._is_left_out(row, m)]:
                lines += [[self._name(row)], *([INDENT + m, *self._tally(row, m)] for m in models)]
        header = "arrays", "tested", "outside", f"q≤{LEVEL}", "status"
        return self._table(header, lines, ends_in_text=True)

    def _test_lines(self, row: Row) -> Iterator[Line]:
        first = [self._name(row) if row.entry is None else row.entry, row.shown_real]
        models = [m for m in models_of(self._report) if m in row.cells]
        if self._for_print:
            models = [model for model in models if not row.cells[model].fixed]
        if any(not row.cells[m].fixed or row.cells[m].mean != row.real for m in models):
            yield first
            yield from (self._test_line(row, model) for model in models)
        elif models:
            yield [*first, *[""] * 7, "fixed"]

    def _test_line(self, row: Row, model: str) -> Line:
        cell = row.cells[model]
        has_range = cell.n_defined and not cell.fixed
        ends = [row.shown(end) if has_range else "" for end in (cell.low, cell.high)]
        words = [cell.verdict, cell.status if cell.status != "converged" else None]
        if cell.trend:
            words[1] = (
                ("↑" if cell.trend > 0 else "↓") if self._for_print else f"still {direction(cell)}"
            )
        status = ", ".join(filter(None, words))
        if 0 < cell.n_defined < self._report.ensembles[model].n_realizations:
            status += f", n={cell.n_defined:,}"
        held = held_share(self._report, row, model)
        verdict = _z(cell), p_value(cell.p_value), *_explains(row, model), held, status
        return [INDENT + model, row.shown(cell.mean), *ends, *verdict]

    def _tally(self, row: Row, model: str) -> Line:
        if (cell := row.cells.get(model)) is None:
            return ["", "", "", "no labels"]
        counts = tally(cell, self._report.ensembles[model].n_realizations)
        marks = [f"{n:,} {mark}" for mark in MARKS if (n := np.sum(cell.status == mark))]
        if not counts.n_tested:
            return ["", "", "", ", ".join(marks) or "undefined"]
        found = f"{counts.n_found:,}" if counts.n_found else "none"
        if counts.n_draws_needed:
            found = f"takes {counts.n_draws_needed:,} draws"
        if self._report.models[model].is_construction:
            found = "no test"
        return [f"{counts.n_tested:,}", f"{counts.n_outside:,}", found, ", ".join(marks)]

    def _is_left_out(self, row: Row, model: str) -> bool:
        return self._for_print and (model not in row.cells or bool(np.all(row.cells[model].fixed)))

    def _name(self, row: Row) -> str:
        return row.title if self._for_print else row.measure

    def _table(self, header: Sequence[str], lines: list[Line], ends_in_text: bool = False) -> Table:
        """Without the columns that are empty."""
        full = [line + [""] * (len(header) - len(line)) for line in lines]
        kept = [i for i in range(len(header)) if any(line[i] for line in full)]
        return Table(
            [header[i] for i in kept],
            [[line[i] for i in kept] for line in full],
            ends_in_text=ends_in_text and len(header) - 1 in kept,
        )


def _z(cell: NullRange) -> str:
    has_z = math.isfinite(cell.z) and cell.status != "frozen" and cell.n_defined >= LEAST_JUDGED
    return f"{cell.z:+z,.{1 if abs(cell.z) < 100 else 0}f}" if has_z else ""


def p_value(value: float) -> str:
    if math.isnan(value):
        return ""
    return "<0.001" if value < 0.001 else f"{value:.{2 if value > 0.1 else 3}f}"


def _explains(row: Row, model: str) -> tuple[str, str]:
    """The share and its error."""
    if share := share_of(row, model):
        return percent(share.value), f"{max(100 * share.error, 0.1):.1f}"
    return "unclear" if model != BASELINE and math.isfinite(row.cells[model].explained) else "", ""


def _built(row: Row, cell: NullRange | None) -> Line:
    if cell is None or not cell.n_defined:
        return ["undefined", "", ""]
    is_plain = cell.status in ("converged", "undefined")
    return [row.shown(cell.mean), row.shown(cell.sd) if is_plain else cell.status, _z(cell)]
