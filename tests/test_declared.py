"""What a test keeps, what a measure needs, and what an absent entry means."""

import io
from collections import Counter

import networkx as nx
import numpy as np
import pandas as pd
import pytest

import cliquenet as cn

KARATE = cn.as_network(nx.karate_club_graph())
VISITS = "".join(f"p{p},b{b}\n" for p in range(6) for b in range(7) if (p * b + p + b) % 3 == 0)


def read(text, **options):
    return cn.read(io.BytesIO(text.encode()), **options)


def test_an_option_reaches_every_model_or_is_refused():
    groups = cn.Network.from_groups([[0, 1, 2], [2, 3], [3, 4, 5]])
    with pytest.raises(ValueError, match="'regrouped' cannot honour keep_components"):
        cn.compare(groups, keep_components=True)
    with pytest.raises(ValueError, match="'surrogate' cannot honour keep_mixing"):
        cn.compare(KARATE, models=["surrogate"], keep_mixing="club")
    with pytest.raises(ValueError, match="hold is for a test that keeps the cliques"):
        cn.compare(KARATE, models=["degrees only"], hold=3)


def test_a_null_that_keeps_mixing_says_so():
    report = cn.compare(KARATE, 5, models=["degrees only"], keep_mixing="club", rng=1)
    assert report.kept["degrees only"].mixing == "club"
    for text in str(report), report.summary():
        assert "club" in text
        assert "degrees alone" not in " ".join(text.split())


def test_a_measure_of_weights_is_undefined_where_there_are_none():
    measures = {"total": lambda net: net.to_scipy().sum()}
    report = cn.compare(KARATE, 3, models=["degrees only", "surrogate"], measures=measures, rng=1)
    assert report["degrees only", "total"].mean == report.real["total"]
    assert report["surrogate", "total"].status == "undefined"
    assert "weights" in report["surrogate", "total"].reason


def test_sides_come_from_the_network_and_not_from_a_name():
    assert read(f"plant,pollinator\n{VISITS}", header=True).is_two_mode
    assert not read(f"source,target\n{VISITS}").is_two_mode
    named = KARATE.with_attributes(side=KARATE.attributes["club"])
    assert not named.is_two_mode
    assert cn.rewire(named, keep_cliques=False, rng=1) == cn.rewire(
        KARATE, keep_cliques=False, rng=1
    )


def test_a_two_mode_comparison_has_no_cliques_or_clustering():
    report = cn.compare(nx.davis_southern_women_graph(), rng=1)
    assert list(report.models) == ["degrees only"]
    assert report["degrees only", "clustering"].fixed
    assert "clustering" not in str(report)
    assert "memberships" in str(report)


@pytest.mark.parametrize(
    "count",
    [
        lambda net: dict(Counter(net.degrees.tolist())),
        lambda net: np.bincount(net.degrees),
        lambda net: pd.Series(net.degrees).value_counts(),
    ],
)
def test_absent_counts_are_zero(count):
    runs = cn.ensemble(cn.hierarchical, {2: 30, 3: 10}, 8, measures={"count": count}, rng=1)
    assert runs.mean("count").sum() == pytest.approx(runs.mean("n_vertices"))


def test_other_absent_entries_must_be_explained():
    def shares(net):
        return np.bincount(net.degrees) / net.n_vertices

    with pytest.raises(ValueError, match="padding="):
        cn.ensemble(cn.hierarchical, {2: 30, 3: 10}, 8, measures=[shares], rng=1)
    measure = cn.Measure("shares", shares, padding=0)
    runs = cn.ensemble(cn.hierarchical, {2: 30, 3: 10}, 8, measures=[measure], rng=1)
    assert runs.mean("shares").sum() == pytest.approx(1)


def test_a_measure_can_need_only_what_a_network_carries():
    with pytest.raises(ValueError, match="needs must be some of weights, labels"):
        cn.Measure("mean", len, needs=("colours",))
