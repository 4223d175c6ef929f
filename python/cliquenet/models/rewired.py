"""What a chain takes from the real network's attributes, and what a draw's `info` says of it."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from cliquenet import _core
from cliquenet._support.frozen import FrozenDict
from cliquenet.models.chains.sampler import Plan
from cliquenet.network import Network, class_codes

_TALLIES = "n_proposed", "n_accepted", "n_over_limit"


def chain_details(plan: Plan, state: Mapping[str, Any], keeps_cliques: bool) -> dict[str, Any]:
    """`state` is the chain's, with its counts since the real network."""
    tallies = state.get("moves", {})
    moves = {kind: FrozenDict(zip(_TALLIES, n, strict=True)) for kind, n in tallies.items()}
    details = {
        "proposals": state.get("proposals", 0),
        "moves": FrozenDict(moves),
        "n_accepted": sum(tally["n_accepted"] for tally in moves.values()),
    }
    if keeps_cliques:
        loose = plan.largest_loose
        details |= {
            "can_move": plan.can_move,
            "n_over_limit": sum(tally["n_over_limit"] for tally in moves.values()),
            **{name: state.get(name, 0) for name in ("n_landings", "n_missed_landings")},
            "loosened_sizes": tuple(range(2, loose + 1)),
            "exact_sizes": f"1, and {loose + 1} and above" if loose > 1 else "all",
            "held_sizes": tuple(plan.held.sizes),
            "share_held": plan.held.share_of_edges,
        }
    return details


def shares_moved(
    real: _core.Graph, in_triangles: _core.Graph, result: _core.Graph
) -> dict[str, float]:
    parts = {
        "share_moved": (result, real, real),
        "share_moved_in_triangles": (in_triangles, result, in_triangles),
        "share_in_lone_cliques": (_core.lone_cliques(result), real, real),
    }
    return {
        name: _core.count_edges_not_in(graph, other) / max(1, whole.n_edges)
        for name, (graph, other, whole) in parts.items()
    }


def add_tallies(state: dict[str, Any], tallies: Mapping[str, list[int]], **more: int) -> None:
    moves = state["moves"] = dict(state.get("moves", {}))
    for kind, counts in tallies.items():
        moves[kind] = np.add(moves.get(kind, 0), counts).tolist()
    state |= {name: state.get(name, 0) + n for name, n in more.items()}


def classes_of(real: Network, keep_mixing: Any) -> list[int]:
    """By vertex, or none. The sides stay apart unless `keep_mixing` is False."""
    if keep_mixing is False or (keep_mixing is None and not real.is_two_mode):
        return []
    codes = (
        np.zeros(real.n_vertices, int) if keep_mixing is None else class_codes(real, keep_mixing)
    )
    if real._sides is not None:
        codes = np.unique(2 * codes.astype(np.int64) + real._sides, return_inverse=True)[1]
    return list(codes.tolist())
