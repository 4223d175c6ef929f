"""The picture of a small network."""

from __future__ import annotations

from collections.abc import Hashable, Mapping
from itertools import islice
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from cliquenet._support.resources import load_scipy
from cliquenet.measures import cliques
from cliquenet.network import GraphLike, Network, as_network, names_of
from cliquenet.plot._layout import layout
from cliquenet.plot._styles import AS_TYPED, as_text, axes_or_new

if TYPE_CHECKING:
    from matplotlib.axes import Axes


MAX_DRAWN_VERTICES = 1000
MAX_DRAWN_CLIQUES = 2000

_FULL_SIZE_VERTICES = 80  # Beyond so many, the marks shrink and a new figure grows.
_MAX_COLOURS = 7


def network(
    graph: GraphLike,
    ax: Axes | None = None,
    *,
    positions: Mapping[Hashable, Any] | None = None,
    labels: bool = False,
) -> Axes:
    """A small network, with each clique of three or more vertices shaded by its size.

    Parameters
    ----------
    graph
        Any graph of up to 1,000 vertices and 2,000 maximal cliques.
    ax
        Where to draw; by default, on new axes.
    positions
        (x, y) by label, or else by index. By default, distances follow those in the network.
    labels
        Write each vertex's label beside it.

    Raises
    ------
    ValueError
        If the network is too large, or `positions` lacks a vertex.

    Examples
    --------
    >>> import networkx as nx
    >>> from matplotlib.figure import Figure
    >>> len(network(nx.barbell_graph(4, 1), Figure().subplots()).patches)
    2
    """
    from matplotlib.collections import LineCollection

    net = as_network(graph)
    found = _drawable_cliques(net)
    xy = layout(net) if positions is None else _given_points(net, positions)
    scale = min(1, np.sqrt(_FULL_SIZE_VERTICES / max(1, net.n_vertices)))

    ax = axes_or_new(ax, enlarged=scale**-0.4)
    margin = 0.02 * scale * (np.ptp(xy, axis=0).max() or 1) if found else 0
    _shade_cliques(ax, [xy[np.array(clique)] for clique in found if len(clique) > 2], margin)
    ax.add_collection(
        LineCollection(
            list(xy[net.edges]),
            colors="0.2",
            linewidths=0.7 * scale**0.7,
            alpha=0.8 * scale**0.6,
            zorder=2,
        )
    )
    areas = 18 * scale**1.2 * np.sqrt((1 + net.degrees) / 4)
    ax.scatter(
        xy[:, 0], xy[:, 1], areas, color="0.1", edgecolors="white", linewidths=0.4 * scale, zorder=3
    )
    style = {"textcoords": "offset points", "fontsize": 8 * scale**0.5, **AS_TYPED}
    for name, point in zip(names_of(net), xy.tolist(), strict=True) if labels else ():
        ax.annotate(as_text(name), point, (3 * scale, 3 * scale), **style)
    ax.margins(0.02)
    ax.set_aspect("equal", adjustable="datalim")
    ax.set_axis_off()
    return ax


def _drawable_cliques(net: Network) -> list[tuple[Hashable, ...]]:
    if net.n_vertices <= MAX_DRAWN_VERTICES:
        found = list(islice(cliques.maximal_cliques(Network(net._graph)), MAX_DRAWN_CLIQUES + 1))
        if len(found) <= MAX_DRAWN_CLIQUES:
            return found
    raise ValueError(
        f"{net!r} is too large to draw: the limits are {MAX_DRAWN_VERTICES:,} vertices and "
        f"{MAX_DRAWN_CLIQUES:,} cliques"
    )


def _given_points(net: Network, positions: Mapping[Hashable, Any]) -> NDArray[np.float64]:
    try:
        return np.array([positions[name] for name in names_of(net)], float).reshape(
            net.n_vertices, 2
        )
    except KeyError as error:
        raise ValueError(f"positions lacks the vertex {error}") from None


def _shade_cliques(ax: Axes, cliques_xy: list[NDArray[np.float64]], margin: float) -> None:
    from matplotlib import colormaps
    from matplotlib.patches import Patch, Polygon

    load_scipy("spatial")
    from scipy.spatial import ConvexHull

    if not cliques_xy:
        return
    sizes = np.unique([len(xy) for xy in cliques_xy])
    # Large cliques are rare, so they are the ones to share a colour.
    classes = np.array_split(sizes[::-1], min(len(sizes), _MAX_COLOURS))[::-1]
    # Mixed with white, so that dots and lines still show where many shades pile up.
    palette = 0.4 + 0.6 * colormaps["viridis_r"](np.linspace(0, 0.95, len(classes)))
    colours = {size: palette[i] for i, members in enumerate(classes) for size in members}
    # The hull of a small disc around each vertex has round corners, and is never flat.
    angles = np.linspace(0, 2 * np.pi, 16, endpoint=False)
    disc = margin * np.column_stack([np.cos(angles), np.sin(angles)])
    for xy in sorted(cliques_xy, key=len):
        cloud = (xy[:, None] + disc).reshape(-1, 2)
        outline = cloud[ConvexHull(cloud).vertices]
        ax.add_patch(Polygon(outline, facecolor=colours[len(xy)], alpha=0.6, linewidth=0))
    keys = [
        Patch(facecolor=colour, alpha=0.8, label="–".join(map(str, np.unique(members[[0, -1]]))))
        for members, colour in zip(classes, palette, strict=True)
    ]
    ax.legend(
        handles=keys, title="clique size", frameon=False, loc="upper left", bbox_to_anchor=(1, 1)
    )
