"""Pictures of the clique and degree distributions."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import numpy as np

from cliquenet.experiments import Ensemble
from cliquenet.measures import cliques, degrees
from cliquenet.measures.degrees import DegreeDistribution, FitMethod
from cliquenet.network import GraphLike, is_graph
from cliquenet.plot._styles import axes_or_new, finish_log_axes

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_FIT_NAMES = {"mle": "exponent", "slope": "slope"}


def clique_distribution(
    source: Mapping[int, float] | Ensemble | GraphLike, ax: Axes | None = None, **style: Any
) -> Axes:
    """The number of maximal cliques of each size, on logarithmic axes.

    Parameters
    ----------
    source
        Counts by size, a graph, or an ensemble that was run with `count_cliques=True`.
    ax
        Where to draw; by default, on new axes.
    **style
        Goes to `Axes.plot`.

    Raises
    ------
    ValueError
        If an ensemble's cliques were not counted.

    Examples
    --------
    >>> from matplotlib.figure import Figure
    >>> clique_distribution({2: 50, 3: 20}, Figure().subplots()).get_xlabel()
    'clique size'
    """
    sizes: Any = cliques.clique_distribution(source) if is_graph(source) else source
    if isinstance(source, Ensemble):
        sizes = source.mean_clique_counts
        if sizes is None:
            raise ValueError("this ensemble has no clique counts; run it with count_cliques=True")
    if not isinstance(sizes, Mapping):
        raise TypeError(f"expected counts by size, an ensemble or a graph, not {source!r:.60}")
    ax = axes_or_new(ax)
    ax.plot(list(sizes), list(sizes.values()), **{"marker": "o", "linestyle": "none", **style})
    finish_log_axes(ax, "clique size", "maximal cliques")
    return ax


def degree_distribution(
    source: Ensemble | DegreeDistribution | GraphLike,
    ax: Axes | None = None,
    *,
    k_min: int | None = None,
    k_max: int | None = None,
    method: FitMethod = "mle",
    **style: Any,
) -> Axes:
    """The log-binned degree distribution and, given `k_min`, the fitted power law.

    Parameters
    ----------
    source
        A graph, an ensemble, or the degree distribution of either.
    ax
        Where to draw; by default, on new axes.
    k_min, k_max, method
        As in `cliquenet.degree_exponent`.
    **style
        Goes to `Axes.plot`.

    Raises
    ------
    ValueError
        If `k_max` comes without `k_min`, or the range cannot be fitted.

    Examples
    --------
    >>> import networkx as nx
    >>> from matplotlib.figure import Figure
    >>> ax = degree_distribution(nx.karate_club_graph(), Figure().subplots(), k_min=2)
    >>> len(ax.lines)
    2
    """
    if isinstance(source, Ensemble):
        source = source.degree_distribution
    elif not isinstance(source, DegreeDistribution):
        source = degrees.degree_distribution(source)
    if k_min is None and k_max is not None:
        raise ValueError(f"a fit up to k_max={k_max} needs a k_min too")
    fit = None if k_min is None else source.exponent(k_min, k_max, method)
    ax = axes_or_new(ax)
    (points,) = ax.plot(
        *source.log_binned(), **{"marker": "o", "markersize": 4, "linestyle": "none", **style}
    )
    if fit is not None:
        k, density = source.log_binned(fit.k_min, fit.k_max)
        if method == "slope":
            scale = np.exp(np.mean(np.log(density) + fit.value * np.log(k)))
        else:  # The law that holds as many vertices as the range does.
            shares = source.probabilities[fit.k_min : fit.k_max and fit.k_max + 1]
            scale = shares.sum() / np.sum((fit.k_min + np.arange(len(shares))) ** -fit.value)
        ends = np.array([fit.k_min, fit.k_max or k[-1]], float)
        label = f"{_FIT_NAMES[method]} −{fit.value:.2f} ± {fit.error:.2f}"
        ax.plot(ends, scale * ends**-fit.value, color=points.get_color(), label=label)
    finish_log_axes(ax, "degree k", "p(k)")
    return ax
