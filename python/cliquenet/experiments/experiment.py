"""What ensembles, sweeps and comparisons share: one seed, the workers, a checkpoint and a bar."""

import heapq
import math
import sqlite3
from collections.abc import Iterable, Iterator, Mapping
from concurrent.futures import Executor, Future
from contextlib import ExitStack, closing, contextmanager, suppress
from itertools import islice
from typing import NamedTuple, TypeAlias

import numpy as np

from cliquenet import _version
from cliquenet._support.paths import FilePath
from cliquenet._support.progress import progress_bar
from cliquenet._support.random import RngLike, seed_of
from cliquenet.errors import InfeasibleError
from cliquenet.experiments.columns import Packed, unpacked
from cliquenet.experiments.identity import description, state_digest
from cliquenet.experiments.records import Records
from cliquenet.experiments.runner import Task, Workers, check_workers, workers_for
from cliquenet.experiments.series import Outcome, Series
from cliquenet.experiments.store import Store, store_at

Design: TypeAlias = Mapping[str, object]  # All that decides the results, but the seed and counts.

_N_TRIED_AGAIN = 3  # Realizations of a series, where the state of a user's function has changed.
_LONG_TASKS_END_AT = 0.8  # Of the run, so that no worker is left alone with one.


class How(NamedTuple):
    """What a run is given besides its design. None of it changes the result."""

    threads: int | None
    executor: Executor | None
    progress: bool | str
    checkpoint: FilePath | None


class Experiment:
    """Use it through `experiment`: `start` it with every series, then `complete` some or all."""

    def __init__(
        self, seed: int, how: How, design: Design, store: Store | None, resources: ExitStack
    ) -> None:
        self.seed = seed
        self._design = design
        self.records: dict[str, Records] = {}
        self._how = how
        self._store = store
        self._resources = resources
        self._workers: Workers
        if store is not None:
            described = {key: description(part) for key, part in design.items()}
            self._state = state_digest(design)
            whole = {"version": _version.__version__, **described, "seed": str(seed)}
            store.claim(whole, self._state)

    def start(self, all_series: Iterable[Series]) -> None:
        jobs = {series.name: series for series in all_series}
        self.records = {name: Records(series) for name, series in jobs.items()}
        self._workers = self._resources.enter_context(
            workers_for(jobs, self._how.threads, self._how.executor)
        )
        if self._store is not None:
            self._resume(self._store)

    def complete(self, counts: Mapping[str, int], caption: str) -> None:
        """Run whatever is missing of the first so many realizations of these series."""
        missing = {name: self.records[name].missing(count) for name, count in counts.items()}
        cost = {name: self.records[name].series.n_stretches for name in counts}
        n_done, total = 0, sum(cost[name] * len(missing[name]) for name in counts)
        if total == 0:
            return
        # The series advance side by side, so that the pace so far tells the time left.
        queues = (_spread(name, missing[name], cost[name] > 1) for name in counts)
        tasks = (task for _, task in heapq.merge(*queues))
        progress = self._how.progress
        caption = progress if isinstance(progress, str) else f"{caption}, seed {self.seed}"
        with (
            progress_bar(caption, bool(progress), counts=True) as move,
            closing(self._workers.run(tasks)) as polls,
        ):
            for finished in polls:
                self._keep(finished)
                n_done += sum(cost[name] for name, _ in finished)
                if move is not None:
                    move(n_done, total)

    def _keep(self, finished: Mapping[Task, Future[list[Outcome]]]) -> None:
        """What succeeded is kept even if another task has failed."""
        results = [
            (*task, future.result())
            for task, future in finished.items()
            if not future.cancelled() and future.exception() is None
        ]
        for name, index, outcomes in results:
            self.records[name].add(index, outcomes)
        if self._store is not None:
            self._store.add(results)
        for task, future in finished.items():
            self._result_of(task, future)

    def _result_of(self, task: Task, future: Future[list[Outcome]]) -> list[Outcome]:
        try:
            return future.result()
        except Exception as error:
            name, index = task
            place = self.records[name].series.recipe.caption, f"seed {self.seed}"
            if isinstance(error, MemoryError):
                error.add_note("each thread holds a network of its own, so fewer need less")
            notes = "; ".join(filter(None, [*getattr(error, "__notes__", ()), *place]))
            message = f"realization {index} failed: {error} ({notes})"
            if isinstance(error, InfeasibleError):
                raise InfeasibleError(message, error.network) from error
            for kind in ValueError, TypeError, MemoryError:
                if isinstance(error, kind):
                    raise kind(message) from error
            raise RuntimeError(f"realization {index} failed: {error!r} ({notes})") from error

    def _resume(self, store: Store) -> None:
        if store.is_state_new(self._state):
            self._try_again(store)
            store.add_state(self._state)
        self._resources.callback(_note_state, store, self._design)
        for name, records in self.records.items():
            for index, outcomes in store.outcomes(name, records.series.count):
                records.add(index, outcomes)

    def _try_again(self, store: Store) -> None:
        kept = {
            (name, index): outcomes
            for name, records in self.records.items()
            if records.series.n_stretches == 1
            for index, outcomes in islice(store.outcomes(name), _N_TRIED_AGAIN)
        }
        with closing(self._workers.run(kept)) as polls:
            for task, future in (item for finished in polls for item in finished.items()):
                then, now = kept[task][0].values, self._result_of(task, future)[0].values
                for name in sorted(then.keys() | now.keys()):
                    if not _agree(then.get(name, math.nan), now.get(name, math.nan)):
                        raise store.refusal(
                            f"is of another experiment: realization {task[1]} now gives another "
                            f"{name!r}. A variable that your functions use has changed, or they "
                            "draw random numbers without a seed"
                        )


def _spread(name: str, indices: list[int], is_long: bool) -> Iterator[tuple[float, Task]]:
    span = _LONG_TASKS_END_AT if is_long else 1
    return ((span * i / len(indices), (name, index)) for i, index in enumerate(indices))


def _agree(then: Packed, now: Packed) -> bool:
    a, b = (unpacked(value) if isinstance(value, bytes) else value for value in (then, now))
    return np.shape(a) == np.shape(b) and np.allclose(a, b, rtol=1e-9, atol=0, equal_nan=True)


def _note_state(store: Store, design: Design) -> None:
    """What a function did to its own state during the run, as to a cache, is no change."""
    with suppress(sqlite3.Error, RuntimeError):  # At worst, the next call makes a trial.
        store.add_state(state_digest(design))


@contextmanager
def experiment(rng: RngLike, how: How, design: Design) -> Iterator[Experiment]:
    """Without `rng`, a checkpoint supplies its seed. Whatever ends the run early names the seed."""
    check_workers(how.threads, how.executor)
    seed = seed_of(rng)
    run = None
    try:
        with ExitStack() as resources:
            store = None
            if how.checkpoint is not None:
                store = resources.enter_context(store_at(how.checkpoint))
                if rng is None:
                    seed = int(store.kept("seed") or seed)
            run = Experiment(seed, how, design, store, resources)
            yield run
    except BaseException as error:
        if run is not None and how.checkpoint is None and f"seed {seed}" not in str(error):
            error.add_note(f"the run had the seed {seed}")
        if run is not None and how.checkpoint is not None and isinstance(error, KeyboardInterrupt):
            error.add_note(f"{how.checkpoint} holds what has finished, and the same call resumes")
        raise
