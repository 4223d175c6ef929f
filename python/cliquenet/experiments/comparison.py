"""Sets a real network beside the ensembles of its null models."""

import inspect
from collections.abc import Iterable, Mapping
from concurrent.futures import Executor
from dataclasses import replace
from typing import Any

from cliquenet._support.checks import flag, integer
from cliquenet._support.context import threads_at_most
from cliquenet._support.frozen import FrozenDict
from cliquenet._support.paths import FilePath
from cliquenet._support.random import RngLike
from cliquenet.errors import InfeasibleError
from cliquenet.experiments.experiment import How, experiment
from cliquenet.experiments.extras import gave_up, with_extras
from cliquenet.experiments.null_runs import NullRun, run_nulls
from cliquenet.experiments.realizations import inexact_names, without_errors
from cliquenet.experiments.recipes import Recipe, derived_seed, with_own_options
from cliquenet.experiments.report import Comparison
from cliquenet.experiments.series import CLIQUES, with_usual
from cliquenet.measures.registry import MeasuresLike, measure_all, with_shape
from cliquenet.models.record import Model
from cliquenet.models.registry import DEFAULT_MODELS, as_models
from cliquenet.network import GraphLike, Network, as_network


def compare(
    graph: GraphLike,
    realizations: int = 100,
    *,
    measures: MeasuresLike | None = None,
    models: Iterable[str | Model] = DEFAULT_MODELS,
    proposals: int | None = None,
    keep_components: bool = False,
    rng: RngLike = None,
    threads: int | None = None,
    executor: Executor | None = None,
    progress: bool = False,
    checkpoint: FilePath | None = None,
) -> Comparison:
    """Ask which properties of a network follow from its cliques.

    Three chains are the tests: "rewired" keeps the cliques and the degrees, "cliques only" and
    "degrees only" keep one of the two. "dense growth" and "surrogate" are constructions, whose
    values depend on their attachment rule. A few more chains run eight times as long, and a measure
    that they show to be unsettled is marked. docs/null-models.md explains the verdicts.

    Parameters
    ----------
    graph
        The real network.
    realizations
        How many networks to build of each model. No p-value is below 2 / (realizations + 1).
    measures
        As in `ensemble`. An array by vertex has cells only under the models that keep labels.
    models
        Names of built-in models, and your own `Model`s.
    proposals, keep_components
        As in `rewire`, for each chain that has no such option of its own.
    rng, threads, executor, progress, checkpoint
        As in `ensemble`.

    Returns
    -------
    Comparison
        A cell for each model and measure. A model that is infeasible or hopeless is left out,
        with its reason in `skipped`.

    Raises
    ------
    ValueError
        If the network has no vertices, or a model is unknown. Other errors are those of
        `ensemble`; an error in a measure, or a lack of memory, always ends the run.

    Examples
    --------
    >>> import networkx
    >>> report = compare(networkx.karate_club_graph(), 39, models=["degrees only"], rng=1)
    >>> report["degrees only", "clustering"].p_value, report["degrees only", "n_edges"].fixed
    (0.05, True)
    """
    count = integer("realizations", realizations, 1)
    listed = with_usual(measures)
    chain_options = _chain_options(proposals, keep_components)
    chosen = [_configured(model, chain_options) for model in as_models(models).values()]
    network = as_network(graph)
    if network.n_vertices == 0:
        raise ValueError("there is nothing to compare: the network has no vertices")
    design = {
        "call": "compare",
        "network": network,
        "models": {m.name: (m.generator, m.options, m.prepare, m.keeps_labels) for m in chosen},
        "measures": {name: (m.function, m.padding) for name, m in listed.items()},
    }
    with experiment(rng, How(threads, executor, progress, checkpoint), design) as run:
        with threads_at_most(threads):
            taken = with_extras({name: with_shape(m, network) for name, m in listed.items()})
            real = measure_all(network, taken.values(), rng=run.seed)
            recipes, skipped = _prepared(chosen, network, run.seed)
        if gave_up(real[CLIQUES]):
            del taken[CLIQUES], real[CLIQUES]
        nulls, hopeless = run_nulls(
            run, (NullRun(run, recipe, count, taken, listed) for recipe in recipes)
        )
    skipped |= hopeless
    inexact = inexact_names(real, taken).union(
        *(inexact_names(null.runs, taken) for null in nulls.values())
    )
    return Comparison(
        FrozenDict((model.name, model) for model in chosen),
        FrozenDict((model.name, skipped[model.name]) for model in chosen if model.name in skipped),
        count,
        run.seed,
        network,
        real,
        tuple(without_errors(listed, listed)),
        nulls,
        frozenset(inexact),
        threads,
    )


def _chain_options(proposals: int | None, keep_components: bool) -> dict[str, Any]:
    options = {} if proposals is None else {"proposals": integer("proposals", proposals, 0)}
    return options | ({"keep_components": True} if flag("keep_components", keep_components) else {})


def _configured(model: Model, chain_options: Mapping[str, Any]) -> Model:
    keywords = inspect.signature(model.generator).parameters if model.is_chain else ()
    options = {key: value for key, value in chain_options.items() if key in keywords}
    return with_own_options(replace(model, options={**options, **model.options}))


def _prepared(
    models: Iterable[Model], network: Network, seed: int
) -> tuple[list[Recipe], dict[str, str]]:
    """The recipes, and the reason for each model that has none."""
    recipes, skipped = [], {}
    for model in models:
        try:
            source = network if model.prepare is None else model.prepare(network)
            if model.pilot is not None:
                model.pilot(source, model.options)
        except InfeasibleError as error:
            skipped[model.name] = str(error)
        else:
            own_seed = derived_seed(seed, model.name)
            recipes.append(Recipe(model, source, own_seed, network, f"model {model.name!r}"))
    return recipes, skipped
