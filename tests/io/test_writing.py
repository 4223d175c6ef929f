import csv
import io
import json

import networkx as nx
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import cliquenet as cn
from cliquenet._support.tables import csv_cell
from cliquenet.io._labels import MISSING_VALUES
from support import edge_set, graphs

AWKWARD = [
    "source",
    "target",
    "size",
    "count",
    "NA",
    "007",
    "1",
    "2",
    "1.0",
    "-3",
    "a b",
    " a",
    "#a",
    "a#",
    "%a",
    "a,b",
    "a;b",
    '"a"',
    'a"',
    "a\nb",
    "a\rb",
    "a\tb",
    "{}",
    "=1",
    "@a",
    "é",
    "",
    "# isolated: a",
    "graph[",
    "<&>",
    "sep=;",
    "1,400",
    "1.400",
    "inf",
    "#N/A",
    "weight",
    "e\u0301",
    "a\xa0b",
    "a|b",
    "\\N",
    "<NA>",
    "&#34;",
]
texts = st.sampled_from(AWKWARD) | st.text(max_size=4)
label_kinds = [
    st.integers(),
    texts,
    texts | st.integers() | st.floats(allow_nan=False) | st.tuples(st.integers(), texts),
]


@st.composite
def labelled_networks(draw):
    graph = draw(graphs(6))
    labels = draw(
        st.lists(
            draw(st.sampled_from(label_kinds)),
            min_size=len(graph),
            max_size=len(graph),
            unique=True,
        )
    )
    return cn.as_network(nx.relabel_nodes(graph, dict(enumerate(labels))))


@pytest.mark.parametrize(
    "name", ["net.txt", "net.tsv", "net.csv", "net.graphml", "net.gml", "net.net"]
)
@settings(max_examples=max(200, settings().max_examples))
@given(labelled_networks())
def test_a_network_comes_back_whole_or_is_refused(tmp_path_factory, name, network):
    path = tmp_path_factory.getbasetemp() / name
    try:
        cn.write(network, path)
    except ValueError as error:
        assert "GraphML" in str(error)  # noqa: PT017
        assert name != "net.graphml"
        assert not all(isinstance(label, int) for label in network.labels)
    else:
        copy = cn.read(path, exact_labels=name in ("net.gml", "net.net"))
        assert copy == network
        assert sorted(map(repr, copy.labels)) == sorted(map(repr, network.labels))


@pytest.mark.parametrize(
    "name", ["net.txt", "net", "NET.CSV", "net.csv.gz", "net.graphml", "net.gml", "net.net"]
)
def test_a_generated_network_keeps_its_indices(tmp_path, name):
    network = cn.hierarchical({4: 20, 2: 4000, 1: 3}, rng=1)
    cn.write(network, tmp_path / name)
    copy = cn.read(tmp_path / name)
    assert copy.labels == tuple(range(network.n_vertices))
    assert copy.edges.tolist() == network.edges.tolist()


def test_networkx_sees_the_right_edges(tmp_path):
    network = cn.Network.from_edges([("a,1", "é"), ("é", "007")], vertices=["alone"])
    for name in "net.txt", "net.csv", "net.graphml":
        cn.write(network, tmp_path / name)
    assert "# isolated: alone\n" in (tmp_path / "net.txt").read_text()
    for graph in (
        nx.read_edgelist(tmp_path / "net.txt"),
        nx.from_pandas_edgelist(pd.read_csv(tmp_path / "net.csv", comment="#", dtype=str)),
        nx.read_graphml(tmp_path / "net.graphml"),
    ):
        assert set(map(frozenset, graph.edges)) == edge_set(network)


@pytest.mark.parametrize(
    ("name", "label"),
    [
        ("n.txt", "a b"),
        ("n.txt", "C#"),
        ("n.txt", 1),
        ("n.csv", "=SUM(A1)"),
        ("n.csv", "+1"),
        ("n.csv", "-x"),
        ("n.csv", "@x"),
        ("n.csv", "a;=1"),
        ("n.tsv", "=1"),
        ("n.net", 'a"b'),
        ("n.net", "a\\b"),
        ("n.gml", 1),
        ("n.clq", "y"),
        ("n.graph", "y"),
        ("n.mtx", "y"),
    ],
)
def test_a_refused_label_leaves_the_old_file(tmp_path, name, label):
    (tmp_path / name).write_text("old")
    with pytest.raises(ValueError, match="GraphML"):
        cn.write(cn.Network.from_edges([("x", label)]), tmp_path / name)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


@pytest.mark.parametrize("name", ["c.txt", "c.tsv", "c.csv", "c.jsonl"])
def test_cliques_come_back_as_groups_or_are_refused(tmp_path, name):
    refused = set()
    for label in set(AWKWARD) - {"\\N", "<NA>"}:  # Those are refused by the reader, unless quoted.
        for groups in [[label], ["x"]], [[label, "x"], ["y"]]:
            network = cn.Network.from_groups(groups)
            try:
                cn.write_cliques(network, tmp_path / name)
            except ValueError:
                refused.add(label)
            else:
                assert cn.read(tmp_path / name, format="groups") == network
    assert not refused if name == "c.jsonl" else not refused & {"a b", "#a", '"a"', "a,b", "é"}


def test_every_mark_of_a_missing_value_is_quoted():
    assert all(csv_cell(mark.upper()).startswith('"') for mark in MISSING_VALUES)


def test_cliques_are_written_with_their_labels(tmp_path):
    network = cn.Network.from_edges([("a b", "c,d")], vertices=["=1"])
    cn.write_cliques(network, tmp_path / "c.jsonl")
    assert sorted(map(json.loads, (tmp_path / "c.jsonl").read_text().splitlines())) == [
        ["=1"],
        ["a b", "c,d"],
    ]
    with pytest.raises(ValueError, match="jsonl"):
        cn.write_cliques(network, tmp_path / "c.csv")
    cn.write_cliques(network.largest_component(), tmp_path / "c.csv")
    assert list(csv.reader((tmp_path / "c.csv").read_text().splitlines())) == [["a b", "c,d"]]


@pytest.mark.parametrize(
    "text",
    [
        "size,count\n2,50\n3,20\n",
        '\ufeff"Size";"Count"\r\n\r\n3;20.0\r\n4;0\r\n2; 50\r\n;\r\n',
        ",count,size\n0,50,2\n1,20,3",
    ],
)
def test_distribution_files(text, tmp_path):
    sizes = cn.read_distribution(io.BytesIO(text.encode()))
    cn.write_distribution(sizes, tmp_path / "sizes.csv")
    assert (tmp_path / "sizes.csv").read_text() == "size,count\n2,50\n3,20\n"


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("2,5\n2,6", "line 3.*twice"),
        ("0,5", "line 2.*'0'"),
        ("2,-1", "'-1'"),
        ("2,5\n#N/A,3", "line 3.*#N/A"),
        ("2,1.5", "'1.5'"),
        ("2", "count"),
        ("2,1.000", "thousands"),
        ("2,1,606", "separators"),
        ("", "empty"),
    ],
)
def test_a_bad_distribution_file_names_the_cause(rows, cause):
    with pytest.raises(cn.FormatError, match=cause):
        cn.read_distribution(io.BytesIO(f"size,count\n{rows}".encode()))
