"""The figure of a comparison."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import count, product
from string import ascii_lowercase
from typing import TYPE_CHECKING

import numpy as np

from cliquenet._support.checks import chosen
from cliquenet.experiments import Cells, NullRange
from cliquenet.experiments.results.pooled import Pool
from cliquenet.experiments.results.rows import MOST_NAMES
from cliquenet.measures.registry import CLIQUES, DEGREES
from cliquenet.plot._forest import forests
from cliquenet.plot._null_panels import draw_curves, draw_ranges
from cliquenet.plot._profiles import draw_profile, tests_if_any
from cliquenet.plot._styles import (
    AS_TYPED,
    COLUMN_WIDTH,
    FONT_SIZE,
    PAGE_WIDTH,
    add_legend,
    figure_or_new,
    require_comparison,
    short_name,
    styles_of,
    tidy,
)

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_SAID_BY_EDGES = "mean_degree", "density"  # With the number of vertices.
_MOST_NAMES_BESIDE = 10  # A longer profile has a row of its own.
_ARRAYS_PER_ROW, _NUMBERS_PER_ROW = 2, 3


def comparison(
    report: Cells | Pool, figure: Figure | None = None, *, panels: Iterable[str] | None = None
) -> Figure:
    """Draw a comparison, with a lettered panel for each measure.

    An array is a curve with a band for each model, and a number is a dot with a bar. Both show the
    mean and the 95% range. A dict by name is a profile of the tests' z-scores, as in `motifs`.
    What has not converged, or has only with some cliques held, is marked.

    Parameters
    ----------
    report
        The result of `compare`. That of `compare_many` gets a `forest` for each measure.
    figure
        An empty Matplotlib figure to fill. By default, a new one.
    panels
        Some of `report.columns`, which also has "degree_distribution", "clique_distribution" and
        "rich_club". Arrays stand before numbers. By default, the first two and each measure
        that was asked for, unless it is constant.

    Returns
    -------
    Figure
        It is as wide as a journal's page, or with one panel as its column.

    Raises
    ------
    TypeError, ValueError
        If the report is no `Comparison`, or a panel is none of its measures.

    Examples
    --------
    >>> import cliquenet as cn, networkx as nx
    >>> from matplotlib.figure import Figure
    >>> report = cn.compare(nx.karate_club_graph(), 3, models=["degrees only"], rng=1)
    >>> comparison(report, Figure()).axes[0].get_title()
    'Maximal cliques'
    """
    if isinstance(report, Pool):
        forests(report, figure := figure_or_new(figure), panels)
        return figure
    require_comparison(report)
    if panels is None:
        shown = [name for name in _drawable(report) if any(map(_is_telling, _cells(report, name)))]
    else:
        shown = chosen("panels", panels, report.columns)
    figure = figure_or_new(figure)
    if not (shown and report.ensembles):
        figure.text(0.5, 0.5, "No measure varies under these models.", ha="center", size=FONT_SIZE)
        return figure
    profiles = [name for name in shown if _is_profile(report, name)]
    numbers = [name for name in shown if report.columns[name].shape == "number"]
    wide = [
        name for name in profiles if len(report.columns[name].labels or ()) > _MOST_NAMES_BESIDE
    ]
    arrays = [name for name in shown if name not in numbers + wide] + wide
    styles = styles_of(report)
    if shown == profiles:
        styles = tests_if_any(report, styles)
    array_axes, number_axes = _panels(
        figure, len(arrays) - len(wide), len(wide), len(numbers), len(styles)
    )
    for ax, name in zip(array_axes, arrays, strict=True):
        if name in profiles:
            draw_profile(ax, report, name, tests_if_any(report, styles))
        else:
            draw_curves(ax, report, name, styles)
    for position, (ax, name) in enumerate(zip(number_axes, numbers, strict=True)):
        draw_ranges(ax, report, name, styles)
        ax.tick_params(labelleft=position % _NUMBERS_PER_ROW == 0)
    for ax, name, letter in zip(figure.axes, arrays + numbers, _letters(), strict=False):
        tidy(ax)
        ax.set_title(short_name(report.columns[name].title), size=FONT_SIZE + 1, **AS_TYPED)
        if len(shown) > 1:
            ax.set_title(f"({letter})", loc="left", size=FONT_SIZE + 1, weight="bold")
    has_curves = arrays != profiles
    per_row = 5 if len(shown) > 1 else 2 if has_curves else 3
    add_legend(figure, figure.axes, styles, per_row, has_curves, loc="outside upper center")
    return figure


def _is_profile(report: Cells, name: str) -> bool:
    column = report.columns[name]
    return column.shape == "name" and len(column.labels or ()) <= MOST_NAMES


def _drawable(report: Cells) -> list[str]:
    """The measures that were asked for, after the distributions that every comparison has."""
    extras = [name for name in (DEGREES, CLIQUES) if name in report.columns]
    asked = [name for name in report.real if name not in _SAID_BY_EDGES]
    return [*(name for name in extras if name not in report.real), *asked]


def _cells(report: Cells, name: str) -> list[NullRange]:
    return [report[model, name] for model in report.ensembles if (model, name) in report]


def _is_telling(cell: NullRange) -> bool:
    differs = (cell.sd > 0) | (cell.mean < cell.real) | (cell.mean > cell.real)
    return bool(np.any(differs & np.isfinite(cell.mean) & np.logical_not(cell.fixed)))


def _panels(
    figure: Figure, n_arrays: int, n_wide: int, n_numbers: int, n_models: int
) -> tuple[list[Axes], list[Axes]]:
    blocks = [
        (n_arrays, _ARRAYS_PER_ROW, 2.3),
        (n_wide, 1, 2.5),
        (n_numbers, _NUMBERS_PER_ROW, 0.6 + 0.19 * n_models),
    ]
    heights = [-(-n // per_row) * height for n, per_row, height in blocks]
    figure.set_size_inches(
        PAGE_WIDTH if n_arrays + 2 * n_wide + n_numbers > 1 else COLUMN_WIDTH, sum(heights) + 0.6
    )
    figure.set_layout_engine("constrained")
    used = [height for height in heights if height] or [1]
    places = iter(figure.add_gridspec(len(used), 1, height_ratios=used))
    axes: list[list[Axes]] = [[], [], []]
    for panels, (n, per_row, _) in zip(axes, blocks, strict=True):
        if n:
            part = figure.add_subfigure(next(places))
            grid = part.add_gridspec(-(-n // per_row), min(n, per_row))
            panels += [part.add_subplot(grid[i]) for i in range(n)]
    return axes[0] + axes[1], axes[2]


def _letters() -> Iterator[str]:
    for length in count(1):
        yield from map("".join, product(ascii_lowercase, repeat=length))
