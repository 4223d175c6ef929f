"""What other processes, and Dask above all, need beyond the interface of an executor."""

import secrets
import sys
import time
import warnings
from collections.abc import Iterator, Mapping
from concurrent.futures import Executor
from contextlib import closing, contextmanager
from typing import Any

from cliquenet import _version

_SECONDS_BETWEEN_LOOKS = 2


def _require_same_version(theirs: str | None, ours: str, worker: str = "a worker") -> None:
    if theirs != ours:
        found = "no cliquenet" if theirs is None else f"cliquenet {theirs}"
        raise RuntimeError(
            f"{worker} has {found}, and this process has version {ours}; "
            "install the same version everywhere, or the results would differ"
        )


class Parcel:
    """What is sent to a worker. Dask searches containers for tasks, but not other objects."""

    def __init__(self, content: Any) -> None:
        self._content, self._version = content, _version.__version__
        self._token = secrets.token_hex(8)  # Or an executor might replay an earlier run's call.

    def opened(self) -> Any:
        _require_same_version(_version.__version__, self._version)
        return self._content


class Cluster:
    """Holds the jobs as the result of one task, which each worker fetches once.

    Unlike scattered data, that needs no worker yet, and outlives the death of all.
    """

    def __init__(self, client: Any, jobs: Mapping[str, Any], placement: Mapping[str, Any]) -> None:
        self._client = client
        self._next_look = 0.0
        self._has_warned = False
        self._check_versions()
        self.look()
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Sending large graph")
            self.jobs = client.submit(Parcel.opened, Parcel(jobs), **{**placement, "pure": False})

    def close(self) -> None:
        self.jobs.release()

    def look(self) -> None:
        """A lack of workers is no error, since a batch queue may start them late."""
        if time.monotonic() < self._next_look:
            return
        self._next_look = time.monotonic() + _SECONDS_BETWEEN_LOOKS
        is_empty = not self._client.nthreads()
        if is_empty and not self._has_warned:
            address = self._client.scheduler.address
            warnings.warn(
                f"the Dask scheduler has no workers, so this run waits; start one with "
                f"`dask worker {address}`",
                RuntimeWarning,
                stacklevel=1,
            )
        self._has_warned = is_empty

    def _check_versions(self) -> None:
        # Each task checks too, but one from another version may not even unpickle.
        def installed_version() -> str | None:  # Local, so that it travels as code.
            from importlib import import_module, util

            package = "cliquenet"
            return str(import_module(package).__version__) if util.find_spec(package) else None

        for address, version in self._client.run(installed_version, on_error="ignore").items():
            _require_same_version(version, _version.__version__, f"the worker {address}")


@contextmanager
def cluster_of(executor: Executor, jobs: Mapping[str, Any]) -> Iterator[Cluster | None]:
    """None for any executor but Dask's."""
    dask = sys.modules.get("distributed.cfexecutor")
    if dask is None or not isinstance(executor, dask.ClientExecutor):
        yield None
        return
    client = executor._client
    try:
        with closing(Cluster(client, jobs, executor._kwargs)) as cluster:
            yield cluster
    except Exception as error:
        if client.status == "running":
            raise
        raise ConnectionError(
            "the Dask scheduler is gone, or its client was closed; start it again and repeat the "
            "call, which a checkpoint resumes"
        ) from error
