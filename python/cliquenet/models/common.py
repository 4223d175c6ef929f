"""What all generators share: their sources, their attachment rules and their `info`."""

import warnings
from collections.abc import Mapping
from typing import Any, Literal, TypeAlias

from cliquenet import _core
from cliquenet._support.checks import finite
from cliquenet._version import __version__
from cliquenet.distributions import CliqueDistribution, ScaleFree
from cliquenet.errors import LossWarning
from cliquenet.network import GraphLike, Network, as_network

Attachment: TypeAlias = Literal["preferential", "random"] | float
Sizes: TypeAlias = ScaleFree | Mapping[int, int]

MAX_STEPS = 2**63
_EXPONENTS = {"preferential": 1.0, "random": 0.0}


def exponent_of(attachment: Attachment) -> float:
    if isinstance(attachment, str):
        if attachment not in _EXPONENTS:
            raise ValueError(
                f"attachment must be 'preferential', 'random' or a number, not {attachment!r}"
            )
        return _EXPONENTS[attachment]
    exponent = finite("attachment", attachment)
    if abs(exponent) > _core.MAX_EXPONENT:
        raise ValueError(f"attachment must lie within ±{_core.MAX_EXPONENT:g}, not {attachment}")
    return exponent


def describe_attachment(attachment: Attachment) -> str | float:
    return attachment if isinstance(attachment, str) else float(attachment)


def distribution_of(source: Sizes, seed: int) -> CliqueDistribution:
    if isinstance(source, ScaleFree):
        return source.sample(seed)
    if not hasattr(source, "items"):
        raise TypeError(
            f"the source must be a ScaleFree law or map sizes to counts, not {source!r:.60}; "
            "for a graph, pass clique_distribution(graph)"
        )
    return CliqueDistribution(source)


def undirected(source: GraphLike, generator: str) -> Network:
    network = as_network(source)
    if network.is_directed:
        message = f"{generator} uses the undirected graph; rewire and redirect keep directions"
        warnings.warn(message, LossWarning, stacklevel=3)
    return network.without_directions()


def model_info(model: str, source: object, seed: int, **details: Any) -> dict[str, Any]:
    law = (
        {"alpha": source.alpha, "n_cliques": source.n_cliques}
        if isinstance(source, ScaleFree)
        else {}
    )
    return {"model": model, **law, **details, "seed": seed, "version": __version__}
