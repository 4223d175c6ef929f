"""One measure under one model: where the real value lies, and whether that can be trusted."""

from collections.abc import Hashable
from dataclasses import dataclass, fields
from itertools import count
from typing import Any, ClassVar

import numpy as np

from cliquenet._support.frozen import read_only
from cliquenet._support.tables import Table, Tabular, number


@dataclass(frozen=True, eq=False)
class NullRange(Tabular):
    """One measure under one model. For an array measure, each attribute is an array.

    Attributes
    ----------
    verdict
        Whether the real value is "higher" or "lower" than the model's, "within" their range, or
        "undecided". None where there is no test: the value is fixed or undefined, or the model is
        a construction.
    real
        The real network's value.
    mean, sd, low, high
        Of the realizations; the last two are the 2.5th and 97.5th percentiles.
    z
        (real - mean) / sd.
    p_value
        Two-sided, and at least 2 / (ess + 1). It is NaN unless the cell has converged.
    q_value
        The false discovery rate among the entries of an array. For a number, the p-value.
    n_defined
        The realizations that were built, and in which the measure is not NaN. No other counts.
    fixed
        Whether the model sets the value by construction, so that it says nothing.
    converged
        False if the status is "drifting", "frozen" or "unchecked".
    status
        "converged" or "fixed"; "conditional" if it has converged with some sizes held; "drifting"
        if the chains have not settled; "frozen" if the model leaves the real value or the graph's
        shape as it is; "unchecked" if there were too few draws to tell; "undefined" if the
        real value or all others are NaN.
    rhat, ess, mean_error
        Rank-normalised split R-hat, the effective sample size, and the error of the mean.
    long_mean
        The mean over the second halves of the chains.
    trend
        1 if a drifting mean rose in the last round, and -1 if it fell; otherwise 0.
    explained, explained_error
        (mean - that of "degrees only") / (real - that of "degrees only"). It is NaN where the
        degrees account for the measure. The error includes the null's own sd.
    labels
        The vertex or the name of each entry; None for a number or an array by index.
    reason
        Why the measure cannot be applied to this model; or None.

    Examples
    --------
    >>> import cliquenet as cn, networkx as nx
    >>> report = cn.compare(nx.karate_club_graph(), 39, models=["degrees only"], rng=1)
    >>> cell = report["degrees only", "clustering"]
    >>> cell.real > cell.high, cell.p_value, cell.n_defined
    (True, 0.05, 39)
    """

    real: Any
    mean: Any
    sd: Any
    z: Any
    low: Any
    high: Any
    p_value: Any
    q_value: Any
    n_defined: Any
    fixed: Any
    converged: Any
    status: Any
    long_mean: Any
    rhat: Any
    ess: Any
    mean_error: Any
    trend: Any
    explained: Any
    explained_error: Any
    verdict: Any
    labels: tuple[Hashable, ...] | None = None
    reason: str | None = None

    _SHOWN: ClassVar[tuple[str, ...]] = (
        *("real", "mean", "sd", "low", "high", "z"),
        *("p_value", "q_value", "explained", "verdict"),
    )

    def __post_init__(self) -> None:
        for name in STATISTICS_OF_A_CELL:
            if isinstance(value := getattr(self, name), np.ndarray):
                object.__setattr__(self, name, read_only(value))

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), tuple(getattr(self, field.name) for field in fields(self))

    def __eq__(self, other: object) -> bool:
        """NaN equals NaN here, so that a copy equals its original."""
        return isinstance(other, NullRange) and self._key() == other._key()

    def __hash__(self) -> int:
        return hash(self._key())

    def _key(self) -> tuple[Any, ...]:
        values = [np.asarray(getattr(self, name)).tolist() for name in STATISTICS_OF_A_CELL]
        return repr(values), self.labels

    def _table(self) -> Table:
        names = *self._SHOWN, "status"
        columns = zip(*(np.atleast_1d(getattr(self, name)).tolist() for name in names), strict=True)
        rows = [
            (str(label), *(number(x, 3) if isinstance(x, float) else x or "" for x in row))
            for label, row in zip(self.labels or count(), columns, strict=False)
        ]
        first = 0 if np.ndim(self.mean) else 1
        header = ("entry", *names)[first:]
        return Table(header, [row[first:] for row in rows], [self.reason] if self.reason else [])


class Ratio(NullRange):
    """A cell whose `value`, like its `real`, is the real value over the model's mean.

    `low` and `high` are the 95% range of that ratio, with each network in place of the mean. Its
    `status` is the worst of the cells that it comes from. Those have the tests.

    Examples
    --------
    >>> import cliquenet as cn, networkx as nx
    >>> sigma = cn.compare(nx.les_miserables_graph(), models=["degrees only"], rng=1).small_world()
    >>> 1 < sigma.low < sigma.value < sigma.high, sigma.status
    (True, 'converged')
    """

    _SHOWN = "value", "low", "high"
    value = property(lambda self: self.real)


def ratio_of(cell: NullRange, value: Any, low: Any, high: Any) -> Ratio:
    blank = dict.fromkeys(STATISTICS_OF_A_CELL, np.nan * value)
    kept = {name: getattr(cell, name) for name in ("status", "converged", "fixed", "n_defined")}
    return Ratio(**blank | kept | {"real": value, "low": low, "high": high, "verdict": None})


STATISTICS_OF_A_CELL = tuple(field.name for field in fields(NullRange))[:-2]


def entry_of(cell: NullRange, index: int) -> NullRange:
    """One entry of a cell of arrays, as the cell of a number."""
    values = {name: getattr(cell, name).item(index) for name in STATISTICS_OF_A_CELL}
    return NullRange(**values, reason=cell.reason)
