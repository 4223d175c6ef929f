"""Pictures. Each function draws on `ax`, or on new axes, and returns them."""

from __future__ import annotations

from collections.abc import Hashable, Mapping
from itertools import islice
from typing import TYPE_CHECKING, Any

import numpy as np

from cliquenet import cliques, degrees
from cliquenet._atomic import replacing, require_writable
from cliquenet.comparison import MODELS, Comparison
from cliquenet.degrees import DegreeDistribution
from cliquenet.ensembles import Ensemble
from cliquenet.io._source import FilePath, extension_of, name_of
from cliquenet.network import GraphLike, Network, as_network, is_graph, names_of

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

MAX_DRAWN_VERTICES = 1000
MAX_DRAWN_CLIQUES = 2000

_AS_TYPED: dict[str, Any] = {"parse_math": False, "usetex": False}  # For users' own text.
_MODEL_COLOURS = {model: f"C{i}" for i, model in enumerate(MODELS)}
_PANELS_PER_ROW = 3


def clique_distribution(
    source: Mapping[int, float] | Ensemble | GraphLike, ax: Axes | None = None, **style: Any
) -> Axes:
    """The number of maximal cliques of each size, on logarithmic axes. `style` goes to `plot`."""
    sizes: Any = cliques.clique_distribution(source) if is_graph(source) else source
    if isinstance(source, Ensemble):
        sizes = source.mean_clique_counts
        if sizes is None:
            raise ValueError("this ensemble has no clique counts; run it with count_cliques=True")
    if not isinstance(sizes, Mapping):
        raise TypeError(f"expected counts by size, an ensemble or a graph, not {source!r:.60}")
    ax = _axes(ax)
    ax.plot(list(sizes), list(sizes.values()), **{"marker": "o", "linestyle": "none", **style})
    _finish_log_axes(ax, "clique size", "maximal cliques")
    return ax


def degree_distribution(
    source: Ensemble | DegreeDistribution | GraphLike,
    ax: Axes | None = None,
    *,
    k_min: int | None = None,
    k_max: int | None = None,
    **style: Any,
) -> Axes:
    """The log-binned degree distribution and, given `k_min`, the slope fitted up to `k_max`."""
    if isinstance(source, Ensemble):
        source = source.degree_distribution
    elif not isinstance(source, DegreeDistribution):
        source = degrees.degree_distribution(source)
    if k_min is None and k_max is not None:
        raise ValueError(f"a fit up to k_max={k_max} needs a k_min too")
    fit = None if k_min is None else source.exponent(k_min, k_max)
    ax = _axes(ax)
    (points,) = ax.plot(
        *source.log_binned(), **{"marker": "o", "markersize": 4, "linestyle": "none", **style}
    )
    if fit is not None:
        k, density = source.log_binned(fit.k_min, fit.k_max)
        scale = np.exp(np.mean(np.log(density) + fit.value * np.log(k)))
        ends = np.array([fit.k_min, fit.k_max or k[-1]], float)
        label = f"slope −{fit.value:.2f} ± {fit.error:.2f}"
        ax.plot(ends, scale * ends**-fit.value, color=points.get_color(), label=label)
    _finish_log_axes(ax, "degree k", "p(k)")
    return ax


def network(
    graph: GraphLike,
    ax: Axes | None = None,
    *,
    positions: Mapping[Hashable, Any] | None = None,
    labels: bool = False,
) -> Axes:
    """A small network, with each clique of three or more vertices shaded by its size.

    `positions` gives (x, y) by label, or else by index; the default is a spring layout.
    """
    import networkx
    from matplotlib.collections import LineCollection

    net = as_network(graph)
    bare = Network(net._graph)
    found = list(islice(cliques.maximal_cliques(bare), MAX_DRAWN_CLIQUES + 1))
    if net.n_vertices > MAX_DRAWN_VERTICES or len(found) > MAX_DRAWN_CLIQUES:
        raise ValueError(
            f"{net!r} is too large to draw: the limits are {MAX_DRAWN_VERTICES:,} vertices and "
            f"{MAX_DRAWN_CLIQUES:,} cliques"
        )
    names = names_of(net)
    if positions is None:
        points = list(networkx.spring_layout(bare.to_networkx(), iterations=200, seed=0).values())
    else:
        points = [positions[name] for name in names]
    xy = np.array(points, float).reshape(-1, 2)

    ax = _axes(ax)
    _shade_cliques(ax, [xy[np.array(clique)] for clique in found if len(clique) > 2])
    ax.add_collection(LineCollection(list(xy[net.edges]), colors="0.35", linewidths=0.7, zorder=2))
    ax.scatter(xy[:, 0], xy[:, 1], s=14, color="0.15", zorder=3)
    for name, point in zip(names, xy.tolist(), strict=True) if labels else ():
        ax.annotate(str(name), point, (3, 3), textcoords="offset points", fontsize=8, **_AS_TYPED)
    ax.set_aspect("equal")
    ax.set_axis_off()
    return ax


def _shade_cliques(ax: Axes, cliques_xy: list[Any]) -> None:
    from matplotlib import colormaps
    from matplotlib.patches import Patch, Polygon
    from scipy.spatial import ConvexHull

    sizes = sorted({len(xy) for xy in cliques_xy})
    palette = colormaps["viridis_r"](np.linspace(0.05, 0.85, len(sizes)))
    colours = dict(zip(sizes, palette, strict=True))
    # The hull of a small disc around each vertex has round corners, and is never flat.
    angles = np.linspace(0, 2 * np.pi, 16, endpoint=False)
    radius = 0.02 * (np.ptp(np.concatenate(cliques_xy), axis=0).max() or 1) if sizes else 0
    disc = radius * np.column_stack([np.cos(angles), np.sin(angles)])
    for xy in sorted(cliques_xy, key=len):
        cloud = (xy[:, None] + disc).reshape(-1, 2)
        outline = cloud[ConvexHull(cloud).vertices]
        ax.add_patch(Polygon(outline, facecolor=colours[len(xy)], alpha=0.45, linewidth=0))
    if sizes:
        keys = [Patch(facecolor=colours[size], alpha=0.45, label=str(size)) for size in sizes]
        ax.legend(
            handles=keys,
            title="clique size",
            frameon=False,
            loc="upper left",
            bbox_to_anchor=(1, 1),
        )


def comparison(report: Comparison, figure: Figure | None = None) -> Figure:
    """The degree and clique distributions, and each free measure against its null ranges."""
    free = [
        name for name in report.real if not all(name in model.fixed for model in MODELS.values())
    ]
    n_rows = -(-len(free) // _PANELS_PER_ROW)
    if figure is None:
        from matplotlib import pyplot

        figure = pyplot.figure()
    figure.set_size_inches(11, 4 + 1.9 * n_rows)
    figure.set_layout_engine("constrained")
    grid = figure.add_gridspec(2, 1, height_ratios=[4, 1.9 * n_rows])
    top, bottom = figure.add_subfigure(grid[0]), figure.add_subfigure(grid[1])
    _compare_distributions(report, *top.subplots(1, 2))
    for position, name in enumerate(free):
        ax = bottom.add_subplot(n_rows, _PANELS_PER_ROW, position + 1)
        _compare_measure(report, name, ax)
        ax.tick_params(labelleft=position % _PANELS_PER_ROW == 0)
    bottom.supxlabel("Dashed line: the real network. Dots and bars: mean and 95% range.", size=10)
    return figure


def _compare_distributions(report: Comparison, by_degree: Axes, by_size: Axes) -> None:
    line: dict[str, Any] = {"marker": "none", "linestyle": "-"}
    for model in ("dense growth", "surrogate"):
        if model in report.ensembles:
            degree_distribution(
                report.ensembles[model], by_degree, label=model, color=_MODEL_COLOURS[model], **line
            )
    degree_distribution(
        report.degree_distribution, by_degree, label="real, rewired, degrees only", color="black"
    )
    for model, runs in report.ensembles.items():
        if runs.mean_clique_counts is not None:
            clique_distribution(
                runs.mean_clique_counts,
                by_size,
                label=model,
                color=_MODEL_COLOURS[model],
                marker="s",
            )
    clique_distribution(
        report.cliques, by_size, label="real, and the other models", color="black", markersize=4
    )


def _compare_measure(report: Comparison, name: str, ax: Axes) -> None:
    captions = []
    for row, model in enumerate(MODELS):
        if model in report.skipped:
            captions.append(f"{model}\n(not run)")
            continue
        captions.append(f"{model}\n({report.share_moved(model):.0%} of edges new)")
        cell, colour = report[model, name], _MODEL_COLOURS[model]
        ax.plot([cell.low, cell.high], [row, row], color=colour, linewidth=2.5)
        ax.plot(cell.mean, row, "o", color=colour)
        if cell.fixed:
            ax.annotate("fixed", (cell.mean, row), (5, 3), textcoords="offset points", size=8)
    ax.axvline(report.real[name], color="black", linestyle="--", linewidth=1)
    ax.set_yticks(range(len(MODELS)), captions, size=8)
    ax.set_ylim(len(MODELS) - 0.5, -0.5)
    ax.margins(x=0.15)
    ax.set_title(name, size=10, **_AS_TYPED)


def picture_format(path: FilePath) -> str:
    """The format that `save` would use. Raises whatever would stop it from starting."""
    from matplotlib.backend_bases import FigureCanvasBase

    format = extension_of(name_of(path)).lstrip(".")
    if format not in FigureCanvasBase.get_supported_filetypes():
        raise ValueError(
            f"a picture must end in .png, .pdf, .svg or the like, not {name_of(path)!r}"
        )
    require_writable(path)
    return format


def save(figure: Figure, path: FilePath) -> None:
    """Write a figure atomically, in the format of the extension."""
    format = picture_format(path)
    with replacing(path) as stream:
        figure.savefig(stream, format=format, dpi=130, bbox_inches="tight")


def _axes(ax: Axes | None) -> Axes:
    if ax is not None:
        return ax
    from matplotlib import pyplot

    return pyplot.subplots(layout="constrained")[1]


def _finish_log_axes(ax: Axes, x_label: str, y_label: str) -> None:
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
            text.update(_AS_TYPED)
