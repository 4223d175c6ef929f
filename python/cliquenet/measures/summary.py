"""The usual statistics of a network, gathered in one call. What is undefined is NaN."""

import math
from dataclasses import asdict, dataclass, fields
from functools import cached_property
from typing import ClassVar

from cliquenet import _core
from cliquenet._support.random import RngLike, seed_of
from cliquenet._support.tables import Table, Tabular, number, with_error
from cliquenet._support.threads import thread_count
from cliquenet.measures.paths import Paths, PathSources
from cliquenet.network import GraphLike, Network, as_network

STATISTICS = (
    "n_vertices",
    "n_edges",
    "n_components",
    "mean_degree",
    "density",
    "clustering",
    "transitivity",
    "assortativity",
    "mean_path_length",
    "diameter",
)


@dataclass(frozen=True, eq=False)
class Statistics(Tabular):
    """The usual measures of one network, as docs/measures.md defines them.

    Attributes
    ----------
    mean_path_error
        The standard error of `mean_path_length`; 0 if that is exact.
    n_path_sources
        How many sources the mean path is estimated from; None if it is exact.
    diameter
        The greatest distance found, which is the diameter if `diameter_error` is 0.
    diameter_error
        By how much the diameter may exceed that.

    Examples
    --------
    >>> statistics(Network.from_edges([(1, 2), (2, 3)])).diameter_bounds
    (2, 2)
    """

    n_vertices: int
    n_edges: int
    n_components: int
    mean_degree: float
    density: float
    clustering: float
    transitivity: float
    assortativity: float
    mean_path_length: float
    mean_path_error: float
    n_path_sources: int | None
    diameter: float
    diameter_error: int
    _notes: ClassVar[tuple[str, ...]] = ()

    @property
    def diameter_bounds(self) -> tuple[float, float]:
        """The least and the greatest value that the diameter can have. Both are certain."""
        return self.diameter, self.diameter + self.diameter_error

    def to_dict(self) -> dict[str, float | None]:
        """Every attribute by its name. A list of these is a table to `pandas.DataFrame`.

        Examples
        --------
        >>> statistics(Network.from_edges([(1, 2), (2, 3)])).to_dict()["diameter"]
        2
        """
        return asdict(self)

    def __eq__(self, other: object) -> bool:
        """NaN equals NaN here, so that a copy equals its original."""
        return isinstance(other, Statistics) and repr(self) == repr(other)

    def __hash__(self) -> int:
        return hash(repr(self))

    def _table(self) -> Table:
        cells = {name: number(getattr(self, name), 6) for name in STATISTICS}
        notes = list(self._notes)
        if self.n_path_sources is not None:
            estimate = with_error(self.mean_path_length, self.mean_path_error)
            cells["mean_path_length"] = f"{estimate} (estimate)"
            notes.append(f"The mean path is estimated from {self.n_path_sources:,} sources.")
        if self.diameter_error:
            cells["diameter"] = " to ".join(map(number, self.diameter_bounds)) + " (bounds)"
            notes.append("The exact diameter would take long; ask for all path sources to get it.")
        return Table(("statistic", "value"), list(cells.items()), notes)


def statistics(
    graph: GraphLike,
    path_sources: PathSources = "auto",
    rng: RngLike = 0,
    threads: int | None = None,
    progress: bool = False,
) -> Statistics:
    """Gather the usual measures.

    Parameters
    ----------
    graph
        Any graph.
    path_sources
        "all" makes the mean path and the diameter exact, however long that takes. With "auto" each
        is exact while it takes seconds; beyond that the mean path is estimated from 1,024 sources,
        and the diameter is given by bounds. docs/measures.md has the sizes. A number is as
        "auto", but limits the mean path to so many sources.
    rng
        Picks the sources.
    threads
        The most threads to use; by default, all CPUs. No result depends on it.
    progress
        Show bars with the time left on stderr.

    Returns
    -------
    Statistics
        One attribute for each measure, and the errors of those that are not exact.

    Examples
    --------
    >>> triangle = statistics(Network.from_edges([(1, 2), (2, 3), (3, 1)]))
    >>> triangle.clustering, triangle.diameter, triangle.assortativity
    (1.0, 1, nan)
    """
    survey = Survey(network := as_network(graph), path_sources, rng, threads, progress)
    found = Statistics(*(getattr(survey, field.name) for field in fields(Statistics)))
    if network.is_directed:
        object.__setattr__(found, "_notes", ("These are of the undirected graph.",))
    return found


class Survey:
    """The fields of `Statistics`, each found when it is first asked for. They share their work."""

    def __init__(
        self,
        network: Network,
        path_sources: PathSources = "auto",
        rng: RngLike = 0,
        threads: int | None = None,
        progress: bool = False,
    ) -> None:
        self._graph = network._graph
        self._paths = Paths(network, path_sources, threads, progress)
        self._seed = seed_of(rng)
        self._n_threads = thread_count(threads)
        self.n_vertices = n = network.n_vertices
        self.n_edges = network.n_edges
        self.mean_degree = 2 * self.n_edges / n if n > 0 else math.nan
        self.density = 2 * self.n_edges / (n * (n - 1)) if n > 1 else math.nan

    @cached_property
    def _triangles(self) -> _core.Clustering:
        return _core.clustering(self._graph, self._n_threads)

    @cached_property
    def _mean_path(self) -> tuple[float, float]:
        return self._paths.mean_length(self._seed)

    @cached_property
    def _diameter(self) -> tuple[float, int]:
        return self._paths.diameter()

    n_components = property(lambda self: len(self._paths.components))
    clustering = property(lambda self: self._triangles.mean_local)
    transitivity = property(lambda self: self._triangles.transitivity)
    assortativity = property(lambda self: _core.assortativity(self._graph))
    n_path_sources = property(lambda self: self._paths.n_sources)
    mean_path_length = property(lambda self: self._mean_path[0])
    mean_path_error = property(lambda self: self._mean_path[1])
    diameter = property(lambda self: self._diameter[0])
    diameter_error = property(lambda self: self._diameter[1])
