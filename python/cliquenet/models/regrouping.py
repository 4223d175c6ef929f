"""Regrouping: the null model of a network that was made of groups."""

import math

import numpy as np

from cliquenet import _core
from cliquenet._support.checks import integer, require_room
from cliquenet._support.progress import progress_bar
from cliquenet._support.random import RngLike, core_seed, seed_of
from cliquenet.models.common import MAX_STEPS, model_info
from cliquenet.network import GraphLike, Network, as_network, derived, groups_of
from cliquenet.network.groups import Groups

_SPARE_SWEEPS = 4  # A sweep is one proposal for each membership, and so moves each twice.
_LEAST_ACCEPTANCE = 0.01  # Bounds the work where almost nothing can move.


def default_proposals(network: Network) -> int:
    """The length of a chain whose end no longer depends on its start.

    Random transpositions shuffle M cards in M ln(M) / 2 steps (Diaconis and Shahshahani, 1981), and
    each further sweep divides what is left by e². Only the swaps that are accepted count.
    """
    groups = groups_of(network)
    if not (n_memberships := len(groups.members)):
        return 0
    n_swaps = n_memberships * (math.log(n_memberships) / 2 + _SPARE_SWEEPS)
    return math.ceil(n_swaps / max(_acceptance(groups), _LEAST_ACCEPTANCE))


def _acceptance(groups: Groups) -> float:
    """From the margins: a member of k groups is in one of size s with chance k s / M."""
    n_memberships = len(groups.members)
    margins = []
    for margin in groups.sizes, np.bincount(groups.members):
        values = np.flatnonzero(counts := np.bincount(margin))
        margins.append((values, values * counts[values] / n_memberships))
    (sizes, by_size), (degrees, by_degree) = margins
    is_free = 1 - np.minimum(np.outer(sizes, degrees) / n_memberships, 1)
    return round(float(by_size @ is_free @ by_degree) ** 2, 4)  # The same on any CPU.


def regroup(source: GraphLike, *, proposals: int | None = None, rng: RngLike = None) -> Network:
    """Draw random groups with the same sizes, in which each member has the same number of groups.

    The draw is uniform over the tables of memberships with no member twice in a group. The edges
    are those of the new groups, so their number and the degrees change.

    Parameters
    ----------
    source
        A network that has `groups`.
    proposals
        How many swaps of two members to propose, rejected ones included. The default is enough for
        an independent draw.
    rng
        A seed, or whatever `numpy.random.default_rng` takes.

    Returns
    -------
    Network
        With the new groups, and the same labels and attributes on the same indices.

    Raises
    ------
    ValueError
        If the network has no groups.

    Examples
    --------
    >>> papers = Network.from_groups([["Ada", "Bo", "Cy"], ["Cy", "Di"], ["Ed", "Bo"]])
    >>> [len(group) for group in regroup(papers, rng=1).groups]
    [3, 2, 2]
    """
    seed = seed_of(rng)
    real = as_network(source)
    start = groups_of(real)
    if proposals is None:
        proposals = default_proposals(real)
    proposals = integer("proposals", proposals, 0, MAX_STEPS)
    require_room(real.n_vertices, real.n_edges, 12 * len(start.members))
    with progress_bar("regrouping") as on_progress:
        members, n_accepted = _core.regroup(*start, proposals, core_seed(seed), on_progress)
    groups = Groups(start.sizes, members)
    info = model_info("regrouped", source, seed, proposals=proposals, n_accepted=n_accepted)
    return derived(real, graph=groups.graph(real.n_vertices), groups=groups, info=info)
