"""What an experiment needs of a chain. A plan and a position are all that it has to store."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, Protocol, TypeAlias

from numpy.typing import NDArray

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
