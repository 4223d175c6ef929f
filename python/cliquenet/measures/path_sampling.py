"""The mean path from a sample of sources, with an error that holds on lopsided networks too.

A plain sample misses the few vertices at the end of a long appendage, and so does its error. Here
every vertex is accounted for before the sample is drawn:

1. Steps within hanging trees are summed exactly. Each vertex then stands at its tree's root.
2. One search from a pilot sample gives every vertex a guess: its mean distance to the pilot. The
   guesses are summed exactly, which covers a ladder, a cycle or whatever else hangs on the network.
3. The other sources estimate what the guesses get wrong. They are drawn from strata of like
   guesses, small where vertices are few: the cumulative √f rule of Dalenius and Hodges (1959).

The estimate is unbiased whatever the pilot.
"""

import math

import numpy as np
from numpy.typing import NDArray

from cliquenet import _core
from cliquenet._support.progress import OnProgress
from cliquenet._support.summaries import widened

_MAX_PILOT = 256  # What one search takes.
_DRAWS_PER_STRATUM = 4


def sampled_mean_path(
    folded: _core.FoldedComponent,
    n_sources: int,
    seed: int,
    n_threads: int,
    on_progress: OnProgress | None,
) -> tuple[float, float]:
    """The estimate and its standard error. Requires fewer sources than the core has vertices."""
    generator = np.random.default_rng(seed)
    weights = folded.weights.astype(np.int64)
    n = int(weights.sum())

    n_pilot = min(_MAX_PILOT, n_sources // 4)
    pilot = _roots_at(generator.integers(n, size=n_pilot), weights)
    pilot_sums = folded.sums_by_target(pilot)
    guesses = pilot_sums / max(1, n_pilot)

    order = np.argsort(pilot_sums, kind="stable").astype(np.uint32)
    sizes, n_draws = _strata(guesses, weights, n_sources - n_pilot)
    places = [
        start + generator.choice(size, count, replace=False)
        for start, size, count in zip(np.cumsum(sizes) - sizes, sizes, n_draws, strict=True)
    ]
    sources = order[_roots_at(np.concatenate(places), weights[order])]
    misses = folded.sums_by_source(sources, n_threads, on_progress) / n - guesses[sources]

    missed, error = _stratified_total(misses, sizes, n_draws)
    total = 2 * folded.tree_steps / n + float(np.sum(weights * guesses)) + missed
    return total / (n - 1), error / (n - 1)


def _roots_at(places: NDArray[np.int64], weights: NDArray[np.int64]) -> NDArray[np.uint32]:
    """With all vertices lined up tree by tree, the trees of those at these places."""
    return np.searchsorted(np.cumsum(weights), places, side="right").astype(np.uint32)


def _strata(
    guesses: NDArray[np.float64], weights: NDArray[np.int64], n_sources: int
) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """Cuts the vertices, lined up by guess, into strata: their sizes, and the draws from each."""
    n_strata = max(1, n_sources // _DRAWS_PER_STRATUM)
    drawn_before = np.arange(n_strata + 1) * n_sources // n_strata
    by_step = np.append(0, np.bincount(guesses.astype(np.int64), weights))
    roots = np.cumsum(np.sqrt(by_step))
    cuts = np.interp(np.linspace(0, roots[-1], n_strata + 1), roots, np.cumsum(by_step))
    # No stratum may be smaller than its draws: the undrawn vertices before a cut can only grow.
    undrawn = np.maximum.accumulate(cuts.round().astype(np.int64) - drawn_before)
    return np.diff(drawn_before + undrawn.clip(0, weights.sum() - n_sources)), np.diff(drawn_before)


def _stratified_total(
    values: NDArray[np.float64], sizes: NDArray[np.int64], n_draws: NDArray[np.int64]
) -> tuple[float, float]:
    """The total over all strata and its standard error, from draws without replacement."""
    stratum = np.repeat(np.arange(len(sizes)), n_draws)
    means = np.bincount(stratum, values) / n_draws
    total = float(np.sum(sizes * means))
    if len(values) == 1:
        return total, math.nan
    scatter = np.bincount(stratum, (values - means[stratum]) ** 2) / (n_draws - 1)
    variances = scatter / n_draws * sizes * (sizes - n_draws)
    variance = variances.sum()
    if variance == 0:
        return total, 0.0
    # A few strata may hold most of it. Satterthwaite's rule counts the degrees of freedom left.
    return total, widened(math.sqrt(variance), variance**2 / np.sum(variances**2 / (n_draws - 1)))
