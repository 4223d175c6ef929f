"""Every constant by which chains are run and judged. docs/rewiring.md has the method.

Work stands in for time, so that a seed repeats a run. A unit takes a nanosecond or two.
"""

import math
from typing import NamedTuple


class Settings(NamedTuple):
    n_chains: int = 4
    few_draws: int = 12  # Of an early round. They show a value that is far from its null.
    full_draws: int = 100  # Of a round that can show convergence.
    first_strides: int = 6  # A first round has three draws a chain, and as long a warm-up.

    least_ess: int = 39  # The fewest draws that can give p ≤ 0.05. Their mean is good to 0.16 sd.
    most_rhat: float = 1.1  # The mean for eight half-chains with that sample size: √(1 + 8 / ESS).
    least_z: float = 4  # For a verdict without convergence...
    least_earlier_z: float = 3  # ...and in the round before, whose gap is less and whose sd rough.
    most_shrinking: float = 0.15  # Of such a gap, so that half would outlast ten times the effort.
    most_movement: float = 0.1  # Of a gap that is steady, from one round to the next.

    work_per_edge: float = 1.25e7  # A test's budget, up to a plateau; from there it grows as √E.
    plateau: float = 1.6e10
    least_work_per_edge: float = 5e4  # Even a huge network gets some sweeps.
    costly_step: float = 400  # Beyond this work of a step, or of a landing, it grows up to thrice.
    costly_landing: float = 1.5e8
    most_grown: float = 6e10  # But not past this, which takes a minute or two.
    share_without_cliques: float = 1 / 8  # Their steps are cheap, and they soon forget.
    share_of_first_round: float = 1 / 16
    share_without_moving: float = 1 / 10
    share_for_one_network: float = 1 / 8  # Of the plateau or more, for `rewire`.
    least_sweeps: int = 200  # That each chain must afford, or else `rewire` runs only one.

    trial_steps: int = 2**20  # Of the warm-up by which some loose sizes are tried.
    trial_work: float = 6e9
    trial_landings: int = 4
    least_regrown: int = 3  # Of the largest loose size; fewer if all are slow, or the budget large.
    most_lag: int = 8  # Of that size, behind the next...
    ample_regrown: int = 32  # ...unless it regrows so often.
    hopeless_step: float = 4000  # So much work for an exact step, where none succeeds.
    most_patience: float = 1e9  # The work of one landing.
    tries_to_land: int = 2  # A landing's time has a long tail, so one miss says little.
    least_stride: int = 2**14  # With the cliques. Fewer steps take less time than the measures.
    least_sweep: int = 1000  # A sweep has a step for each edge. Without cliques, it is a stride.
    least_acceptance: float = 1 / 4  # Of plain swaps. Below it, Curveball trades join them.
    strength_error: float = 0.1  # The RMS error of the strengths, over their mean.
    steps_per_walk: int = 16  # Walks in search of a cycle then take a third of the time.
    walks_per_arc: float = 4  # For `redirect`, times the logarithm of their number...
    least_walked: int = 100  # ...as if there were so many more, since a tiny graph may be lopsided.
    most_detoured: int = 32  # Edges. With more, a detour hardly ever ends on a simple graph.
    detours: int = 100  # For each draw.

    def budget(self, n_edges: int) -> float:
        """Of a test that keeps the cliques. A tiny graph is no easier than one of 250 edges."""
        large = self.plateau * math.sqrt(max(1, n_edges / 20_000))
        usual = min(self.work_per_edge * max(n_edges, 250), large)
        return max(usual, self.least_work_per_edge * n_edges)

    def patience(self, n_edges: int) -> int:
        return int(min(self.most_patience, self.budget(n_edges) / 6))


SETTINGS = Settings()
