"""The errors that are particular to cliquenet."""

from typing import Any


class InfeasibleError(ValueError):
    """A target cannot be reached.

    Parameters
    ----------
    message
        What stood in the way.
    network
        The `Network` that the attempt got to, if it got anywhere.

    Examples
    --------
    >>> import cliquenet as cn
    >>> try:
    ...     cn.decimate({3: 2}, n_vertices=2, rng=1)
    ... except InfeasibleError as error:
    ...     print(error.network.n_vertices)
    4
    """

    def __init__(self, message: str, network: Any = None) -> None:
        super().__init__(message)
        self.network = network


class FormatError(ValueError):
    """A file cannot be read.

    Parameters
    ----------
    message
        What is wrong, and where.
    line
        Counts from 1, and is None where no one line is at fault.

    Examples
    --------
    >>> FormatError("line 3 has one field", 3).line
    3
    """

    def __init__(self, message: str, line: int | None = None) -> None:
        super().__init__(message)
        self.line = line


class LossWarning(UserWarning):
    """A file or a generator has left out something that the network carries.

    Examples
    --------
    >>> issubclass(LossWarning, UserWarning)
    True
    """
