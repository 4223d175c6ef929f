"""What a model is: a generator, its options, and what an experiment must know of them."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import KW_ONLY, dataclass, field
from functools import partial
from typing import Any, NamedTuple

from cliquenet._support.frozen import FrozenDict
from cliquenet.models.chains.sampler import Sampler
from cliquenet.network import GraphLike, Network

_STRENGTHS = "each vertex's signs and, nearly, its strength and how unequal its weights are"


class Kept(NamedTuple):
    cliques: bool = False
    degrees: bool = False
    size: bool = False  # The numbers of vertices and edges.
    groups: bool = False
    components: bool = False
    sides: bool = False
    mixing: str | None = None  # The name of an attribute.
    directions: bool = False  # With the degrees: in, out and mutual. Or else their totals.
    strengths: bool = False
    edges: bool = False

    def in_short(self) -> str:
        """Such as "the degrees alone", or "the cliques and degrees"."""
        every = (
            ("edges", "degrees") if self.edges else ("cliques", "degrees", "components", "sides")
        )
        names = [name for name in (*every, "strengths") if getattr(self, name)]
        names += [] if self.mixing is None else [f"mixing by {self.mixing}"]
        if self.groups or not names:
            return "random groups" if self.groups else "the size alone"
        return f"the {_listed(names)}{' alone' * (len(names) == 1)}"

    def in_full(self) -> str:
        parts = {
            "every edge": self.edges,
            "every in-, out- and mutual degree"
            if self.directions
            else "every degree": self.degrees,
            "the numbers of arcs and mutual pairs": self.directions and not self.degrees,
            _STRENGTHS: self.strengths,
            "the numbers of vertices and edges": self.size and not self.degrees,
            "the number of maximal cliques of each size": self.cliques,
            "each group's size and each member's number of groups": self.groups,
            "each component": self.components,
            "the two sides": self.sides,
            f"the edges within and between the classes of {self.mixing}": self.mixing is not None,
        }
        return _listed([words for words, is_kept in parts.items() if is_kept])


def _listed(items: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


@dataclass(frozen=True)
class Model:
    """A null model for `compare`.

    With one of cliquenet's generators, the name and the options are all it takes: whatever is
    left as None is known already.

    Parameters
    ----------
    name
        Its key in results, and the heading of its column.
    generator
        `generator(real, *, rng, **options)` is given a `Network` and returns any graph. It draws
        all its randomness from `rng`, and raises `InfeasibleError` where it finds no network.
    options
        Keywords for the generator.
    fixes
        The names of the measures that are the same in every realization, by construction; or a
        function from the options to those names.
    keeps_labels
        Whether a realization has the real network's vertices. By default, whether it has the
        same labels.
    is_chain
        Whether the generator runs a Markov chain from the network that it is given. Its results
        are then fed back in, to judge convergence.
    is_construction
        Whether it follows one recipe among many, so that its values are no test.
    prepare
        Turns the real network, once, into the source that the generator is given. It may raise
        `InfeasibleError`, which skips the model.
    pilot
        `pilot(source, options)` runs once, after that, and raises `InfeasibleError` if the model
        is hopeless.
    version
        A checkpoint knows the model's functions by this text, and not by their code and variables.
    sampler, keeps
        For cliquenet's own models: how a chain goes on from draw to draw, and what it keeps.

    Examples
    --------
    >>> import cliquenet as cn
    >>> Model("connected", cn.rewire, options={"keep_components": True}).name
    'connected'
    """

    name: str
    generator: Callable[..., GraphLike]
    options: Mapping[str, Any] = field(default_factory=dict, hash=False)
    _: KW_ONLY
    fixes: Collection[str] | Callable[[Mapping[str, Any]], Collection[str]] | None = field(
        default=None, hash=False
    )
    keeps_labels: bool | None = None
    is_chain: bool | None = None
    is_construction: bool | None = None
    prepare: Callable[[Network], Any] | None = None
    pilot: Callable[[Any, Mapping[str, Any]], None] | None = None
    version: str | None = None
    sampler: Callable[..., Sampler] | None = None
    keeps: Callable[[Mapping[str, Any], Network | None], Kept] | None = None

    def __post_init__(self) -> None:
        if not isinstance(self.name, str):
            raise TypeError(f"a model's name must be a string, not {self.name!r:.60}")
        if not callable(self.generator):
            raise TypeError(f"generator must be a function, not {self.generator!r:.60}")
        if not isinstance(self.options, Mapping | None):
            raise TypeError(f"options must map keywords to values, not {self.options!r:.60}")
        if isinstance(self.fixes, str):
            raise TypeError(f"fixes must be a list of names, such as [{self.fixes!r}]")
        options = dict(self.options or {})
        if isinstance(self.generator, partial) and not self.generator.args:
            options = self.generator.keywords | options
            object.__setattr__(self, "generator", self.generator.func)
        if "rng" in options:
            raise ValueError("options cannot hold rng; pass it to the experiment itself")
        object.__setattr__(self, "options", FrozenDict(options))

    @property
    def fixed(self) -> frozenset[str]:
        """The names of the measures that it fixes with these options."""
        return frozenset(self.fixes(self.options) if callable(self.fixes) else self.fixes or ())
