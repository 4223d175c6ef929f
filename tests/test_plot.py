import math
from itertools import combinations
from xml.etree import ElementTree

import networkx as nx
import numpy as np
import pytest
from matplotlib.figure import Figure
from scipy.spatial.distance import pdist

import cliquenet as cn
from reports import KARATE, karate_report, with_cell
from support import shared_file

NOT_MATH = r"$\undefined{$ and $x^$"  # Matplotlib fails on this if it reads it as mathematics.


@pytest.fixture
def ax():
    return Figure().subplots()


def test_clique_distribution(ax):
    assert cn.plot.clique_distribution(nx.lollipop_graph(4, 2), ax) is ax
    assert ax.lines[0].get_xydata().tolist() == [[2, 2], [4, 1]]
    assert (ax.get_xscale(), ax.get_yscale()) == ("log", "log")


@pytest.mark.parametrize("method", ["mle", "slope"])
def test_degree_distribution_shows_the_fit(ax, tmp_path, method):
    runs = cn.ensemble(cn.hierarchical, cn.ScaleFree(2.6, 2000), 3, rng=1)
    assert cn.plot.degree_distribution(runs, ax, k_min=3, k_max=30, method=method) is ax
    (x0, y0), (x1, y1) = np.log(ax.lines[1].get_xydata())
    assert (y0 - y1) / (x1 - x0) == pytest.approx(runs.degree_exponent(3, 30, method).value)
    k, density = np.log(runs.degree_distribution.log_binned(3, 30))
    assert abs(np.mean(np.interp(k, [x0, x1], [y0, y1]) - density)) < 0.2
    cn.plot.save(ax.figure, tmp_path / "degrees.png")
    assert (tmp_path / "degrees.png").read_bytes().startswith(b"\x89PNG")


def test_a_network_has_one_shade_for_each_larger_clique(ax, tmp_path):
    graph = nx.relabel_nodes(nx.barbell_graph(4, 1), {0: NOT_MATH})
    assert cn.plot.network(graph, ax, labels=True) is ax
    assert len(ax.patches) == 2
    assert NOT_MATH in [text.get_text() for text in ax.texts]
    cn.plot.save(ax.figure, tmp_path / "network.svg")
    with pytest.raises(ValueError, match="too large to draw"):
        cn.plot.network(nx.path_graph(1001), ax)


def test_any_label_leaves_an_svg_readable(tmp_path):
    label = "a\x00\x1b\ud800\uffff--><é"
    figure = Figure()
    left, right = figure.subplots(1, 2)
    cn.plot.network(cn.Network.from_edges([(label, "b")]), left, labels=True)
    cn.plot.degree_distribution(nx.path_graph(3), right, label=label + NOT_MATH)
    assert left.texts[0].get_text() == r"a\x00\x1b\ud800\uffff--><é"
    figure.savefig(tmp_path / "labels.svg")
    assert ElementTree.parse(tmp_path / "labels.svg").getroot().tag.endswith("svg")


def drawn_points(graph, ax, **options):
    return cn.plot.network(graph, ax, **options).collections[-1].get_offsets().data


@pytest.mark.parametrize(
    "graph",
    [
        cn.hierarchical(cn.ScaleFree(2.6, 200), rng=1),
        nx.disjoint_union_all(
            [nx.star_graph(30), nx.empty_graph(9), *map(nx.complete_graph, range(2, 9))]
        ),
    ],
)
def test_no_vertex_hides_another(graph, ax):
    xy = drawn_points(graph, ax)
    assert pdist(xy).min() > 0.003 * np.ptp(xy, axis=0).max()
    assert np.array_equal(xy, drawn_points(graph, Figure().subplots()))
    assert len(ax.get_legend().get_texts()) <= 7


def test_the_drawing_follows_the_distances(ax):
    grid = nx.grid_2d_graph(6, 12)
    assert np.corrcoef(pdist(drawn_points(grid, ax)), pdist(list(grid)))[0, 1] > 0.99


@pytest.mark.parametrize("n", range(4))
def test_the_smallest_networks_are_drawn(n, ax):
    assert drawn_points(nx.complete_graph(n), ax).shape == (n, 2)


def test_given_positions_are_kept(ax):
    positions = {1: (3, 4), 0: (1, 2)}
    assert drawn_points(nx.path_graph(2), ax, positions=positions).tolist() == [[1, 2], [3, 4]]
    with pytest.raises(ValueError, match="lacks the vertex 2"):
        cn.plot.network(nx.path_graph(3), ax, positions=positions)


def test_an_ensembles_cliques_need_to_have_been_counted():
    with pytest.raises(ValueError, match="count_cliques"):
        cn.plot.clique_distribution(cn.ensemble(cn.hierarchical, {3: 5}, 2))
    runs = cn.ensemble(cn.hierarchical, {3: 5}, 2, count_cliques=True)
    ax = cn.plot.clique_distribution(runs, Figure().subplots())
    assert ax.lines[0].get_xydata().tolist() == [[3, 5]]


def panels_of(report, **options):
    figure = cn.plot.comparison(report, Figure(), **options)
    return {ax.get_title(): ax for ax in figure.axes}


def marked(ax, gid):
    return [
        point for line in ax.lines if line.get_gid() == gid for point in line.get_xydata().tolist()
    ]


def legend_of(owner):
    (legend,) = owner.legends if isinstance(owner, Figure) else [owner.get_legend()]
    return [text.get_text() for text in legend.get_texts()]


def test_the_figure_has_a_lettered_panel_for_each_measure_that_varies():
    panels = panels_of(karate_report())
    figure = panels["Clustering"].get_figure().figure
    figure.draw_without_rendering()
    assert {"Degree assortativity", "Core number", "Maximal cliques", "Motifs"} <= panels.keys()
    assert not {"Edges", "Vertices", "Density", "Rich-club density"} & panels.keys()
    assert [ax.get_title("left") for ax in figure.axes[:3]] == ["(a)", "(b)", "(c)"]
    assert len(panels["Core number"].collections) == 2  # A surrogate has no labels.
    boxes = [each.get_tightbbox() for each in (*figure.legends, *figure.axes)]
    assert not any(a.overlaps(b) for a, b in combinations(boxes, 2))


def test_models_differ_in_grey():
    lines = cn.plot.comparison(karate_report(), Figure()).legends[0].legend_handles[1:4]
    assert len({line.get_marker() for line in lines}) == 3


def test_panels_are_those_that_were_chosen():
    panels = panels_of(karate_report(), panels=["assortativity", "n_edges", "rich_club"])
    assert list(panels) == ["Rich-club density", "Degree assortativity", "Edges"]
    cell = karate_report()["degrees only", "assortativity"]
    drawn = [line.get_xydata().tolist() for line in panels["Degree assortativity"].lines]
    assert [[cell.low, 1], [cell.high, 1]] in drawn
    assert cn.plot.comparison(karate_report(), Figure(), panels=["clustering"]).get_figwidth() < 3.5


@pytest.mark.parametrize("draw", [cn.plot.comparison, cn.plot.traces])
@pytest.mark.parametrize("panels", ["clustering", [], ["clustering", "nope"]])
def test_bad_panels_are_refused(draw, panels):
    with pytest.raises((TypeError, ValueError), match="panels must be"):
        draw(karate_report(), Figure(), panels=panels)


def test_the_clique_panel_shows_each_real_count():
    real = nx.disjoint_union_all(
        [nx.complete_graph(k) for k in (3, 3, 4, 40)] + [nx.cycle_graph(9)]
    )
    report = cn.compare(
        nx.disjoint_union(real, nx.star_graph(300)), 2, models=["degrees only"], rng=1
    )
    (ax,) = panels_of(report, panels=["clique_distribution"]).values()
    assert {x: y for x, y in marked(ax, "real network") if y > 0} == {2: 309, 3: 2, 4: 1, 40: 1}
    assert ax.get_yscale() == "log"


def test_a_null_with_many_cliques_does_not_flatten_the_real_counts():
    many = cn.Model("many", lambda _, rng: nx.path_graph(500))
    report = cn.compare(nx.lollipop_graph(5, 2), 2, models=[many], rng=1)
    (ax,) = panels_of(report, panels=["clique_distribution"]).values()
    assert ax.get_yscale() == "log"
    assert ax.get_ylim()[0] < 1 < 499 < ax.get_ylim()[1]


@pytest.mark.parametrize("status", ["conditional", "drifting", "frozen", "unchecked"])
def test_a_doubt_is_marked_and_explained(status, monkeypatch):
    report = with_cell(monkeypatch, "clustering", status=status, mean=0.4)
    figure = cn.plot.comparison(report, Figure(), panels=["clustering"])
    assert marked(figure.axes[0], status) == [[0.4, 0]]
    assert status in legend_of(figure)


def test_the_motif_profile_has_each_z_score_and_a_true_glyph(ax):
    report = karate_report()
    assert cn.plot.motifs(report, ax, models=["degrees only"]) is ax
    cell = report["degrees only", "motif_counts"]
    assert marked(ax, "converged") == [[i, z] for i, z in enumerate(cell.z)]
    assert [text.get_text() for text in ax.get_xticklabels()] == list(cell.labels)
    for name in cell.labels:
        edges = [
            tuple(map(tuple, line.get_xydata())) for line in ax.lines if line.get_gid() == name
        ]
        glyph = nx.Graph(edges)
        assert len(glyph) == (3 if name in ("wedge", "triangle") else 4)
        assert cn.motif_counts(glyph)[name] == 1
    with pytest.raises(ValueError, match="models must be some of"):
        cn.plot.motifs(report, ax, models=["nope"])


def test_large_and_small_z_scores_can_both_be_read(ax, monkeypatch):
    z = np.array([1000, 3, -3, 0, math.inf, -math.inf, math.nan, 0])
    status = np.array(["converged"] * 7 + ["frozen"])
    cn.plot.motifs(
        with_cell(monkeypatch, "motif_counts", z=z, status=status), ax, models=["rewired"]
    )
    to_height = ax.transData + ax.transAxes.inverted()
    heights = to_height.transform(marked(ax, "converged"))[:, 1]
    assert (
        0 < heights[5] < heights[2] < heights[3] < heights[1] - 0.05 < heights[0] < heights[4] < 1
    )
    assert [text.get_text() for text in ax.texts] == ["∞", "∞"]
    assert [(x, y < -3) for x, y in marked(ax, "no z-score")] == [(6, True), (7, True)]


def test_a_trace_is_each_chains_draws():
    figure = cn.plot.traces(karate_report(), Figure(), panels=["clustering"])
    assert len(figure.axes) == 1  # The other models are no chains.
    drawn = [line.get_ydata() for line in figure.axes[0].lines]
    assert np.array_equal(drawn, karate_report().trace("degrees only", "clustering"))


@pytest.mark.parametrize("graph", [nx.lollipop_graph(4, 3), nx.empty_graph(2)])
def test_the_figures_take_any_name_and_any_network(graph, tmp_path):
    def only_real(network):
        return [1, 2][:: network == cn.as_network(graph)]

    measures = {
        NOT_MATH: cn.clustering,
        "by name": lambda net: {NOT_MATH: cn.clustering(net), "\x00": 1},
        "many names": lambda net: {f"n{i}": cn.clustering(net) * i for i in range(25)},
        "only real": only_real,
        "nothing": lambda _: [math.nan],
    }
    models = [
        cn.Model("_" + NOT_MATH, cn.rewire, {"keep_cliques": False}),
        cn.Model("path", lambda _, rng: nx.path_graph(5)),
    ]
    report = cn.compare(graph, 3, models=models, measures=measures, rng=1)
    figure = cn.plot.comparison(report, Figure(), panels=measures)
    assert "_" + NOT_MATH in legend_of(figure)
    assert NOT_MATH in [text.get_text() for text in figure.axes[0].get_xticklabels()]
    cn.plot.save(figure, tmp_path / "comparison.svg")
    assert ElementTree.parse(tmp_path / "comparison.svg").getroot().tag.endswith("svg")


def test_groups_are_drawn_beside_random_groups(ax):
    groups = cn.Network.from_groups(nx.find_cliques(KARATE))
    cn.plot.motifs(cn.compare(groups, 3, rng=1), ax)
    assert legend_of(ax)[:2] == ["regrouped", "degrees only"]


def test_a_checkpoint_without_real_values_is_drawn(ax):
    report = cn.load(shared_file("45472c7/compare.db", "stored"))
    figure = cn.plot.comparison(report, Figure(), panels=["clustering", "degree_distribution"])
    assert legend_of(figure) == ["degrees only", "rewired"]
    with pytest.raises(ValueError, match="no motif counts"):
        cn.plot.motifs(report, ax)


def test_a_clique_size_between_empty_ones_shows_its_null():
    groups = [range(9), *([i, i + 1, i + 2] for i in range(9, 200))]
    report = cn.compare(cn.Network.from_groups(groups), 5, models=["regrouped"], rng=1)
    figure = cn.plot.comparison(report, Figure())
    cliques = cn.plot.comparison(report, Figure(), panels=["clique_distribution"]).axes[0]
    marks = [line for line in cliques.lines if line.get_gid() == ""]
    assert any(9 in line.get_xdata() for line in marks)
    assert {"Mean degree", "Density"}.isdisjoint(ax.get_title() for ax in figure.axes)
