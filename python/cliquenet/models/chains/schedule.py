"""How long each round is. That depends on the work of the earlier ones, and on no measure."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from cliquenet.models.chains.sampler import Plan, Steps, Work
from cliquenet.models.chains.settings import SETTINGS

_N_CHAINS, _FEW, _FULL = SETTINGS.n_chains, SETTINGS.few_draws, SETTINGS.full_draws


class Round(NamedTuple):
    """Each chain warms up, and then they draw in turns."""

    n_adapting: int
    stride: int
    n_draws: int
    draws_per_landing: int = 1  # The others go on from it by exact moves, which are cheap.

    @property
    def length(self) -> int:
        return self.n_adapting + self.stride * self.n_draws // _N_CHAINS

    def steps_before(self, draw: int) -> Steps:
        turn, n = draw // _N_CHAINS, self.draws_per_landing
        if turn % n:
            return Steps(0, self.stride // 4, is_exact=True)
        return Steps(0 if turn else self.n_adapting, n * self.stride - (n - 1) * (self.stride // 4))


def next_round(plan: Plan, done: Sequence[tuple[Round, Work]], has_moved: bool) -> Round | None:
    """As long as all those before it, and half of it warm-up; None once the budget is spent."""
    if plan.proposals is not None:
        fixed = Round(plan.proposals, plan.proposals, _FULL if done else _FEW)
        return fixed if len(done) < 2 else None
    spent, length = sum(sum(work) for _, work in done), sum(each.length for each, _ in done)
    if done and not has_moved and 2 * spent > SETTINGS.share_without_moving * plan.budget:
        return None
    if len(done) < 2:
        first = Round(plan.first_length // 2, _stride(plan.first_length / 2, _FEW), _FEW)
        return first if plan.can_move or not done else None
    (last, work), left = done[-1], plan.budget - spent
    to_roam = work.to_roam * length / last.length
    to_land = work.to_land * last.draws_per_landing / last.n_draws
    if left <= to_roam / 2 + _FEW * to_land:
        return None
    is_last = left < 4 * to_roam + 3 * _FEW * to_land  # It takes all that is left.
    for_landings = left / 3 if is_last else max(to_roam, left / 8)
    per_landing = min(math.ceil(_FULL * to_land / for_landings) or 1, math.ceil(_FULL / _FEW))
    n_draws, per_landing = (_FULL, per_landing) if is_last or per_landing == 1 else (_FEW, 1)
    n_steps = length * (left - n_draws / per_landing * to_land) / to_roam if is_last else length
    n_adapting = int(min(length, n_steps) / 2)
    stride = max(_stride(n_steps - n_adapting, n_draws), plan.least_stride)
    return Round(n_adapting, stride, n_draws, per_landing)


def _stride(n_steps: float, n_draws: int) -> int:
    return math.ceil(n_steps * _N_CHAINS / n_draws)
