"""The draws of each chain, to see whether the chains agree and have stopped moving."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

import numpy as np

from cliquenet._support.checks import chosen
from cliquenet.experiments import Cells
from cliquenet.plot._styles import (
    AS_TYPED,
    FONT_SIZE,
    PAGE_WIDTH,
    figure_or_new,
    require_comparison,
    short_name,
    styles_of,
    tidy,
)

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure


def traces(
    report: Cells, figure: Figure | None = None, *, panels: Iterable[str] | None = None
) -> Figure:
    """Draw the chains of each test, with a row for each measure and a line for each chain.

    Parameters
    ----------
    report
        The result of `compare`.
    figure
        An empty Matplotlib figure to fill. By default, a new one.
    panels
        Measures that are numbers. By default, all that vary in some chain.

    Returns
    -------
    Figure
        Each panel has its status, R-hat and effective sample size.

    Raises
    ------
    TypeError, ValueError
        If the report is no `Comparison`, or a panel is none of its numbers.

    Examples
    --------
    >>> import cliquenet as cn, networkx as nx
    >>> from matplotlib.figure import Figure
    >>> report = cn.compare(nx.karate_club_graph(), models=["degrees only"], rng=1)
    >>> len(traces(report, Figure(), panels=["clustering"]).axes[0].lines)
    4
    """
    require_comparison(report)
    styles = {m: x for m, x in styles_of(report).items() if _has_draws(report, m, "n_edges")}
    names = [name for name in report.real if report.columns[name].shape == "number"]
    if panels is None:
        cells = [(n, report[m, n]) for n in names for m in styles if _has_draws(report, m, n)]
        names = list(dict.fromkeys(name for name, cell in cells if cell.sd > 0))
    else:
        names = chosen("panels", panels, names)
    figure = figure_or_new(figure)
    figure.set_size_inches(PAGE_WIDTH, 0.5 + 1.15 * len(names))
    if not (names and styles):
        figure.text(0.5, 0.5, "No chain has values that vary.", ha="center", size=FONT_SIZE)
        return figure
    figure.set_layout_engine("constrained")
    grid = figure.subplots(len(names), len(styles), squeeze=False, sharex="col")
    for column, (model, style) in zip(grid.T, styles.items(), strict=True):
        for ax, name in zip(column, names, strict=True):
            _draw(ax, report, model, name, style.colour)
        column[0].annotate(
            short_name(model),
            (0.5, 1),
            (0, 15),
            "axes fraction",
            "offset points",
            ha="center",
            size=FONT_SIZE + 1,
            weight="bold",
            **AS_TYPED,
        )
        column[-1].set_xlabel("draw", size=FONT_SIZE)
    for ax, name in zip(grid[:, 0], names, strict=True):
        ax.set_ylabel(short_name(report.columns[name].title, 14), size=FONT_SIZE, **AS_TYPED)
    return figure


def _has_draws(report: Cells, model: str, name: str) -> bool:
    trace = report.trace(model, name)
    return trace is not None and trace.size > 0


def _draw(ax: Axes, report: Cells, model: str, name: str, colour: str) -> None:
    tidy(ax)
    if (trace := report.trace(model, name)) is None:
        return
    cell = report[model, name]
    for chain, opacity in zip(trace, np.linspace(1, 0.3, len(trace)), strict=True):
        ax.plot(np.arange(len(chain)) + 1, chain, color=colour, alpha=opacity, linewidth=0.8)
    mixing = f", R-hat {cell.rhat:.2f}, ESS {cell.ess:,.0f}" if np.isfinite(cell.rhat) else ""
    ax.set_title(cell.status + mixing, size=FONT_SIZE - 1, pad=3)
    ax.locator_params("x", integer=True)
