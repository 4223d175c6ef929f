"""A series builds and measures numbered realizations of one recipe, wherever it is sent."""

import numbers
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from cliquenet.errors import InfeasibleError
from cliquenet.experiments.columns import Packed, packed
from cliquenet.experiments.recipes import Recipe
from cliquenet.measures.paths import PathSources
from cliquenet.measures.registry import (
    MEASURES,
    STATISTICS,
    Measure,
    MeasuresLike,
    as_measures,
    measure_all,
)
from cliquenet.models.registry import maker_of
from cliquenet.network import Network

# Every experiment takes these two as well, for its plots, but lists them only if asked to.
DEGREES = "degree_distribution"
CLIQUES = "clique_distribution"


class Outcome(NamedTuple):
    """All that is kept of one network."""

    values: dict[str, Packed]
    diagnostics: dict[str, float]
    failure: str | None = None


@dataclass(frozen=True, eq=False)
class Series:
    name: str  # Its key in a checkpoint.
    recipe: Recipe
    count: int
    measures: Mapping[str, Measure]
    path_sources: PathSources = "auto"
    n_stretches: int = 1  # Above 1, each is a chain that is run on, and measured, so many times.
    is_null: bool = False  # A null may fail now and then, and by vertex it needs the real labels.

    def __call__(self, index: int) -> list[Outcome]:
        """One outcome for each stretch, up to the first that fails."""
        outcomes: list[Outcome] = []
        network: Network | None = None
        for stretch in range(self.n_stretches):
            try:
                if network is None:
                    network = self.recipe.build(index)
                else:
                    network = self.recipe.continued(network, index, stretch)
            except InfeasibleError as error:
                if not self.is_null:
                    raise
                return [*outcomes, Outcome({}, {}, str(error) or type(error).__name__)]
            outcomes.append(self._measured(network, index, stretch))
        return outcomes

    def _measured(self, network: Network, index: int, stretch: int) -> Outcome:
        keeps_labels = self.recipe.keeps_labels(network)
        measures = [
            measure
            for measure in self.measures.values()
            if keeps_labels or not self.is_null or measure.shape != "vertex"
        ]
        rng = self.recipe.rng(index, stretch, 0) if stretch else self.recipe.rng(index, 0)
        values = measure_all(network, measures, self.path_sources, rng)
        maker = maker_of(network)
        diagnostics = {
            **network.info,
            "keeps_labels": keeps_labels,
            "is_chain": bool(maker and maker.is_chain),
        }
        return Outcome(
            {name: packed(value) for name, value in values.items()},
            {name: float(x) for name, x in diagnostics.items() if isinstance(x, numbers.Real)},
        )


def with_usual(measures: MeasuresLike | None) -> dict[str, Measure]:
    """The usual statistics, then their errors, then the user's measures."""
    errors = filter(None, (MEASURES[name].error_name for name in STATISTICS))
    usual = {name: MEASURES[name] for name in (*STATISTICS, *errors)}
    own = as_measures(measures)
    for name, measure in own.items():
        is_reserved = name in usual or name in (DEGREES, CLIQUES)
        if name == "realization" or (is_reserved and measure.function != MEASURES[name].function):
            raise ValueError(f"the measure name {name!r} is taken; choose another")
    return usual | own
