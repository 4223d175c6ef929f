import csv
import json
import multiprocessing
import pickle
import threading
import weakref
from collections import Counter
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import networkx as nx
import numpy as np
import pandas as pd
import pytest

import cliquenet as cn
from cliquenet._support.threads import thread_count

LAW = cn.ScaleFree(2.6, 400)


@pytest.fixture(scope="module")
def runs():
    return cn.ensemble(
        cn.hierarchical,
        LAW,
        12,
        options={"attachment": "random"},
        measures={"hub": lambda net: net.degrees.max()},
        rng=1,
    )


def test_each_realization_depends_on_the_seed_and_its_number_alone(runs):
    networks = [
        cn.hierarchical(LAW, attachment="random", rng=np.random.SeedSequence(1, spawn_key=(i,)))
        for i in range(12)
    ]
    assert runs.network(7) == networks[7]
    assert runs["hub"].tolist() == [network.degrees.max() for network in networks]
    assert runs["clustering"].tolist() == list(map(cn.clustering, networks))
    assert len(set(runs["n_edges"])) > 6  # The law is sampled afresh.
    assert runs.mean("hub") == pytest.approx(pd.Series(runs["hub"]).mean())
    assert runs.error("hub") == pytest.approx(pd.Series(runs["hub"]).sem())
    width = len(runs.degree_distribution.counts)
    shares = [
        np.bincount(network.degrees, minlength=width) / network.n_vertices for network in networks
    ]
    assert runs.degree_distribution.probabilities == pytest.approx(np.mean(shares, axis=0))
    assert runs.degree_exponent(2, 20) == runs.degree_distribution.exponent(2, 20)
    with pytest.raises(ValueError, match="12"):
        runs.network(12)


def test_threads_and_executors_change_nothing():
    def run(**how):
        return cn.ensemble(cn.hierarchical, LAW, 9, rng=5, path_sources=20, **how)

    serial = run(threads=1)
    assert "estimates" in str(serial)
    assert run(threads=4) == serial != cn.ensemble(cn.hierarchical, LAW, 9, rng=6, path_sources=20)
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as processes:
        assert run(executor=processes) == serial


def test_any_generator_will_do():
    def random_graph(n, *, p, rng):
        return nx.gnp_random_graph(n, p, seed=int(np.random.default_rng(rng).integers(2**31)))

    assert set(cn.ensemble(random_graph, 30, 3, options={"p": 0.2})["n_vertices"]) == {30}


def test_at_most_so_many_networks_live_each_on_one_thread():
    alive = weakref.WeakValueDictionary()

    def count_alive(network):
        alive[id(network)] = network
        return len(alive)

    measures = {"alive": count_alive, "threads": lambda _: thread_count(None)}
    found = cn.ensemble(cn.hierarchical, LAW, 40, measures=measures, threads=2)
    assert found["alive"].max() <= 2
    assert set(found["threads"]) == {1}
    assert not alive


def test_a_failure_names_the_realization(runs):
    unlucky = runs.network(5)
    measures = {"fragile": lambda network: 1 / (network != unlucky)}
    with pytest.raises(RuntimeError, match=r"realization 5 failed: ZeroDiv.*seed 1") as caught:
        cn.ensemble(
            cn.hierarchical, LAW, 12, options={"attachment": "random"}, measures=measures, rng=1
        )
    assert isinstance(caught.value.__cause__, ZeroDivisionError)


def test_an_interrupt_cancels_an_executors_pending_work():
    submitted, release = [], threading.Event()

    class InterruptedPool(ThreadPoolExecutor):
        def submit(self, *task):
            if len(submitted) == 10:
                raise KeyboardInterrupt
            submitted.append(super().submit(release.wait))
            return submitted[-1]

    with InterruptedPool(1) as pool:
        with pytest.raises(KeyboardInterrupt):
            cn.ensemble(cn.hierarchical, LAW, 20, executor=pool)
        release.set()
    assert all(future.cancelled() for future in submitted[1:])


@pytest.mark.parametrize(
    ("arguments", "shown"),
    [
        ({"realizations": 0}, "not 0"),
        ({"measures": {"clustering": len}}, "taken"),
        ({"measures": {"x": 3}}, "3"),
        ({"measures": {"x": lambda net: net.edges}}, "flat array"),
        ({"measures": {"x": lambda net: [1] if net.n_edges % 2 else 1}, "rng": 1}, "for others"),
        ({"measures": ["nope"]}, "core_numbers"),
        ({"measures": {"x": lambda net: [1] if net.n_edges % 2 else {0: 1}}, "rng": 1}, "a dict"),
        ({"options": {"rng": 1}}, "rng"),
        ({"options": ["overlap"]}, "options must map"),
        ({"options": {"overlap": "thick"}}, "thick"),
        ({"executor": "cluster"}, "get_executor"),
    ],
)
def test_bad_arguments_are_named(arguments, shown):
    with pytest.raises((ValueError, TypeError), match=shown):
        cn.ensemble(cn.hierarchical, LAW, **{"realizations": 10, **arguments})


def test_exports_hold_every_value(runs, tmp_path):
    runs.to_csv(tmp_path / "runs.csv")
    runs.to_json(tmp_path / "runs.json")
    frame = pd.DataFrame(runs.to_dict())
    pd.testing.assert_frame_equal(pd.read_csv(tmp_path / "runs.csv"), frame, check_dtype=False)
    data = json.loads((tmp_path / "runs.json").read_text())
    assert (data["seed"], data["values"]["clustering"]) == (1, runs["clustering"].tolist())
    copy = pickle.loads(pickle.dumps(runs))
    assert copy == runs
    assert copy.network(3) == runs.network(3)
    assert not copy["hub"].flags.writeable


def test_names_stay_text_and_undefined_values_stay_valid_json(tmp_path):
    def run(name):
        return cn.ensemble(cn.hierarchical, {3: 1}, 2, measures={name: lambda _: True})

    run('a,"b"').to_csv(tmp_path / "runs.csv")
    assert next(csv.reader((tmp_path / "runs.csv").read_text().splitlines()))[-1] == 'a,"b"'
    with pytest.raises(ValueError, match="spreadsheet"):
        run("=1+1").to_csv(tmp_path / "runs.csv")
    assert json.loads(run("x").to_json())["mean"]["assortativity"] is None
    awkward = run("<b>$x_1$|\\")
    assert "&lt;b&gt;" in awkward._repr_html_()
    assert r"\textless{}b\textgreater{}\$x\_1\$\textbar{}\textbackslash{}" in awkward.table("latex")
    assert r"\<b>\$x_1\$\|\\" in awkward.table("markdown")


def test_arrays_are_padded_with_nan_but_shares_with_zero(tmp_path):
    measures = {
        "ck": cn.clustering_by_degree,
        "distances": cn.distance_distribution,
        "masked": lambda net: np.ma.masked_less(net.degrees[:3], net.degrees[0]),
    }
    found = cn.ensemble(cn.hierarchical, LAW, 6, measures=measures, rng=1)
    rows = [cn.clustering_by_degree(found.network(i)) for i in range(6)]
    assert len(set(map(len, rows))) > 1
    frame = pd.DataFrame(map(pd.Series, rows))
    np.testing.assert_array_equal(found["ck"], frame)
    np.testing.assert_allclose(found.mean("ck"), frame.mean())
    np.testing.assert_allclose(found.error("ck"), frame.sem(), atol=1e-12)
    assert found.mean("distances").sum() == pytest.approx(1)
    assert np.isnan(found["masked"]).any()
    assert not found["ck"].flags.writeable
    found.to_csv(tmp_path / "runs.csv")
    np.testing.assert_allclose(pd.read_csv(tmp_path / "runs.csv")["ck[2]"], frame[2])
    assert json.loads(found.to_json())["values"]["ck"][0][2] == rows[0][2]
    assert "entries" in str(found)
    assert pickle.loads(pickle.dumps(found)) == found


def test_arrays_by_vertex_line_up_with_the_sources_labels():
    def reordered(graph, *, rng):
        edges = list(graph.edges)
        return nx.Graph([edges[i] for i in np.random.default_rng(rng).permutation(len(edges))])

    real = nx.les_miserables_graph()
    columns = cn.ensemble(reordered, real, 3, measures=["core_numbers"]).to_dict()
    for vertex, core in nx.core_number(real).items():
        assert columns[f"core_numbers[{vertex}]"].tolist() == [core] * 3


@pytest.mark.parametrize(
    "function",
    [
        cn.clique_distribution,
        cn.k_clique_counts,
        cn.distance_distribution,
        cn.degree_distribution,
    ],
)
def test_counts_are_zero_where_absent_even_from_a_lambda(function):
    measures = {"direct": function, "wrapped": lambda net: function(net)}
    found = cn.ensemble(cn.hierarchical, cn.ScaleFree(2.6, 50), 8, measures=measures, rng=1)
    assert (found["direct"][:, -1] == 0).any()
    np.testing.assert_array_equal(found["wrapped"], found["direct"])


def test_a_count_beyond_every_float_is_infinite():
    found = cn.ensemble(cn.hierarchical, {1100: 1}, 1, measures=["k_clique_counts"])
    assert found["k_clique_counts"][0, [1, 550]].tolist() == [1100, np.inf]


@pytest.mark.parametrize("kind", [dict, pd.Series])
def test_values_go_by_their_labels_whether_or_not_some_are_missing(kind):
    def degree(network):
        degrees = sorted(network.to_networkx().degree, reverse=True)
        return kind(dict(degrees[network.info["seed"] % 2 :]))

    real = nx.relabel_nodes(nx.star_graph(5), lambda v: v + 1)
    measure = cn.Measure("degree", degree, padding=np.nan)
    found = cn.ensemble(cn.rewire, real, 8, options={"proposals": 0}, measures=[measure], rng=1)
    columns = found.to_dict()
    assert columns["degree[1]"].tolist() == [5] * 8
    assert 0 < np.isnan(columns["degree[6]"]).sum() < 8


def kinds(network):
    return Counter(f"degree {k}" for k in network.degrees[::-1])


def test_a_dict_by_name_keeps_its_names_everywhere():
    found = cn.ensemble(cn.hierarchical, {3: 9, 2: 4}, 6, measures=[kinds], rng=1)
    frame = pd.DataFrame([kinds(found.network(i)) for i in range(6)])
    assert frame.isna().any(axis=None)
    for name, counts in frame.fillna(0).items():
        assert found.to_dict()[f"kinds[{name}]"].tolist() == counts.tolist()
        assert f"kinds[{name}]" in str(found)
    assert json.loads(found.to_json())["names"] == {"kinds": list(frame)}


def test_names_that_only_the_null_has_line_up_with_their_chains():
    def shuffled(network, *, rng):
        return nx.gnm_random_graph(9, 14, np.random.default_rng(rng))

    model = cn.Model("shuffled", shuffled, is_chain=True)
    report = cn.compare(nx.cycle_graph(9), 5, models=[model], measures=[kinds], effort=0.01, rng=1)
    cell, trace = report["shuffled", "kinds"], report.trace("shuffled", "kinds")
    assert (cell.labels[0], cell.real.tolist()) == ("degree 2", [9] + [0] * (len(cell.labels) - 1))
    degrees = [int(label.split()[1]) for label in cell.labels]
    assert set((trace @ degrees).flat) == {2 * 14}
    assert f"shuffled,kinds,{cell.labels[-1]}" in pd.DataFrame(report.to_dict()).to_csv()


def test_a_noisy_measure_is_not_judged_by_one_draw():
    noise = iter(np.random.default_rng(1).normal(size=999))
    measure = cn.Measure("noise", lambda _: next(noise), "number")
    report = cn.compare(nx.path_graph(5), 2, models=["surrogate"], measures=[measure], threads=1)
    draws = report.columns["noise"].values
    assert len(set(draws)) == 16
    assert report["surrogate", "noise"].real == pytest.approx(draws.mean())


def test_a_measure_that_a_model_cannot_take_is_undefined_with_the_reason():
    def medici(network):
        return network.degrees[network.index("Medici")]

    models = ["degrees only", "dense growth"]
    real = nx.florentine_families_graph()
    report = cn.compare(real, 3, models=models, measures=[medici], proposals=50, rng=1)
    cell = report["dense growth", "medici"]
    assert (cell.status, report["degrees only", "medici"].mean) == ("undefined", 6)
    assert "Medici" in cell.reason
    assert cell.reason in " ".join(str(report).split())
    frame = pd.DataFrame(report.to_dict())
    assert frame["is_construction"].equals(frame["model"] == "dense growth")
    assert frame[frame["is_construction"]]["p_value"].isna().all()


def test_diagnostics_are_no_measures():
    found = cn.ensemble(cn.decimate, {3: 9}, 3, rng=1)
    assert found.diagnostics["n_attempts"][2] == found.network(2).info["n_attempts"]
    assert "n_attempts" not in found


def test_a_network_is_rebuilt_after_the_caller_has_edited_its_source():
    def thinned(graph, *, spared, rng):
        kept = np.random.default_rng(rng).random(len(graph.edges)) < 0.5
        edges = zip(graph.edges(data="weight"), kept, strict=True)
        return nx.Graph((u, v) for (u, v, w), is_kept in edges if is_kept or w in spared)

    source, spared = nx.karate_club_graph(), [1, 2]
    own = cn.ensemble(thinned, source, 2, options={"spared": spared}, rng=1)
    built_in = cn.ensemble(cn.rewire, source, 2, options={"proposals": 50}, rng=1)
    before = own.network(1), built_in.network(1)
    source.remove_node(0)
    spared.clear()
    assert (own.network(1), built_in.network(1)) == before


def test_a_source_may_be_an_array_that_is_no_graph():
    def near(points, *, rng):
        return nx.random_geometric_graph(len(points), 1.1, pos=dict(enumerate(points)))

    assert cn.ensemble(near, np.array([[0, 0], [0, 1], [5, 5]]), 1).mean("n_edges") == 1
