"""Which sizes a chain may loosen: the most whose largest regrows, and whose landings succeed.

The trial has its own seeds and budget, so its result depends on the network alone.
"""

from bisect import bisect_right
from typing import NamedTuple

from cliquenet import _core
from cliquenet.models.chains.settings import SETTINGS


class Trial(NamedTuple):
    largest_loose: int
    work_per_step: float
    can_move: bool  # Whether a whole budget would buy a move for each edge.
    work_to_land: float = 0


def trial(graph: _core.Graph, kept: _core.Kept, counts: list[float], hold: int | None) -> Trial:
    """A bisection, which begins with every size and follows the hints of what has failed."""
    best, _ = _warmed_up(graph, kept, min((hold or 2) - 1, len(counts)), SETTINGS.least_stride)
    sizes = [size for size, count in enumerate(counts) if count and size > 1]
    is_hopeless = not best.can_move and best.work_per_step > SETTINGS.hopeless_work_per_step
    n_good, n_bad, n_loose, left = 0, len(sizes) + 1, len(sizes), SETTINGS.trial_work
    while hold is None and n_good < n_loose < n_bad:
        found, hint, work = _tried(graph, kept, sizes[:n_loose], counts)
        if found is None:
            n_bad = n_loose
        else:
            best, n_good = found, n_loose
        left -= work
        is_near = 4 * n_good >= 3 * n_bad and left < SETTINGS.trial_work * 3 / 4
        if is_hopeless or is_near or left < 0:
            break
        n_hinted = bisect_right(sizes, hint) if left > SETTINGS.trial_work / 2 else 0
        n_loose = max((n_good + n_bad) // 2, min(n_hinted, n_bad - 1))
    return best


def _tried(
    graph: _core.Graph, kept: _core.Kept, loose: list[int], counts: list[float]
) -> tuple[Trial | None, int, int]:
    """None if it fails, and then the largest size that may do; and its work."""
    top = loose[-1]  # An empty size above it is a stepping stone between shapes.
    largest = top + (not any(counts[top + 1 : top + 2]))
    found, draw = _warmed_up(graph, kept, largest, SETTINGS.trial_steps)
    if draw.position.tuning.fields()["share_on_target"]:  # It comes back by itself.
        return found, 0, draw.work
    wanted = SETTINGS.least_regrown * min(1, SETTINGS.plateau / SETTINGS.budget(graph.n_edges))
    enough = max(1, min(int(wanted), max(draw.n_regrown) // 8))
    # The largest loose size regrows half as often as it would, and may lag far behind the next.
    if draw.n_regrown[top] < max(enough, min(8, draw.n_regrown[loose[-2:][0]] / 8)):
        return None, max([0, *(s for s in loose if draw.n_regrown[s] >= 2 * enough)]), draw.work
    patience, work, warm_up = SETTINGS.patience(graph.n_edges) // 2, 0, draw.work
    stride = int(warm_up / found.work_per_step / 8)
    for seed in range(SETTINGS.trial_landings):
        draw = _core.draw(draw.position, kept, 0, stride, patience, seed)
        work, warm_up = work + draw.work_to_land, warm_up + draw.work - draw.work_to_land
        if draw.graph is None:
            return None, draw.stalled_size - 1, warm_up + work
    return found._replace(work_to_land=work / SETTINGS.trial_landings), 0, warm_up + work


def _warmed_up(
    graph: _core.Graph, kept: _core.Kept, largest_loose: int, n_steps: int
) -> tuple[Trial, _core.Draw]:
    """A tiny graph needs fewer steps, and a dense one can afford fewer."""
    start, n_first = (
        _core.Position(graph, [], _core.untuned(largest_loose)),
        SETTINGS.least_stride // 4,
    )
    draw = _core.draw(start, kept, n_first, 0, 0, seed=0)
    affordable = SETTINGS.trial_work / 12 * n_first / draw.work
    n_steps = int(min(n_steps, SETTINGS.trial_steps / 128 * graph.n_edges, affordable)) + 1
    draw = _core.draw(draw.position, kept, n_steps, 0, 0, seed=1)
    n_accepted = sum(tally[1] for tally in draw.tallies.values())
    can_move = n_accepted * SETTINGS.budget(graph.n_edges) >= graph.n_edges * draw.work
    return Trial(largest_loose, draw.work / n_steps, can_move), draw
