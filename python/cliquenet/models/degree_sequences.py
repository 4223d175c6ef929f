"""Degrees for the configuration model: as given, from a power law, or for a larger network."""

import math

import numpy as np
from numpy.typing import ArrayLike, NDArray

from cliquenet import _core

Degrees = NDArray[np.uint32]


def checked_degrees(given: ArrayLike) -> Degrees:
    degrees = np.asarray(given)
    if degrees.ndim != 1 or degrees.dtype.kind not in "iuf":
        raise TypeError(f"degrees must list one number for each vertex, not {given!r:.60}")
    is_valid = (degrees >= 0) & (degrees < _core.MAX_VERTICES) & (np.trunc(degrees) == degrees)
    if not is_valid.all():
        raise ValueError(
            f"a degree must be a whole number from 0 to 2³¹ - 2, not {degrees[~is_valid][0]}"
        )
    return degrees.astype(np.uint32)


def power_law(exponent: float, n: int, n_edges: int, random: np.random.Generator) -> Degrees:
    """p(k) ∝ k^-exponent, from the least degree that gives the mean, which counts in part.

    It ends at √(2E), beyond which two hubs would be expected to share several edges.
    """
    from scipy.optimize import brentq

    mean = 2 * n_edges / n
    k = np.arange(1.0, min(n - 1, math.isqrt(2 * n_edges)) + 1)

    def law(least: float) -> NDArray[np.float64]:
        weights = np.clip(k + 1 - least, 0, 1) * np.maximum(k / math.floor(least), 1) ** -exponent
        return np.asarray(weights / weights.sum())

    lowest = law(1) @ k if len(k) else 1
    if not lowest <= mean <= len(k):
        raise ValueError(
            f"on {n:,} vertices, a power law of exponent {exponent:g} has a mean degree from "
            f"{lowest:.3g} to {len(k):,}, not {mean:.3g}"
        )
    chances = law(brentq(lambda least: float(law(least) @ k) - mean, 1, len(k)))
    strata = (np.arange(n) + random.random(n)) / n  # One draw from each n-th of the law.
    drawn = k[np.searchsorted(np.cumsum(chances)[:-1], strata)]
    return random.permutation(_summing_to(2 * n_edges, drawn))


def scaled(degrees: Degrees, scale: int, grow_tail: bool) -> Degrees:
    """Each degree `scale` times. A growing tail spreads the √N highest as their power law would."""
    copies = np.repeat(degrees, scale).reshape(-1, scale)
    if grow_tail and degrees.any():
        hubs = np.argsort(degrees, kind="stable")[::-1][: math.isqrt(np.count_nonzero(degrees))]
        slope = np.log(degrees[hubs] / degrees[hubs[-1]]).mean()  # Hill's estimate.
        ranks = np.arange(len(hubs))[:, None]
        spread = (
            copies[hubs] * ((ranks + 0.5) / (ranks + (np.arange(scale) + 0.5) / scale)) ** slope
        )
        copies[hubs] = _summing_to(int(copies[hubs].sum()), spread.ravel()).reshape(-1, scale)
    return copies.ravel()


def _summing_to(total: int, values: NDArray[np.float64]) -> Degrees:
    """Whole numbers near these, which are stretched away from the least."""
    least = min(math.floor(values.min()), total // len(values))
    sums = np.cumsum(values - least + 1e-9)
    shares = np.rint(sums / sums[-1] * (total - least * len(values)))
    return np.asarray(least + np.diff(shares, prepend=0), np.uint32)
