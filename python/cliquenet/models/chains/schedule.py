"""How long each round is. That depends on the work of the earlier ones, and on no measure."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from cliquenet.models.chains.sampler import Plan, Work
from cliquenet.models.chains.settings import SETTINGS

_N_CHAINS, _FEW, _FULL = SETTINGS.n_chains, SETTINGS.few_draws, SETTINGS.full_draws


class Round(NamedTuple):
    """Each chain warms up, and then they draw in turns."""

    n_adapting: int
    stride: int
    n_draws: int

    @property
    def length(self) -> int:
        return self.n_adapting + self.stride * self.n_draws // _N_CHAINS

    def steps_before(self, draw: int) -> tuple[int, int]:
        return self.n_adapting if draw < _N_CHAINS else 0, self.stride


def next_round(plan: Plan, done: Sequence[tuple[Round, Work]], has_moved: bool) -> Round | None:
    """As long as all those before it, and half of it warm-up; None once the budget is spent."""
    if plan.proposals is not None:
        return Round(*[plan.proposals] * 2, _FULL if done else _FEW) if len(done) < 2 else None
    first = Round(plan.first_length // 2, _stride(plan.first_length / 2, _FEW), _FEW)
    if not done:
        return first
    spent, length = sum(sum(work) for _, work in done), sum(each.length for each, _ in done)
    if not plan.can_move or (
        not has_moved and 2 * spent > SETTINGS.share_without_moving * plan.budget
    ):
        return None
    if len(done) == 1:
        return first
    last, work = done[-1]
    to_roam, to_land = work.to_roam * length / max(last.length, 1), work.to_land / last.n_draws
    left = plan.budget - spent
    if left <= to_roam / 2 + _FEW * to_land:
        return None
    is_last = left < 4 * to_roam + min(_FULL * to_land, left / 2)  # No further round would fit.
    for_landings = left / 2 if is_last else min(left / 2, max(to_roam, left / 8))
    n_draws = _FULL if _FULL * to_land <= for_landings else _FEW
    n_steps = length * (left - n_draws * to_land) / to_roam if is_last else length
    n_adapting = int(min(length, n_steps) / 2)
    stride = _stride(n_steps - n_adapting, n_draws)
    return Round(n_adapting, max(stride, plan.least_stride), n_draws)


def _stride(n_steps: float, n_draws: int) -> int:
    return math.ceil(n_steps * _N_CHAINS / n_draws)
