"""The comparisons of many networks for people: one screen, a table and a page."""

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from cliquenet import plot
from cliquenet._support.tables import Table, TableFormat, number
from cliquenet.experiments.results.pooled import Pool, Pooled
from cliquenet.presentation.overview import MOST_LINES, aligned, overview
from cliquenet.presentation.pages import HEAD, figure, methods, tagged
from cliquenet.presentation.tables import p_value

_EFFECT = (
    "The effect is the mean gap between the real value and the null's mean, with a 95% interval "
    "across the networks by Student's t. For counts (ln) it is a log ratio."
)


def pooled_overview(study: Pool, format: TableFormat) -> str:
    models, measures = ([*dict.fromkeys(key[i] for key in study.pooled)] for i in (0, 1))
    columns = [aligned([_cell(study.pooled.get((m, name))) for name in measures]) for m in models]
    rows = [[_name(study, name), *cells] for name, *cells in zip(measures, *columns, strict=True)]
    header = ["measure", *models]
    key = "After each effect: how many networks are higher, lower, within, and undecided."
    notes = [_EFFECT, key, "table() (--table text) has p-values.", *_failures(study, 3)]
    table = Table(header, rows, notes, len(header), introduction=[_title(study)])
    if (n_spare := table.render().count("\n") + 2 - MOST_LINES) > 1:
        table = replace(
            table, rows=rows[:-n_spare], notes=[*notes, f"It has {n_spare} more measures."]
        )
    return table.render(format)


def pooled_table(study: Pool, caption: str | None = None) -> Table:
    header = (
        "measure",
        "test",
        "higher",
        "lower",
        "within",
        "undecided",
        "effect",
        "2.5%",
        "97.5%",
        "p",
    )
    rows = [
        [
            _name(study, name),
            model,
            *_counts(x),
            *_shown(x, x.effect, x.low, x.high),
            p_value(x.p_value),
        ]
        for (model, name), x in study.pooled.items()
    ]
    notes = [_EFFECT, *_kept(study), *_failures(study, len(study.failures))]
    return Table(header, rows, notes, n_text_columns=2, caption=caption or _title(study))


def pooled_page(study: Pool) -> str:
    paragraph, sources = methods(next(iter(study.values())))
    caption = (
        "Each network's gap to a null's mean, with the 95% range of its gaps to the null's draws."
    )
    parts = [
        *(HEAD, tagged("title", _title(study)), tagged("h1", _title(study))),
        *(tagged("h2", "Figure"), figure(study, plot.comparison, caption), tagged("h2", "Table")),
        f'<div class="tables">{replace(pooled_table(study), caption=None).render("html")}</div>',
        tagged("h2", "Networks"),
        *(
            f'<details class="tables">{tagged("summary", str(name))}'
            f"{overview(report, 'html')}</details>"
            for name, report in study.items()
        ),
        *(tagged("h2", "Methods, for the first network"), tagged("p", paragraph)),
        *("<ol>", *(tagged("li", source) for source in sources), "</ol></html>\n"),
    ]
    return "\n".join(parts)


def _title(study: Pool) -> str:
    ignored = ", directions ignored," * any(
        report.directions == "ignored" for report in study.values()
    )
    return f"{len(study):,} networks{ignored} beside their null models; seed {study.seed}."


def _kept(study: Pool) -> Iterator[str]:
    kept = Counter(
        (m, report.kept[m].in_full()) for report in study.values() for m in report.ensembles
    )
    for (model, words), n in kept.items():
        if words and any(key[0] == model for key in study.pooled):
            yield f"{model} keeps {words}{f', in {n:,} networks' * (n < len(study))}."


def _failures(study: Pool, most: int) -> Iterator[str]:
    yield from (
        f"{name} failed: {reason:.300}" for name, reason in list(study.failures.items())[:most]
    )
    if len(study.failures) > most:
        yield f"{len(study.failures) - most:,} more failed; the table names them."


def _name(study: Pool, name: str) -> str:
    return name + " (ln)" * any(x.is_log_ratio for key, x in study.pooled.items() if key[1] == name)


def _counts(row: Pooled) -> list[str]:
    return [str(n) for n in (row.n_higher, row.n_lower, row.n_within, row.n_undecided)]


def _shown(row: Pooled, *values: float) -> list[str]:
    """As many decimals as the interval deserves."""
    if not 1e-7 < (reach := row.high - row.effect) < math.inf:
        return ["" if math.isnan(value) else number(value, 3) for value in values]
    return [f"{value:z.{max(0, -math.floor(math.log10(reach / 3)))}f}" for value in values]


def _cell(row: Pooled | None) -> tuple[str, str]:
    if row is None:
        return "", ""
    return "±".join(filter(None, _shown(row, row.effect, row.high - row.effect))), "/".join(
        _counts(row)
    )
