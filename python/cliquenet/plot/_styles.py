"""What all pictures share, and how models and verdicts look. Colour is never the only sign."""

from __future__ import annotations

import textwrap
import unicodedata
from collections.abc import Iterable, Mapping
from itertools import cycle
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from cliquenet.experiments import Cells
from cliquenet.models.registry import DEFAULT_MODELS

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure
    from matplotlib.legend import Legend

AS_TYPED: dict[str, Any] = {"parse_math": False, "usetex": False}  # For users' own text.
FONT_SIZE = 8
COLUMN_WIDTH, PAGE_WIDTH = 3.4, 7.2  # Of a journal, in inches.

REAL = "real network"
LONG_MEAN = "mean of the later draws"
NO_Z = "no z-score"
_MARKS: dict[str, dict[str, Any]] = {
    "conditional": {"fillstyle": "left", "markerfacecoloralt": "white"},
    "drifting": {"markerfacecolor": "white"},
    LONG_MEAN: {"marker": "|"},
    "frozen": {"marker": "x"},
    "unchecked": {"markerfacecolor": "0.8"},
    "fixed": {"marker": "*"},
    NO_Z: {"marker": "$?$", "markeredgewidth": 0.2},
}


def as_text(label: object) -> str:
    """A user's label as it can be drawn. What no font has and no SVG file may hold is spelt out."""
    return "".join(
        ascii(character)[1:-1] if _is_undrawable(character) else character
        for character in str(label)
    )


def _is_undrawable(character: str) -> bool:
    """Control characters but the line break, halves of surrogate pairs, and unassigned codes."""
    return character != "\n" and unicodedata.category(character) in ("Cc", "Cs", "Cn")


def axes_or_new(ax: Axes | None, enlarged: float = 1) -> Axes:
    if ax is not None:
        return ax
    from matplotlib import pyplot

    width, height = pyplot.rcParams["figure.figsize"]
    return pyplot.subplots(figsize=(enlarged * width, enlarged * height), layout="constrained")[1]


def figure_or_new(figure: Figure | None) -> Figure:
    if figure is None:
        from matplotlib import pyplot

        figure = pyplot.figure()
    return figure


def finish_log_axes(ax: Axes, x_label: str, y_label: str) -> None:
    from matplotlib.ticker import LogLocator, NullFormatter, StrMethodFormatter

    ax.set(xlabel=x_label, ylabel=y_label)
    if not any(np.size(line.get_xdata()) for line in ax.lines):
        return
    ax.set(xscale="log", yscale="log")
    is_wide = ax.get_xlim()[1] > 300 * ax.get_xlim()[0]
    ax.xaxis.set_major_locator(LogLocator(subs=[1] if is_wide else [1, 2, 3, 5]))
    ax.xaxis.set_major_formatter(StrMethodFormatter("{x:g}"))
    ax.xaxis.set_minor_formatter(NullFormatter())
    if ax.get_legend_handles_labels()[1]:
        for text in ax.legend(frameon=False).get_texts():
            text.update({"text": as_text(text.get_text()), **AS_TYPED})


class Style(NamedTuple):
    colour: str
    marker: str
    line: Any


# Mostly Okabe and Ito's colours, which colour-blind readers can tell apart.
_STYLES = (
    Style("#0072B2", "o", "-"),
    Style("#009E73", "s", (0, (4, 1.5))),
    Style("#D55E00", "^", (0, (1, 1))),
    Style("#E69F00", "D", (0, (5, 1.5, 1, 1.5))),
    Style("#CC79A7", "v", (0, (8, 2))),
    Style("#7F7F7F", "p", (0, (3, 1, 1, 1, 1, 1))),
    Style("#882255", "h", (0, (2, 2))),
    Style("#56B4E9", "<", (0, (6, 1, 3, 1))),
)


def require_comparison(report: object) -> None:
    if not isinstance(report, Cells):
        raise TypeError(f"expected the result of compare, not {report!r:.60}")


def styles_of(report: Cells) -> dict[str, Style]:
    """Tests come first."""
    return styles_for(
        sorted(report.ensembles, key=lambda m: bool(report.models[m].is_construction))
    )


def styles_for(models: list[str]) -> dict[str, Style]:
    """A default model looks the same in every figure."""
    usual = dict(zip(DEFAULT_MODELS, _STYLES, strict=False))
    spare = cycle(style for style in _STYLES if style not in map(usual.get, models))
    return {model: usual.get(model) or next(spare) for model in models}


def short_name(name: object, width: int = 24) -> str:
    return textwrap.fill(as_text(name), width)


def mark(ax: Axes, x: Any, y: Any, status: str, style: Style, size: float = 4.5) -> None:
    ax.plot(x, y, gid=status, zorder=3, **_look(status, style.colour, style.marker, size))


def _look(status: str, colour: str, marker: str, size: float = 4.5) -> dict[str, Any]:
    plain = {"marker": marker, "markersize": size, "markeredgewidth": 0.8, "linestyle": "none"}
    return {"color": colour, **plain, **_MARKS.get(status, {})}


def tidy(ax: Axes) -> None:
    ax.tick_params(labelsize=FONT_SIZE)
    for axis in ax.xaxis, ax.yaxis:
        axis.get_offset_text().set_fontsize(FONT_SIZE)
    ax.spines[["top", "right"]].set_visible(False)


def add_legend(
    owner: Figure | Axes,
    axes: Iterable[Axes],
    styles: Mapping[str, Style],
    most: int,
    lines: bool,
    **place: Any,
) -> Legend:
    """With at most so many entries in a row. It explains only the marks that were drawn."""
    from matplotlib.lines import Line2D

    drawn = {line.get_gid() for ax in axes for line in ax.lines}
    real = Line2D([], [], color="black", linestyle="--", linewidth=1, marker="o", markersize=2.5)
    entries = [(REAL, real)] if REAL in drawn else []
    for model, style in styles.items():
        look = _look("", style.colour, style.marker) | ({"linestyle": style.line} if lines else {})
        entries.append((short_name(model), Line2D([], [], linewidth=1.2, **look)))
    entries += [(x, Line2D([], [], **_look(x, "0.3", "o"))) for x in _MARKS if x in drawn]
    n_rows = -(-len(entries) // most)
    legend = owner.legend(
        [handle for _, handle in entries],
        [""] * len(entries),  # Matplotlib would hide a name that starts with an underscore.
        ncols=-(-len(entries) // n_rows),
        frameon=False,
        fontsize=FONT_SIZE - (not lines),
        handlelength=3.2 if lines else 1,
        handletextpad=0.4,
        columnspacing=1.2,
        **place,
    )
    for text, (label, _) in zip(legend.get_texts(), entries, strict=True):
        text.update({"text": label, **AS_TYPED})
    return legend
