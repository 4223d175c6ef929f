"""Significance profiles: the z-score of each motif, or of each entry of any measure by name."""

from __future__ import annotations

import math
from collections.abc import Hashable, Iterable, Mapping
from typing import TYPE_CHECKING, Any

import numpy as np

from cliquenet._support.checks import chosen
from cliquenet.experiments import Cells
from cliquenet.measures.directed import TRIADS
from cliquenet.plot._styles import (
    AS_TYPED,
    COLUMN_WIDTH,
    FONT_SIZE,
    NO_Z,
    PAGE_WIDTH,
    Style,
    add_legend,
    mark,
    require_comparison,
    short_name,
    styles_of,
    tidy,
)

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_MOTIFS = "triad_census", "motif_counts"

_CORNERS = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1), (0, 1)]) * 0.06  # In inches.
_GLYPHS: Mapping[Hashable, str] = {  # The edges, as pairs of corners.
    "wedge": "04 41",
    "triangle": "04 41 10",
    "path": "03 32 21",
    "star": "01 02 03",
    "cycle": "01 12 23 30",
    "paw": "01 02 03 23",
    "diamond": "01 12 23 30 02",
    "clique": "01 12 23 30 02 13",
    **{name: arcs.replace("2", "4") for name, arcs in TRIADS.items()},
}
_GLYPH_LOOK: dict[str, Any] = {"c": "black", "lw": 0.7, "marker": "o", "ms": 1.8, "clip_on": False}
_ARROW_LOOK: dict[str, Any] = {"arrowstyle": "-|>", "mutation_scale": 11, "color": "black", "lw": 0}
_ARROW_LOOK |= {"shrinkA": 0, "shrinkB": 1.5, "clip_on": False}
_ORDINARY_Z = 2  # The scale is linear up to here, and logarithmic beyond.


def motifs(report: Cells, ax: Axes | None = None, *, models: Iterable[str] | None = None) -> Axes:
    """Draw the z-score of each motif or triad, with the models side by side.

    The scale is linear within the grey band, |z| ≤ 2, and logarithmic beyond it. A count that is
    never reached by a model without spread stands at the edge, marked ∞.

    Parameters
    ----------
    report
        The result of `compare`.
    ax
        Where to draw. By default, new axes as wide as a journal's column, or for triads its page.
    models
        Which to show. By default the tests, or the constructions if there is no test.

    Returns
    -------
    Axes
        With the legend above them.

    Raises
    ------
    TypeError, ValueError
        If the report is no `Comparison` or has no motifs, or a model is not in it.

    Examples
    --------
    >>> import cliquenet as cn, networkx as nx
    >>> from matplotlib.figure import Figure
    >>> report = cn.compare(nx.karate_club_graph(), 3, models=["degrees only"], rng=1)
    >>> motifs(report, Figure().subplots()).get_xticklabels()[-1].get_text()
    'clique'
    """
    require_comparison(report)
    styles = styles_of(report)
    names = [name for name in _MOTIFS if name in report.columns]
    if not (names and styles):
        raise ValueError("this comparison has no motif counts of any model; run it again")
    if models is None:
        styles = tests_if_any(report, styles)
    else:
        styles = {model: styles[model] for model in chosen("models", models, styles)}
    if ax is None:
        from matplotlib import pyplot

        width = PAGE_WIDTH if report.directions == "kept" else COLUMN_WIDTH
        ax = pyplot.subplots(figsize=(width, 2.9), layout="constrained")[1]
    draw_profile(ax, report, names[0], styles)
    tidy(ax)
    add_legend(ax, [ax], styles, 3, False, loc="lower center", bbox_to_anchor=(0.5, 1), borderpad=0)
    return ax


def tests_if_any(report: Cells, styles: Mapping[str, Style]) -> dict[str, Style]:
    tests = {m: style for m, style in styles.items() if not report.models[m].is_construction}
    return tests or dict(styles)


def draw_profile(ax: Axes, report: Cells, name: str, styles: Mapping[str, Style]) -> None:
    labels = report.columns[name].labels or ()
    cells = {model: report[model, name] for model in styles if (model, name) in report}
    # The real network's entries come first in every cell.
    scores = np.array([cell.z[: len(labels)] for cell in cells.values()])
    finite = scores[np.isfinite(scores)]
    bottom, top = 3 * finite.min(initial=-_ORDINARY_Z), 3 * finite.max(initial=_ORDINARY_Z)
    for slot, (model, cell) in enumerate(cells.items()):
        shift, style = 0.66 * ((slot + 0.5) / len(cells) - 0.5), styles[model]
        for i, (z, status) in enumerate(zip(scores[slot], cell.status, strict=False)):
            if math.isnan(z) or status == "frozen":  # At 0 it would look like agreement.
                mark(ax, i + shift, bottom, "fixed" if status == "fixed" else NO_Z, style)
                continue
            y = np.clip(z, bottom, top)
            ax.plot([i + shift] * 2, [0, y], color=style.colour, linewidth=0.7, zorder=2)
            mark(ax, i + shift, y, status, style)
            if math.isinf(z):
                ax.annotate(
                    "∞",
                    (i + shift, y),
                    (0, 6 * np.sign(z)),
                    textcoords="offset points",
                    size=FONT_SIZE,
                    ha="center",
                    va="center",
                )
    _scale(ax, 1.8 * bottom, 1.8 * top)
    _name_the_entries(ax, labels)


def _scale(ax: Axes, bottom: float, top: float) -> None:
    n_decades = math.log10(-bottom * top)
    # The band and the labels keep their room, however many decades there are.
    ax.set_yscale("symlog", linthresh=_ORDINARY_Z, linscale=max(0.45, n_decades / 13))
    exponents = range(1, math.ceil(math.log10(max(-bottom, top))), 1 + int(n_decades / 9))
    powers = [10**k for k in exponents]
    ticks = [z for size in (_ORDINARY_Z, *powers) for z in (-size, size) if bottom < z < top]
    ax.set_yticks([0, *ticks], [f"{z:,}".replace("-", "−") for z in (0, *ticks)])
    ax.minorticks_off()
    ax.set_ylim(bottom, top)
    ax.set_ylabel("z-score", size=FONT_SIZE, labelpad=1)
    ax.axhspan(-_ORDINARY_Z, _ORDINARY_Z, color="0.91", linewidth=0, zorder=0)
    ax.axhline(0, color="0.5", linewidth=0.5, zorder=1)
    ax.grid(axis="y", color="0.92", linewidth=0.5)
    ax.set_axisbelow(True)


def _name_the_entries(ax: Axes, labels: tuple[Hashable, ...]) -> None:
    from matplotlib.lines import Line2D
    from matplotlib.patches import FancyArrowPatch
    from matplotlib.transforms import ScaledTranslation

    has_glyphs = all(label in _GLYPHS for label in labels)
    ax.set_xlim(-0.5, max(len(labels), 1) - 0.5)
    size = 1.7 if labels and labels[0] in TRIADS else 1  # Arrows need room.
    ax.tick_params("x", length=0, pad=18 * size if has_glyphs else 3)
    slant: dict[str, Any] = {"rotation": 35, "ha": "right", "rotation_mode": "anchor"}
    ax.set_xticks(range(len(labels)), list(map(short_name, labels)), **slant, **AS_TYPED)
    for i, label in enumerate(labels if has_glyphs else ()):
        under_it: Any = ax.get_xaxis_transform()
        place = ax.figure.dpi_scale_trans + ScaledTranslation(i, 0, under_it)
        for edge in _GLYPHS[label].split():
            x, y = size * (_CORNERS[list(map(int, edge))] - [0, 0.13]).T
            ax.add_artist(Line2D(x, y, transform=place, gid=label, **_GLYPH_LOOK))
            if label in TRIADS:
                tail, head = zip(x, y, strict=True)
                ax.add_artist(FancyArrowPatch(tail, head, transform=place, **_ARROW_LOOK))
