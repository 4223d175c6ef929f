"""The errors that are particular to cliquenet."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from cliquenet.network import Network


class InfeasibleError(ValueError):
    """A target cannot be reached. `network` is how far the attempt got, if it got anywhere."""

    def __init__(self, message: str, network: Network | None = None) -> None:
        super().__init__(message)
        self.network = network


class FormatError(ValueError):
    """A file cannot be read. `line` counts from 1, and is None where no one line is at fault."""

    def __init__(self, message: str, line: int | None = None) -> None:
        super().__init__(message)
        self.line = line
