"""The built-in measures by name. A new one is a function, and a line in `MEASURES`."""

import math
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, TypeAlias

from cliquenet._support.frozen import FrozenDict
from cliquenet._support.random import RngLike
from cliquenet.measures import (
    cliques,
    degrees,
    directed,
    extras,
    mixing,
    motifs,
    paths,
    spectrum,
    triangles,
    weighted,
)
from cliquenet.measures.paths import PathSources
from cliquenet.measures.record import Measure, taken
from cliquenet.measures.summary import STATISTICS, Survey
from cliquenet.measures.values import Shape, Value
from cliquenet.network import Network

MeasureLike: TypeAlias = Callable[[Network], Any] | str
MeasuresLike: TypeAlias = Mapping[str, MeasureLike] | Iterable[MeasureLike]

# Every experiment takes these two as well, for its plots, but lists them only if asked to.
DEGREES = "degree_distribution"
CLIQUES = "clique_distribution"
COUNTS = "n_vertices", "n_edges", "n_components", "diameter", "motif_counts", "triad_census"


@dataclass(frozen=True)
class _Usual:
    """One of the usual statistics, which `measure_all` takes from one survey."""

    name: str

    def __call__(self, network: Network) -> Any:
        return getattr(Survey(network), self.name)


def _usual(name: str, title: str, error_name: str | None = None) -> Measure:
    return Measure(name, _Usual(name), "number", title, error_name=error_name, needs=())


def _built_in(
    function: Callable[[Network], Any], shape: Shape, *captions: str, **details: Any
) -> Measure:
    return Measure(
        function.__name__,
        function,
        shape,
        *captions,
        **{"padding": math.nan, "needs": (), **details},
    )


_of_arcs = partial(_built_in, needs=("directions",))
_of_weights = partial(_built_in, needs=("weights", "strengths"))
_WEIGHTED: Any = {
    triangles.clustering: "weighted_clustering",
    mixing.rich_club: "weighted_rich_club",
}

MEASURES: Mapping[str, Measure] = FrozenDict(
    (measure.name, measure)
    for measure in (
        _usual("n_vertices", "Vertices"),
        _usual("n_edges", "Edges"),
        _usual("n_components", "Components"),
        _usual("mean_degree", "Mean degree"),
        _usual("density", "Density"),
        _usual("clustering", "Clustering"),
        _usual("transitivity", "Transitivity"),
        _usual("assortativity", "Degree assortativity"),
        _usual("mean_path_length", "Mean path length", "mean_path_error"),
        _usual("mean_path_error", "Standard error of the mean path"),
        _usual("diameter", "Diameter", "diameter_error"),
        _usual("diameter_error", "Gap between the diameter's bounds"),
        _built_in(triangles.local_clustering, "vertex", "Local clustering"),
        _built_in(cliques.core_numbers, "vertex", "Core number"),
        _built_in(triangles.clustering_by_degree, "index", "Clustering by degree", "degree"),
        _built_in(mixing.neighbour_degree_by_degree, "index", "Mean neighbour degree", "degree"),
        _built_in(mixing.rich_club, "index", "Rich-club density", "degree threshold"),
        _built_in(paths.distance_distribution, "index", "Share of pairs", "distance", padding=0),
        _built_in(degrees.degree_distribution, "index", "Share of vertices", "degree", padding=0),
        _built_in(
            cliques.clique_distribution, "index", "Maximal cliques", "clique size", padding=0
        ),
        _built_in(cliques.k_clique_counts, "index", "Complete subgraphs", "size", padding=0),
        _built_in(cliques.cliques_per_vertex, "vertex", "Maximal cliques through a vertex"),
        _built_in(cliques.clique_number, "number", "Clique number"),
        _built_in(cliques.degeneracy, "number", "Degeneracy"),
        _built_in(motifs.motif_counts, "name", "Motifs", "motif", padding=0),
        _built_in(spectrum.spectral_radius, "number", "Spectral radius"),
        _built_in(extras.modularity, "number", "Modularity"),
        _built_in(extras.betti_numbers, "index", "Betti number", "dimension", padding=0),
        _of_arcs(directed.reciprocity, "number", "Reciprocity"),
        _of_arcs(directed.triad_census, "name", "Triads", "triad", padding=0),
        _of_arcs(directed.directed_clique_counts, "index", "Directed cliques", "size", padding=0),
        _of_weights(weighted.strengths, "vertex", "Strength"),
        _of_weights(weighted.weighted_clustering, "number", "Weighted clustering"),
        _of_weights(weighted.weighted_rich_club, "index", "Weighted rich club", "degree threshold"),
        _of_weights(weighted.balance, "number", "Balance"),
    )
)


def as_measures(measures: MeasuresLike | None) -> dict[str, Measure]:
    """Records by name, from names mapped to functions, or from a list of records and functions.

    The name of a built-in measure may stand for either. A built-in function keeps its shape and
    captions under any name. Any other function has no shape until `with_shape` finds it.
    """
    if isinstance(measures, Mapping):
        return {name: _as_measure(name, given) for name, given in measures.items()}
    if isinstance(measures, str) or not isinstance(measures, Iterable | None):
        raise TypeError(f"measures must map names to functions, not {measures!r:.60}")
    records: dict[str, Measure] = {}
    for given in measures or ():
        record = given if isinstance(given, Measure) else _as_measure(_name_of(given), given)
        if records.setdefault(record.name, record).function != record.function:
            raise ValueError(f"two measures are named {record.name!r}")
    return records


def with_usual(measures: MeasuresLike | None, *more: str) -> dict[str, Measure]:
    """The usual statistics, then their errors and any more built-in ones, then the user's."""
    errors = filter(None, (MEASURES[name].error_name for name in STATISTICS))
    usual = {name: MEASURES[name] for name in (*STATISTICS, *errors)}
    own = as_measures(measures)
    for name, measure in own.items():
        is_reserved = name in usual or name in (DEGREES, CLIQUES)
        if name == "realization" or (is_reserved and measure.function != MEASURES[name].function):
            raise ValueError(f"the measure name {name!r} is taken; choose another")
    return usual | {name: MEASURES[name] for name in more} | own


def _name_of(given: MeasureLike) -> str:
    name = given if isinstance(given, str) else getattr(given, "__name__", "<lambda>")
    if name == "<lambda>":
        raise TypeError(f"measures must map names to functions; {given!r:.60} has no name")
    return name


def _named(name: str) -> Measure:
    if name not in MEASURES:
        raise ValueError(f"no measure is named {name!r}; choose from {', '.join(MEASURES)}")
    return MEASURES[name]


def _as_measure(name: str, given: MeasureLike) -> Measure:
    if isinstance(given, str):
        return replace(_named(given), name=name)
    if isinstance(given, Measure):
        return replace(given, name=name)
    if isinstance(given, partial) and given.keywords.get("weighted") and given.func in _WEIGHTED:
        return replace(MEASURES[_WEIGHTED[given.func]], name=name)
    for known in MEASURES.values():
        if known.function is given:
            return replace(known, name=name)
        if isinstance(given, partial) and known.function is given.func:
            return replace(known, name=name, function=given, title=name, needs=known.needs or None)
    return Measure(name, given)


def is_built_in(measure: Measure) -> bool:
    return any(measure.function == known.function for known in MEASURES.values())


def measurer(
    network: Network, path_sources: PathSources = "auto", rng: RngLike = 0
) -> Callable[[Measure], Value]:
    """Takes measures of one network. The usual statistics share their searches and counts."""
    survey = Survey(network, path_sources, rng)

    def take(measure: Measure) -> Value:
        if isinstance(measure.function, _Usual):
            return float(getattr(survey, measure.function.name))
        return taken(measure, network)

    return take
