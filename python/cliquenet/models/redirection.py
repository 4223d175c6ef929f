"""Redirection: the null model that asks what the directions add to the edges."""

import math

import numpy as np

from cliquenet import _core
from cliquenet._support.checks import flag, integer, require_room_to_edit
from cliquenet._support.random import RngLike, core_seed, seed_of
from cliquenet._support.resources import load_scipy
from cliquenet.models.chains.kinds import Kinds
from cliquenet.models.chains.settings import SETTINGS
from cliquenet.models.common import MAX_STEPS, model_info
from cliquenet.network import GraphLike, Network, as_directed, derived, weights_of


def redirect(
    source: GraphLike,
    *,
    proposals: int | None = None,
    keep_strengths: bool = False,
    rng: RngLike = None,
) -> Network:
    """Draw new directions for the same edges, with the same mutual pairs and in- and out-degrees.

    The draw is uniform over all such directions. If the one-way arcs form no cycle, there is only
    one. Each weight stays on its edge.

    Parameters
    ----------
    source
        A directed graph.
    proposals
        How many walks to take in search of a cycle to reverse. The default is enough for an
        independent draw.
    keep_strengths, rng
        As in `rewire`. The weights of the arcs on cycles are then dealt anew.

    Examples
    --------
    >>> ring = Network.from_edges([(0, 1), (1, 2), (2, 0)], directed=True)
    >>> len({redirect(ring, rng=seed).arcs.tobytes() for seed in range(20)})
    2
    """
    load_scipy("sparse.csgraph")
    from scipy.sparse.csgraph import connected_components

    seed, (real, arcs) = seed_of(rng), as_directed(source)
    require_room_to_edit(real.n_vertices, len(arcs))
    places = real._graph.edge_places(arcs)
    is_free = np.bincount(places)[places] == 1
    one_way = real._with_links(is_free).to_scipy()
    _, component = connected_components(one_way, connection="strong")
    is_free &= component[arcs[:, 0]] == component[arcs[:, 1]]  # No other arc lies on a cycle.
    free, n_free = real._with_links(is_free), int(is_free.sum())
    usual = round(SETTINGS.walks_per_arc * (n_free + SETTINGS.least_walked) * math.log(2 + n_free))
    proposals = integer("proposals", usual if proposals is None else proposals, 0, MAX_STEPS)
    kinds = Kinds(free, flag("keep_strengths", keep_strengths))
    details = {"share_reversed": 0.0} | ({"strength_error": 0.0} if keep_strengths else {})
    given = weights_of(real) if keep_strengths else real.weights
    arcs, weights = arcs.copy(), None if given is None else given.copy()
    if n_free:
        anything = _core.Kept(False, True, False, [], [])
        turned = _core.stir(kinds.wiring(free), anything, proposals, 0, core_seed(seed))
        links, classes = kinds.links(turned, turned.kinds)
        by_edge = np.flatnonzero(is_free)[np.argsort(places[is_free])]
        details["share_reversed"] = float(np.sum(arcs[by_edge, 0] != links[:, 0]) / len(arcs))
        arcs[by_edge] = links
        if keep_strengths and weights is not None:
            weights[by_edge], errors = kinds.dealt(links, classes, np.random.default_rng(seed))
            details |= errors
            details["strength_error"] *= float(abs(weights[by_edge]).sum() / abs(weights).sum())
    info = model_info("redirected", real, seed, proposals=proposals, **details)
    return derived(real, graph=real._graph, arcs=arcs, weights=weights, info=info)
