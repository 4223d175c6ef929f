import json
import math
import pickle
import re
from dataclasses import replace
from functools import partial

import networkx as nx
import numpy as np
import pandas as pd
import pytest

import cliquenet as cn
from cliquenet.models import registry

KARATE = nx.karate_club_graph()
MEASURES = {
    "hub": lambda net: net.degrees.max(),
    "cores": cn.core_numbers,
    "ck": cn.clustering_by_degree,
}
CALL = partial(cn.compare, KARATE, 19, measures=MEASURES, proposals=300, rng=1)


@pytest.fixture(scope="module")
def report():
    return CALL()


def test_each_cell_summarises_its_ensemble(report):
    assert ", ".join(report.ensembles) == (
        "rewired, cliques only, degrees only, dense growth, surrogate"
    )
    assert report.real["clustering"] == pytest.approx(nx.average_clustering(KARATE))
    for model, runs in report.ensembles.items():
        for name in report.real.keys() - {"cores", "ck", "motif_counts"}:
            cell, values, real = report[model, name], runs[name].round(10), report.real[name]
            tail = min(np.sum(values >= round(real, 10)), np.sum(values <= round(real, 10)))
            if cell.status in ("converged", "conditional"):
                assert cell.p_value == cell.q_value == min(1, 2 * (tail + 1) / 20)
            else:
                assert math.isnan(cell.p_value)
            assert [cell.mean, cell.sd, cell.low, cell.high] == pytest.approx(
                [values.mean(), values.std(ddof=1), *np.percentile(values, [2.5, 97.5])], abs=1e-9
            )
            assert cell.sd < 1e-9 or cell.z == pytest.approx((real - cell.mean) / cell.sd)
            assert cell.n_defined == 19


def test_what_a_model_cannot_change_has_no_p_value(report):
    assert report["surrogate", "n_components"].fixed
    assert not report["rewired", "n_components"].fixed
    assert report["rewired", "degree_distribution"].fixed.all()
    assert not report["cliques only", "degree_distribution"].fixed.any()
    hub, size = report["rewired", "hub"], report["rewired", "n_edges"]
    assert (hub.status, hub.converged, size.status) == ("frozen", False, "fixed")
    assert np.isnan([hub.p_value, size.p_value]).all()


@pytest.mark.parametrize("model", registry.MODELS.values(), ids=registry.MODELS)
def test_the_registry_tells_the_truth(model):
    names = sorted(model.fixed & cn.measures.registry.MEASURES.keys())
    assert set(names) == model.fixed
    real = cn.Network.from_groups(
        sorted(map(sorted, nx.find_cliques(nx.florentine_families_graph())))
    )
    if "reciprocity" in names:
        real = cn.as_network(nx.gnp_random_graph(15, 0.2, seed=1, directed=True), directed=True)
    given = replace(model, options={"scale": 2}) if model.name == "lookalike" else model.name
    runs = cn.compare(real, 3, models=[given], measures=names, rng=1).ensembles[model.name]
    for name in names:
        np.testing.assert_equal(runs[name][1:], runs[name][:-1])
    assert (runs.network(0).labels == real.labels) == model.keeps_labels


def test_a_report_repeats_and_pickles(report):
    assert CALL(threads=1) == report == pickle.loads(pickle.dumps(report))
    alone = CALL(models=["degrees only"])
    assert alone["degrees only", "ck"] == report["degrees only", "ck"] != report["rewired", "ck"]
    assert alone != CALL(models=["degrees only"], rng=2)


def test_an_array_has_a_cell_of_arrays(report):
    cell, rows = report["surrogate", "ck"], pd.DataFrame(report.ensembles["surrogate"]["ck"])
    width = rows.shape[1]
    np.testing.assert_allclose(cell.mean[:width], rows.mean())
    np.testing.assert_allclose(cell.high[:width], rows.quantile(0.975))
    np.testing.assert_array_equal(cell.n_defined[:width], rows.count())
    assert set(cell.status[np.isnan(cell.real)]) == {"undefined"}
    is_tested = ~np.isnan(cell.p_value)
    assert np.all(cell.q_value[is_tested] >= cell.p_value[is_tested])
    assert not cell.z.flags.writeable


def test_cells_by_vertex_need_labels_and_are_exported_with_them(tmp_path):
    real = nx.florentine_families_graph()
    measures = {"b": lambda net: nx.betweenness_centrality(net.to_networkx())}
    wrapped = cn.Model("wrapped", lambda real, rng: cn.surrogate(real, rng=rng))
    found = cn.compare(real, 3, measures=measures, models=["degrees only", "surrogate"], rng=1)
    assert found["degrees only", "b"].labels == tuple(real)
    with pytest.raises(KeyError, match="labels"):
        found["surrogate", "b"]
    with pytest.raises(KeyError, match="labels"):  # Its indices only look like karate's labels.
        cn.compare(KARATE, 1, measures=["core_numbers"], models=[wrapped])[
            "wrapped", "core_numbers"
        ]
    found.to_csv(tmp_path / "table.csv")
    for frame in pd.read_csv(tmp_path / "table.csv"), pd.DataFrame(found.to_dict()):
        rows = frame[frame["measure"] == "b"].set_index("index")
        assert rows["real"].to_dict() == pytest.approx(nx.betweenness_centrality(real))
        assert rows["mean"].tolist() == pytest.approx(found["degrees only", "b"].mean)
    data = json.loads(found.to_json())["models"]["degrees only"]["measures"]["b"]
    assert data["labels"] == list(real)


def test_a_label_is_never_written_as_a_formula(tmp_path):
    found = cn.compare(nx.Graph([("=1+1", "b")]), 1, measures=["core_numbers"], models=["rewired"])
    with pytest.raises(ValueError, match="spreadsheet"):
        found.to_csv(tmp_path / "table.csv")
    assert not list(tmp_path.iterdir())


def test_a_users_model_is_given_its_options_and_inherits_what_is_known():
    def random_graph(real, *, rng, share):
        seed = np.random.default_rng(rng)
        return nx.gnm_random_graph(real.n_vertices, int(share * real.n_edges), seed)

    models = [
        cn.Model("random", random_graph, options={"share": 0.5}),
        cn.Model("connected", partial(cn.rewire, keep_cliques=False), {"keep_components": True}),
        cn.Model("sparse", cn.hierarchical, {"overlap": "sparse"}),
    ]
    found = cn.compare(KARATE, 5, models=models, rng=1)
    assert (found["random", "n_edges"].mean, found["random", "n_edges"].converged) == (39, True)
    assert found["connected", "n_components"].fixed
    assert not math.isnan(found["connected", "clustering"].long_mean)
    assert found["sparse", "n_edges"].fixed
    assert "constructions" in str(found)


def test_models_out_of_reach_give_their_reason_and_the_others_run(monkeypatch):
    monkeypatch.setattr(registry, "MAX_DENSE_EDGES", 10)
    monkeypatch.setattr(registry, "MAX_DENSE_FACTOR", 1)
    found = cn.compare(nx.octahedral_graph(), 3, rng=1)
    assert list(found.skipped) == ["dense growth", "surrogate"]
    assert "17 edges" in found.skipped["dense growth"]
    assert found.skipped["surrogate"] in " ".join(str(found).split())
    assert found["rewired", "assortativity"].status == "undefined"
    assert (
        json.loads(found.to_json())["models"]["surrogate"]["skipped"] == found.skipped["surrogate"]
    )


def test_a_pilot_finds_a_hopeless_model():
    calls = []

    def hopeless(real, *, rng):
        calls.append(rng)
        raise cn.InfeasibleError("no way")

    found = cn.compare(KARATE, 1000, models=[cn.Model("hopeless", hopeless)])
    assert (found.skipped, len(calls)) == ({"hopeless": "no way"}, 5)
    assert "no way" in str(found)
    assert len(found.to_dict()["model"]) == 0


def test_a_few_infeasible_realizations_do_not_discard_a_model():
    found = cn.compare(nx.gnp_random_graph(14, 0.35, seed=12), 100, models=["surrogate"], rng=1)
    runs, cell = found.ensembles["surrogate"], found["surrogate", "clustering"]
    assert 90 <= cell.n_defined == 100 - len(runs.failures) < 100
    assert runs.mean("clustering") == pytest.approx(cell.mean)
    assert f"n={cell.n_defined}" in found.table()
    assert f"{cell.n_defined} networks" in str(found)
    with pytest.raises(cn.InfeasibleError):
        runs.network(next(iter(runs.failures)))


@pytest.mark.parametrize("error", [ValueError, cn.InfeasibleError, MemoryError])
def test_a_measure_that_fails_later_is_not_taken_for_an_infeasible_model(error):
    seen = []

    def fragile(network):
        seen.extend([network] * (network.labels is None))
        if len(seen) > 1:
            raise error("oh")
        return 1

    measure = cn.Measure("a", fragile, needs=())
    with pytest.raises(error, match=r"realization \d failed: oh .*'a'.*'surrogate'; seed 4"):
        cn.compare(nx.Graph([("a", "b")]), 2, measures=[measure], models=["surrogate"], rng=4)


def test_a_lack_of_memory_ends_the_run():
    """Leaving such realizations out would favour small ones, and depend on the threads."""

    def greedy(real, *, rng):
        raise MemoryError("no room")

    with pytest.raises(MemoryError, match=r"no room .*fewer need less"):
        cn.compare(nx.path_graph(4), 2, models=[cn.Model("greedy", greedy)])


def test_the_table_says_where_paths_are_those_of_other_components():
    options = {"models": ["degrees-only"], "proposals": 2000, "rng": 1}
    rings = nx.disjoint_union_all([nx.cycle_graph(4)] * 12)
    found = cn.compare(rings, 5, **options)
    assert "components differ under degrees only" in str(found)
    assert found["degrees-only", "n_components"].high < 12
    assert "components differ" not in str(cn.compare(rings, 5, keep_components=True, **options))


def test_components_that_are_a_single_clique_have_not_moved():
    found = cn.compare(nx.caveman_graph(4, 3), 2, models=["rewired", "surrogate"], rng=1)
    assert found.share_moved("rewired") == found.share_moved("surrogate") == 0


def test_the_census_for_the_plot_gives_way_where_there_are_many_cliques(report):
    assert report.ensembles["degrees only"].mean_clique_counts[2] > 0
    found = cn.compare(nx.barbell_graph(150, 0), 1, models=["degrees only"], rng=1)
    assert found.ensembles["degrees only"].mean_clique_counts is None


def test_too_few_realizations_leave_a_chain_unchecked():
    cell = cn.compare(KARATE, 3, models=["degrees only"])["degrees only", "clustering"]
    assert (cell.status, cell.converged, math.isnan(cell.p_value)) == ("unchecked", False, True)


def test_a_measure_of_one_vertex_needs_the_labelled_models():
    real = nx.les_miserables_graph()
    measures = {"Valjean": lambda net: net.degrees[net.index("Valjean")], "inf": lambda _: math.inf}
    found = cn.compare(real, 4, measures=measures, models=["degrees only", "surrogate"], rng=1)
    unfit = found["surrogate", "Valjean"]
    assert (unfit.status, "no labels" in unfit.reason) == ("undefined", True)
    assert "Valjean cannot be measured" in " ".join(str(found).split())
    assert found["degrees only", "Valjean"].mean == real.degree["Valjean"]
    assert found["degrees only", "inf"].high == math.inf


@pytest.mark.parametrize(
    ("arguments", "shown"),
    [
        ({"models": "rewired"}, "list"),
        ({"models": []}, "at least one"),
        ({"models": ["nope"]}, "cliques only"),
        ({"models": [cn.rewire]}, "cliquenet.Model"),
        ({"models": ["rewired", cn.Model("rewired", cn.surrogate)]}, "two models"),
        ({"models": [cn.Model("x", lambda _, rng: nx.path_graph(3), keeps_labels=True)]}, "labels"),
        ({"proposals": -1}, "-1"),
        ({"hold": 2}, "hold"),
        ({"hold": 4, "models": ["degrees only"]}, "keeps the cliques"),
        ({"keep_components": "yes"}, "yes"),
    ],
)
def test_bad_arguments_are_named(arguments, shown):
    with pytest.raises((ValueError, TypeError), match=shown):
        cn.compare(KARATE, 1, **arguments)


def test_data_in_groups_is_tested_against_random_groups():
    real = cn.Network.from_groups(nx.find_cliques(KARATE))
    found = cn.compare(real, 8, rng=1)
    assert list(found.ensembles) == ["regrouped", "degrees only"]
    assert found["regrouped", "n_edges"].mean > real.n_edges
    draw = found.ensembles["regrouped"].network(5)
    assert list(map(len, draw.groups)) == list(map(len, real.groups))
    assert draw.n_edges == found.ensembles["regrouped"]["n_edges"][5]


def test_attributes_and_weights_reach_a_measure_and_mixing_can_be_kept():
    measures = {"h": lambda net: cn.homophily(net, "club"), "w": lambda net: net.weights[:9].sum()}
    call = partial(cn.compare, KARATE, 39, models=["degrees only"], measures=measures, rng=1)
    free, kept = call(), call(keep_mixing="club")
    assert free["degrees only", "h"].p_value == 0.05
    assert free["degrees only", "w"].sd > 0
    assert kept["degrees only", "h"].mean == kept.real["h"]


def test_what_was_dropped_is_said_under_the_table():
    found = cn.compare(nx.DiGraph([(1, 2), (2, 3), (3, 3)]), 1, models=["degrees only"])
    assert "dropped 1 loop" in " ".join(str(found).split())


def test_held_sizes_make_a_cell_conditional():
    real = nx.compose(nx.gnm_random_graph(40, 50, seed=1), nx.complete_graph(12))
    found = cn.compare(real, 8, models=["rewired"], rng=1)
    assert found.held["rewired"] == ((12,), 66 / real.size())
    assert found["rewired", "assortativity"].status == "conditional"
    assert "size 12" in " ".join(str(found).split())


def test_a_test_by_vertex_takes_the_draws_that_it_needs():
    real = nx.compose(nx.random_regular_graph(4, 60, seed=1), nx.complete_graph(5))
    call = partial(cn.compare, real, models=["degrees only"], measures=["local_clustering"], rng=1)
    found, few = call(), call(100)
    assert found.ensembles["degrees only"].n_realizations > 100
    assert np.sum(found["degrees only", "local_clustering"].q_value <= 0.05) >= 3
    assert not np.any(few["degrees only", "local_clustering"].q_value <= 0.05)
    assert re.search(r"from chance takes [\d,]+ draws", " ".join(few.summary().split()))


def test_a_cell_without_a_z_score_prints_none():
    model = cn.Model("random", lambda _, rng: nx.gnm_random_graph(6, 12, seed=1))
    found = cn.compare(nx.complete_graph(6), 1, models=[model], rng=1)
    cell = found["random", "clustering"]
    assert np.isnan(cell.z)
    assert cell.p_value == 1
    assert cell.verdict == "undecided"
    assert re.search(r"^  random .* 1\.00 ", found.table(), re.M)
    assert found.table().split()[:6] == ["tests", "value", "2.5%", "97.5%", "p", "verdict"]


def test_the_verdict_is_in_every_export_and_is_none_without_a_test(report, tmp_path):
    report.to_csv(tmp_path / "cells.csv")
    rows = pd.read_csv(tmp_path / "cells.csv").set_index(["model", "measure"])["verdict"]
    data = json.loads(report.to_json())["models"]
    for key in ("degrees only", "clustering"), ("rewired", "n_edges"), ("surrogate", "clustering"):
        verdict = report[key].verdict
        assert (verdict is None) == (key[0] != "degrees only")
        assert data[key[0]]["measures"][key[1]]["verdict"] == verdict
        assert rows.fillna("").to_dict()[key] == (verdict or "")
    assert set(report["surrogate", "ck"].verdict) == {None}


def test_with_few_realizations_a_value_beyond_them_all_is_not_within():
    report = cn.compare(nx.les_miserables_graph(), 10, models=["degrees only"], rng=1)
    cell = report["degrees only", "clustering"]
    assert (cell.p_value, cell.verdict) == (2 / 11, "higher")


def test_a_construction_stops_when_its_cells_are_done():
    report = cn.compare(KARATE, models=["surrogate"], rng=1)
    assert report.ensembles["surrogate"].n_realizations == 48


def test_hold_reaches_the_tests_that_keep_the_cliques():
    report = CALL(hold=4, measures=None)
    tests = "rewired", "cliques only", "degrees only"
    assert [report.held[test].sizes for test in tests] == [(4, 5), (4, 5), ()]


def test_a_network_that_no_chain_can_move_says_so():
    real = nx.gnp_random_graph(200, 0.5, seed=1)
    report = cn.compare(real, models=["rewired"], rng=1)
    assert "No chain of rewired can move this network" in str(report)
    assert (report.can_move("rewired"), report.n_realizations) == (False, 12)
    assert report["rewired", "clustering"].verdict == "undecided"


def test_the_draws_that_are_advised_give_a_verdict():
    options = {"models": ["degrees only"], "measures": ["rich_club"], "rng": 1}
    call = partial(cn.compare, nx.les_miserables_graph(), **options)
    n_advised = int(re.search(r"takes ([\d,]+) draws", call().table())[1].replace(",", ""))
    assert np.any(call(n_advised)["degrees only", "rich_club"].q_value <= 0.05)
