"""What an experiment needs of a chain. A plan and a position are all that it has to store."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol, TypeAlias

import numpy as np
from numpy.typing import NDArray

from cliquenet.models.chains.settings import SETTINGS
from cliquenet.network import Network

Arrays: TypeAlias = Mapping[str, NDArray[Any]]


class Held(NamedTuple):
    """The cliques that a chain never breaks, and only carries around whole."""

    sizes: tuple[int, ...] = ()
    share_of_edges: float = 0.0


class Plan(NamedTuple):
    """What the chains of one model share. It is fit for JSON."""

    budget: float
    first_length: int  # The steps of each chain in the first round.
    least_stride: int  # Between the draws of a full round.
    proposals: int | None = None  # If given, the length of every warm-up and stride.
    work_per_step: float = 1
    work_to_land: float = 0
    can_move: bool = True
    held: Held = Held()
    held_motifs: Mapping[str, float] = {}  # The share of each that lies among their vertices.
    largest_loose: int = 1
    n_cliques: Sequence[float] = ()  # By size, roughly.
    swaps_plainly: bool = False


class Steps(NamedTuple):
    """From one draw to the next."""

    n_adapting: int
    n_reversible: int
    is_exact: bool = False  # Then they go on from the last draw, and no count strays.

    @property
    def total(self) -> int:
        return self.n_adapting + self.n_reversible


class Work(NamedTuple):
    to_roam: float = 0
    to_land: float = 0


class Draw(NamedTuple):
    network: Network
    position: Arrays  # Where the chain goes on from, beside that network.
    work: Work


class Sampler(Protocol):
    def plan(self, seed: int) -> Plan: ...

    def draw(self, plan: Plan, last: Network, position: Arrays, steps: Steps, seed: int) -> Draw:
        """A new chain has no position."""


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
