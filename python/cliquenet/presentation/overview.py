"""A comparison on one screen: what each test keeps, and each measure's mean and verdict."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from cliquenet._support.tables import Table, TableFormat
from cliquenet.experiments import Cells
from cliquenet.experiments.results.rows import Row, models_of, rows_of
from cliquenet.presentation.findings import held_share, keeps, tally, title
from cliquenet.presentation.notes import cautions

MOST_LINES = 40
_LEAST_ROWS = 14  # The usual statistics and motifs. Notes give way before these do.
_KEY = {
    "*": "*: the gap was still moving when the run ended.",
    "alike": "alike: undecided, since all its draws have this value.",
}


def overview(report: Cells, format: TableFormat) -> str:
    """What does not fit is left to the table."""
    models = models_of(report) or models_of(report, constructions=True)
    rows = [row for row in rows_of(report) if not _is_fixed(row, models)]
    whole = shown = _table(report, rows, models)
    while (ended := _ended(report, whole, shown)).render().count("\n") >= MOST_LINES:
        if len(shown.rows) > _LEAST_ROWS:
            shown = replace(shown, rows=shown.rows[: min(len(shown.rows) - 1, MOST_LINES)])
        elif shown.notes:
            shown = replace(shown, notes=shown.notes[:-1])
        else:
            shown = replace(shown, introduction=shown.introduction[:-1])
    return ended.render(format)


def _is_fixed(row: Row, models: list[str]) -> bool:
    return all(np.all(row.cells[model].fixed) for model in models if model in row.cells)


def _table(report: Cells, rows: list[Row], models: list[str]) -> Table:
    columns = [
        ["measure", *(row.name for row in rows)],
        ["real", *aligned([("" if row.is_array else row.shown_real, "") for row in rows])],
        *([model, *aligned([_cell(report, row, model) for row in rows])] for model in models),
    ]
    texts = [text for column in columns[2:] for text in column[1:]]
    notes = [note for mark, note in _KEY.items() if any(text.endswith(mark) for text in texts)]
    if models_of(report):
        notes.insert(0, "Each test has its mean, and where the real value lies beside its range.")
    shares = [held_share(report, row, *models) for row in rows]
    if any(shares):
        columns.append(["held", *aligned([(share, "") for share in shares])])
        notes.append(
            "held: the share of real motifs among the vertices of any test's held cliques."
        )
    header, *lines = zip(*columns, strict=True)
    introduction = list(_introduction(report, models))
    return Table(header, lines, [*notes, *cautions(report)], len(header), introduction=introduction)


def _introduction(report: Cells, models: list[str]) -> Iterator[str]:
    if report.is_two_mode:
        start = (
            "Directions ignored. "
            if report.directions == "ignored"
            else "Two modes have no triangles. "
        )
        yield start + "To test groups, read it with format='memberships'."
    yield f"{title(report)}; seed {report.seed}."
    for model in models:
        n = report.ensembles[model].n_realizations - len(report.ensembles[model].failures)
        yield f"{model}: {n:,} networks that {keeps(report, model)}."


def _cell(report: Cells, row: Row, model: str) -> tuple[str, str]:
    cell = row.cells.get(model)
    if cell is None or np.all(cell.fixed) or not np.any(cell.n_defined):
        return "", ""
    if row.is_array:
        counts = tally(cell, report.ensembles[model].n_realizations)
        if counts.n_tested and not counts.n_draws_needed:
            return f"{counts.n_found:,}", f"of {counts.n_tested:,} differ"
        return "", "undecided"
    if cell.verdict == "undecided" and cell.sd == 0:
        return row.shown(cell.mean), "alike"
    return row.shown(cell.mean), (cell.verdict or "") + "*" * bool(cell.verdict and cell.trend)


def aligned(cells: list[tuple[str, str]]) -> list[str]:
    """The numbers to the right, and the words after them."""
    width = max((len(number) for number, _ in cells), default=0)
    return [f"{number:>{width}} {word}".rstrip() for number, word in cells]


def _ended(report: Cells, whole: Table, shown: Table) -> Table:
    more = ["ranges", "p-values"]
    if n_rows := len(whole.rows) - len(shown.rows):
        more.insert(0, f"{n_rows:,} more measures")
    if (whole.notes, whole.introduction) != (shown.notes, shown.introduction):
        more.insert(0, "more notes")
    if models_of(report) and models_of(report, constructions=True):
        more.append("constructions")
    last = f"table() (--table text) has {', '.join(more[:-1])} and {more[-1]}."
    return replace(shown, notes=[*shown.notes, last])
