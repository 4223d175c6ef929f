"""An ensemble at every point of a grid of sources and options."""

from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import Executor
from dataclasses import replace
from itertools import product
from typing import Any

import numpy as np

from cliquenet._support.paths import FilePath
from cliquenet._support.random import RngLike, derived_seed
from cliquenet.distributions import ScaleFree
from cliquenet.experiments.ensembles import Plan, model_of
from cliquenet.experiments.results.sweep import OWN_COLUMNS, Sweep
from cliquenet.experiments.runs.experiment import Experiment
from cliquenet.experiments.runs.recipes import Recipe, recipe_of, with_own_options
from cliquenet.measures.paths import PathSources
from cliquenet.measures.registry import MeasuresLike
from cliquenet.models.record import Model
from cliquenet.models.registry import registered
from cliquenet.network import GraphLike, is_graph


def sweep(
    generator: Callable[..., GraphLike] | Model,
    sources: Iterable[Any],
    realizations: int = 100,
    *,
    options: Mapping[str, Any] | None = None,
    measures: MeasuresLike | None = None,
    rng: RngLike = None,
    threads: int | None = None,
    executor: Executor | None = None,
    progress: bool | str = False,
    path_sources: PathSources = "auto",
    count_cliques: bool = False,
    checkpoint: FilePath | None = None,
) -> Sweep:
    """Run an ensemble for every source with every combination of options.

    Each point has a seed of its own, with which `ensemble` repeats it.

    Parameters
    ----------
    generator
        As in `ensemble`.
    sources
        A list of sources, or a dict of them by name.
    realizations
        How many networks to build at each point.
    options
        A list of values for each of the generator's keywords. Anything else is one value.
    measures, rng, threads, executor, progress, path_sources, count_cliques, checkpoint
        As in `ensemble`. One checkpoint holds the whole grid.

    Returns
    -------
    Sweep
        The ensembles, and one table of all.

    Raises
    ------
    ValueError
        If a list is empty. Other errors are those of `ensemble`, and name the point.

    Examples
    --------
    >>> import cliquenet as cn
    >>> grid = sweep(cn.hierarchical, [{3: 5}, {3: 9}], 2, options={"overlap": [1, 2]})
    >>> [runs.mean("n_edges") for runs in grid.ensembles]
    [15.0, 11.0, 27.0, 19.0]
    """
    plan = Plan(realizations, measures, path_sources, count_cliques)
    for name in plan.listed.keys() & OWN_COLUMNS:
        raise ValueError(f"the measure name {name!r} is taken; choose another")
    model = model_of(generator)
    if not isinstance(options, Mapping | None):
        raise TypeError(f"options must map keywords to lists of values, not {options!r:.60}")
    axes = [_values(f"the option {key!r}", values) for key, values in (options or {}).items()]
    choices = [dict(zip(options or {}, values, strict=True)) for values in product(*axes)]
    is_built_in = registered(model.generator) is not None
    # A built-in model's sequence has a value for each vertex, so its position stands for it.
    labels = [[i if is_built_in and np.ndim(x) else x for i, x in enumerate(axis)] for axis in axes]
    labelled = list(zip(choices, product(*labels), strict=True))
    described = _described(sources)
    taken = {*plan.listed, *OWN_COLUMNS}
    with Experiment(rng, threads, executor, progress, checkpoint) as run:
        shared = [(columns, recipe_of(model, source, run.seed)) for columns, source in described]
        kept = [recipe.source for _, recipe in shared]
        design = {"sources": kept, "options": choices, "path sources": plan.path_sources}
        run.identify("sweep", [model], plan.measures.values(), design)
        points: dict[str, tuple[Recipe, Mapping[str, Any]]] = {}
        for (columns, recipe), (choice, shown) in product(shared, labelled):
            point = _renamed(columns, "source", taken)
            point |= _renamed(
                dict(zip(choice, shown, strict=True)), "option", taken | columns.keys()
            )
            own = replace(
                recipe,
                model=with_own_options(replace(model, options={**model.options, **choice})),
                seed=derived_seed(run.seed, len(points)),
                caption=", ".join(f"{key}={value}" for key, value in point.items()),
            )
            points[f"point {len(points)}"] = own, point
        return plan.carry_out(run, "sweep", points)


def _values(what: str, given: Any) -> list[Any]:
    is_single = isinstance(given, str | bytes | Mapping) or is_graph(given)
    values = [given] if is_single or not isinstance(given, Iterable) else list(given)
    if isinstance(given, set | frozenset):
        values.sort(key=repr)
    if not values:
        raise ValueError(f"{what} must have at least one value")
    return [value.item() if isinstance(value, np.generic) else value for value in values]


def _described(sources: Any) -> list[tuple[dict[str, Any], Any]]:
    """Each source, after the columns that tell it from the others."""
    if isinstance(sources, Mapping) and sources and all(isinstance(key, str) for key in sources):
        return [({"source": name} | _law(source), source) for name, source in sources.items()]
    return [
        (_law(source) or {"source": _brief(source, position)}, source)
        for position, source in enumerate(_values("sources", sources))
    ]


def _law(source: Any) -> dict[str, Any]:
    is_law = isinstance(source, ScaleFree)
    return {"alpha": source.alpha, "n_cliques": source.n_cliques} if is_law else {}


def _brief(source: Any, position: int) -> Any:
    """A number or a word stands for itself, counts as --sizes takes them, the rest by position."""
    if isinstance(source, Mapping):
        return ",".join(f"{size}:{count}" for size, count in source.items())
    return source if isinstance(source, str | int | float) else position


def _renamed(columns: Mapping[str, Any], prefix: str, taken: set[str]) -> dict[str, Any]:
    """Decimation's option n_vertices is also the name of a statistic."""
    return {f"{prefix}_{key}" if key in taken else key: value for key, value in columns.items()}
