"""Two estimates of the m of p(k) ∝ k^-m, and their errors. Arrays here are indexed by degree."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cliquenet._support.resources import load_scipy
from cliquenet._support.summaries import widened

STEEPEST = 30

_MAX_SUMMED_DEGREES = 10**6


class Estimate(NamedTuple):
    value: float
    error: float  # If every degree is an independent draw.
    influence: NDArray[np.float64]  # How far one more vertex of each degree would move the value.

    def sampling_error(self, groups: NDArray[np.int64]) -> float:
        """The standard error, given the degree counts of independent groups of networks.

        The degrees of one network need not be independent, so several groups give the error by
        their scatter.
        """
        n = len(groups)
        if n == 1:
            return self.error
        shifts = np.sum(groups * self.influence, axis=1)
        return widened(math.sqrt(n * shifts.var(ddof=1)), n - 1)


def likeliest(counts: NDArray[np.int64], k_min: int, k_max: int | None) -> Estimate:
    """The exact discrete maximum-likelihood estimate, with its error by the Fisher information."""
    load_scipy("optimize")
    from scipy.optimize import minimize_scalar

    span = slice(k_min, None if k_max is None else k_max + 1)
    logs = np.log(np.arange(len(counts))[span])
    mean_log = np.average(logs, weights=counts[span])
    log_normaliser, flattest = _log_normaliser(k_min, k_max)
    value = minimize_scalar(
        lambda m: m * mean_log + log_normaliser(m),
        bounds=(flattest, STEEPEST),
        method="bounded",
        options={"xatol": 1e-10},
    ).x
    step = 1e-3
    curvature = (
        log_normaliser(value + step) - 2 * log_normaliser(value) + log_normaliser(value - step)
    )
    information = counts[span].sum() * max(curvature, 1e-100) / step**2
    influence = np.zeros(len(counts))
    influence[span] = (mean_log - logs) / information
    return Estimate(float(value), 1 / math.sqrt(information), influence)


def _log_normaliser(k_min: int, k_max: int | None) -> tuple[Callable[[float], float], float]:
    """log Σ k^-m as a function of m, and the least m for which it is computed."""
    load_scipy("special")
    from scipy.special import zeta

    if k_max is not None and k_max - k_min < _MAX_SUMMED_DEGREES:
        degrees = np.arange(k_min, k_max + 1, dtype=np.float64)
        return lambda m: math.log((degrees**-m).sum()), -1
    return lambda m: math.log(zeta(m, k_min) - (zeta(m, k_max + 1) if k_max else 0)), 1.002


def slope(
    counts: NDArray[np.int64],
    bins: list[slice],
    centres: NDArray[np.float64],
    densities: NDArray[np.float64],
) -> Estimate:
    """The least-squares line through log p(k) in these bins, none of which is empty."""
    x = np.log(centres) - np.log(centres).mean()
    leverages = -x / np.sum(x * x)
    influence = np.zeros(len(counts))
    for degrees, leverage in zip(bins, leverages, strict=True):
        influence[degrees] = leverage / counts[degrees].sum()
    value = float(np.sum(leverages * np.log(densities)))
    return Estimate(value, math.sqrt(np.sum(counts * influence**2)), influence)
