"""What ensembles, sweeps and comparisons share: one seed, the workers, a checkpoint and a bar."""

import copy
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from concurrent.futures import BrokenExecutor, CancelledError, Executor, Future
from contextlib import closing, contextmanager
from typing import Any, Self

from cliquenet import _version
from cliquenet._support.paths import FilePath
from cliquenet._support.random import RngLike, seed_of
from cliquenet.errors import InfeasibleError
from cliquenet.experiments.runs.identity import description
from cliquenet.experiments.runs.layout import RUN, Layout, branch_prefix, layout_of
from cliquenet.experiments.runs.records import BUILT, FAILURE, IS_FINISHED, LAYOUT, Outcome, Records
from cliquenet.experiments.runs.runner import Finished, Jobs, Steps, Task, Workers
from cliquenet.experiments.runs.store import FORMAT, Refusal, Store
from cliquenet.measures.record import Measure
from cliquenet.models.record import Model


def branch_records(records: Mapping[str, Records], name: Hashable) -> defaultdict[str, Records]:
    prefix = branch_prefix(name)
    return defaultdict(
        Records, {key[len(prefix) :]: x for key, x in records.items() if key.startswith(prefix)}
    )


class Experiment:
    """In a `with` block: `identify` the design, `start`, and `complete` some steps.

    Without `rng`, a checkpoint supplies its seed. Whatever ends the run early names the seed.
    """

    def __init__(
        self,
        rng: RngLike,
        threads: int | None,
        executor: Executor | None,
        progress: bool | str,
        checkpoint: FilePath | None,
    ) -> None:
        self._workers, self.progress = Workers(threads, executor), progress
        self.seed = seed_of(rng)
        self.store = None if checkpoint is None else Store(checkpoint, writes=True)
        if rng is None and self.store and self.store.format == FORMAT:
            self.seed = int(self.store.experiment.get("seed", {}).get("", self.seed))
        self.records: defaultdict[str, Records] = defaultdict(Records)
        self.n_finished = 0
        self._extents: dict[str, object] = {}
        self._unwritten: list[tuple[str, int, Outcome]] = []
        self._pending: set[tuple[str, int]] = set()
        self.prefix = ""  # Of a branch's series and jobs.
        self.failure: str | None = None  # Of a branch.
        self._branches = {"": self}

    def branch(self, name: Hashable) -> Self:
        """A part with records of its own, whose failure ends no other."""
        own = copy.copy(self)
        own.prefix, own._pending, own._extents = branch_prefix(name), set(), {}
        own._open(branch_records(self.records, name))
        self._branches[own.prefix] = own
        return own

    @contextmanager
    def catching(self) -> Iterator[None]:
        """A branch keeps its first error. A refusal of the checkpoint still ends the whole run."""
        try:
            yield
        except Exception as error:
            if not self.prefix or isinstance(
                error, Refusal | OSError | ImportError | BrokenExecutor | CancelledError
            ):
                raise
            self.end(
                self.failure
                or "; ".join([str(error) or repr(error), *getattr(error, "__notes__", ())])
            )

    def end(self, failure: str = "") -> None:
        self.failure = failure
        if self.prefix and self.records[RUN].get(0, FAILURE) != failure:
            self.keep([(RUN, 0, {FAILURE: failure})], can_wait=bool(failure))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, _kind: object, error: BaseException | None, _traceback: object) -> None:
        if self.store is None:
            if error is not None and f"seed {self.seed}" not in str(error):
                error.add_note(f"the run had the seed {self.seed}")
            return
        with closing(self.store):
            if isinstance(error, KeyboardInterrupt):
                error.add_note(f"{self.store.name} holds what has finished; the same call resumes")
            # A call that found nothing to do leaves the file to the larger one that wrote it.
            is_ours = not (self._unwritten and self.store.format)
            if error is None and is_ours and not self.records[RUN].get(0, IS_FINISHED):
                self.keep([(RUN, 0, {IS_FINISHED: 1.0})])

    def identify(
        self,
        call: str,
        models: Iterable[Model],
        measures: Iterable[Measure],
        more: Mapping[str, Any],
    ) -> None:
        """By all that decides the results but the counts, before any user's code has run."""
        if self.store is None:
            return
        design = {"version": _version.__version__, "call": call, **more}
        for m in models:
            functions = m.generator, m.prepare
            design[f"generator of {m.name!r}"] = functions if m.version is None else m.version
            design[f"options of {m.name!r}"] = dict(m.options)
            design[f"kind of {m.name!r}"] = m.keeps_labels, m.is_chain
        for n in measures:
            function = n.function if n.version is None else n.version
            design[f"measure {n.name!r}"] = function, n.shape, n.padding
        identity = {key: description(part) for key, part in design.items()}
        if call.startswith("compare"):  # Or a measure that fails would lock its chains away.
            kept = self.store.experiment.items()
            identity = {
                key: x for key, x in kept if key.startswith(("measure ", "network "))
            } | identity
        self.store.claim(identity | {"seed": {"": str(self.seed)}})
        self._open(self.store.records())

    def _open(self, found: defaultdict[str, Records]) -> None:
        self.records = found
        for records in self.records.values():
            for key in (("extent", name) for name in records.names("extent")):
                self._extents[key[1]] = records.get(records.rows(key)[0], key)

    def start(self, layout: Layout) -> None:
        """The stored layout keeps the measures of earlier calls too."""
        if earlier := self.records[RUN].get(0, LAYOUT):
            kept = {name: c for name, c in layout_of(earlier).measures.items() if c.is_listed}
            listed = {name: c for name, c in layout.measures.items() if c.is_listed}
            layout = layout._replace(measures={**layout.measures, **kept, **listed})
        if self.store and (line := layout.to_line()) != self.records[RUN].get(0, LAYOUT):
            self.keep([(RUN, 0, {LAYOUT: line, IS_FINISHED: 0.0})], can_wait=True)

    def lacking(self, series: str, index: int, names: Iterable[str]) -> list[str]:
        """The measures that are still to be taken of this realization."""
        records = self.records[series]
        if not records.has(index, BUILT):
            return [] if records.has(index, FAILURE) else list(names)
        kinds = "measure", "unfit"
        return [name for name in names if not any(records.has(index, (k, name)) for k in kinds)]

    def doing(self, tasks: Iterable[Task]) -> Steps:
        """Hands out the tasks, and then waits for them."""
        keys = []
        for task in tasks:
            keys.append((task.series, task.index))
            self._pending.add(keys[-1])
            yield task._replace(branch=self.prefix)
        for key in keys:
            while key in self._pending:
                yield None

    def complete(self, jobs: Jobs, steps: Steps, on_poll: Callable[[], object]) -> None:
        def collect(finished: Finished) -> None:
            # What succeeded is kept even if another task has failed.
            good = [(t, f) for t, f in finished if not f.cancelled() and not f.exception()]
            for prefix in dict.fromkeys(task.branch for task, _ in finished):
                with (own := self._branches[prefix]).catching():
                    own.keep(
                        [(t.series, t.index, f.result()) for t, f in good if t.branch == prefix]
                    )
                    for task, future in (each for each in finished if each[0].branch == prefix):
                        own._raise_failure(task, future, jobs[prefix + task.job].caption)
            self.n_finished += len(finished)
            on_poll()

        self._workers.run(jobs, steps, collect)

    def keep(self, results: list[tuple[str, int, Outcome]], can_wait: bool = False) -> None:
        """What can wait is written with the next result, so a failed call leaves no trace."""
        for series, index, outcome in results:
            self._require_same_entries(outcome)
            self.records[series].add(index, outcome)
            self._pending.discard((series, index))
        if self.store is not None and any(outcome for *_, outcome in results):
            self._unwritten += [(self.prefix + series, *rest) for series, *rest in results]  # type: ignore[misc]
            if not can_wait:
                self.store.add(self._unwritten)
                self._unwritten.clear()

    def caption(self, usual: str) -> str:
        return self.progress if isinstance(self.progress, str) else f"{usual}, seed {self.seed}"

    def _require_same_entries(self, outcome: Outcome) -> None:
        for (kind, name), extent in outcome.items():
            if kind == "extent" and self._extents.setdefault(name, extent) != extent:
                raise ValueError(
                    f"the measure {name!r} gives other entries for some networks than for others; "
                    f"say what an absent one means with Measure({name!r}, function, padding=0), or "
                    "padding=math.nan if it is undefined"
                )

    def _raise_failure(self, task: Task, future: Future[Outcome], caption: str) -> None:
        try:
            future.result()
        except Exception as error:
            if isinstance(error, MemoryError):
                error.add_note("each thread holds a network of its own, so fewer need less")
            place = *getattr(error, "__notes__", ()), caption, f"seed {self.seed}"
            start, notes = f"realization {task.index} failed", "; ".join(filter(None, place))
            if isinstance(error, BrokenExecutor) and self.prefix:
                raise
            if isinstance(error, InfeasibleError):
                raise InfeasibleError(f"{start}: {error} ({notes})", error.network) from error
            for kind in ValueError, TypeError, MemoryError:
                if isinstance(error, kind):
                    raise kind(f"{start}: {error} ({notes})") from error
            raise RuntimeError(f"{start}: {error!r} ({notes})") from error
