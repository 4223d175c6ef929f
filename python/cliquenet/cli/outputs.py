"""Checks of a command's output files."""

import os
import stat
import sys
from collections.abc import Hashable
from contextlib import suppress
from pathlib import Path
from typing import TextIO

from cliquenet._support.atomic import require_writable
from cliquenet._support.paths import is_stream, status_of


def check_outputs(inputs: list[str | None], *outputs: str | None) -> None:
    """Before any long work: each output can be written, and replaces nothing that is in use.

    Files are told apart by what they are, whether they come by a name, a link or a redirection.
    """
    taken = {_identity_of_input(name): "an input" for name in inputs if name}
    printed_to = {_identity_of_open(sys.stdout), _identity_of_open(sys.stderr)}
    for name in outputs:
        if name is None:
            continue
        require_writable(name)
        identity = _identity(name)
        if identity is not None and identity in taken:
            raise _named_twice(name, taken[identity])
        if identity in printed_to and not is_stream(name):
            raise _named_twice(name, "where this command prints")
        taken[identity] = "another output"


def check_not_printed_to(name: str) -> None:
    if _identity_of_input(name) in {_identity_of_open(sys.stdout)} - {None}:
        raise ValueError("this command would print into its own input; redirect it elsewhere")


def is_stdout(name: str | None) -> bool:
    if name is None or name == "-":
        return name == "-"
    return _identity(name) is not None and _identity(name) == _identity_of_open(sys.stdout)


def _named_twice(name: str, other_use: str) -> ValueError:
    return ValueError(
        f"{name} is named twice, and would be overwritten: it is also {other_use}; "
        "choose another name"
    )


def _identity(name: str) -> Hashable:
    status = status_of(name)
    if status is None or (stat.S_ISREG(status.st_mode) and not status.st_ino):
        return Path(name).resolve()  # Some network drives do not number their files.
    return _identity_in(status)


def _identity_of_input(name: str) -> Hashable:
    return _identity_of_open(sys.stdin) if name == "-" else _identity(name)


def _identity_of_open(stream: TextIO | None) -> Hashable:
    with suppress(OSError, ValueError):  # It is closed, or is no file.
        if stream is not None:
            return _identity_in(os.fstat(stream.fileno()))
    return None


def _identity_in(status: os.stat_result) -> Hashable:
    """None for a terminal, /dev/null or a socket, which can serve several ends at once.

    Also for a pipe on Windows, which has no number to tell it from another.
    """
    is_shared = stat.S_ISCHR(status.st_mode) or stat.S_ISSOCK(status.st_mode)
    return None if is_shared or not status.st_ino else (status.st_dev, status.st_ino)
