"""Forest plots: the gap of each of many networks, and their pooled effect."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

import numpy as np

from cliquenet._support.checks import chosen
from cliquenet.experiments.results.pooled import Pool
from cliquenet.plot._styles import (
    AS_TYPED,
    COLUMN_WIDTH,
    FONT_SIZE,
    PAGE_WIDTH,
    Style,
    add_legend,
    figure_or_new,
    mark,
    short_name,
    styles_for,
    tidy,
)

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_MOST_NAMED = 60  # Further networks make the rows thinner, and the figure no taller.
_PER_ROW = 3


def forest(study: Pool, measure: str, ax: Axes | None = None) -> Axes:
    """Draw each network's gap between its real value and each test's mean, above the pooled effect.

    A network's bar is the 95% range of its gaps to the null's networks. The diamond is the 95%
    interval of the effect. `study` is the result of `compare_many`, and `measure` one of its rows.

    Examples
    --------
    >>> import cliquenet as cn, networkx as nx
    >>> from matplotlib.figure import Figure
    >>> graphs = [nx.wheel_graph(9), nx.barbell_graph(4, 2)]
    >>> study = cn.compare_many(graphs, 5, models=["degrees only"])
    >>> forest(study, "clustering", Figure().subplots()).get_title()
    'clustering'
    """
    if not isinstance(study, Pool):
        raise TypeError(f"expected the result of compare_many, not {study!r:.60}")
    chosen("measure", [measure], dict.fromkeys(name for _, name in study.pooled))
    return _forests(study, [measure], [ax] if ax else _axes(study, figure_or_new(None), 1))[0]


def forests(study: Pool, figure: Figure, panels: Iterable[str] | None) -> None:
    """By default, of each measure that is a number and that some test tells from its null."""
    known = dict.fromkeys(name for _, name in study.pooled)
    numbers = {name for report in study.values() for name in report.real} & known.keys() - {
        "n_components"
    }
    names = (
        [name for name in known if name in numbers]
        if panels is None
        else chosen("panels", panels, known)
    )
    if names:
        _forests(study, names, _axes(study, figure, len(names)))


def _axes(study: Pool, figure: Figure, n_panels: int) -> list[Axes]:
    n_rows, n_columns = -(-n_panels // _PER_ROW), min(n_panels, _PER_ROW)
    height = 1.1 + 0.16 * min(len(study), _MOST_NAMED)
    figure.set_size_inches(PAGE_WIDTH if n_panels > 1 else COLUMN_WIDTH, 0.4 + n_rows * height)
    figure.set_layout_engine("constrained")
    return [figure.add_subplot(n_rows, n_columns, i + 1) for i in range(n_panels)]


def _forests(study: Pool, names: list[str], axes: list[Axes]) -> list[Axes]:
    styles = styles_for([*dict.fromkeys(model for model, name in study.pooled if name in names)])
    for i, (ax, name) in enumerate(zip(axes, names, strict=True)):
        _draw(ax, study, name, styles)
        ax.tick_params(left=False, labelleft=i % _PER_ROW == 0)
    if len(axes) > 1:
        add_legend(axes[0].figure, [], styles, 5, False, loc="outside upper center")  # type: ignore[arg-type]
    else:
        add_legend(axes[0], [], styles, 3, False, loc="lower center", bbox_to_anchor=(0.5, 1))
        axes[0].set_title(axes[0].get_title(), size=FONT_SIZE + 1, pad=22, **AS_TYPED)
    return axes


def _draw(ax: Axes, study: Pool, name: str, styles: dict[str, Style]) -> None:
    row_of, is_log_ratio = {network: i for i, network in enumerate(study)}, False
    last = len(study) * 1.04 + 0.6
    for slot, (model, style) in enumerate(styles.items()):
        if (pooled := study.pooled.get((model, name))) is None:
            continue
        shift, is_log_ratio = 0.6 * ((slot + 0.5) / len(styles) - 0.5), pooled.is_log_ratio
        for network, gap in study.gaps[model, name].items():
            if len(values := gap.values(is_log_ratio)):
                y = row_of[network] + shift
                ax.plot(
                    np.percentile(values, [2.5, 97.5]), [y, y], color=style.colour, linewidth=0.9
                )
                mark(ax, values.mean(), y, "", style, size=3)
        corners = np.array([0, -0.3, 0, 0.3]) + last + 2 * shift
        ax.fill(
            [pooled.low, pooled.effect, pooled.high, pooled.effect], corners, color=style.colour
        )
    ax.axvline(0, color="black", linestyle="--", linewidth=0.8, zorder=1)
    ax.axhspan(last - 0.9, last + 0.9, color="0.94", linewidth=0, zorder=0)
    named = {i: short_name(network) for network, i in row_of.items() if len(study) <= _MOST_NAMED}
    ax.set_yticks([*named, last], [*named.values(), "pooled"], **AS_TYPED)
    ax.set_ylim(last + 0.9, -0.7)
    ax.set_xlabel("ln(real / null)" if is_log_ratio else "real − null", size=FONT_SIZE)
    ax.set_title(short_name(name), size=FONT_SIZE + 1, **AS_TYPED)
    ax.locator_params("x", nbins=4)
    tidy(ax)
