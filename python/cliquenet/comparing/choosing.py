"""The models of a comparison: the defaults for a network, and the options that reach each."""

import inspect
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from cliquenet._support.frozen import FrozenDict
from cliquenet.experiments.runs.recipes import with_own_options
from cliquenet.models import registry
from cliquenet.models.record import Model
from cliquenet.network import Network, as_directed


def chosen_models(
    network: Network, models: Iterable[str | Model] | None, options: Mapping[str, Any]
) -> Mapping[str, Model]:
    """What is to be kept is kept by every model that runs. Any other option must reach one."""
    records = registry.as_models(_defaults(network, options) if models is None else models)
    chosen = {}
    for name, model in records.items():
        taken = {key: x for key, x in options.items() if _takes(model, key)}
        lacking = [key for key, x in options.items() if "keep" in key and x and key not in taken]
        if model.keeps and model.keeps({}, network).edges:  # And so the components and the mixing.
            as_directed(network)
            lacking = []
        if not lacking:
            chosen[name] = with_own_options(replace(model, options={**taken, **model.options}))
        elif models is not None or not (model.is_construction or lacking == ["keep_strengths"]):
            raise ValueError(
                f"the model {name!r} cannot honour {lacking[0]}; drop that, or name only the "
                "models that can in models= (--models)"
            )
    for key, kind in ("hold", "a test that keeps the cliques"), ("proposals", "a chain"):
        if key in options and not any(key in model.options for model in chosen.values()):
            raise ValueError(f"{key} is for {kind}, and none of these models is one")
    return FrozenDict(chosen)


def _defaults(network: Network, options: Mapping[str, Any]) -> Iterable[str]:
    if network.is_two_mode and options.get("keep_mixing") is not False and network._groups is None:
        return registry.DEFAULT_MODELS_FOR_SIDES
    if network.is_directed:
        return registry.DEFAULT_MODELS_FOR_ARCS
    return (
        registry.DEFAULT_MODELS if network._groups is None else registry.DEFAULT_MODELS_FOR_GROUPS
    )


def _takes(model: Model, key: str) -> bool:
    needs = {"hold": "keep_cliques", "keep_strengths": "keep_degrees"}.get(key, "")
    return (
        bool(model.options.get(needs, True))
        and key in inspect.signature(model.generator).parameters
    )
