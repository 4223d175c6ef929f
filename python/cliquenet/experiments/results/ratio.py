"""A real value over a null's, as in the small-world coefficient and the normalised rich club."""

from dataclasses import astuple, dataclass
from typing import Any

import numpy as np

from cliquenet._support.summaries import central_range
from cliquenet._support.tables import Table, Tabular, number
from cliquenet.experiments.results.null_range import NullRange
from cliquenet.measures.values import Floats

_WORST_FIRST = "undefined", "frozen", "unchecked", "drifting", "conditional", "converged", "fixed"


@dataclass(frozen=True, eq=False)
class Ratio(Tabular):
    """A real value over a null model's. For a curve, each attribute is an array.

    Attributes
    ----------
    value
        With the model's means.
    low, high
        The 95% range of the ratio, with each of the model's networks in place of its means.
    status
        As in `NullRange`: the worst of the cells that it comes from.

    Examples
    --------
    >>> import cliquenet as cn, networkx as nx
    >>> sigma = cn.compare(nx.les_miserables_graph(), models=["degrees only"], rng=1).small_world()
    >>> 1 < sigma.low < sigma.value < sigma.high, sigma.status
    (True, 'converged')
    """

    value: Any
    low: Any
    high: Any
    status: Any

    def _table(self) -> Table:
        columns = map(np.atleast_1d, astuple(self))
        rows = [
            (str(i), *(number(x, 3) for x in values), status)
            for i, (*values, status) in enumerate(zip(*columns, strict=True))
        ]
        first = 0 if np.ndim(self.value) else 1
        header = ("index", "value", "low", "high", "status")[first:]
        return Table(header, [row[first:] for row in rows], n_text_columns=0, ends_in_text=True)


def normalised(cell: NullRange) -> Ratio:
    """For a curve that is never negative."""
    with np.errstate(all="ignore"):
        return Ratio(
            cell.real / cell.mean, cell.real / cell.high, cell.real / cell.low, cell.status
        )


def small_world(clustering: NullRange, paths: NullRange, draws: tuple[Floats, Floats]) -> Ratio:
    """The draws of both come from the same networks, which keeps their correlation."""

    def sigma(null_clustering: Any, null_path: Any) -> Any:
        with np.errstate(all="ignore"):
            return np.divide(clustering.real * null_path, null_clustering * paths.real)

    low, high = central_range(sigma(*draws)[:, np.newaxis])
    status = min(clustering.status, paths.status, key=_WORST_FIRST.index)
    return Ratio(float(sigma(clustering.mean, paths.mean)), low.item(), high.item(), status)
