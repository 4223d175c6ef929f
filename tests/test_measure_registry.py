import math
import pickle
from collections import Counter
from functools import partial

import networkx as nx
import numpy as np
import pandas as pd
import pytest

import cliquenet as cn
from cliquenet import _core
from cliquenet.measures.record import taken, with_shape
from cliquenet.measures.registry import MEASURES, STATISTICS, as_measures, measurer

KARATE = cn.as_network(nx.karate_club_graph())
# Its array by degree has as many entries as it has vertices.
WHEEL = cn.as_network(nx.relabel_nodes(nx.wheel_graph(6), dict(enumerate("fedcba"))))


def record_of(function):
    return as_measures({"mine": function})["mine"]


@pytest.mark.parametrize("name", MEASURES)
def test_a_built_in_measure_has_the_shape_it_declares(name):
    known = pickle.loads(pickle.dumps(MEASURES[name]))
    graphs = nx.empty_graph(0), nx.empty_graph(1), nx.karate_club_graph()
    networks = [cn.as_network(nx.DiGraph(graph), directed=True) for graph in graphs]
    if "directions" not in known.needs:
        networks += map(cn.as_network, graphs)
    assert with_shape(cn.Measure(name, known.function), networks[-1]).shape == known.shape
    for network in networks:
        np.testing.assert_equal(taken(known, network), measurer(network)(known))


def test_a_built_in_function_is_known_under_any_name():
    for given in cn.local_clustering, partial(cn.local_clustering, threads=1), "local_clustering":
        assert (record_of(given).name, record_of(given).shape) == ("mine", "vertex")
    assert record_of(cn.distance_distribution).padding == 0
    assert record_of(lambda net: 1).shape is None


def test_a_listed_function_has_its_own_name():
    assert list(as_measures([len, cn.core_numbers])) == ["len", "core_numbers"]


def test_the_usual_statistics_share_their_work(monkeypatch):
    expected = cn.statistics(KARATE, 8, rng=5)
    calls = []
    for kernel in "clustering", "FoldedComponent":
        work = getattr(_core, kernel)
        monkeypatch.setattr(_core, kernel, lambda *a, work=work: calls.append(work) or work(*a))
    take = measurer(KARATE, 8, rng=5)
    found = {name: take(measure) for name, measure in as_measures(STATISTICS).items()}
    assert found == {name: getattr(expected, name) for name in STATISTICS}
    assert len(calls) == 2


@pytest.mark.parametrize(
    ("function", "shape", "value"),
    [
        (lambda net: np.int8(3), "number", 3),
        (lambda net: 2**70, "number", 2.0**70),
        (lambda net: np.ma.masked, "number", math.nan),
        (lambda net: net.degrees, "vertex", [5, 3, 3, 3, 3, 3]),
        (lambda net: cn.core_numbers(net), "vertex", [3] * 6),
        (lambda net: dict(sorted(net.to_networkx().degree)), "vertex", [5, 3, 3, 3, 3, 3]),
        (lambda net: np.bincount(net.degrees), "index", [0, 0, 0, 5, 0, 1]),
        (lambda net: np.ma.masked_less([1, 2], 2), "index", [math.nan, 2]),
        (lambda net: {2: 7, 0: 1}, "index", [1, 0, 7]),
        (lambda net: {2: 7.0, 0: 1.0}, "index", [1, math.nan, 7]),
        (lambda net: [], "index", []),
        (lambda net: -(10**400), "number", -math.inf),
        (lambda net: {1: 10**400, 0: 2}, "index", [2, math.inf]),
        (lambda net: pd.Series(net.degrees, list("fedcba")).sort_index(), "vertex", [5] + [3] * 5),
        (lambda net: pd.Series(net.degrees).value_counts()[[5]], "index", [0] * 5 + [1]),
        (lambda net: {"e": 7}, "vertex", [math.nan, 7] + [math.nan] * 4),
        (lambda net: Counter(net.degrees.tolist()), "index", [0, 0, 0, 5, 0, 1]),
        (lambda net: cn.clique_distribution(net), "index", [0, 0, 0, 5]),
        (lambda net: {"x": 1, ("y", 2): 3}, "name", {"x": 1, ("y", 2): 3}),
        (lambda net: {-1: 1, 10**12: 2}, "name", {-1: 1, 10**12: 2}),
    ],
)
def test_the_shape_of_a_users_function_is_found(function, shape, value):
    found = with_shape(record_of(function), WHEEL)
    assert found.shape == shape
    np.testing.assert_equal(found(WHEEL), value)


@pytest.mark.parametrize(
    "result",
    ["3", None, 1j, [[1, 2]], [[1], 2], [1, None], {"x": "1"}, pd.Series([1, 2], ["x", "x"])],
)
def test_a_result_that_is_not_numbers_is_refused(result):
    with pytest.raises(TypeError, match="'mine' must return one number or"):
        record_of(lambda net: result)(WHEEL)


def test_mistakes_are_named():
    with pytest.raises(ValueError, match="gave 2 values"):
        cn.Measure("mine", lambda net: [1, 2], "vertex")(WHEEL)
    with pytest.raises(TypeError, match="must return an array"):
        cn.Measure("mine", lambda net: 1, "index")(WHEEL)
    with pytest.raises(ValueError, match="'z', which is no vertex"):
        cn.Measure("mine", lambda net: {"z": 1}, "vertex")(WHEEL)
    with pytest.raises(ValueError, match="not whole numbers"):
        cn.Measure("mine", lambda net: {"z": 1}, "index")(WHEEL)
    with pytest.raises(ZeroDivisionError, match="in the measure 'mine'"):
        record_of(lambda net: 1 / 0)(WHEEL)
    with pytest.raises(ValueError, match="'degree'"):
        cn.Measure("mine", len, "degree")
    with pytest.raises(ValueError, match="choose from n_vertices"):
        as_measures(["girth"])
    with pytest.raises(ValueError, match="two measures are named 'density'"):
        as_measures(["density", cn.Measure("density", len)])
    for measures in "density", [lambda net: 1], {"mine": 3}:
        with pytest.raises(TypeError, match="map names to functions"):
            as_measures(measures)
