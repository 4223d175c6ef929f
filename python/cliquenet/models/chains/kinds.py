"""Kinds of ends, by which a chain keeps directions, signs and strengths. See docs/directed.md."""

from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cliquenet import _core
from cliquenet._support.summaries import Floats
from cliquenet.models.chains.settings import SETTINGS
from cliquenet.network import Network, weights_of
from cliquenet.network.arcs import by_edge

Classes = NDArray[np.unsignedinteger[Any]]  # From 1, by arc or by edge.

_MOST_DEALS = 100


class Kinds:
    """An end's kind is the class of the arc that leaves by it, and that of the arc that enters."""

    def __init__(self, real: Network, keep_strengths: bool) -> None:
        self._real, self._keeps_strengths = real, keep_strengths
        self._bounds = _class_bounds(real) if keep_strengths else np.empty(0)
        self._base = len(self._bounds) + 2

    @cached_property
    def _codes(self) -> NDArray[np.int64]:
        """By kind."""
        return np.unique(self._codes_of(self._real))

    def wiring(self, network: Network) -> _core.Wiring:
        kinds = np.searchsorted(self._codes, self._codes_of(network))
        return _core.Wiring(network._graph, kinds.astype(np.uint32))

    def links(self, graph: _core.Graph, kinds: NDArray[np.uint32]) -> tuple[NDArray[Any], Classes]:
        """Its arcs, or else its edges, and their classes."""
        edges = graph.edge_ends().reshape(-1, 2)
        leaving = (self._codes // self._base).astype(np.min_scalar_type(self._base))[kinds]
        if not self._real.is_directed:
            return edges, leaving[::2]
        ends, owners = np.flatnonzero(leaving), edges.ravel()
        return np.column_stack([owners[ends], owners[ends ^ 1]]), leaving[ends]

    def carried(
        self, graph: _core.Graph, rng: np.random.Generator
    ) -> tuple[NDArray[Any] | None, Floats | None, dict[str, Any]]:
        """The arcs and weights of a chain's graph. If it has no kinds, they are dealt at random."""
        real, kinds = self._real, kinds_of(graph)
        if not (real.is_directed or self._keeps_strengths):
            return None, rng.permutation(weights_of(real)), {}
        if not len(kinds):
            kinds = rng.permuted(
                rng.permutation(self.wiring(real).kinds.reshape(-1, 2)), axis=1
            ).ravel()
        links, classes = self.links(graph, kinds)
        weights, errors = (None, {}) if real.weights is None else self.dealt(links, classes, rng)
        return links if real.is_directed else None, weights, errors

    def dealt(
        self, links: NDArray[Any], classes: Classes, rng: np.random.Generator
    ) -> tuple[Floats, dict[str, Any]]:
        """The real weights at random within each class, until the strengths are near enough."""
        real, weights = self._real, weights_of(self._real)
        if not self._keeps_strengths:
            return rng.permutation(weights), {}
        old, places, dealt = self._classes_of(real), np.argsort(classes, kind="stable"), weights * 0
        wanted = _sums(real, real._links, weights)
        for _ in range(_MOST_DEALS):
            order = rng.permutation(len(weights))
            dealt[places] = weights[order[np.argsort(old[order], kind="stable")]]
            if (
                error := _error(real, (_sums(real, links, dealt) - wanted) ** 2)
            ) < SETTINGS.strength_error:
                break
        return dealt, {"strength_error": error, "n_weight_classes": self._base - 1}

    def _classes_of(self, network: Network) -> Classes:
        weights = weights_of(network) if self._keeps_strengths else np.zeros(len(network._links))
        return (1 + np.searchsorted(self._bounds, weights)).astype(np.min_scalar_type(self._base))

    def _codes_of(self, network: Network) -> NDArray[np.int64]:
        classes = self._classes_of(network).astype(np.int64)
        if network._arcs is None:
            return np.repeat(classes * (self._base + 1), 2)
        table = by_edge(network._graph, network._arcs, classes)
        return np.ravel(table * self._base + table[:, ::-1])


def kinds_of(graph: _core.Graph) -> NDArray[np.uint32]:
    return graph.kinds if isinstance(graph, _core.Wiring) else np.empty(0, np.uint32)


def _class_bounds(real: Network) -> Floats:
    """The heaviest weight of each class but the last. Signs are apart from the start.

    Each further class splits the one that gains most, as in bisecting k-means, until the expected
    error of the strengths is small enough.
    """
    weights = weights_of(real)
    values, places, counts = np.unique(weights, return_inverse=True, return_counts=True)
    n_below, sum_below = (np.append(0, np.cumsum(x)) for x in (counts, counts * values))
    cuts, every = np.unique([0, np.searchsorted(values, 0), len(values)]), np.arange(len(values))

    def mean(start: NDArray[Any], stop: NDArray[Any]) -> Floats:
        return np.asarray(
            (sum_below[stop] - sum_below[start]) / np.maximum(n_below[stop] - n_below[start], 1)
        )

    while len(cuts) <= len(values):
        own = np.repeat(np.arange(len(cuts) - 1), np.diff(cuts))
        start, stop = cuts[own], cuts[own + 1]
        misses = mean(start, stop) - values
        spreads = np.bincount(own, counts * misses**2) / np.diff(n_below[cuts])
        squares = _sums(real, real._links, misses[places]) ** 2
        if (
            _error(real, squares + _sums(real, real._links, spreads[own][places]))
            < SETTINGS.strength_error
        ):
            break
        n_left, n_right = n_below[every] - n_below[start], n_below[stop] - n_below[every]
        gains = (
            n_left * n_right / (n_left + n_right) * (mean(start, every) - mean(every, stop)) ** 2
        )
        cuts = np.union1d(cuts, [np.argmax(np.where(n_left, gains, -1))])
    return np.asarray(values[cuts[1:-1] - 1])


def _sums(real: Network, links: NDArray[Any], values: Floats) -> Floats:
    """By vertex. With directions, what leaves each and then what enters it."""
    out, into = (np.bincount(ends, values, real.n_vertices) for ends in links.T)
    return np.asarray(np.append(out, into) if real.is_directed else out + into, float)


def _error(real: Network, squares: Floats) -> float:
    """Their root mean, over the mean strength that the weights have without their signs."""
    total = 2 * np.abs(weights_of(real)).sum()
    return float(np.sqrt(squares.sum() * len(squares)) / total) if total else 0.0
