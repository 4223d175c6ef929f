"""What a path says by its name, and whether it leads to a file or to a stream.

Descriptors, pipes and devices cannot be replaced, so they are written in place.
"""

import errno
import os
import re
import stat
import sys
from pathlib import Path, PurePath
from typing import BinaryIO, TypeAlias

FilePath: TypeAlias = str | os.PathLike[str]

ARCHIVES = (".gz", ".bz2", ".xz", ".zip")
_DESCRIPTOR = re.compile(r"(?:/proc/(?P<process>\d+)(?:/task/\d+)?|/dev)/fd/(?P<number>\d+)")


def name_of(file: FilePath | BinaryIO) -> str:
    if isinstance(file, str | os.PathLike):
        return os.fspath(file)
    if not hasattr(file, "read"):
        raise TypeError(f"expected a path, not {file!r:.60}")
    return str(getattr(file, "name", "<stream>"))


def archive_of(name: str) -> str:
    """The one of ARCHIVES that the name ends in, or an empty string."""
    suffix = PurePath(name.lower()).suffix
    return suffix if suffix in ARCHIVES else ""


def extension_of(name: str) -> str:
    """The extension of what the file holds: .csv for both a.csv and a.CSV.gz."""
    return PurePath(name.lower().removesuffix(archive_of(name))).suffix


def status_of(path: FilePath) -> os.stat_result | None:
    """Of the file that the path leads to, if there is one."""
    try:
        return Path(path).stat()
    except FileNotFoundError:
        return None


def is_stream(path: FilePath) -> bool:
    """/dev/stdout is a stream even if it leads to a file, which the shell has open."""
    status = status_of(path)
    return _descriptor(path) is not None or not (status is None or stat.S_ISREG(status.st_mode))


def require_open_to_writing(path: FilePath) -> None:
    """Without opening the stream, which would end the input of a named pipe's reader."""
    if sys.platform != "win32":  # Its devices, such as NUL, are open to all.
        import fcntl

        number = _own_descriptor(path)
        if number is not None:
            if fcntl.fcntl(number, fcntl.F_GETFL) & os.O_ACCMODE == os.O_RDONLY:
                raise OSError(errno.EBADF, "Open only for reading")
        elif not os.access(path, os.W_OK):
            raise OSError(errno.EACCES, os.strerror(errno.EACCES))


def open_stream(path: FilePath) -> BinaryIO:
    """Go on from where the stream stands, after whatever has been printed to it."""
    number = _own_descriptor(path)
    if number is None:
        return Path(path).open("ab")
    for printed in sys.stdout, sys.stderr:
        if printed is not None and not printed.closed:
            printed.flush()
    return open(number, "wb", closefd=False)


def _own_descriptor(path: FilePath) -> int | None:
    found = _descriptor(path)
    if found and found["process"] in (None, Path("/proc/self").resolve().name):
        return int(found["number"])
    return None


def _descriptor(path: FilePath) -> re.Match[str] | None:
    """Follow the links one at a time, since the last would lead past the descriptor."""
    status_of(path)  # Raises if the links form a loop.
    step = Path(path)
    while True:
        step = step.parent.resolve() / step.name
        found = _DESCRIPTOR.fullmatch(str(step))
        if found or not step.is_symlink():
            return found
        step = step.parent / step.readlink()
