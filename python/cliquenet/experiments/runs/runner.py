"""Runs tasks on local threads or on any executor, and reports them as they finish."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from concurrent.futures import Executor, Future
from contextlib import nullcontext, suppress
from queue import Empty, SimpleQueue
from typing import Any, NamedTuple, TypeAlias

from cliquenet._support.progress import long_calls_show_progress
from cliquenet._support.threads import setting, stoppable_pool, thread_count, threads_at_most
from cliquenet.experiments.runs.cluster import Parcel, cluster_of

_MAX_SUBMITTED = 1024  # Enough to keep a cluster busy.
_POLL_SECONDS = 0.1


class Task(NamedTuple):
    """A call of a job's method, and the row that its outcome fills."""

    series: str
    index: int  # type: ignore[assignment]
    job: str
    method: str
    arguments: tuple[Any, ...]
    branch: str = ""


Jobs: TypeAlias = Mapping[str, Any]
Finished: TypeAlias = list[tuple[Task, Future[Any]]]
Steps: TypeAlias = Iterator[Task | None]  # None says that it waits for a task that it gave earlier.


def side_by_side(all_steps: Iterable[Steps]) -> Steps:
    """They take turns, and it waits only where all of them do."""
    queue, n_waiting = deque(all_steps), 0
    while queue:
        for task in queue[0]:
            queue.rotate(-1)
            n_waiting = n_waiting + 1 if task is None else 0
            if task is not None or n_waiting >= len(queue):
                n_waiting = 0
                yield task
            break
        else:
            queue.popleft()
            n_waiting = 0


def in_order(all_steps: Iterable[Steps]) -> Steps:
    """A later one goes on only while all earlier ones wait, so that few are under way at once."""
    active = list(all_steps)
    while active:
        for steps in tuple(active):
            task = next(steps, False)
            if task is False:
                active.remove(steps)
            elif task is not None:
                yield task  # type: ignore[misc]
                break
        else:
            if active:
                yield None


class Workers:
    def __init__(self, threads: int | None, executor: Executor | None) -> None:
        self._n_threads, self._executor = thread_count(threads), executor
        if not isinstance(executor, Executor | None):
            raise TypeError(
                f"executor must be a concurrent.futures.Executor, not {executor!r:.60}; "
                "for Dask, pass client.get_executor()"
            )
        remote = _MAX_SUBMITTED if threads is None else self._n_threads
        self._most_submitted = 2 * self._n_threads if executor is None else remote

    def run(self, jobs: Jobs, steps: Steps, on_poll: Callable[[Finished], object]) -> None:
        """Reports what has finished, if anything, at each poll. An error cancels the rest."""
        running: dict[Future[Any], Task] = {}
        done: SimpleQueue[Future[Any]] = SimpleQueue()
        pool = nullcontext(self._executor) if self._executor else stoppable_pool(self._n_threads)
        with pool as executor, cluster_of(executor, jobs) as cluster:
            try:
                while True:
                    while len(running) < self._most_submitted and (task := next(steps, None)):
                        key = task.branch + task.job
                        sent = {key: jobs[key]} if cluster is None else cluster.jobs
                        running[future := executor.submit(_realize, sent, Parcel(task))] = task
                        future.add_done_callback(done.put)
                    if not running:
                        return
                    finished = []
                    with suppress(Empty):
                        finished.append(done.get(timeout=_POLL_SECONDS))
                        finished += [done.get() for _ in range(done.qsize())]
                    on_poll([(running.pop(future), future) for future in finished])
                    if cluster is not None:
                        cluster.look()
            finally:
                for future in running:
                    future.cancel()


def _realize(jobs: Jobs, parcel: Parcel) -> Any:
    task = parcel.opened()
    with threads_at_most(1), setting(long_calls_show_progress, False):
        return getattr(jobs[task.branch + task.job], task.method)(*task.arguments)
