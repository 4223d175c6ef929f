"""How many threads a call may use, and how they are stopped."""

import threading
from collections.abc import Iterator
from concurrent.futures import CancelledError, Executor, ThreadPoolExecutor
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from typing import TypeVar

from cliquenet import _core
from cliquenet._support.checks import integer
from cliquenet._support.resources import usable_cpus

# An ensemble sets this to 1, so that a user's measure does not multiply the threads.
default_threads: ContextVar[int | None] = ContextVar("default_threads", default=None)

_MAX_THREADS = 4096


def thread_count(threads: int | None) -> int:
    if threads is not None:
        return integer("threads", threads, 1, _MAX_THREADS)
    return default_threads.get() or usable_cpus()


_Value = TypeVar("_Value")


@contextmanager
def setting(variable: ContextVar[_Value], value: _Value) -> Iterator[None]:
    token = variable.set(value)
    try:
        yield
    finally:
        variable.reset(token)


def threads_at_most(threads: int | None) -> AbstractContextManager[None]:
    """Limits the calls that are not handed `threads`, such as those in a user's measure."""
    return setting(default_threads, thread_count(threads))


@contextmanager
def stoppable_pool(n_threads: int) -> Iterator[Executor]:
    """Any error in the block stops the workers, inside native calls too."""
    stop = threading.Event()

    def raise_if_stopped() -> None:
        if stop.is_set():
            raise CancelledError

    pool = ThreadPoolExecutor(
        n_threads, "cliquenet", initializer=_core.checkpoint_hook.set, initargs=(raise_if_stopped,)
    )
    try:
        yield pool
    except BaseException:
        stop.set()
        raise
    finally:
        pool.shutdown(wait=not stop.is_set())  # A user's measure may never check.
