"""OpenBLAS waits for ever, or ends the process, where ulimit refuses it memory. So we ask first.

NumPy and SciPy each bring one. It takes a buffer for each thread as it loads, and more in a call.
"""

import os
import sys
from importlib import import_module

from cliquenet._support.resources import left_by_ulimit, usable_cpus

_SCIPY_BYTES = 160 * 10**6  # What the largest of its parts maps, with all that it imports.
_THREAD_BYTES = 45 * 10**6  # A buffer and a stack.


def load_scipy(part: str) -> None:
    """Comes before the import of any part that brings BLAS, as all but scipy.sparse do."""
    if f"scipy.{part}" in sys.modules:
        return
    given = os.environ.get("OPENBLAS_NUM_THREADS", "")
    n_threads = int(given) if given.isdecimal() and int(given) else usable_cpus()
    _require(f"loading scipy.{part}", _SCIPY_BYTES + n_threads * _THREAD_BYTES)
    import_module(f"scipy.{part}")


def _require(task: str, n_bytes: int) -> None:
    for left, limit in left_by_ulimit():
        if n_bytes > left:
            raise MemoryError(
                f"{task} needs about {n_bytes / 1e6:.0f} MB of memory, "
                f"and {limit} leaves {max(0, left) / 1e6:.0f} MB"
            )
