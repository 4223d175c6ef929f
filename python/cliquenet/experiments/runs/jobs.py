"""A job builds and measures the networks of one recipe, wherever it is sent."""

import numbers
from collections.abc import Collection, Mapping
from concurrent.futures import CancelledError
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from cliquenet._support.json import to_line
from cliquenet._support.random import derived_seed
from cliquenet.errors import InfeasibleError
from cliquenet.experiments.runs.recipes import Recipe
from cliquenet.experiments.runs.records import (
    FAILURE,
    NETWORK,
    PLAN,
    POSITION,
    ROUND,
    WORK,
    Outcome,
    outcome_of,
    packed_arrays,
    packed_network,
    unpacked_arrays,
    unpacked_network,
)
from cliquenet.measures.paths import PathSources
from cliquenet.measures.record import Measure
from cliquenet.measures.registry import measurer
from cliquenet.models.chains.sampler import Plan, Sampler
from cliquenet.models.chains.schedule import Round
from cliquenet.models.chains.settings import SETTINGS
from cliquenet.models.registry import maker_of
from cliquenet.network import Network

NO_LABELS = "it does not keep the labels"


@dataclass(frozen=True, eq=False)
class Job:
    """Each task takes the measures in `names`. `place` is its number, after its round's if any.

    In a comparison, a measure that fails on a model's first network is unfit for that model.
    """

    recipe: Recipe
    measures: Mapping[str, Measure]
    path_sources: PathSources = "auto"
    is_null: bool = False  # A null may fail now and then, and by vertex it needs the real labels.
    effort: float = 1

    @property
    def caption(self) -> str:
        return self.recipe.caption

    @cached_property
    def sampler(self) -> Sampler:
        return self.recipe.sampler(self.effort)

    def realize(self, names: Collection[str], index: int, is_first: bool = False) -> Outcome:
        try:
            network = self.recipe.build(index)
        except InfeasibleError as error:
            return self._failure(error)
        return self._measured(names, network, (index,), is_first) | self._diagnostics(network)

    def plan(self) -> Outcome:
        try:
            return {PLAN: to_line(self.sampler.plan(derived_seed(self.recipe.seed))._asdict())}
        except InfeasibleError as error:
            return self._failure(error)

    def draw(
        self, names: Collection[str], place: tuple[int, int], plan: Plan, this: Round, *start: bytes
    ) -> Outcome:
        """`start` is the chain's last network and position."""
        last = unpacked_network(start[0], self.recipe.real)
        position, seed = unpacked_arrays(start[1]), derived_seed(self.recipe.seed, *place)
        outcome: Outcome = {} if place[1] else {ROUND: to_line(this)}
        try:
            draw = self.sampler.draw(plan, last, position, this.steps_before(place[1]), seed)
        except InfeasibleError as error:  # The chain stays where it was.
            outcome |= {NETWORK: start[0], POSITION: start[1], WORK[0]: float(this.stride)}
            return outcome | self._failure(error)
        return outcome | {
            **self._measured(names, draw.network, place, _is_first(place)),
            **self._diagnostics(draw.network),
            NETWORK: packed_network(draw.network, self.recipe.real),
            POSITION: packed_arrays(draw.position),
            **dict(zip(WORK, map(float, draw.work), strict=True)),
        }

    def measure(self, names: Collection[str], place: tuple[int, int], data: bytes) -> Outcome:
        """A draw that was kept."""
        network = unpacked_network(data, self.recipe.real)
        return self._measured(names, network, place, _is_first(place))

    def _failure(self, error: InfeasibleError) -> Outcome:
        if not self.is_null:
            raise error
        return {FAILURE: str(error) or type(error).__name__}

    def _measured(
        self, names: Collection[str], network: Network, place: tuple[int, ...], is_first: bool
    ) -> Outcome:
        take = measurer(network, self.path_sources, self.recipe.rng(*place, 0))
        lacks_labels = self.is_null and not self.recipe.keeps_labels(network)
        lacks = {"weights": network.weights is None, "labels": lacks_labels}
        lacks["directions"] = not network.is_directed
        outcome: Outcome = {}
        for name in names:
            if lacks_labels and self.measures[name].shape == "vertex":
                outcome["unfit", name] = NO_LABELS
                continue
            if lacked := [
                x for x in self.measures[name].needs or () if self.is_null and lacks.get(x)
            ]:
                outcome["unfit", name] = f"it needs the {lacked[0]}, which these networks lack"
                continue
            try:
                outcome |= outcome_of(name, take(self.measures[name]))
            except Exception as error:
                if not is_first or isinstance(error, MemoryError | OSError | CancelledError):
                    raise
                outcome["unfit", name] = f"{type(error).__name__}: {error}"
        return outcome

    def _diagnostics(self, network: Network) -> Outcome:
        maker = maker_of(network)
        found: dict[str, Any] = {
            **network.info,
            "keeps_labels": self.recipe.keeps_labels(network),
            "is_chain": bool(maker and maker.is_chain),
        }
        return {
            ("diagnostic", name): float(x)
            for name, x in found.items()
            if isinstance(x, numbers.Real)
        }


def _is_first(place: tuple[int, int]) -> bool:
    """Of its chain."""
    return place[0] == 1 and place[1] < SETTINGS.n_chains
