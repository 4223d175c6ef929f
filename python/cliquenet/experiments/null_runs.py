"""Runs one model of a comparison, round by round, until the stopping rule or its budget ends it.

Only the last round gives the model's networks. The one before it shows how its gaps have moved.
"""

import math
from collections.abc import Generator, Iterator, Mapping, Sequence
from functools import cached_property

from cliquenet._support.json import from_line
from cliquenet.experiments.inference.verdicts import draws_needed
from cliquenet.experiments.results.cells import real_columns
from cliquenet.experiments.results.column import Column
from cliquenet.experiments.results.null import (
    LEAST_JUDGED,
    N_TRIES,
    Null,
    n_draws_for,
    null_of,
    plan_of,
    reason_to_skip,
    unfit_for,
)
from cliquenet.experiments.runs.experiment import Experiment
from cliquenet.experiments.runs.jobs import Job
from cliquenet.experiments.runs.layout import (
    REAL,
    Layout,
    Part,
    realizations_of,
    round_of,
    warm_up_of,
)
from cliquenet.experiments.runs.records import (
    BUILT,
    FAILURE,
    LAST_ROUND,
    N_REPORTED,
    NETWORK,
    PLAN,
    POSITION,
    ROUND,
    WORK,
    Key,
    Outcome,
    packed_arrays,
    packed_network,
)
from cliquenet.experiments.runs.replay import replay
from cliquenet.experiments.runs.runner import Steps, Task, side_by_side
from cliquenet.measures.registry import CLIQUES
from cliquenet.models.chains.sampler import Plan, Work
from cliquenet.models.chains.schedule import Round, next_round
from cliquenet.models.chains.settings import SETTINGS

_N_CHAINS = SETTINGS.n_chains
_MOST_DRAWS = 1600  # For tests by vertex, times the effort. A user's measure may be slow.
_WORK_PER_BUILT_EDGE = 2000  # With its measures.
_CHEAP = 1 / 32  # The time of any other model, beside that of a chain that keeps the cliques.


class NullRun:
    def __init__(self, run: Experiment, layout: Layout, part: Part, job: Job) -> None:
        self._run, self._layout, self._part, self._job = run, layout, part, job
        self._name, self._model = part.name, job.recipe.model
        self._count = layout.n_realizations  # None while the rule chooses it.
        self._rounds: list[Round] = []
        self._plan: Plan | None = None
        self.is_done = False
        self.weight = 1 if self._model.is_chain and CLIQUES in self._model.fixed else _CHEAP

    def share_done(self) -> float:
        """Of the most that it may take."""
        if self.is_done:
            return 1
        n_wanted = max(self._count or 0, SETTINGS.full_draws)
        if self._plan is None:
            return len(self._run.records[realizations_of(self._name)].rows(BUILT)) / n_wanted
        spent = sum(sum(self._work_of(i + 1, math.inf)) for i in range(len(self._rounds)))
        return min(1, spent / self._plan.budget * SETTINGS.full_draws / n_wanted)

    def result(self) -> Null | None:
        return self._null(self._count)

    def first_steps(self) -> Steps:
        """Builds networks one by one until one succeeds, to learn what can be measured of it."""
        series = realizations_of(self._name)
        for index in range(0 if self._model.is_chain else min(N_TRIES, self._count or N_TRIES)):
            yield from self._run.doing(self._realizations(series, [index], is_first=True))
            if not self._run.records[series].has(index, FAILURE):
                return

    def steps(self) -> Steps:
        first = self._run.records[realizations_of(self._name)]
        is_chain = self._model.is_chain
        if is_chain is None:  # A user's generator may call `rewire`.
            is_chain = any(
                first.get(row, ("diagnostic", "is_chain")) for row in first.rows(BUILT)[:1]
            )
        if reason_to_skip(self._run.records, self._name, self._count) is None:
            yield from self._chain_steps() if is_chain else self._independent_steps()
        self.is_done = True
        if not self._layout.n_realizations and (null := self.result()):
            self._note(N_REPORTED, null.runs.n_realizations)

    def replay(self) -> None:
        """A chain's draws are stored, so only a model of the user's needs to draw again."""
        job, first = self._job, self._run.records[round_of(self._name, 1)]
        replay(self._run, job, realizations_of(self._name), job.realize)

        def reread(names: list[str], row: int) -> Outcome:
            return job.measure(names, (1, row), bytes(first.get(row, NETWORK)))

        def redraw(names: list[str], row: int) -> Outcome:
            plan = plan_of(self._run.records[warm_up_of(self._name)].get(0, PLAN))
            this = Round(*from_line(first.get(0, ROUND)))
            return job.draw(names, (1, row), plan, this, *self._start_of(1, row))

        replay(self._run, job, round_of(self._name, 1), redraw, reread)

    def _note(self, key: Key, number: int) -> None:
        """So that `load` gives what this call gave."""
        series = warm_up_of(self._name)
        if self._run.records[series].get(0, key) != number:
            self._run.keep([(series, 0, {key: float(number)})])

    def _independent_steps(self) -> Steps:
        """Each round has the draws of the last as well. A construction needs no small p-value."""
        early = 2 * SETTINGS.few_draws
        counts, series = [early, SETTINGS.full_draws], realizations_of(self._name)
        if self._model.is_construction:
            counts = [min(count, self._n_affordable()) for count in (early, 2 * early)]
        for count in [self._count] if self._count else counts:
            self._count = count
            yield from self._run.doing(self._realizations(series, range(count)))
            if count != counts[0] or (null := self.result()) is None or null.is_done(self._real):
                break
        while not self._model.is_construction and self._takes_more(math.inf):
            yield from self._run.doing(self._realizations(series, range(self._count or 0)))

    def _n_affordable(self) -> int:
        """A construction can be far larger than the real network."""
        records, real = self._run.records[realizations_of(self._name)], self._job.recipe.real
        assert real is not None
        n_edges = records.get(records.rows(BUILT)[0], ("measure", "n_edges"))
        budget = self._layout.effort * SETTINGS.budget(real.n_edges)
        return max(LEAST_JUDGED, int(budget / _WORK_PER_BUILT_EDGE / (1 + n_edges)))

    def _realizations(
        self, series: str, rows: Sequence[int], is_first: bool = False
    ) -> Iterator[Task]:
        for row in rows:
            if names := self._run.lacking(series, row, self._names()):
                yield Task(series, row, self._name, "realize", (names, row, is_first))

    def _chain_steps(self) -> Steps:
        series = warm_up_of(self._name)
        records = self._run.records[series]
        if not records.rows(PLAN, FAILURE):
            yield from self._run.doing([Task(series, 0, self._name, "plan", ())])
        if not records.has(0, PLAN):
            return
        self._plan = plan = plan_of(records.get(0, PLAN))
        done = yield from self._rounds_until_done(plan)
        last, work = done[-1] if done else (self._rounds[0], Work())
        left = plan.budget - sum(sum(each) for _, each in done)
        while True:  # The last round goes on at its own pace.
            yield from self._draws(n_draws_for(self._count, last.n_draws))
            if not self._takes_more(last.n_draws * (1 + max(left, 0) / max(sum(work), 1))):
                break
        self._note(LAST_ROUND, len(self._rounds))

    def _rounds_until_done(
        self, plan: Plan
    ) -> Generator[Task | None, None, list[tuple[Round, Work]]]:
        done: list[tuple[Round, Work]] = []
        has_moved = True
        while this := next_round(plan, done, has_moved):
            self._rounds.append(this)
            if self._count and self._count < LEAST_JUDGED:
                break
            yield from self._draws(this.n_draws)
            done.append((this, self._work_of(len(done) + 1, this.n_draws)))
            if (null := self._null(None)) is None:
                break
            has_moved = null.changes_shape
            n_wanted = min(n_draws_for(self._count, this.n_draws), SETTINGS.full_draws)
            may_stop = has_moved and len(done) > 1 and this.n_draws >= n_wanted
            if may_stop and null.is_done(self._real):
                break
        return done

    def _draws(self, n_draws: int) -> Steps:
        """Of the latest round."""
        chains = (range(chain, n_draws, _N_CHAINS) for chain in range(_N_CHAINS))
        return side_by_side(map(self._chain_draws, chains))

    def _chain_draws(self, rows: range) -> Steps:
        number = len(self._rounds)
        series = round_of(self._name, number)
        for row in rows:
            if names := self._run.lacking(series, row, self._names()):
                if data := self._run.records[series].get(row, NETWORK):
                    method = "measure"
                    more: tuple[object, ...] = (bytes(data),)
                else:
                    method, more = (
                        "draw",
                        (self._plan, self._rounds[-1], *self._start_of(number, row)),
                    )
                task = Task(series, row, self._name, method, (names, (number, row), *more))
                yield from self._run.doing([task])

    def _start_of(self, number: int, row: int) -> tuple[bytes, bytes]:
        last = row - _N_CHAINS
        if last < 0 and number == 1:
            real = self._job.recipe.real
            assert real is not None
            return packed_network(real, real), packed_arrays({})
        if last < 0:
            number, last = number - 1, last + self._rounds[-2].n_draws
        records = self._run.records[round_of(self._name, number)]
        return bytes(records.get(last, NETWORK)), bytes(records.get(last, POSITION))

    def _names(self) -> list[str]:
        """The measures that this model takes. Those that it fixes are not needed for a figure."""
        spare = {
            *unfit_for(self._run.records, self._name),
            *{CLIQUES} & self._model.fixed - self._listed,
        }
        return [name for name in self._job.measures if name not in spare]

    def _work_of(self, number: int, n_draws: float) -> Work:
        records = self._run.records[round_of(self._name, number)]
        rows = [row for row in records.rows(*WORK) if row < n_draws]
        return Work(*(sum(records.get(row, key, 0) for row in rows) for key in WORK))

    def _null(self, count: int | None) -> Null | None:
        recipe = self._job.recipe
        given = self._layout, self._part, self._run.records, count, self._real, recipe.real
        return null_of(*given, recipe.build, len(self._rounds))

    def _takes_more(self, n_affordable: float) -> bool:
        """Doubles the count, if it is ours to choose and the floor of p hides a vertex."""
        by_vertex = [name for name in self._listed if self._real[name].shape == "vertex"]
        if self._layout.n_realizations or not by_vertex or (null := self.result()) is None:
            return False
        count = null.runs.n_realizations
        if 2 * count > min(_MOST_DRAWS * self._layout.effort, n_affordable):
            return False
        if not any(draws_needed(null.found(name, self._real[name]), count) for name in by_vertex):
            return False
        self._count = 2 * count
        return True

    @cached_property
    def _listed(self) -> set[str]:
        return {name for name, caption in self._layout.measures.items() if caption.is_listed}

    @cached_property
    def _real(self) -> Mapping[str, Column]:
        assert self._job.recipe.real is not None
        return real_columns(self._layout, self._run.records[REAL], self._job.recipe.real)
