"""What a comparison runs: the defaults for a network, and the options that reach each model."""

import inspect
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from cliquenet._support.checks import flag, integer, positive
from cliquenet._support.frozen import FrozenDict
from cliquenet._support.resources import load_scipy
from cliquenet.experiments.runs.recipes import with_own_options
from cliquenet.measures.record import Measure
from cliquenet.measures.registry import MeasuresLike, as_measures, with_usual
from cliquenet.models import registry
from cliquenet.models.record import Model
from cliquenet.network import Network, as_directed


class Design(NamedTuple):
    """The arguments of `compare` that do not depend on the network."""

    realizations: int | None
    effort: float
    measures: Mapping[str, Measure]
    models: Mapping[str, Model] | None
    options: Mapping[str, Any]

    @staticmethod
    def of(
        realizations: int | None,
        *,
        measures: MeasuresLike | None = None,
        models: Iterable[str | Model] | None = None,
        effort: float = 1,
        hold: int | None = None,
        proposals: int | None = None,
        keep_components: Any = False,
        keep_mixing: str | bool | None = None,
        keep_strengths: Any = None,
    ) -> "Design":
        count = None if realizations is None else integer("realizations", realizations, 1)
        own = as_measures(measures)
        with_usual(own)  # It refuses a name that is taken.
        if keep_strengths is None:
            keep_strengths = any("strengths" in (measure.needs or ()) for measure in own.values())
        options = {
            "proposals": None if proposals is None else integer("proposals", proposals, 0),
            "hold": None if hold is None else integer("hold", hold, 3),
            "keep_components": flag("keep_components", keep_components) or None,
            "keep_mixing": keep_mixing,
            "keep_strengths": flag("keep_strengths", keep_strengths) or None,
        }
        given = {key: value for key, value in options.items() if value is not None}
        load_scipy("stats")  # Now, and not after the work, when threads have reserved the memory.
        records = None if models is None else registry.as_models(models)
        return Design(count, positive("effort", effort), own, records, given)

    def chosen_for(self, network: Network) -> tuple[dict[str, Measure], Mapping[str, Model]]:
        if network.n_vertices == 0:
            raise ValueError("there is nothing to compare: the network has no vertices")
        listed = with_usual(
            self.measures, "triad_census" if network.is_directed else "motif_counts"
        )
        return listed, _chosen_models(network, self.models, self.options)


def _chosen_models(
    network: Network, models: Mapping[str, Model] | None, options: Mapping[str, Any]
) -> Mapping[str, Model]:
    """What is to be kept is kept by every model that runs. Any other option must reach one."""
    records = models or registry.as_models(_defaults(network, options))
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
