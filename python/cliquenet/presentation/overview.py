"""A comparison on one screen: what each test keeps, and each measure's mean and verdict."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from cliquenet._support.tables import Table, TableFormat
from cliquenet.experiments import Comparison
from cliquenet.presentation.findings import (
    Row,
    held_share,
    keeps,
    models_of,
    rows_of,
    tally,
    title,
    verdict_of,
)
from cliquenet.presentation.notes import cautions

_MOST_LINES = 40
_LEAST_ROWS = 14  # The usual statistics and motifs. Notes give way before these do.
_KEY = {
    "*": "*: the gap was still moving when the run ended.",
    "alike": "alike: undecided, since all its draws have this value.",
}


def overview(report: Comparison, format: TableFormat) -> str:
    """What does not fit is left to the table."""
    models = models_of(report) or models_of(report, constructions=True)
    rows = [row for row in rows_of(report) if not _is_fixed(row, models)]
    has_held = any(held_share(report, row, model) for row in rows for model in models)
    lines = [_line(report, row, models, has_held) for row in rows]
    header = ["measure", "real", *(x for m in models for x in (m, "", *["held"] * has_held))]
    kept = [i for i in range(len(header)) if i < 2 or any(line[i] for line in lines)]
    whole = Table(
        [header[i] for i in kept],
        [[line[i] for i in kept] for line in lines],
        [*_key(report, lines, has_held), *cautions(report)],
        introduction=list(_introduction(report, models)),
        text_columns=[at for at, i in enumerate(kept) if not header[i]],
    )
    shown = whole
    while (ended := _ended(report, whole, shown)).render().count("\n") >= _MOST_LINES:
        if len(shown.rows) > _LEAST_ROWS:
            shown = replace(shown, rows=shown.rows[: min(len(shown.rows) - 1, _MOST_LINES)])
        elif shown.notes:
            shown = replace(shown, notes=shown.notes[:-1])
        else:
            shown = replace(shown, introduction=shown.introduction[:-1])
    return ended.render(format)


def _ended(report: Comparison, whole: Table, shown: Table) -> Table:
    more = ["ranges", "p-values"]
    if n_rows := len(whole.rows) - len(shown.rows):
        more.insert(0, f"{n_rows:,} more measures")
    if len(whole.notes) + len(whole.introduction) > len(shown.notes) + len(shown.introduction):
        more.insert(0, "more notes")
    if models_of(report) and models_of(report, constructions=True):
        more.append("constructions")
    last = f"table() (--table text) has {', '.join(more[:-1])} and {more[-1]}."
    return replace(shown, notes=[*shown.notes, last])


def _is_fixed(row: Row, models: list[str]) -> bool:
    return all(np.all(row.cells[model].fixed) for model in models if model in row.cells)


def _introduction(report: Comparison, models: list[str]) -> Iterator[str]:
    yield f"{title(report)}; seed {report.seed}."
    for model in models:
        runs = report.ensembles[model]
        yield f"{model}: {runs.n_realizations - len(runs.failures):,} networks that {keeps(report, model)}."


def _line(report: Comparison, row: Row, models: list[str], has_held: bool) -> list[str]:
    line = [row.measure if row.entry is None else row.entry, "" if row.is_array else row.shown_real]
    if row.entry is not None and row.measure != "motif_counts":
        line[0] = f"{row.measure}: {row.entry}"
    for model in models:
        line += [*_cell(report, row, model), *[held_share(report, row, model)] * has_held]
    return line


def _cell(report: Comparison, row: Row, model: str) -> tuple[str, str]:
    cell = row.cells.get(model)
    if cell is None or np.all(cell.fixed) or not np.any(cell.n_defined):
        return "", ""
    if row.is_array:
        counts = tally(cell, report.ensembles[model].n_realizations)
        found = f"{counts.n_found:,} of {counts.n_tested:,}"
        return (
            (found, "differ")
            if counts.n_tested and not counts.n_draws_needed
            else ("", "undecided")
        )
    return row.shown(cell.mean), verdict_of(cell)


def _key(report: Comparison, lines: list[list[str]], has_held: bool) -> Iterator[str]:
    if models_of(report):
        yield "Each test has its mean, and whether the real value is higher, lower or within its range."
    words = [word for line in lines for word in line[2:]]
    yield from (text for mark, text in _KEY.items() if any(w.endswith(mark) for w in words))
    if has_held:
        yield "held: the share of the real motifs whose vertices all lie in held cliques."
