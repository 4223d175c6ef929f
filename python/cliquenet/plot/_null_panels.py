"""Two kinds of panel in the figure of a comparison: ranges for a number, bands for an array."""

from __future__ import annotations

from collections.abc import Mapping
from itertools import pairwise
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from cliquenet._support.summaries import central_range, mean_and_sd
from cliquenet.experiments import Cells
from cliquenet.measures.values import Floats
from cliquenet.plot._styles import (
    AS_TYPED,
    FONT_SIZE,
    LONG_MEAN,
    REAL,
    Style,
    as_text,
    mark,
    short_name,
)

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_MAX_POINTS = 30  # Longer curves are binned.
_MAX_COUNTS = 120  # But a mean over a bin would hide a lone large clique.
_LOGARITHMIC_SPAN = 30  # From the least real value to the top of any curve.


def draw_ranges(ax: Axes, report: Cells, name: str, styles: Mapping[str, Style]) -> None:
    for row, (model, style) in enumerate(styles.items()):
        if report.models[model].is_construction:
            ax.axhspan(row - 0.5, row + 0.5, color="0.94", linewidth=0, zorder=0)
        if (model, name) not in report or not np.isfinite((cell := report[model, name]).mean):
            place: dict[str, Any] = {
                "transform": ax.get_yaxis_transform(),
                "ha": "center",
                "va": "center",
            }
            ax.text(0.5, row, "no value", size=FONT_SIZE - 1, color="0.4", **place)
            continue
        ax.plot([cell.low, cell.high], [row, row], color=style.colour, lw=2, solid_capstyle="butt")
        mark(ax, cell.mean, row, cell.status, style)
        if cell.status == "drifting":
            mark(ax, cell.long_mean, row + 0.33, LONG_MEAN, style)
    if np.isfinite(report.real[name]):
        ax.axvline(
            report.real[name], color="black", linestyle="--", linewidth=1, zorder=1, gid=REAL
        )
    ax.set_yticks(range(len(styles)), list(map(short_name, styles)), **AS_TYPED)
    ax.set_ylim(len(styles) - 0.5, -0.5)
    ax.tick_params(left=False)
    ax.margins(x=0.08)
    ax.ticklabel_format(axis="x", scilimits=(-2, 5))  # Longer labels would collide.
    runs = [each for each in report.ensembles.values() if name in each]
    is_count = all(np.all(np.nan_to_num(each[name], posinf=0, neginf=0) % 1 == 0) for each in runs)
    ax.locator_params("x", nbins=4, integer=is_count, min_n_ticks=1 if is_count else 2)


class _Bins(NamedTuple):
    entries: list[NDArray[np.int64]]
    places: Floats
    is_logarithmic: bool = False

    def means(self, values: Floats) -> Floats:
        """For each row."""
        return np.array([mean_and_sd(values[:, part].T)[0] for part in self.entries]).T


def draw_curves(ax: Axes, report: Cells, name: str, styles: Mapping[str, Style]) -> None:
    """A model that fixes the array is not drawn, since its curve is the real one."""
    cells = {model: report[model, name] for model in styles if (model, name) in report}
    cells = {model: cell for model, cell in cells.items() if cell.reason is None}
    column = report.columns[name]
    width = max([column.padded_to(0).shape[1], *(len(cell.mean) for cell in cells.values())])
    real = mean_and_sd(column.padded_to(width))[0]
    draws = {model: report.ensembles[model].columns[name].padded_to(width) for model in cells}
    is_amount = any(
        c.padding == 0 for c in (column, *(report.ensembles[m].columns[name] for m in cells))
    )
    means = [mean_and_sd(values)[0] for values in draws.values()]
    bins = (
        _bins_by_rank(real) if column.shape != "index" else _bins_by_index(real, means, is_amount)
    )
    (real_curve,) = bins.means(real[np.newaxis])
    for model, cell in cells.items():
        if not cell.fixed.all():
            _draw_band(ax, bins, bins.means(draws[model]), cell.status, styles[model])
    if np.isfinite(real_curve).any():
        ax.plot(bins.places, real_curve, "o", color="black", markersize=2.5, zorder=4, gid=REAL)
    ranked = f"{'vertices' if column.shape == 'vertex' else 'entries'}, ranked by their real value"
    label = as_text(column.index_label) if column.shape == "index" else ranked
    ax.set_xlabel(label, size=FONT_SIZE, **AS_TYPED)
    _scale(ax, bins, real_curve, is_amount)


def _draw_band(ax: Axes, bins: _Bins, values: Floats, statuses: NDArray[Any], style: Style) -> None:
    mean, (low, high) = mean_and_sd(values)[0], central_range(values)
    shown = np.isfinite(mean)
    places = bins.places[shown]
    ax.fill_between(places, low[shown], high[shown], color=style.colour, alpha=0.18, linewidth=0)
    ax.plot(places, mean[shown], color=style.colour, linestyle=style.line, linewidth=1.2)
    has_place = np.pad(shown & (mean != 0), 1)  # On a logarithmic scale, no line leads to a zero.
    is_alone = has_place[1:-1] & ~has_place[:-2] & ~has_place[2:]
    if is_alone.any():
        ax.vlines(bins.places[is_alone], low[is_alone], high[is_alone], style.colour, lw=1)
        mark(ax, bins.places[is_alone], mean[is_alone], "", style, size=6)
    for status in "drifting", "unchecked", "conditional":
        is_so = [_is_mostly(status, statuses[i[i < len(statuses)]]) for i in bins.entries]
        if (is_marked := shown & is_so).any():
            mark(ax, bins.places[is_marked], mean[is_marked], status, style, size=3)


def _is_mostly(status: str, statuses: NDArray[Any]) -> bool:
    n_judged = np.sum(~np.isin(statuses, ["undefined", "frozen"]))
    return bool(2 * np.sum(statuses == status) > n_judged)


def _split(indices: NDArray[np.int64]) -> list[NDArray[np.int64]]:
    return np.array_split(indices, min(len(indices), _MAX_POINTS)) if len(indices) else [indices]


def _bins_by_rank(real: Floats) -> _Bins:
    order, ranks = np.argsort(real, kind="stable"), _split(np.arange(len(real)))
    return _Bins(
        [order[part] for part in ranks],
        np.array([1 + part.sum() / max(len(part), 1) for part in ranks]),
    )


def _bins_by_index(real: Floats, means: list[Floats], is_amount: bool) -> _Bins:
    """A long array with gaps, as one by degree is, gets logarithmic bins."""
    curves = np.array([real, *means])
    has_value = ~np.isnan(curves) & ~(is_amount & (curves == 0))
    if not has_value.any():
        return _Bins([np.arange(0)], np.zeros(1))
    first, last = np.flatnonzero(has_value.any(axis=0))[[0, -1]]
    real_entries = np.flatnonzero(has_value[0])
    if is_amount and last - first < _MAX_COUNTS and np.array_equal(real, real.round()):
        return _Bins(list(np.arange(first, last + 1)[:, np.newaxis]), np.arange(first, last + 1.0))
    if last - first < _MAX_POINTS or np.all(np.diff(real_entries) == 1):
        parts = _split(np.arange(first, last + 1))
        return _Bins(parts, np.array([part.mean() for part in parts]))
    start = max(first, 1)
    n_bins = max(8, round(2 * np.log2((last + 1) / start)))
    edges = np.unique(np.geomspace(start, last + 1, n_bins + 1).round().astype(int))
    entries = [np.arange(low, high) for low, high in pairwise(edges)]
    return _Bins(entries, np.sqrt(edges[:-1] * (edges[1:] - 1.0)), is_logarithmic=True)


def _scale(ax: Axes, bins: _Bins, real: Floats, is_amount: bool) -> None:
    from matplotlib.ticker import LogLocator, NullFormatter, StrMethodFormatter

    if bins.is_logarithmic:
        ax.set_xscale("log")
        is_wide = bins.places[-1] > 300 * bins.places[0]
        ax.xaxis.set_major_locator(LogLocator(subs=[1] if is_wide else [1, 2, 5]))
        ax.xaxis.set_major_formatter(StrMethodFormatter("{x:g}"))
        ax.xaxis.set_minor_formatter(NullFormatter())
    else:
        ax.locator_params("x", integer=True)
    positive = real[(real > 0) & np.isfinite(real)]
    top = ax.dataLim.ymax
    if is_amount and len(positive) and top > _LOGARITHMIC_SPAN * positive.min():
        for line in ax.lines:  # A zero has no place on this scale.
            y = np.asarray(line.get_ydata())
            line.set_ydata(np.where(y > 0, y, np.nan))
        ax.set(yscale="log", ylim=(positive.min() / 5, 1.5 * top))
