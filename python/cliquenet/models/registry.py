"""The built-in models by name. A new one is a generator, and a line in `MODELS`."""

from collections.abc import Iterable, Mapping
from dataclasses import fields, replace
from functools import partial
from typing import Any

from cliquenet._support.frozen import FrozenDict
from cliquenet.distributions import CliqueDistribution
from cliquenet.errors import InfeasibleError
from cliquenet.measures.cliques import clique_distribution
from cliquenet.measures.registry import MEASURES
from cliquenet.models.chains.rewirer import Rewirer
from cliquenet.models.common import undirected
from cliquenet.models.configurations import configuration
from cliquenet.models.decimation import decimate
from cliquenet.models.growth import grown_size, hierarchical
from cliquenet.models.lookalikes import lookalike, require_a_scale
from cliquenet.models.record import Kept, Model
from cliquenet.models.redirection import redirect
from cliquenet.models.regrouping import regroup
from cliquenet.models.rewiring import rewire
from cliquenet.models.surrogates import surrogate
from cliquenet.network import Network

# Dense growth can be far larger than the network it imitates. Past both limits it is left out.
MAX_DENSE_EDGES = 10**7
MAX_DENSE_FACTOR = 10

_SIZE = frozenset({"n_vertices", "n_edges", "mean_degree", "density"})
_CLIQUES = frozenset({"clique_distribution", "clique_number"})
_DEGREES = frozenset({"degree_distribution"})
_OF_EDGES = frozenset({"reciprocity", *(name for name, m in MEASURES.items() if not m.needs)})
_COMPONENTS = frozenset({"n_components"})


def _fixed_by_growth(options: Mapping[str, Any]) -> frozenset[str]:
    return _CLIQUES.union(_COMPONENTS, () if options.get("overlap") == "random" else _SIZE)


def _fixed_by_rewiring(options: Mapping[str, Any]) -> frozenset[str]:
    return _SIZE.union(
        {"reciprocity"},
        _CLIQUES if options.get("keep_cliques", True) else (),
        _DEGREES if options.get("keep_degrees", True) else (),
        _COMPONENTS if options.get("keep_components", False) else (),
    )


def _kept_by_rewiring(options: Mapping[str, Any], real: Network | None) -> Kept:
    mixing = options.get("keep_mixing")
    return Kept(
        cliques=bool(options.get("keep_cliques", True)),
        degrees=bool(options.get("keep_degrees", True)),
        size=True,
        components=bool(options.get("keep_components")),
        sides=bool(real and real.is_two_mode) and mixing is not False,
        directions=bool(real and real.is_directed),
        strengths=bool(options.get("keep_strengths")),
        mixing=mixing or None,
    )


def _kept_by_redirecting(options: Mapping[str, Any], _real: Network | None) -> Kept:
    strengths = bool(options.get("keep_strengths"))
    return Kept(degrees=True, directions=True, edges=True, strengths=strengths)


def _kept_by_configuration(options: Mapping[str, Any], _real: Network | None) -> Kept:
    return Kept(cliques=options.get("scale", 1) == 1, degrees=options.keys() <= {"effort"})


def _fixed_by_configuration(options: Mapping[str, Any]) -> frozenset[str]:
    return _SIZE.union(_CLIQUES, () if "degree_exponent" in options else _DEGREES)


def _always(kept: Kept, _options: Mapping[str, Any], _real: Network | None) -> Kept:
    return kept


def _keeping(*names: str) -> partial[Kept]:
    return partial(_always, Kept(**dict.fromkeys(names, True)))  # type: ignore[arg-type]


def _cliques_within_reach(real: Network) -> CliqueDistribution:
    try:
        cliques = clique_distribution(real)
    except OverflowError as error:
        raise InfeasibleError(f"too large: {error}") from error
    n_vertices, n_edges = grown_size(cliques, "dense")
    limit = max(MAX_DENSE_EDGES, MAX_DENSE_FACTOR * real.n_edges)
    if n_edges > limit:
        raise InfeasibleError(
            f"too large: each realization would have {n_vertices:,} vertices and {n_edges:,} "
            f"edges, and the limit here is {limit:,} edges"
        )
    return cliques


_construction = partial(
    Model, keeps_labels=False, is_chain=False, is_construction=True, keeps=_keeping("cliques")
)
_growth = partial(_construction, generator=hierarchical, fixes=_fixed_by_growth)
_rewiring = partial(
    Model,
    generator=rewire,
    fixes=_fixed_by_rewiring,
    keeps_labels=True,
    is_chain=True,
    sampler=Rewirer,
    keeps=_kept_by_rewiring,
)

MODELS: Mapping[str, Model] = FrozenDict(
    (model.name, model)
    for model in (
        _growth("hierarchical", prepare=clique_distribution),
        _growth("dense growth", prepare=_cliques_within_reach),
        _construction("decimation", decimate, fixes=_CLIQUES, prepare=clique_distribution),
        _construction(
            "surrogate",
            surrogate,
            fixes=_SIZE | _CLIQUES | _COMPONENTS,
            keeps=_keeping("cliques", "size"),
        ),
        _construction(
            "configuration",
            configuration,
            fixes=_fixed_by_configuration,
            prepare=partial(undirected, generator="configuration"),
            keeps=_kept_by_configuration,
        ),
        _rewiring("rewired"),
        _rewiring("cliques only", options={"keep_degrees": False}),
        _rewiring("degrees only", options={"keep_cliques": False}),
        Model(
            "redirected",
            redirect,
            fixes=_OF_EDGES,
            keeps_labels=True,
            is_chain=True,
            keeps=_kept_by_redirecting,
        ),
        Model(
            "regrouped",
            regroup,
            fixes={"n_vertices"},
            keeps_labels=True,
            is_chain=True,
            keeps=_keeping("groups"),
        ),
        _construction(
            "lookalike",
            lookalike,
            fixes=_SIZE | _CLIQUES | _DEGREES,
            pilot=require_a_scale,
            keeps=_keeping(),
        ),
    )
)

DEFAULT_MODELS = ("rewired", "cliques only", "degrees only", "dense growth", "surrogate")
DEFAULT_MODELS_FOR_GROUPS = ("regrouped", "degrees only")
DEFAULT_MODELS_FOR_ARCS = ("degrees only", "rewired", "redirected")
DEFAULT_MODELS_FOR_SIDES = ("degrees only",)  # Without a triangle, every clique is an edge.
BASELINE = "degrees only"  # A share explained is a share of what this model leaves.


def as_models(models: Iterable[Model | str]) -> dict[str, Model]:
    """Records by name, from a list of records and names of built-in models."""
    if isinstance(models, str | Model) or not isinstance(models, Iterable):
        raise ValueError(f"models must be a list of names and Models, not {models!r:.60}")
    records: dict[str, Model] = {}
    for given in models:
        model = completed(given) if isinstance(given, Model) else named(given)
        if records.setdefault(model.name, model) != model:
            raise ValueError(f"two models are named {model.name!r}")
    if not records:
        raise ValueError("models must hold at least one model")
    return records


def named(name: str) -> Model:
    """As a shell wants it, a hyphen may stand for a space."""
    if not isinstance(name, str):
        raise TypeError(f"a model must be a name or a cliquenet.Model, not {name!r:.60}")
    if name.replace("-", " ") not in MODELS:
        raise ValueError(f"no model is named {name!r}; choose from {', '.join(MODELS)}")
    return MODELS[name.replace("-", " ")]


def registered(generator: object) -> Model | None:
    """The first built-in model with this generator."""
    return next((model for model in MODELS.values() if model.generator is generator), None)


def maker_of(network: Network) -> Model | None:
    """The built-in model that made this network, even from within a user's generator."""
    return MODELS.get(str(network.info.get("model")))


def completed(model: Model) -> Model:
    """The model, with what it leaves unsaid taken from the built-in one with its generator."""
    known = registered(model.generator) or model
    unsaid = [field.name for field in fields(model) if getattr(model, field.name) is None]
    return replace(model, **{name: getattr(known, name) for name in unsaid})
