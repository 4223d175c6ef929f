"""Many realizations of a model, measured and averaged."""

from collections.abc import Callable, Mapping
from concurrent.futures import Executor
from dataclasses import replace
from typing import Any

from cliquenet._support.checks import integer
from cliquenet._support.paths import FilePath
from cliquenet._support.progress import progress_bar
from cliquenet._support.random import RngLike
from cliquenet._version import __version__
from cliquenet.experiments.results.ensemble import Ensemble
from cliquenet.experiments.results.sweep import Sweep, sweep_of
from cliquenet.experiments.runs.experiment import Experiment
from cliquenet.experiments.runs.jobs import Job
from cliquenet.experiments.runs.layout import Layout, caption_of
from cliquenet.experiments.runs.recipes import Recipe, recipe_of
from cliquenet.experiments.runs.replay import replay
from cliquenet.experiments.runs.runner import Task
from cliquenet.measures.paths import PathSources, checked_path_sources
from cliquenet.measures.registry import CLIQUES, DEGREES, MEASURES, MeasuresLike, with_usual
from cliquenet.models.record import Model
from cliquenet.models.registry import completed
from cliquenet.network import GraphLike, names_of


def ensemble(
    generator: Callable[..., GraphLike] | Model,
    source: Any,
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
) -> Ensemble:
    """Build and measure many realizations, keeping the results and not the networks.

    Realization i is `generator(source, **options, rng=SeedSequence(seed, spawn_key=(i,)))`, so a
    law is sampled afresh each time, and no result depends on `threads` or `executor`.

    Parameters
    ----------
    generator, source, options
        Any function `generator(source, *, rng, ...)` that returns a graph, and its arguments. A
        `Model` gives its generator, options and version.
    realizations
        How many networks to build.
    measures
        What to measure beside the usual statistics: names mapped to functions from a `Network` to
        a number, an array or a dict; or a list of functions, `Measure`s and built-in names.
    rng
        A seed, or whatever `numpy.random.default_rng` takes. By default, the checkpoint's seed or
        a new one.
    threads
        The most realizations to run at once, each on one thread.
    executor
        Any `concurrent.futures.Executor` to run them on, instead of local threads.
    progress
        Show a bar on stderr. A string is its caption.
    path_sources
        As in `statistics`.
    count_cliques
        Take a census of each realization too, for `mean_clique_counts`.
    checkpoint
        An SQLite file that keeps each finished realization. The same call then resumes, and one
        with more realizations or measures extends the run.

    Raises
    ------
    ValueError, TypeError
        For a bad argument, or a checkpoint of another experiment or version.
    ValueError, TypeError, MemoryError, RuntimeError
        If a realization fails. The message has its number and the seed.
    OSError
        If the checkpoint cannot be written.

    Examples
    --------
    >>> import cliquenet as cn
    >>> runs = ensemble(cn.hierarchical, {3: 20, 2: 50}, 4, measures={"n": lambda net: net.n_edges})
    >>> runs["n"].tolist()
    [91.0, 91.0, 91.0, 91.0]
    """
    plan = Plan(realizations, measures, path_sources, count_cliques)
    model = model_of(generator, options)
    with Experiment(rng, threads, executor, progress, checkpoint) as run:
        recipe = recipe_of(model, source, run.seed)
        design = {"source": recipe.source, "path sources": plan.path_sources}
        run.identify("ensemble", [model], plan.measures.values(), design)
        return plan.carry_out(run, "ensemble", {"realizations": (recipe, {})}).ensembles[0]


def model_of(generator: Callable[..., GraphLike] | Model, options: Any = None) -> Model:
    given = generator if isinstance(generator, Model) else Model("the model", generator)
    added = replace(given, options=options).options  # As a record checks them.
    return completed(replace(given, options={**given.options, **added}))


class Plan:
    """How many realizations to build of each of some recipes, and what to measure."""

    def __init__(
        self,
        realizations: int,
        measures: MeasuresLike | None,
        path_sources: PathSources,
        count_cliques: bool,
    ) -> None:
        self._count = integer("realizations", realizations, 1)
        self.listed = with_usual(measures)
        extras = [DEGREES, CLIQUES] if count_cliques else [DEGREES]
        self.measures = self.listed | {name: MEASURES[name] for name in extras}
        self.path_sources = checked_path_sources(path_sources)

    def carry_out(
        self, run: Experiment, call: str, points: Mapping[str, tuple[Recipe, Mapping[str, Any]]]
    ) -> Sweep:
        """Each point is a recipe and its parameters."""
        captions = {name: caption_of(m, name in self.listed) for name, m in self.measures.items()}
        parts = [
            recipe.part(name, labels=recipe.real and names_of(recipe.real), parameters=parameters)
            for name, (recipe, parameters) in points.items()
        ]
        run.start(layout := Layout(call, run.seed, __version__, self._count, captions, parts))
        jobs = {name: Job(x, self.measures, self.path_sources) for name, (x, _) in points.items()}
        for name, job in jobs.items():
            replay(run, job, name, job.realize)
        # The points advance side by side, so that the pace so far tells the time left.
        rows = range(self._count)
        lacking = ((name, i, run.lacking(name, i, captions)) for i in rows for name in points)
        tasks = [Task(name, i, name, "realize", (names, i)) for name, i, names in lacking if names]
        if tasks:
            with progress_bar(run.caption("realizations"), bool(run.progress), counts=True) as move:
                run.complete(
                    jobs, run.doing(tasks), lambda: move and move(run.n_finished, len(tasks))
                )
        return sweep_of(layout, run.records, {name: job.recipe.build for name, job in jobs.items()})
