"""The CPUs and memory that this process may use, within a container, a batch job or a ulimit.

Libraries look only at the top of the cgroup tree, which is where a container has its limits. A
batch system sets them further down, so every level is read here.
"""

import math
import os
import sys
from collections.abc import Iterator
from functools import cache
from importlib import import_module
from pathlib import Path

import psutil

_ROOT = Path("/")

# What Slurm, PBS, Grid Engine and LSF grant a job. Not every cluster enforces it by a cgroup.
_BATCH_CPUS = "SLURM_CPUS_PER_TASK", "NCPUS", "NSLOTS", "LSB_DJOB_NUMPROC"
_SCIPY_BYTES = 160 * 10**6  # What the largest of its parts maps, with all that it imports.
_THREAD_BYTES = 45 * 10**6  # A buffer and a stack.


def usable_cpus() -> int:
    allowed = os.cpu_count() if psutil.MACOS else len(psutil.Process().cpu_affinity())
    granted = [_setting(name) for name in _BATCH_CPUS]
    return min(filter(None, [allowed or 1, *granted, *_cpu_quotas(_ROOT)]))


def memory_left() -> tuple[int, str]:
    """The bytes that a call may still take, and the limit that sets them."""
    resident = psutil.Process().memory_info().rss
    left = [(limit - max(resident, used), name) for limit, used, name in _resident_limits()]
    n_bytes, name = min([*left, *left_by_ulimit()])
    return max(0, n_bytes), name


def left_by_ulimit() -> list[tuple[int, str]]:
    """Under each limit that is set. They count what is only reserved, and only Linux keeps them."""
    left: list[tuple[int, str]] = []
    if sys.platform == "linux":
        process = psutil.Process()
        held = process.memory_info()
        for kind, used, flag in (
            (psutil.RLIMIT_AS, held.vms, "v"),
            (psutil.RLIMIT_DATA, held.data, "d"),
        ):
            if (limit := process.rlimit(kind)[0]) != psutil.RLIM_INFINITY:
                left.append((limit - used, f"ulimit -{flag}"))
    return left


def resident_limit() -> int:
    """The memory past which this process is killed or stalled, whatever others hold."""
    return min(_resident_limits())[0]


def _resident_limits() -> Iterator[tuple[int, int, str]]:
    """Each limit, how much of it is known to be in use, and its name."""
    yield psutil.virtual_memory().total, 0, "this machine"
    for folder in _cgroups(_ROOT, "memory"):
        for name in "max", "high", "limit_in_bytes":
            for limit in _numbers(folder / f"memory.{name}"):
                yield limit, _held_memory(folder), "its container or job"
    per_cpu = _setting("SLURM_MEM_PER_CPU") * _setting("SLURM_CPUS_ON_NODE")
    if megabytes := _setting("SLURM_MEM_PER_NODE") or per_cpu:
        yield megabytes * 2**20, 0, "its batch job"


@cache
def _cpu_quotas(root: Path) -> list[int]:
    quotas = []
    for folder in _cgroups(root, "cpu"):
        match [
            n
            for name in ("max", "cfs_quota_us", "cfs_period_us")
            for n in _numbers(folder / f"cpu.{name}")
        ]:
            case [quota, period]:  # No limit is written "max" or -1, which leaves one number.
                quotas.append(math.ceil(quota / period))
    return quotas


def _cgroups(root: Path, controller: str) -> Iterator[Path]:
    """This process's cgroup and all above it, in either version of the tree."""
    for line in _text(root / "proc/self/cgroup").splitlines():
        _, controllers, name = line.split(":", 2)
        if not controllers or controller in controllers.split(","):
            own = Path(name.lstrip("/"))
            yield from (root / "sys/fs/cgroup" / controllers / path for path in (own, *own.parents))


def _held_memory(cgroup: Path) -> int:
    """What its processes hold, and its files in tmpfs. The rest of the file cache gives way."""
    sizes = dict(line.split() for line in _text(cgroup / "memory.stat").splitlines())
    kinds = ("anon", "shmem") if "anon" in sizes else ("total_rss", "total_shmem")
    return sum(int(sizes.get(kind, 0)) for kind in kinds)


def _setting(name: str) -> int:
    value = os.environ.get(name, "")
    return int(value) if value.isdecimal() else 0


def _numbers(path: Path) -> list[int]:
    return [int(word) for word in _text(path).split() if word.isdecimal()]


def _text(path: Path) -> str:
    try:
        return os.fsdecode(path.read_bytes())
    except OSError:
        return ""


def load_scipy(part: str) -> None:
    """Comes before the import of any part that brings BLAS, as all but scipy.sparse do.

    OpenBLAS waits for ever, or ends the process, where ulimit refuses it a buffer for each thread.
    """
    if f"scipy.{part}" in sys.modules:
        return
    n_bytes = _SCIPY_BYTES + (_setting("OPENBLAS_NUM_THREADS") or usable_cpus()) * _THREAD_BYTES
    for left, limit in left_by_ulimit():
        if n_bytes > left:
            raise MemoryError(
                f"loading scipy.{part} needs about {n_bytes / 1e6:.0f} MB of memory, "
                f"and {limit} leaves {max(0, left) / 1e6:.0f} MB"
            )
    import_module(f"scipy.{part}")
