"""Where a real value lies among a model's, and whether that can be trusted.

Every array has an entry of the measure on its last axis. docs/null-models.md explains the rules.
"""

import math
from collections.abc import Mapping
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from cliquenet._support.resources import load_scipy
from cliquenet._support.summaries import Floats, central_range, mean_and_sd, without_rounding
from cliquenet.models.chains.settings import SETTINGS
from cliquenet.models.chains.stopping import Standing, standing

Found: TypeAlias = dict[str, NDArray[Any]]

LEVEL = 0.05
DOUBTS = ("frozen", "unchecked", "drifting")  # The statuses of a cell that has not converged.
VERDICTS = ("higher", "lower", "within")  # Those that decide.


class Chains(NamedTuple):
    trace: Floats  # Chains × draws × entries, of the last round.
    earlier: Floats | None = None  # Of the round before it.
    changes_shape: bool = True
    holds_sizes: bool = False


def standing_of(real: Floats, values: Floats, chains: Chains | None) -> Standing:
    """Of independent values, the first half stands for an earlier round."""
    if chains is not None:
        return standing(real, chains.trace, chains.earlier)
    has_halves = len(values) >= SETTINGS.few_draws
    earlier = values[np.newaxis, : len(values) // 2] if has_halves else None
    return standing(real, values[np.newaxis], earlier)


def judged(
    real: Floats, values: Floats, chains: Chains | None, is_fixed: bool | NDArray[np.bool_]
) -> Found:
    """The statistics of a cell. `chains` is None where the values are independent."""
    values = without_rounding(values, real)
    mean, sd, n_defined = mean_and_sd(values)
    low, high = central_range(values)
    own, fixed = standing_of(real, values, chains), is_fixed & ~(sd > 0)
    is_unchanged = np.sum(values == real, axis=0) == n_defined
    reasons: dict[str, Any] = {
        "fixed": fixed,
        "undefined": np.isnan(real) | (n_defined == 0),
        "frozen": is_unchanged,
    }
    long_mean = np.full(len(real), math.nan)
    if chains is not None and chains.trace.shape[1]:
        long_mean = mean_and_sd(np.concatenate(chains.trace[:, chains.trace.shape[1] // 2 :]))[0]
        reasons["frozen"] |= _is_stuck(real, chains.trace) | (not chains.changes_shape)
    if chains is not None:
        reasons["unchecked"] = np.isnan(own.ess) & (own.trend == 0)
        reasons["drifting"] = ~own.is_converged
        reasons["conditional"] = chains.holds_sizes
    status = np.select(
        [x | np.zeros_like(fixed) for x in reasons.values()], [*reasons], "converged"
    )
    is_tested = np.isin(status, ["converged", "conditional"])
    n_effective = np.minimum(own.ess, n_defined)
    p_value = np.where(is_tested, _p_values(real, values, n_defined, n_effective), math.nan)
    with np.errstate(all="ignore"):
        gap = real - mean
        z = np.where(fixed, math.nan, gap / sd)
        error = np.fmax(own.mean_error, sd / np.sqrt(n_defined))
    return {
        "real": real,
        "mean": mean,
        "sd": sd,
        "z": z,
        "low": low,
        "high": high,
        "p_value": p_value,
        "q_value": _q_values(p_value, is_tested | np.isin(status, DOUBTS) & ~is_unchanged),
        "n_defined": n_defined,
        "fixed": fixed,
        "converged": ~np.isin(status, DOUBTS),
        "status": status,
        "long_mean": long_mean,
        "rhat": own.rhat,
        "ess": n_effective,
        "mean_error": error,
        "trend": np.where(status == "drifting", own.trend, 0),
        "verdict": _verdicts(gap, sd, status, p_value, n_effective, own.is_far),
    }


def _verdicts(
    gap: Floats,
    sd: Floats,
    status: NDArray[Any],
    p_value: Floats,
    ess: Floats,
    is_far: NDArray[Any],
) -> NDArray[np.object_]:
    """With few realizations, a value beyond them all has a large p-value, and is not within."""
    is_at_floor = _is_at_floor(p_value, ess)
    differs = (p_value <= LEVEL) | (is_far & (is_at_floor | np.isnan(p_value)))
    verdicts = np.select(
        [
            (status == "frozen") | ~(sd > 0),
            differs & (gap > 0),
            differs,
            (p_value > LEVEL) & ~is_at_floor,
        ],
        ["undecided", *VERDICTS],
        "undecided",
    ).astype(object)
    verdicts[np.isin(status, ["fixed", "undefined"])] = None
    return verdicts


def _is_at_floor(p_value: Floats, ess: Floats) -> NDArray[np.bool_]:
    return np.asarray(p_value <= 2 / (ess + 1) * (1 + 1e-9))


def _is_stuck(real: Floats, trace: Floats) -> NDArray[np.bool_]:
    """Most draws still have the real value, and no chain left it and came back.

    Without a return, a value that is common in the null cannot be told from one that the chain
    leaves too seldom for any diagnostic to see.
    """
    is_real = np.isclose(trace, real, rtol=1e-12, atol=0)
    has_returned = np.any(is_real[:, 1:] & ~is_real[:, :-1], axis=(0, 1))
    n_defined = np.sum(~np.isnan(trace), axis=(0, 1))
    return np.asarray((2 * is_real.sum(axis=(0, 1)) > n_defined) & ~has_returned)


def _p_values(real: Floats, values: Floats, n_defined: NDArray[Any], n_effective: Floats) -> Floats:
    n_as_extreme = np.minimum(np.sum(values <= real, axis=0), np.sum(values >= real, axis=0))
    weight = n_effective / np.maximum(n_defined, 1)
    return np.asarray(np.minimum(1, 2 * (weight * n_as_extreme + 1) / (n_effective + 1)))


def _q_values(p_values: Floats, is_in_family: NDArray[np.bool_]) -> Floats:
    """By Benjamini and Hochberg. A withheld p-value counts as 1, which favours no discovery."""
    load_scipy("stats")
    from scipy.stats import false_discovery_control

    q_values = np.full(len(p_values), math.nan)
    if is_in_family.any():
        family = np.nan_to_num(p_values[is_in_family], nan=1)
        q_values[is_in_family] = false_discovery_control(family)
    return np.where(np.isnan(p_values), math.nan, q_values)


def draws_needed(cell: Mapping[str, Any], n_draws: int) -> int:
    """So that the entries beyond every draw could be discoveries; 0 if the floor hides none.

    More draws reach further, so only the entries count whose z would be a discovery of a normal
    null. Their effective number is a rough estimate, so it asks for twice as many.
    """
    from scipy.special import ndtr

    is_at_floor = _is_at_floor(cell["p_value"], cell["ess"])
    is_hidden = is_at_floor & (cell["q_value"] > LEVEL)
    n_tests = np.sum(
        ~np.isnan(cell["p_value"]) | np.isin(cell["status"], ["drifting", "unchecked"])
    )
    normal = np.sort(2 * ndtr(-np.abs(cell["z"][is_at_floor])))
    ranks = np.flatnonzero(normal * n_tests <= LEVEL * np.arange(1, len(normal) + 1)) + 1
    if not (is_hidden.any() and ranks.size):
        return 0
    wanted = 2 / LEVEL * n_tests / ranks[-1] * n_draws / np.median(cell["ess"][is_hidden])
    return 2 * max(n_draws, math.ceil(wanted))


def share_explained(own: Found, degrees: Found) -> tuple[Floats, Floats]:
    """(This null − degrees only) / (real − degrees only), and its error by the delta method.

    The real network is one draw, so the error has the null's own sd: if the null is true, the share
    is that far from 1. Both are NaN unless the real value differs from the degrees alone.
    """
    real = degrees["real"]
    is_beyond = ((real < degrees["low"]) | (real > degrees["high"])) & degrees["converged"]
    is_beyond |= np.isin(degrees["verdict"], ["higher", "lower"])
    is_beyond |= (degrees["sd"] == 0) & (real != degrees["mean"])
    has_gap = is_beyond & ~np.isin(own["status"], ["frozen", "undefined"])
    with np.errstate(all="ignore"):
        gap = np.where(has_gap, real - degrees["mean"], math.nan)
        share = (own["mean"] - degrees["mean"]) / gap + 0.0
        of_means = np.hypot(own["mean_error"], (1 - share) * degrees["mean_error"])
        return share, np.hypot(own["sd"], of_means) / np.abs(gap)
