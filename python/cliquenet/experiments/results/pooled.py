"""The comparisons of many networks, and what they say together."""

import math
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from cliquenet._support.frozen import FrozenDict
from cliquenet._support.summaries import Floats, mean_and_sd, without_rounding
from cliquenet.experiments.results.cells import Cells
from cliquenet.experiments.results.export import Columns, Exported, object_column
from cliquenet.experiments.results.rows import Row, models_of, rows_of


class Gap(NamedTuple):
    """Of one network, from each of a model's networks to the real one."""

    verdict: str
    real: float
    draws: Floats  # Empty if the chains cannot move, and would only show the real value.

    def values(self, is_log_ratio: bool) -> Floats:
        """A half keeps a count of 0 finite. For a draw of the null, the mean is 0 either way."""
        return (
            np.log((self.real + 0.5) / (self.draws + 0.5))
            if is_log_ratio
            else self.real - self.draws
        )


@dataclass(frozen=True)
class Pooled:
    """One measure under one test, with the networks as the units.

    Attributes
    ----------
    n, n_higher, n_lower, n_within, n_undecided
        How many networks have a verdict of this test, and how many have each.
    effect, low, high
        The mean gap between the real value and the null's mean, and its 95% t-interval.
    p_value
        Two-sided, for an effect of 0. It is NaN with fewer than two networks.
    is_log_ratio
        Whether the measure is a count. A gap is then the mean of ln((real + ½) / (null + ½)).
    """

    n: int
    n_higher: int
    n_lower: int
    n_within: int
    n_undecided: int
    effect: float
    low: float
    high: float
    p_value: float
    is_log_ratio: bool


def pooled_of(gaps: Sequence[Gap]) -> Pooled:
    from scipy.special import stdtr, stdtrit

    values = np.concatenate([[gap.real, *gap.draws] for gap in gaps])
    is_count = bool(np.all((values >= 0) & (values == values.round())))
    each = [gap.values(is_count) for gap in gaps if len(gap.draws)]
    effect, sd, n = mean_and_sd(np.array([own.mean() for own in each]))
    with np.errstate(all="ignore"):
        # Gaps agree by chance where a value seldom varies, so they get at least the nulls' spread.
        error = np.sqrt(np.maximum(n * sd**2, sum(own.var() for own in each))) / n
        reach, p_value = stdtrit(n - 1, 0.975) * error, 2 * stdtr(n - 1, -abs(effect / error))
    verdicts = Counter(gap.verdict for gap in gaps)
    counts: Any = (verdicts[verdict] for verdict in ("higher", "lower", "within", "undecided"))
    numbers: Any = map(float, (effect, effect - reach, effect + reach, p_value))
    return Pooled(len(gaps), *counts, *numbers, is_count)  # type: ignore[call-arg]


@dataclass(frozen=True, eq=False, repr=False)
class Pool(Exported, Mapping[Hashable, Cells]):
    """The numbers of `Comparisons`, from which its figures and words are made."""

    _reports: Mapping[Hashable, Cells]
    failures: Mapping[Hashable, str]
    seed: int
    version: str

    def __getitem__(self, name: Hashable) -> Cells:
        if name not in self._reports:
            raise KeyError(self.failures.get(name, f"no network is named {name!r}"))
        return self._reports[name]

    def __iter__(self) -> Iterator[Hashable]:
        return iter(self._reports)

    def __len__(self) -> int:
        return len(self._reports)

    def __repr__(self) -> str:
        return f"<Comparisons of {len(self):,} networks, seed {self.seed}>"

    @cached_property
    def gaps(self) -> Mapping[tuple[str, str], Mapping[Hashable, Gap]]:
        found: dict[tuple[str, str], dict[Hashable, Gap]] = defaultdict(dict)
        for name, report in self.items():
            for row in (row for row in rows_of(report) if not row.is_array):
                for model in (
                    m for m in models_of(report) if m in row.cells and row.cells[m].verdict
                ):
                    found[model, row.name][name] = _gap_of(report, row, model)
        return FrozenDict(found)

    @cached_property
    def pooled(self) -> Mapping[tuple[str, str], Pooled]:
        return FrozenDict((key, pooled_of([*gaps.values()])) for key, gaps in self.gaps.items())

    def to_dict(self) -> Columns:
        """A row for each network, model and measure: "network", and then as in `Comparison`."""
        parts = {name: report.to_dict() for name, report in self.items()}
        names = object_column([name for name, part in parts.items() for _ in part["model"]])
        headings = next(iter(parts.values()), ())
        return {
            "network": names,
            **{h: np.concatenate([p[h] for p in parts.values()]) for h in headings},
        }

    def _json(self) -> Mapping[str, Any]:
        pooled = [
            {"model": m, "measure": name, **asdict(x)} for (m, name), x in self.pooled.items()
        ]
        networks = {name: report._json() for name, report in self.items()}
        return {
            "seed": self.seed,
            "version": self.version,
            "pooled": pooled,
            "failures": self.failures,
            "networks": networks,
        }


def _gap_of(report: Cells, row: Row, model: str) -> Gap:
    place, cell = row.places.get(model, 0), row.cells[model]
    draws = report.ensembles[model].columns[row.measure].padded_to(place + 1)[:, place : place + 1]
    draws = without_rounding(draws, np.array([cell.real])).ravel()
    is_fit = np.isfinite(draws) & (report.can_move(model) and math.isfinite(cell.real))
    return Gap(cell.verdict, cell.real, draws[is_fit])
