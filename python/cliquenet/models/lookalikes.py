"""Lookalikes: a real network at a larger scale, with every vertex's whole neighbourhood."""

from collections.abc import Mapping
from itertools import chain, count
from typing import Any, NamedTuple

from cliquenet import _core
from cliquenet._support.checks import integer, require_room
from cliquenet._support.random import RngLike, core_seed, seed_of
from cliquenet._support.threads import thread_count
from cliquenet.errors import InfeasibleError
from cliquenet.models.common import model_info, undirected
from cliquenet.network import GraphLike, Network, names_of
from cliquenet.network.attributes import Attributes, Values, typed

_MAX_SCALE = 2**32 - 1
_PLAN_BYTES_PER_EDGE = 80
_FALLS_APART = (
    "no lookalike: copies are joined where a cycle passes between two unconnected parts of a "
    "vertex's neighbours, and the largest component has no such cycle; rewire (--model rewired) "
    "keeps the cliques of any network"
)


class Plan(NamedTuple):
    """All that decides a lookalike, in memory that depends on the source alone."""

    real: Network
    scale: int
    seed: int

    @staticmethod
    def of(source: GraphLike, scale: int, rng: RngLike) -> "Plan":
        return Plan(
            undirected(source, "lookalike"), integer("scale", scale, 1, _MAX_SCALE), seed_of(rng)
        )

    @property
    def n_vertices(self) -> int:
        return self.scale * self.real.n_vertices

    @property
    def n_edges(self) -> int:
        return self.scale * self.real.n_edges

    @property
    def info(self) -> dict[str, Any]:
        return model_info("lookalike", self.real, self.seed, scale=self.scale)

    def covering(self) -> _core.Lookalike:
        """For a lookalike that is not built, and so cannot come with the error."""
        if (covering := self._any_covering()).falls_apart:
            raise InfeasibleError(_FALLS_APART)
        return covering

    def network(self, threads: int | None) -> Network:
        n_threads = thread_count(threads)
        self._require_room()
        covering, weights = self._any_covering(), self.real.weights
        network = Network(
            covering.graph(n_threads),
            info=self.info,
            weights=None if weights is None else covering.copied(weights),
            attributes=self._attributes(),
        )
        if covering.falls_apart:
            raise InfeasibleError(_FALLS_APART, network)
        return network

    def _any_covering(self) -> _core.Lookalike:
        self.real._require_room(per_vertex=32, per_edge=_PLAN_BYTES_PER_EDGE)
        return _core.Lookalike(self.real._graph, self.scale, core_seed(self.seed))

    def _require_room(self) -> None:
        per_vertex = 20 + 8 * len(self.real.attributes)
        per_edge = 8 if self.real.weights is None else 16
        n_bytes = per_vertex * self.n_vertices + per_edge * self.n_edges
        try:
            require_room(self.n_vertices, self.n_edges, n_bytes)
        except (MemoryError, ValueError) as error:
            raise MemoryError(
                f"{error}; stream it with cliquenet generate --like FILE --model lookalike "
                f"--scale {self.scale} -o big.txt, without --shuffle or --truth"
            ) from None

    def _attributes(self) -> Attributes:
        names = chain(["original"], (f"original_{n}" for n in count(2)))
        name = next(name for name in names if name not in self.real.attributes)
        return {
            name: _core.repeat_each(values, self.scale)
            for name, values in {**self.real.attributes, name: _originals(self.real)}.items()
        }


def _originals(real: Network) -> Values:
    """The labels, as text if an attribute cannot hold them as they are."""
    labels = names_of(real)
    if set(map(type, labels)) in ({int}, {str}):
        return tuple(labels)
    try:
        return typed("original", labels)
    except TypeError:
        return tuple(map(str, labels))


def require_a_scale(source: Network, options: Mapping[str, Any]) -> None:
    if "scale" not in options:
        raise InfeasibleError('no scale: pass Model(name, lookalike, options={"scale": 10})')


def lookalike(
    source: GraphLike, scale: int, *, rng: RngLike = None, threads: int | None = None
) -> Network:
    """Scale a network up, so that each copy of a vertex has exactly its original's neighbourhood.

    The clique distribution is `scale` times the real one. Degrees, clustering, assortativity and
    cores are equal. Hubs do not grow, and the result is not anonymous.

    Parameters
    ----------
    source
        Any graph.
    scale
        The number of copies of each vertex. Copy i of index v has the index `scale * v + i`.
    rng
        A seed, or whatever `numpy.random.default_rng` takes.
    threads
        The most threads to use; by default, all CPUs. No result depends on it.

    Returns
    -------
    Network
        Without labels or groups. A copy has its original's attributes and weights, and the
        attribute "original" holds that one's label ("original_2", if the name is taken).

    Raises
    ------
    InfeasibleError
        If the largest component would fall apart into its copies, which are its `network`.
    MemoryError
        If the result cannot fit. `cliquenet generate` can stream it.

    Examples
    --------
    >>> import networkx
    >>> lookalike(networkx.karate_club_graph(), 100, rng=1)
    <Network with 3,400 vertices and 7,800 edges>
    """
    return Plan.of(source, scale, rng).network(threads)
