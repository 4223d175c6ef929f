"""What a network carries is written and read back, or else refused or named."""

import io
import warnings
import zipfile

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

import cliquenet as cn
from cliquenet.io.writers.networks import WRITERS
from support import weights_by_edge

WORDS = st.sampled_from(
    ["member", "group", "source", "a b", "é", "1", "=x", 'q"', "a,b", "#t", "NA"]
)
LABELS = [st.integers(1, 6), st.integers(-9, 10**6), st.text("abc", min_size=1), WORDS]
VALUES = [st.integers(-(2**64), 2**64), st.floats(allow_nan=False), st.booleans(), WORDS]
WEIGHTS = st.floats(-1e9, 1e9).filter(bool)


@st.composite
def networks(draw):
    labels = draw(st.lists(draw(st.sampled_from(LABELS)), min_size=2, max_size=6, unique=True))
    members = st.lists(st.sampled_from(labels), min_size=1, max_size=4, unique=True)
    net = cn.Network.from_groups(draw(st.lists(members, min_size=1, max_size=4)))
    if net.n_edges and draw(st.booleans()):
        graph = net.to_networkx()
        nx.set_edge_attributes(graph, {edge: draw(WEIGHTS) for edge in graph.edges}, "weight")
        net = cn.as_network(graph, weights=True)
    if draw(st.booleans()):
        values = draw(st.sampled_from(VALUES))
        net = net.with_attributes(x=[draw(values) for _ in range(net.n_vertices)])
    return net


def carried(net, labels):
    """By the names that a warning gives them."""
    found = {"the edges": ({*labels}, {frozenset(labels[v] for v in edge) for edge in net.edges})}
    if net.weights is not None:
        ends = (frozenset(labels[v] for v in edge) for edge in net.edges)
        found["the weights"] = dict(zip(ends, net.weights.tolist(), strict=True))
    if net.groups is not None:
        found["the groups"] = [{*group} for group in net.groups]
    if "x" in net.attributes:
        found["the attribute 'x'"] = dict(zip(labels, net.attributes["x"], strict=True))
    return found


@pytest.mark.parametrize("format", WRITERS)
@given(net=networks())
def test_a_round_trip_is_equal_refused_or_named(tmp_path_factory, format, net):
    path = tmp_path_factory.mktemp("losses") / f"net{WRITERS[format].extension or '.csv'}"
    with warnings.catch_warnings(record=True) as warned:
        warnings.simplefilter("always")
        try:
            cn.write(net, path, format=format)
        except ValueError:
            assert not path.exists()
            return
    named, back = " ".join(str(each.message) for each in warned), cn.read(path, format=format)
    labels = net.labels or range(net.n_vertices)
    shift = not WRITERS[format].holds_labels and 0 in labels
    before = carried(net, [label + 1 for label in labels] if shift else labels)
    after = carried(back, back.labels or range(back.n_vertices))
    for name, value in before.items():
        assert (name in named) != (after.get(name) == value), name


def test_write_names_all_that_it_leaves_out(tmp_path):
    real = cn.as_network(nx.karate_club_graph())
    with pytest.warns(cn.LossWarning, match="no place for the weights, the attribute 'club'"):
        cn.write(real, tmp_path / "net.clq")
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        cn.write(real, tmp_path / "net.graphml")
        cn.write(real.with_attributes(club=None), tmp_path / "net.csv")


def read(text, **options):
    return cn.read(io.BytesIO(text.encode()), **options)


def test_weights_that_cancel_keep_their_edge():
    net = read("source,target,weight\na,b,2\na,b,-2\nb,c,1\n")
    assert weights_by_edge(net).keys() == {frozenset("ab"), frozenset("bc")}


def test_one_missing_weight_is_refused():
    graph = nx.Graph([(0, 1, {"weight": 2}), (1, 2, {"weight": float("nan")})])
    with pytest.raises(ValueError, match="weight"):
        cn.as_network(graph)


def test_lists_in_gml_are_named():
    graph = nx.Graph([("a", "b", {"times": [1, 2]})])
    nx.set_node_attributes(graph, {"a": [1.0, 2.0], "b": [3.0, 4.0]}, "pos")
    nx.set_node_attributes(graph, {"a": {"x": 1}}, "box")
    net = read("\n".join(nx.generate_gml(graph)))
    assert not net.attributes
    assert {*net.info["dropped_attributes"]} == {"pos", "box", "times"}


def test_gmt_has_no_quoting_and_its_names_are_counted():
    net = read('S1\t"Core\tA\tB\nS2\tso-called"\tB\tC\n', format="gmt")
    assert net.groups == (("A", "B"), ("B", "C"))
    assert net.info["n_group_names"] == 2


def test_neither_a_fence_nor_a_title_is_a_member():
    rows = "Ada,Bo,Cy\nCy,Di\nDi,Ada\n"
    assert read(f"```csv\n{rows}```\n", format="groups") == read(rows, format="groups")
    with pytest.raises(cn.FormatError, match="title"):
        read(f"Our reading circles\n{rows}", format="groups")


def test_a_word_can_separate_members():
    net = read(
        "Roe, J. and Anders, B.\nAnders, B. and Poe, E.\n", format="groups", separator=" and "
    )
    assert net.groups == (("Roe, J.", "Anders, B."), ("Anders, B.", "Poe, E."))


def test_a_zip_of_two_parts_is_not_read_in_half(tmp_path):
    with zipfile.ZipFile(tmp_path / "net.zip", "w") as archive:
        archive.writestr("2020/edges.txt", "1 2\n")
        archive.writestr("2021/edges.txt", "2 3\n")
    with pytest.raises(cn.FormatError, match="2021"):
        cn.read(tmp_path / "net.zip")
