"""Compares many networks in one run, with one set of workers and one checkpoint."""

import zlib
from collections.abc import Hashable, Iterable, Mapping
from concurrent.futures import Executor
from contextlib import suppress
from typing import Any

from cliquenet._support.frozen import FrozenDict
from cliquenet._support.paths import FilePath
from cliquenet._support.random import RngLike, derived_seed
from cliquenet._version import __version__
from cliquenet.comparing.choosing import Design
from cliquenet.comparing.comparison import Comparisons
from cliquenet.comparing.running import NetworkRun, complete
from cliquenet.experiments.runs.experiment import Experiment
from cliquenet.experiments.runs.layout import Layout, Part
from cliquenet.network import GraphLike, Network, as_network, is_graph


def compare_many(
    graphs: Mapping[Any, GraphLike] | Iterable[GraphLike],
    realizations: int | None = None,
    *,
    effort: float = 0.3,
    rng: RngLike = None,
    threads: int | None = None,
    executor: Executor | None = None,
    progress: bool = False,
    checkpoint: FilePath | None = None,
    **options: Any,
) -> Comparisons:
    """Run `compare` on each of many networks, side by side, and pool the results.

    A network's seed comes from the run's and from its own edges, so its result does not depend on
    its name or on the others. One that fails is named in `failures`, and the rest go on.

    Parameters
    ----------
    graphs
        A mapping from names to graphs, as `read_many` gives; or a list, whose names are 0, 1, 2 ….
    effort
        As in `compare`, but less by default: a pooled effect varies far more between the networks
        than between the draws of one. More leaves fewer networks undecided.
    realizations, rng, threads, executor, progress, checkpoint, **options
        As in `compare`. A run that resumes may have more networks, or fewer.

    Raises
    ------
    ValueError
        If there is no network, or all of them fail.

    Examples
    --------
    >>> import networkx as nx
    >>> graphs = [nx.powerlaw_cluster_graph(n, 2, 1, seed=1) for n in (30, 40, 50)]
    >>> study = compare_many(graphs, models=["degrees only"], rng=1)
    >>> study.pooled["degrees only", "triangle"].n_higher
    3
    """
    if is_graph(graphs) or isinstance(graphs, str) or not isinstance(graphs, Iterable):
        raise TypeError(f"graphs must be a mapping or a list of graphs, not {graphs!r:.60}")
    named: dict[Hashable, Any] = dict(
        graphs.items() if hasattr(graphs, "items") else enumerate(graphs)
    )
    design = Design.of(realizations, effort=effort, **options)
    with Experiment(rng, threads, executor, progress, checkpoint) as run:
        for name, graph in named.items():
            with suppress(Exception):  # It fails again below, where its reason is kept.
                named[name] = as_network(graph)
        networks = {f"network {name!r}": x for name, x in named.items() if isinstance(x, Network)}
        shared = {
            "effort": design.effort,
            "models": design.models and [*design.models],
            "options": design.options,
        }
        run.identify(
            "compare_many",
            (design.models or {}).values(),
            design.measures.values(),
            shared | networks,
        )
        parts = [Part(name, run.seed, "", None, {}) for name in named]  # type: ignore[arg-type]
        run.start(Layout("compare_many", run.seed, __version__, design.realizations, {}, parts))
        branches, runs = {name: run.branch(name) for name in named}, {}
        for name, branch in branches.items():
            with branch.catching():
                if isinstance(named[name], Exception):
                    raise named[name]
                network = as_network(named[name])
                branch.seed = derived_seed(
                    run.seed, zlib.crc32(network._graph.neighbours().astype("<u4").data)
                )
                runs[name] = NetworkRun(
                    branch, design, network, *design.chosen_for(network), threads
                )
        complete(run, list(runs.values()))
        failures = {name: branch.failure for name, branch in branches.items() if branch.failure}
        if len(failures) == len(named):
            reasons = (f"; {name!r}: {reason}" for name, reason in list(failures.items())[:3])
            raise ValueError(f"no network could be compared{''.join(reasons)}")
    reports = {name: each.result() for name, each in runs.items() if name not in failures}
    return Comparisons(reports, FrozenDict(failures), run.seed, __version__)
