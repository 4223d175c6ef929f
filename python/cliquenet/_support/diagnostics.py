"""How far some Markov chains have mixed. Each function takes chains × draws × entries.

The definitions are those of Vehtari, Gelman, Simpson, Carpenter and Bürkner (2021), "Rank-
normalization, folding, and localization: an improved R-hat for assessing convergence of MCMC".
"""

import numpy as np

from cliquenet._support.resources import load_scipy
from cliquenet._support.summaries import Floats, mean_and_sd, widened

_LEAST_DRAWS = 25  # Of each chain. With fewer, some chains would pass by luck.
_VALUES_AT_ONCE = 2**21


def mixing(chains: Floats) -> tuple[Floats, Floats, Floats]:
    """R-hat, the effective sample size and the error of the mean, where values may be NaN.

    A single chain stands for independent draws. The error is never less than that of so many
    independent draws, nor than the spread between the chains' means gives. It rests on a few
    chains, or on their halves, so it is widened as Student's t asks.
    """
    n_chains, n_draws, n_entries = chains.shape
    mean, sd, n_defined = mean_and_sd(np.concatenate(chains))
    rhats, sizes, errors = np.full((3, n_entries), np.nan)
    if n_chains == 1:
        sizes = n_defined.astype(float)
    step = max(1, _VALUES_AT_ONCE // max(1, n_chains * n_draws))
    for start in range(0, n_entries if n_chains > 1 and n_draws >= _LEAST_DRAWS else 0, step):
        part = slice(start, start + step)
        filled = np.where(np.isnan(chains[..., part]), mean[part], chains[..., part])
        rhats[part], sizes[part] = rhat(filled), np.fmin(ess(filled), n_defined[part])
        # The gaps that were filled would pass for independent draws.
        errors[part] = mean_error(filled) * n_chains * n_draws / np.maximum(n_defined[part], 1)
    between = mean_and_sd(mean_and_sd(chains.swapaxes(0, 1))[0])[1] / np.sqrt(n_chains)
    with np.errstate(all="ignore"):
        errors = np.fmax.reduce([errors, between, sd / np.sqrt(n_defined)])
    n_parts = n_chains * (2 if n_draws >= _LEAST_DRAWS else 1)
    return rhats, sizes, errors * (widened(1, n_parts - 1) if n_chains > 1 else 1)


def rhat(chains: Floats) -> Floats:
    """Rank-normalised split R-hat: the worse of the values' and of their distances from the median.

    It is near 1 if the halves of all chains look alike, and NaN for a constant.
    """
    halves = _halves(chains)
    with np.errstate(invalid="ignore"):
        folded = np.abs(halves - np.median(halves, axis=(0, 1)))
    return np.fmax(_plain_rhat(_normal_scores(halves)), _plain_rhat(_normal_scores(folded)))


def ess(chains: Floats) -> Floats:
    """The bulk effective sample size: how many independent draws would tell as much."""
    return _size(_normal_scores(_halves(chains)))


def mean_error(chains: Floats) -> Floats:
    """The Monte Carlo standard error of the mean, from the effective sample size."""
    with np.errstate(invalid="ignore"):
        return np.asarray(chains.std(axis=(0, 1), ddof=1) / np.sqrt(_size(_halves(chains))))


def _autocorrelations(chains: Floats) -> Floats:
    """Lags × entries, of chains × draws × entries. Chains that differ count as correlated."""
    n_chains, n = chains.shape[:2]
    means = chains.mean(axis=1, keepdims=True)
    power = np.abs(np.fft.rfft(chains - means, 2 * n, axis=1)) ** 2
    covariances = np.fft.irfft(power.mean(axis=0), axis=0)[:n] / n
    between = means[:, 0].var(axis=0, ddof=1) if n_chains > 1 else 0
    with np.errstate(all="ignore"):
        by_lag = 1 - (covariances[0] * n / (n - 1) - covariances) / (covariances[0] + between)
    by_lag[0] = 1
    return np.asarray(by_lag)


def effective_size(chains: Floats) -> Floats:
    """For each entry of chains × draws × entries, by Geyer's initial monotone sequence.

    This is the estimate of Vehtari, Gelman, Simpson, Carpenter and Bürkner (2021).
    """
    n_chains, n, n_entries = chains.shape
    by_lag = _autocorrelations(chains)
    n_pairs = max(1, (n - 1) // 2)
    evens = by_lag[0 : 2 * n_pairs : 2]
    pairs = evens + by_lag[1 : 2 * n_pairs : 2]
    goes_on = np.logical_and.accumulate(pairs > 0)
    goes_on[-1] = False
    last = goes_on.sum(axis=0), np.arange(n_entries)
    tail = np.where(pairs[last] >= 0, evens[last], np.maximum(evens[last], 0))
    time = -1 + 2 * np.sum(np.minimum.accumulate(pairs), axis=0, where=goes_on) + tail
    return np.asarray(n_chains * n / np.maximum(time, 1 / np.log10(n_chains * n)))


def _halves(chains: Floats) -> Floats:
    half = chains.shape[1] // 2
    return np.concatenate([chains[:, :half], chains[:, -half:]])


def _normal_scores(chains: Floats) -> Floats:
    load_scipy("stats")
    from scipy.special import ndtri
    from scipy.stats import rankdata

    n = chains.shape[0] * chains.shape[1]
    ranks = rankdata(chains.reshape(n, -1), axis=0)
    return np.asarray(ndtri((ranks - 3 / 8) / (n + 1 / 4)).reshape(chains.shape))


def _plain_rhat(chains: Floats) -> Floats:
    n = chains.shape[1]
    within, between = chains.var(axis=1, ddof=1).mean(axis=0), chains.mean(axis=1).var(0, ddof=1)
    with np.errstate(all="ignore"):
        return np.where(_varies(chains), np.sqrt((n - 1) / n + between / within), np.nan)


def _size(chains: Floats) -> Floats:
    return np.where(_varies(chains), effective_size(chains), chains.shape[0] * chains.shape[1])


def _varies(chains: Floats) -> Floats:
    return np.asarray(chains.max(axis=(0, 1)) > chains.min(axis=(0, 1)))
