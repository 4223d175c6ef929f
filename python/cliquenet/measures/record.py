"""What a measure is: a function of a network, and what an experiment must know of it."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass, replace
from typing import Any, get_args

import numpy as np

from cliquenet._support.checks import chosen
from cliquenet.distributions import CliqueDistribution
from cliquenet.measures.degrees import DegreeDistribution
from cliquenet.measures.values import (
    Counts,
    Entries,
    Shape,
    Shares,
    Value,
    agree,
    are_indices,
    by_name,
    shape_of_keys,
    value_of,
)
from cliquenet.network import Network, derived, names_of


@dataclass(frozen=True)
class Measure:
    """A named function of a network, and the shape of its result.

    A plain function serves wherever a measure is asked for. Make a `Measure` to state its shape
    yourself, or to give it a title, an axis label or a version.

    Parameters
    ----------
    name
        Its key in results and tables.
    function
        Takes a `Network`. Returns a number, a sequence of numbers, or a dict or Series of numbers,
        which goes by its labels. A masked value is NaN.
    shape
        "number"; "index" for an array by degree, distance, size or the like; "vertex" for one
        value for each vertex; "name" for a dict by any other keys. By default it is found from the
        function's results.
    title
        For plots. By default, the name.
    index_label
        For plots: what the index of the array stands for.
    padding
        The value of an entry that the result lacks: NaN if it is undefined, or 0 for counts and
        shares. It is 0 by itself for integers that are not negative, unless they go by vertex.
        Any other result must have the same entries for every network, until this is given.
    error_name
        The name of another measure, which is above 0 where this one is not exact.
    version
        A checkpoint knows the function by this text, and not by its code and variables. Give one
        to a function with a cache or a counter, and change it when the values would change.
    needs
        Any of "weights", "labels" and "directions". It is undefined for a model whose networks lack
        them. By default, whichever of them change its value for the real network. With "strengths",
        `compare` keeps those.

    Examples
    --------
    >>> leaves = Measure("leaf", lambda net: net.degrees == 1, "vertex")
    >>> leaves(Network.from_edges([(1, 2), (2, 3)])).tolist()
    [1.0, 0.0, 1.0]
    """

    name: str
    function: Callable[[Network], Any]
    shape: Shape | None = None
    title: str = ""
    index_label: str = "index"
    _: KW_ONLY
    padding: float | None = None
    error_name: str | None = None
    version: str | None = None
    needs: tuple[str, ...] | None = None

    def __post_init__(self) -> None:
        if not isinstance(self.name, str) or not callable(self.function):
            raise TypeError(
                f"measures must map names to functions, not {self.name!r} to {self.function!r}"
            )
        if self.shape not in (None, *get_args(Shape)):
            raise ValueError(f"shape must be one of {get_args(Shape)}, not {self.shape!r}")
        if self.needs:
            chosen("needs", self.needs, ("weights", "labels", "directions", "strengths"))
        object.__setattr__(self, "title", self.title or self.name)

    def __call__(self, network: Network) -> Any:
        """The result as a float, a new array of floats, or a dict of floats by name."""
        value = taken(self, network)
        if isinstance(value, Entries) and value.keys is not None:
            value = _lined_up(value, self.shape or _shape_by_keys(value, network), network, self)
        if isinstance(value, Entries):
            return value.values if value.keys is None else by_name(value)
        return value


def taken(measure: Measure, network: Network) -> Value:
    """The measure's value. It keeps its keys unless the measure is by index or by vertex."""
    try:
        result = measure.function(network)
    except Exception as error:
        error.add_note(f"in the measure {measure.name!r}, which is given a cliquenet.Network")
        raise
    if isinstance(result, CliqueDistribution):
        result = Counts(result)
    elif isinstance(result, DegreeDistribution):
        result = result.probabilities.view(Shares)
    value = value_of(result, measure.padding, may_count=measure.shape != "vertex")
    if value is None:
        wanted = "one number or a flat array of numbers, or a dict of them with distinct keys"
    elif measure.shape is not None and (measure.shape == "number") == isinstance(value, Entries):
        wanted = "one number" if measure.shape == "number" else "an array"
    elif isinstance(value, Entries):
        shape = measure.shape or ("index" if isinstance(result, Counts) else None)
        return _lined_up(value, shape, network, measure)
    else:
        return value
    raise TypeError(f"the measure {measure.name!r} must return {wanted}, not {result!r:.60}")


def _lined_up(value: Entries, shape: Shape | None, network: Network, measure: Measure) -> Entries:
    start = f"the measure {measure.name!r} is by {shape}, but gave"
    if value.keys is None:
        if shape == "name" or (shape == "vertex" and len(value.values) != network.n_vertices):
            raise ValueError(f"{start} {len(value.values):,} values for {network!r}")
    elif shape == "vertex":
        for key in set(value.keys).difference(names_of(network)):
            raise ValueError(f"{start} a value for {key!r:.60}, which is no vertex")
        return value.arranged(names_of(network))
    elif shape == "index":
        if not are_indices(value.keys):
            raise ValueError(f"{start} keys that are not whole numbers from 0")
        return value.arranged(None)
    return value


def _shape_by_keys(value: Entries, network: Network) -> Shape:
    limit = network.n_vertices + network.n_edges
    return shape_of_keys(value.keys or (), names_of(network), limit)


def with_shape(measure: Measure, network: Network) -> Measure:
    """The measure with its shape settled by what it gives for this network.

    An array by index can have N entries by chance, as one by degree has for a star. It is told
    from an array by vertex in that it stays the same when the vertices are numbered otherwise.
    """
    if measure.shape is not None:
        return measure
    value = taken(measure, network)
    if not isinstance(value, Entries):
        return replace(measure, shape="number")
    if value.keys is not None:
        return replace(measure, shape=_shape_by_keys(value, network))
    is_by_vertex = len(value.values) == network.n_vertices and measure.padding != 0
    if is_by_vertex and not agree(value, value._replace(values=np.roll(value.values, 1))):
        rotated = derived(network, vertices=np.roll(np.arange(network.n_vertices, dtype="u4"), 1))
        is_by_vertex = not agree(value, taken(measure, rotated))
    return replace(measure, shape="vertex" if is_by_vertex else "index")


def with_needs(measure: Measure, network: Network) -> Measure:
    """The measure with its needs settled by taking each away from this network."""
    if measure.needs is not None:
        return measure
    has = {"weights": network.weights is not None, "labels": network._labels is not None}
    has["directions"] = network.is_directed
    needs, value = [], taken(measure, network) if any(has.values()) else 0.0
    for name in (name for name in has if has[name]):
        try:
            differs = not agree(value, taken(measure, getattr(network, f"without_{name}")()))
        except Exception:
            continue  # It will say so itself, on a model that lacks them.
        needs += [name] * differs
    is_noisy = needs and not agree(value, taken(measure, network))
    return replace(measure, needs=() if is_noisy else tuple(needs))
