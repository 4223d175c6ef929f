"""Measures the real network of a comparison, and checks that against a checkpoint."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from typing import Any

from cliquenet.experiments.runs.experiment import Experiment
from cliquenet.experiments.runs.layout import REAL
from cliquenet.experiments.runs.records import NETWORK, Outcome, Records, outcome_of, packed_network
from cliquenet.experiments.runs.runner import Steps, Task
from cliquenet.measures.cliques import census_within
from cliquenet.measures.record import Measure, with_needs, with_shape
from cliquenet.measures.registry import CLIQUES, DEGREES, MEASURES, is_built_in, measurer
from cliquenet.measures.values import agree
from cliquenet.network import Network

# A user's measure may have noise of its own. The mean of so many has a quarter of that noise.
N_REPEATS = 16

_MAX_CLIQUES_PER_EDGE = 10  # Up to here, a census costs about as much as the other statistics.
CURVES = {name: MEASURES[name] for name in (DEGREES, "rich_club")}  # Taken unasked, for figures.


def with_extras(listed: Mapping[str, Measure], network: Network) -> dict[str, Measure]:
    """With their shapes, the curves, and a census if that is cheap."""
    extras = dict(CURVES)
    if len(_clique_counts_if_few(network)):
        extras[CLIQUES] = replace(MEASURES[CLIQUES], function=_clique_counts_if_few)
    shaped = {
        name: with_needs(with_shape(measure, network), network) for name, measure in listed.items()
    }
    return shaped | {name: extra for name, extra in extras.items() if name not in listed}


def _clique_counts_if_few(network: Network) -> Any:
    limit = network.n_vertices + _MAX_CLIQUES_PER_EDGE * network.n_edges
    return census_within(network, limit) or []


@dataclass(frozen=True, eq=False)
class RealJob:
    network: Network
    measures: Mapping[str, Measure]
    seed: int
    caption: str = "the real network"

    def measure(self, names: Collection[str]) -> Outcome:
        take = measurer(self.network, rng=self.seed)
        outcomes = (outcome_of(name, take(self.measures[name])) for name in names)
        return {key: value for outcome in outcomes for key, value in outcome.items()}


def measure_once(run: Experiment, job: RealJob) -> None:
    """Whatever a function reads that its identity does not show, a changed real value shows it."""
    kept, fresh = run.records[REAL], Records()
    fresh.add(0, outcome := job.measure(job.measures))
    for name in job.measures:
        values = [kept.value(row, name) for row in kept.rows(("measure", name))]
        is_steady = is_built_in(job.measures[name]) or len(values) == N_REPEATS
        is_steady = is_steady and all(agree(values[0], value) for value in values[1:])
        if run.store and values and is_steady and not agree(values[0], fresh.value(0, name)):
            raise run.store.refusal(
                f"is of another experiment: the real network now gives another {name!r}, so "
                "something that the measure reads has changed"
            )
    outcome[NETWORK] = packed_network(job.network)
    new = {key: value for key, value in outcome.items() if not kept.has(0, key)}
    run.keep([(REAL, 0, new)], can_wait=True)


def repeats(run: Experiment, job: RealJob, listed: Collection[str]) -> Steps:
    own = [name for name in listed if not is_built_in(job.measures[name])]
    kept = run.records[REAL]
    lacking = {i: [n for n in own if not kept.has(i, ("measure", n))] for i in range(N_REPEATS)}
    return run.doing(
        Task(REAL, i, REAL, "measure", (names,)) for i, names in lacking.items() if names
    )
