"""The one rule that says when chains are done. docs/null-models.md gives its reasons.

A trace is chains × draws × entries, and every result has an entry of the measure on its last axis.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cliquenet._support.diagnostics import mixing
from cliquenet._support.summaries import Floats, mean_and_sd, without_rounding
from cliquenet.models.chains.settings import SETTINGS

Flags = NDArray[np.bool_]


class Standing(NamedTuple):
    rhat: Floats
    ess: Floats
    mean_error: Floats
    is_alike: Flags  # All its draws are, or it is undefined.
    is_converged: Flags
    is_far: Flags  # From the real value, in two rounds in a row.
    is_steady: Flags  # The gap has hardly moved since the earlier round.
    trend: NDArray[np.int64]  # Where it has moved by more than its noise, the way that it went.

    @property
    def is_done(self) -> bool:
        """Some of the many entries of an array always fail by chance."""
        is_open = ~(self.is_alike | self.is_converged | (self.is_far & self.is_steady))
        return bool(np.sum(is_open) <= np.sum(~self.is_alike) / 10)


def standing(real: Floats, trace: Floats, earlier: Floats | None) -> Standing:
    """Of the last round, beside the one before it. A single chain stands for independent draws."""
    rhat, ess, error = mixing(without_rounding(trace, real))
    gap, sd, is_far = _gap(real, trace, SETTINGS.least_z)
    earlier = np.full((1, 1, len(real)), np.nan) if earlier is None else earlier
    before, earlier_sd, was_far = _gap(real, earlier, SETTINGS.least_earlier_z)
    with np.errstate(invalid="ignore"):
        shrinking = np.sign(before) * (before - gap)
        has_shrunk = (shrinking > sd) & (shrinking > SETTINGS.most_shrinking * np.abs(before))
        is_steady = np.abs(gap - before) < SETTINGS.most_movement * np.abs(gap)
        is_moving = ~is_steady & (np.abs(gap - before) > np.fmax(sd, earlier_sd))
        trend = np.where(is_moving, np.sign(before - gap), 0).astype(np.int64)
        is_far &= was_far & ~has_shrunk & (np.sign(gap) == np.sign(before))
    is_converged = (ess >= SETTINGS.least_ess) & ~(rhat > SETTINGS.most_rhat)
    is_alike = ~(sd > 0) | np.isnan(real)
    return Standing(rhat, ess, error, is_alike, is_converged, is_far, is_steady, trend)


def _gap(real: Floats, trace: Floats, least_z: float) -> tuple[Floats, Floats, Flags]:
    """The sd pools the chains. A count that seldom varies has a large z wherever it does vary."""
    values = without_rounding(np.concatenate(trace), real)
    mean, sd, _ = mean_and_sd(values)
    is_beyond = ~(np.any(values >= real, axis=0) & np.any(values <= real, axis=0))
    with np.errstate(invalid="ignore"):
        gap = real - mean
    return gap, sd, is_beyond & (np.abs(gap) >= least_z * sd)
