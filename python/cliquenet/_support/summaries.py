"""Means, spreads and ranges down each column. NaN is left out, and gives no warning."""

import warnings
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from cliquenet._support.resources import load_scipy

Floats: TypeAlias = NDArray[np.float64]


def mean_and_sd(values: Floats) -> tuple[Floats, Floats, NDArray[np.int64]]:
    """And how many values count. A constant is its own mean, without a rounding error."""
    n = np.sum(~np.isnan(values), axis=0)
    with warnings.catch_warnings(action="ignore", category=RuntimeWarning):
        highest = np.nanmax(values, axis=0, initial=-np.inf)
        is_constant = highest == np.nanmin(values, axis=0, initial=np.inf)
        mean = np.where(is_constant, highest, np.nanmean(values, axis=0))
        return mean, np.nanstd(values - mean, axis=0, ddof=1), n


def central_range(values: Floats) -> tuple[Floats, Floats]:
    """The 2.5th and 97.5th percentiles."""
    with warnings.catch_warnings(action="ignore", category=RuntimeWarning):
        bounds = np.percentile(values, [2.5, 97.5], axis=0)
        for method in "linear", "nearest":  # There is no line to an infinite value.
            left = np.isnan(bounds).any(axis=0) & ~np.isnan(values).all(axis=0)
            if left.any():  # NumPy takes these columns one by one.
                bounds[:, left] = np.nanpercentile(values[:, left], [2.5, 97.5], 0, method=method)
    return bounds[0], bounds[1]


def varies(values: Floats) -> bool:
    """Whether any column does, by more than rounding."""
    return bool(np.any(mean_and_sd(without_rounding(values, values[0]))[1] > 0))


def without_rounding(values: Floats, real: Floats) -> Floats:
    """A sum in another order rounds otherwise. It is still a tie, or still a constant."""
    for anchor in values.reshape(-1, len(real))[0] if values.size else real, real:
        values = np.where(np.isclose(values, anchor, rtol=1e-12, atol=0), anchor, values)
    return values


def widened(error: float, degrees_of_freedom: float) -> float:
    """Scaled by Student's t, so that two errors still cover the truth 95% of the time."""
    load_scipy("special")
    from scipy.special import ndtr, stdtrit

    return error * float(stdtrit(degrees_of_freedom, float(ndtr(2)))) / 2
