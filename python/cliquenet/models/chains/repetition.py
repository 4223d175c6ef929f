"""Any generator as a chain: it is given its own last result."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from cliquenet.models.chains.sampler import Arrays, Draw, Held, Plan, Steps, Work
from cliquenet.models.chains.settings import SETTINGS
from cliquenet.network import Network


@dataclass(frozen=True)
class Repetition:
    """A step is one call, and so is a unit of work."""

    step: Callable[[Network, np.random.SeedSequence], Network]
    real: Network
    effort: float
    has_fixed_length: bool = False

    def plan(self, seed: int) -> Plan:
        info = self.step(self.real, np.random.SeedSequence(seed)).info  # It may call `rewire`.
        return Plan(
            budget=self.effort * SETTINGS.full_draws / SETTINGS.share_of_first_round,
            first_length=SETTINGS.first_strides,
            least_stride=1,
            proposals=1 if self.has_fixed_length else None,
            held=Held(info.get("held_sizes", ()), info.get("share_held", 0)),
        )

    def draw(self, plan: Plan, last: Network, position: Arrays, steps: Steps, seed: int) -> Draw:
        for rng in np.random.SeedSequence(seed).spawn(steps.total):
            last = self.step(last, rng)
        return Draw(last, {}, Work(steps.total))
