"""What decides a realization: a model, its source and a seed."""

import copy
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, TypeVar

import numpy as np

from cliquenet.experiments.runs.layout import Part
from cliquenet.models.chains.sampler import Repetition, Sampler
from cliquenet.models.record import Model
from cliquenet.models.registry import maker_of, registered
from cliquenet.network import Network, as_network, derived, names_of

_Value = TypeVar("_Value")


@dataclass(frozen=True, eq=False)
class Recipe:
    """All that decides realization i."""

    model: Model
    source: Any
    seed: int
    real: Network | None  # The graph that the source stands for, if any.
    caption: str = ""  # Tells it from the experiment's other recipes, in a message.

    def build(self, index: int) -> Network:
        return self._generate(self.source, self.rng(index))

    def sampler(self, effort: float) -> Sampler:
        """The model as a chain. Unless it has one of its own, it is given its last result."""
        model = self.model
        if model.sampler is not None:
            return model.sampler(self.source, **{"effort": effort, **model.options})
        assert self.real is not None
        has_fixed_length = model.options.get("proposals") is not None
        return Repetition(self._step, self.real, effort, has_fixed_length)

    def part(self, name: str, **details: Any) -> Part:
        generator = getattr(self.model.generator, "__name__", None) or repr(self.model.generator)
        return Part(name, self.seed, generator, self.source, self.model.options, **details)

    def rng(self, *position: int) -> np.random.SeedSequence:
        return np.random.SeedSequence(self.seed, spawn_key=position)

    def keeps_labels(self, network: Network) -> bool:
        """Whether each index of this realization stands for the same vertex as in the real one."""
        return self._may_keep_labels(network) and self._has_real_order(network)

    def _step(self, network: Network, rng: np.random.SeedSequence) -> Network:
        prepare = self.model.prepare
        return self._generate(prepare(network) if prepare else network, rng)

    def _generate(self, source: Any, rng: np.random.SeedSequence) -> Network:
        made = self.model.generator(source, **self.model.options, rng=rng)
        network = as_network(made, directed=self._has_arcs(made))
        if self._may_keep_labels(network) and not self._has_real_order(network):
            network = self._in_real_order(network)
        if self.model.keeps_labels and self.real is not None and not self.keeps_labels(network):
            raise ValueError(
                f"the model {self.model.name!r} is said to keep labels, but gave {network!r} "
                "whose vertices are not the real network's"
            )
        return network

    def _has_arcs(self, made: Any) -> bool:
        """A user's model of a directed network may give another library's graph, or a matrix."""
        says = getattr(made, "is_directed", True)
        return bool(self.real and self.real.is_directed and (says() if callable(says) else says))

    def _may_keep_labels(self, network: Network) -> bool:
        if self.real is None or network.n_vertices != self.real.n_vertices:
            return False
        if self.model.keeps_labels is not None:
            return self.model.keeps_labels
        # Indices that a construction made up can coincide with the real network's labels.
        maker = None if network is self.real else maker_of(network)
        return maker is None or bool(maker.keeps_labels)

    def _has_real_order(self, network: Network) -> bool:
        assert self.real is not None
        own, real = names_of(network), names_of(self.real)
        return own is real or tuple(own) == tuple(real)

    def _in_real_order(self, network: Network) -> Network:
        """Renumbered, so that arrays by vertex line up; as it is, if it has other vertices."""
        assert self.real is not None
        if network.labels is None and self.model.keeps_labels:
            return derived(network, labels=self.real._labels)
        index_of = {name: i for i, name in enumerate(names_of(network))}
        order = [index_of.get(name) for name in names_of(self.real)]
        if None in order:
            return network
        renumbered = derived(network, vertices=np.array(order, np.uint32))
        return derived(renumbered, labels=self.real._labels)


def recipe_of(model: Model, source: Any, seed: int) -> Recipe:
    """With copies of the source and the options, so that the caller's edits change nothing."""
    real = graph_in(source)
    source = real if real is not None and registered(model.generator) else _snapshot(source)
    return Recipe(with_own_options(model), source, seed, real)


def graph_in(source: Any) -> Network | None:
    """A user's generator may take a matrix or a data frame that is no graph."""
    with suppress(ValueError, TypeError):
        return as_network(source)
    return None


def with_own_options(model: Model) -> Model:
    return replace(model, options={key: _snapshot(value) for key, value in model.options.items()})


def _snapshot(value: _Value) -> _Value:
    if not isinstance(value, Network) and not callable(value):
        with suppress(TypeError, copy.Error):  # An open file or a lock has no copy.
            return copy.deepcopy(value)
    return value
