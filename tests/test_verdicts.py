"""The verdicts, on chains whose distribution and memory are known."""

import math
import warnings
from functools import partial

import networkx as nx
import numpy as np
import pytest
from scipy import stats

import cliquenet as cn
from cliquenet._support import diagnostics
from cliquenet.experiments.inference.verdicts import Chains, judged
from cliquenet.measures.summary import STATISTICS
from cliquenet.models.chains.sampler import Plan, Work
from cliquenet.models.chains.schedule import next_round
from cliquenet.models.chains.stopping import standing

N_CHAINS = 4
ALL_BUT_CLUSTERING = {*STATISTICS, "motif_counts"} - {"clustering"}
N_TRIALS = 4000  # Each is one entry of an array.


def trace_of(step, start, n=100, n_trials=N_TRIALS, seed=1):
    """Of the chain x → step(x, rng)."""
    rng, draws = np.random.default_rng(seed), [np.broadcast_to(start, (N_CHAINS, n_trials))]
    for _ in range(n // N_CHAINS):
        draws.append(step(draws[-1], rng))
    return np.stack(draws[1:], axis=1).astype(float)


def verdicts(trace, real, **known):
    real = np.broadcast_to(np.asarray(real, float), trace.shape[2])
    return judged(real, np.concatenate(trace), Chains(trace, **known), False)


def remembering(memory):
    """Its stationary distribution is the standard normal."""
    return lambda x, rng: memory * x + math.sqrt(1 - memory**2) * rng.normal(size=x.shape)


def normal(seed):
    return np.random.default_rng(seed).normal(size=N_TRIALS)


@pytest.mark.parametrize("n", [32, 100, 404])
@pytest.mark.parametrize("memory", [-0.4, 0, 0.5, 0.99])
@pytest.mark.parametrize("kind", [np.exp, np.round, np.positive])
def test_the_diagnostics_are_those_of_arviz(n, memory, kind):
    with warnings.catch_warnings(action="ignore"):
        import arviz

    trace = kind(3 * trace_of(remembering(memory), 1.0, n, n_trials=5))
    pairs = (
        (diagnostics.rhat, arviz.rhat),
        (diagnostics.ess, arviz.ess),
        (diagnostics.mean_error, arviz.mcse),
    )
    for ours, theirs in pairs:
        np.testing.assert_allclose(
            ours(trace), [theirs(x).item() for x in np.moveaxis(trace, 2, 0)], rtol=1e-9
        )


# docs/null-models.md shows these shares.
@pytest.mark.parametrize(
    ("memory", "creep", "share"),
    [(0, 0, 99), (0.3, 0, 89), (0.5, 0, 53), (0.7, 0, 8), (0.9, 0, 0), (0, 0.04, 90), (0, 0.1, 3)],
)
def test_the_share_of_chains_that_pass(memory, creep, share):
    trace = trace_of(remembering(memory), normal(3)) + creep * np.arange(25)[:, np.newaxis]
    assert 100 * np.mean(verdicts(trace, 0)["converged"]) == pytest.approx(share, abs=1)


def whole_runs(memory, real, sizes):
    """Four chains from the real value, in rounds that double. Each entry stops by itself.

    `memory` is that of the first round's stride. The null is the standard normal.
    """
    last, length, earlier, ends = real, 0, None, None
    for number, n_draws in enumerate(sizes):
        n_steps = length or 6
        warm = trace_of(remembering(memory ** (n_steps / 2)), last, N_CHAINS, seed=10 + number)
        step = remembering(memory ** (n_steps / 2 * N_CHAINS / n_draws))
        trace = trace_of(step, warm[:, 0], n_draws, seed=20 + number)
        found, own = verdicts(trace, real, earlier=earlier), standing(real, trace, earlier)
        found["is_done"] = own.is_converged | (own.is_far & own.is_steady)
        ends = ends and {k: np.where(ends["is_done"], ends[k], x) for k, x in found.items()}
        ends, last, length, earlier = ends or found, trace[:, -1], length + n_steps, trace
    return ends


@pytest.mark.parametrize("memory", [0, 0.6, 0.8, 0.9, 0.99, 0.9999])
@pytest.mark.parametrize("sizes", [(12, 12), (12, 12, 12), (12, 12, 100)], ids=str)
def test_a_null_draw_seldom_differs_wherever_the_budget_ends(memory, sizes):
    found = whole_runs(memory, normal(2), sizes)
    differs, converged = np.isin(found["verdict"], ["higher", "lower"]), found["converged"]
    assert np.mean(differs) <= 0.06
    assert np.mean(differs & ~converged) <= 0.005
    assert np.isnan(found["p_value"][~converged]).all()
    assert not np.any((found["verdict"] == "within") & ~converged)


@pytest.mark.parametrize("memory", [0, 0.3, 0.6, 0.9])
def test_the_whole_rule_keeps_its_level_and_its_error_covers_the_truth(memory):
    """Each cell stops at its first pass, which favours an error that is too small."""
    found = whole_runs(memory, normal(2), (12, 12, *[100] * 7))
    assert np.mean(found["converged"]) > 0.95
    assert 0.01 < np.mean(np.isin(found["verdict"], ["higher", "lower"])) <= 0.06
    assert np.mean(np.abs(found["mean"] / found["mean_error"])[found["converged"]] < 2) >= 0.92


@pytest.mark.parametrize("memory", [0, 0.9])
@pytest.mark.parametrize(("real", "verdict"), [(20.0, "higher"), (-20.0, "lower")])
def test_a_value_far_from_its_null_has_its_verdict_after_two_short_rounds(memory, real, verdict):
    found = whole_runs(memory, np.full(N_TRIALS, real), (12, 12))
    assert set(found["verdict"]) <= {verdict, "undecided"}
    assert np.mean(found["verdict"] == verdict) > 0.95
    assert not found["converged"].any()
    assert np.mean(found["trend"] == -np.sign(real)) == pytest.approx(float(memory > 0), abs=0.05)


def test_one_round_or_a_shrinking_gap_gives_no_verdict():
    trace = trace_of(remembering(0), 0.0, 12, 50)
    assert set(verdicts(trace, 20)["verdict"]) == {"undecided"}
    assert set(verdicts(trace, 20, earlier=trace - 5)["verdict"]) == {"undecided"}
    assert set(verdicts(trace, 20, earlier=trace + 40)["verdict"]) == {"undecided"}
    assert set(verdicts(trace, 20, earlier=trace + 5)["verdict"]) == {"higher"}


def test_draws_that_are_all_alike_are_undecided():
    trace = np.zeros((N_CHAINS, 25, 2))
    assert verdicts(trace, [0, 5], earlier=trace)["verdict"].tolist() == ["undecided"] * 2


def test_the_error_of_the_mean_sees_chains_that_disagree():
    means = np.array([-3.0, -1, 1, 3])
    for n_draws in 12, 100:
        trace = trace_of(remembering(0), 0.0, n_draws, 50) / 100 + means[:, None, None]
        found = verdicts(trace, 0)
        assert found["mean_error"].min() >= 0.99 * stats.sem(means)
        assert set(found["verdict"]) == {"undecided"}


@pytest.mark.parametrize("to_land", [0, 10**3, 10**5, 10**6, 5 * 10**6])
def test_rounds_double_until_the_budget_is_spent(to_land):
    plan, done = Plan(10**9, 10**6, 1), []
    while this := next_round(plan, done, has_moved=True):
        steps = [this.steps_before(i) for i in range(this.n_draws)]
        n_landings = sum(not each.is_exact for each in steps)
        done.append((this, Work(sum(each.total for each in steps), n_landings * to_land)))
    lengths = [each.length for each, _ in done]
    assert lengths[1:-1] == pytest.approx(np.cumsum(lengths)[:-2], rel=0.01)
    assert sum(sum(work) for _, work in done) == pytest.approx(plan.budget, rel=0.25)
    assert [each.n_draws for each, _ in done[:2]] == [12, 12]
    assert done[-1][0].n_draws == 100


def test_chains_that_do_not_move_stop_within_a_tenth_of_the_budget():
    plan, done = Plan(10**9, 10**4, 1), []
    while this := next_round(plan, done, has_moved=False):
        done.append((this, Work(N_CHAINS * this.length)))
    assert plan.budget / 21 < sum(sum(work) for _, work in done) <= plan.budget / 10


def test_the_floor_of_a_p_value_follows_from_the_effective_draws():
    found = verdicts(trace_of(remembering(0.3), 0.0), 20)
    tested = found["converged"]
    np.testing.assert_allclose(found["p_value"][tested], 2 / (found["ess"][tested] + 1))
    assert 50 < np.median(found["ess"]) < 65  # 100 (1 − 0.3) / (1 + 0.3) is 54.
    assert np.isnan(found["p_value"][~tested]).all()


def test_a_count_that_is_mostly_one_value_is_judged_fairly():
    found = verdicts(trace_of(lambda x, rng: 1.0 + (rng.random(x.shape) < 0.1), 1), 1)
    assert np.mean(~found["converged"]) < 0.04


@pytest.mark.parametrize("real", [3, -10])
@pytest.mark.parametrize("memory", [0.9, 0.99])
def test_a_short_chain_does_not_agree(memory, real):
    found = verdicts(trace_of(remembering(memory), real), real)
    assert np.mean(found["status"] == "drifting") > 0.99
    assert np.mean(found["verdict"] == "within") < 0.01


@pytest.mark.parametrize("rate", [0, 0.002, 0.02, 0.1])
def test_a_value_that_the_chain_seldom_leaves_does_not_agree(rate):
    trace = trace_of(lambda x, rng: x + (rng.random(x.shape) < rate) * rng.normal(size=x.shape), 0)
    assert np.mean(verdicts(trace, 0)["converged"]) < 0.005


def test_noise_does_not_hide_a_shape_that_never_changes_nor_held_sizes():
    noise = trace_of(remembering(0), 0.0, n_trials=50)
    assert set(verdicts(noise, 0, changes_shape=False)["status"]) == {"frozen"}
    held = verdicts(noise, 0, holds_sizes=True)
    assert set(held["status"][held["converged"]]) == {"conditional"}


def test_false_discoveries_are_as_rare_as_q_says():
    real = normal(2)[:400]
    real[:200] = 6
    is_found = verdicts(trace_of(remembering(0), 0.0, 1000, 400), real)["q_value"] <= 0.05
    assert is_found[:200].mean() > 0.95
    assert is_found[200:].sum() <= 0.05 * is_found.sum()


@pytest.mark.parametrize("model", ["degrees only", "regrouped"])
def test_a_real_chain_is_calibrated_on_its_own_draws(model):
    groups = cn.Network.from_groups(nx.find_cliques(nx.karate_club_graph()))
    cells = []
    for seed in range(10):
        real = (
            cn.regroup(groups, rng=seed)
            if model == "regrouped"
            else cn.rewire(groups, keep_cliques=False, rng=seed)
        )
        report = cn.compare(real, models=[model], rng=seed, threads=1)
        cells += [report[model, name] for name in ("clustering", "assortativity")]
    assert all(cell.converged for cell in cells)
    assert stats.kstest([cell.p_value for cell in cells], "uniform").pvalue > 0.01


@pytest.mark.parametrize(
    "model",
    [
        cn.Model("short", cn.rewire, {"keep_cliques": False, "proposals": 2}),
        cn.Model(
            "short", lambda real, rng: cn.rewire(real, keep_cliques=False, proposals=2, rng=rng)
        ),
        cn.Model(
            "short",
            lambda real, rng: nx.double_edge_swap(
                real.to_networkx(), seed=np.random.default_rng(rng)
            ),
            is_chain=True,
        ),
    ],
    ids=["built in", "wrapped", "declared"],
)
def test_a_short_real_chain_is_marked(model):
    real = nx.connected_watts_strogatz_graph(600, 6, 0.05, seed=1)
    report = cn.compare(real, 8, models=[model], effort=0.2, rng=1)
    for name in "clustering", "transitivity":
        cell = report["short", name]
        assert (cell.status, cell.converged, cell.trend) == ("drifting", False, -1)
        assert cell.long_mean < cell.mean
        assert math.isnan(cell.p_value)
    assert "still moving" in str(report)


def test_a_chain_goes_on_with_longer_strides_until_it_has_settled():
    def some_swaps(real, *, rng):
        return cn.rewire(real, keep_cliques=False, proposals=15, rng=rng)

    call = partial(cn.compare, nx.karate_club_graph(), models=[cn.Model("slow", some_swaps)], rng=1)
    assert call(effort=0.1)["slow", "clustering"].status == "drifting"
    cell = call(effort=2)["slow", "clustering"]
    assert (cell.status, cell.ess >= 39, cell.rhat <= 1.1) == ("converged", True, True)


def test_a_test_stops_early_unless_realizations_are_asked_for():
    real = nx.disjoint_union_all([nx.path_graph(150), nx.powerlaw_cluster_graph(900, 3, 1, seed=1)])
    models = [cn.Model("own", cn.rewire, {"keep_cliques": False}, fixes=ALL_BUT_CLUSTERING)]
    early, asked = (cn.compare(real, n, models=models, rng=1) for n in (None, 150))
    cell = early["own", "clustering"]
    assert (early.n_realizations, cell.verdict, cell.status) == (12, "higher", "unchecked")
    assert math.isnan(cell.p_value)
    assert asked.ensembles["own"].n_realizations == 150
    assert asked["own", "clustering"].p_value <= 0.05


def test_a_chain_that_only_renames_has_no_converged_cell():
    noise = np.random.default_rng(1)
    measures = {"noisy": lambda _: noise.normal(), "by vertex": cn.local_clustering}
    real = nx.disjoint_union(nx.complete_graph(3), nx.cycle_graph(4))
    report = cn.compare(real, 8, models=["rewired"], measures=measures, proposals=300, rng=1)
    assert report["rewired", "by vertex"].sd.all()
    assert report["rewired", "noisy"].status == "frozen"
    assert set(report["rewired", "by vertex"].status) == {"frozen"}
