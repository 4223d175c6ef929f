"""Sets a real network beside the ensembles of its null models."""

from collections.abc import Iterable, Mapping, Sequence
from concurrent.futures import Executor
from dataclasses import replace
from itertools import chain

from cliquenet._support.paths import FilePath
from cliquenet._support.progress import progress_bar
from cliquenet._support.random import RngLike, derived_seed
from cliquenet._support.threads import threads_at_most
from cliquenet._version import __version__
from cliquenet.comparing.choosing import Design
from cliquenet.comparing.comparison import Comparison, comparison_of
from cliquenet.errors import InfeasibleError
from cliquenet.experiments.null_runs import NullRun
from cliquenet.experiments.real_values import CURVES, RealJob, measure_once, repeats, with_extras
from cliquenet.experiments.runs.experiment import Experiment
from cliquenet.experiments.runs.jobs import Job
from cliquenet.experiments.runs.layout import REAL, Layout, Part, caption_of
from cliquenet.experiments.runs.recipes import Recipe
from cliquenet.experiments.runs.records import NO_ENTRIES
from cliquenet.experiments.runs.runner import Steps, in_order, side_by_side
from cliquenet.measures.directed import TRIADS
from cliquenet.measures.record import Measure
from cliquenet.measures.registry import CLIQUES, MEASURES, MeasuresLike
from cliquenet.models.record import Model
from cliquenet.network import GraphLike, Network, as_network, names_of
from cliquenet.network.dropped import dropped_directions, dropped_sentences

_STEPS_OF_THE_BAR = 10_000
# What else is fixed by a model that keeps these.
_FIXED_BY = {
    "sides": [
        *("clustering", "transitivity"),
        *(f"motif_counts: {motif}" for motif in ("triangle", "paw", "diamond", "clique")),
        *(f"triad_census: {triad}" for triad in TRIADS if triad[2] == "0"),
    ],
    "edges": [f"triad_census: {triad}" for triad in ("003", "012", "102", "201", "210", "300")],
}


def compare(
    graph: GraphLike,
    realizations: int | None = None,
    *,
    measures: MeasuresLike | None = None,
    models: Iterable[str | Model] | None = None,
    effort: float = 1,
    hold: int | None = None,
    proposals: int | None = None,
    keep_components: bool = False,
    keep_mixing: str | bool | None = None,
    keep_strengths: bool | None = None,
    rng: RngLike = None,
    threads: int | None = None,
    executor: Executor | None = None,
    progress: bool = False,
    checkpoint: FilePath | None = None,
) -> Comparison:
    """Ask which properties of a network follow from its cliques, its degrees or its groups.

    Each test has four Markov chains, which run until every cell has a steady verdict, or the budget
    is spent.
    docs/null-models.md explains the models and the verdicts.

    Parameters
    ----------
    graph
        The real network.
    realizations
        How many networks of each model to report. No p-value is below 2 / (realizations + 1). By
        default as many as the verdicts take: 12 to 100, and more if a measure by vertex needs them.
    measures
        As in `ensemble`, beside the usual statistics and the motif counts, or for a directed
        network the triads. An array by vertex has cells only under the models that keep labels.
    models
        Names of built-in models, and your own `Model`s. By default the tests "rewired", "cliques
        only" and "degrees only", and the constructions "dense growth" and "surrogate"; for a
        network with groups, "regrouped" and "degrees only"; for a two-mode one, "degrees only"; and
        for a directed one, "degrees only", "rewired" and "redirected".
    effort
        Multiplies the budget of each chain.
    hold, proposals, keep_components, keep_mixing
        As in `rewirings`, for each model that has no such option of its own. A default
        construction that cannot keep components or mixing is left out, and any other model refused.
    keep_strengths
        As in `rewire`. By default, whether a built-in measure of weights is asked for. The default
        models that cannot keep them are left out.
    rng, threads, executor, progress, checkpoint
        As in `ensemble`.

    Returns
    -------
    Comparison
        A cell for each model and measure. A model that is infeasible is left out, with its reason
        in `skipped`. A measure that fails on a model's first network is undefined for that model.

    Raises
    ------
    ValueError
        If the network has no vertices, or a model is unknown. Other errors are those of `ensemble`.

    Examples
    --------
    >>> import networkx
    >>> report = compare(networkx.karate_club_graph(), 39, models=["degrees only"], rng=1)
    >>> cell = report["degrees only", "clustering"]
    >>> cell.verdict, cell.p_value, report["degrees only", "n_edges"].fixed
    ('higher', 0.05, True)
    """
    kept = {
        "keep_components": keep_components,
        "keep_mixing": keep_mixing,
        "keep_strengths": keep_strengths,
    }
    design = Design.of(
        realizations,
        measures=measures,
        models=models,
        effort=effort,
        hold=hold,
        proposals=proposals,
        **kept,
    )
    listed, chosen = design.chosen_for(network := as_network(graph))
    with Experiment(rng, threads, executor, progress, checkpoint) as run:
        more = {"network": network, "effort": design.effort}
        run.identify("compare", chosen.values(), (CURVES | listed).values(), more)
        complete(run, [own := NetworkRun(run, design, network, listed, chosen, threads)])
    return own.result()


class NetworkRun:
    """Measures the real network, and sets up a run for each of its models."""

    def __init__(
        self,
        run: Experiment,
        design: Design,
        network: Network,
        listed: Mapping[str, Measure],
        chosen: Mapping[str, Model],
        threads: int | None,
    ) -> None:
        self._run, self._network, self._chosen, self._threads = run, network, chosen, threads
        for records in run.records.values() if CLIQUES in listed else ():
            records.forget(("measure", CLIQUES), NO_ENTRIES)  # An unasked census may have given up.
        with threads_at_most(threads):
            real = RealJob(network, with_extras(listed, network), run.seed)
            parts, jobs = _prepared(chosen.values(), real, design.effort)
            captions = {name: caption_of(m, name in listed) for name, m in real.measures.items()}
            ignored = "ignored" if dropped_directions(network.info) else None
            facts = (
                dropped_sentences(network.info),
                network.is_two_mode,
                "kept" if network.is_directed else ignored,
            )
            details = design.realizations, captions, parts, design.effort, *facts
            self._layout = Layout("compare", run.seed, __version__, *details)
            run.start(self._layout)
            measure_once(run, real)
        labels = tuple(names_of(network))
        self.nulls = {
            part.name: NullRun(run, self._layout, part._replace(labels=labels), jobs[part.name])
            for part in parts
            if part.name in jobs
        }
        for null in self.nulls.values():
            null.replay()
        self.jobs = {run.prefix + name: job for name, job in {REAL: real, **jobs}.items()}
        self._repeats = repeats(run, real, listed)

    def steps(self) -> Steps:
        first = side_by_side([self._repeats, *(null.first_steps() for null in self.nulls.values())])
        with self._run.catching():
            for task in chain(first, side_by_side(null.steps() for null in self.nulls.values())):
                yield task
                if self._run.failure:
                    break
            else:
                self._run.end()
        for null in self.nulls.values():
            null.is_done = True

    def result(self) -> Comparison:
        nulls = {name: null.result() for name, null in self.nulls.items()}
        given = self._layout, self._run.records, self._chosen, self._network
        return comparison_of(*given, nulls, self._threads)


def _prepared(
    models: Iterable[Model], real: RealJob, effort: float
) -> tuple[list[Part], dict[str, Job]]:
    """A part for each model, and a job for each that is feasible."""
    parts, jobs = [], {}
    for model in models:
        seed, caption = derived_seed(real.seed, model.name), f"model {model.name!r}"
        kept = model.keeps(model.options, real.network) if model.keeps else None
        source = real.network.without_directions() if kept and not kept.directions else real.network
        recipe, skipped = Recipe(model, source, seed, real.network, caption), None
        try:
            if model.prepare is not None:
                recipe = replace(recipe, source=model.prepare(real.network))
            if model.pilot is not None:
                model.pilot(recipe.source, model.options)
        except InfeasibleError as error:
            skipped = str(error)
        else:
            jobs[model.name] = Job(recipe, real.measures, is_null=True, effort=effort)
            if model.is_chain:
                recipe.sampler(effort)  # It refuses a bad option, before any work.
        details = {"is_construction": bool(model.is_construction), "skipped": skipped}
        fixed = _fixed_names(model, real.measures)
        fixed += [name for key in _FIXED_BY if getattr(kept, key, False) for name in _FIXED_BY[key]]
        parts.append(recipe.part(model.name, fixed=fixed, kept=kept or (), **details))
    return parts, jobs


def _fixed_names(model: Model, measures: Mapping[str, Measure]) -> list[str]:
    """A built-in measure is fixed under whatever name it was given."""
    functions = [MEASURES[name].function for name in model.fixed & MEASURES.keys()]
    return [name for name, m in measures.items() if name in model.fixed or m.function in functions]


def complete(run: Experiment, networks: Sequence[NetworkRun]) -> None:
    nulls = [null for each in networks for null in each.nulls.values()]
    jobs = {name: job for each in networks for name, job in each.jobs.items()}
    with progress_bar(run.caption("comparing"), bool(run.progress), at_most=True) as move:

        def show() -> None:
            if move is not None and nulls:
                share = sum(n.weight * n.share_done() for n in nulls) / sum(n.weight for n in nulls)
                move(round(share * _STEPS_OF_THE_BAR), _STEPS_OF_THE_BAR)

        run.complete(jobs, in_order(each.steps() for each in networks), show)
        show()
