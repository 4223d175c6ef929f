"""What is written, as other programs read it."""

import bz2
import gzip
import lzma
import zipfile

import igraph
import networkx as nx
import numpy as np
import pandas as pd
import pytest
import scipy.io

import cliquenet as cn
from cliquenet.io.writers import _rows
from support import edge_set

GROWN = cn.hierarchical({5: 10, 2: 100, 1: 3}, rng=1).shuffled(1)
NAMED = cn.Network.from_edges([("Ada L.", "é & ü"), ("é & ü", "<007>")], vertices=["alone"])


@pytest.fixture(autouse=True)
def small_pieces(monkeypatch):
    monkeypatch.setattr(_rows, "_PIECE_BYTES", 50)
    monkeypatch.setattr(_rows, "_VERTICES_PER_BLOCK", 7)


def read_dimacs(path):
    head, *rows = map(str.split, path.read_text().splitlines())
    assert head == ["p", "edge", head[2], str(len(rows))]
    assert all(row[0] == "e" for row in rows)
    return igraph.Graph(int(head[2]), [(int(u) - 1, int(v) - 1) for _, u, v in rows])


def read_metis(path):
    head, *rows = [list(map(int, line.split())) for line in path.read_text().splitlines()]
    arcs = {(u, v - 1) for u, row in enumerate(rows) for v in row}
    assert head == [len(rows), len(arcs) / 2]
    assert arcs == {(v, u) for u, v in arcs}
    return igraph.Graph(len(rows), list(arcs))


def read_with_networkit(path):
    networkit = pytest.importorskip("networkit")
    graph = networkit.graphio.METISGraphReader().read(str(path))
    return igraph.Graph(graph.numberOfNodes(), list(graph.iterEdges()))


def read_matrix(path):
    rows = np.loadtxt(path, comments="%", usecols=(0, 1))[1:]
    assert (rows[:, 0] > rows[:, 1]).all()
    return scipy.io.mmread(path)


@pytest.mark.parametrize(
    ("name", "read"),
    [
        ("n.clq", read_dimacs),
        ("n.col", lambda path: super(igraph.Graph, igraph.Graph).Read_DIMACS(str(path))[0]),
        ("n.graph", read_metis),
        ("n.metis", read_with_networkit),
        ("n.mtx", read_matrix),
        ("n.gml", lambda path: igraph.Graph.Read_GML(str(path))),
        ("n.net", lambda path: igraph.Graph.Read_Pajek(str(path))),
        ("n.graphml", lambda path: igraph.Graph.Read_GraphML(str(path))),
    ],
)
@pytest.mark.filterwarnings("ignore:The default value for `spmatrix`")  # Old SciPy cannot set it.
def test_another_reader_finds_the_same_graph(tmp_path, name, read):
    cn.write(GROWN, tmp_path / name)
    assert cn.as_network(read(tmp_path / name)).without_labels() == GROWN
    assert cn.read(tmp_path / name).without_labels() == GROWN


@pytest.mark.parametrize(("name", "read"), [("n.gml", nx.read_gml), ("n.net", nx.read_pajek)])
def test_another_reader_finds_the_same_labels(tmp_path, name, read):
    cn.write(NAMED, tmp_path / name)
    assert cn.as_network(read(tmp_path / name)) == NAMED


@pytest.mark.parametrize("name", ["n.txt", "n.clq", "n.graph", "n.mtx", "n.gml", "n.net"])
@pytest.mark.parametrize("n_vertices", [0, 1, 3])
def test_a_network_without_edges(tmp_path, name, n_vertices):
    network = cn.Network.from_indices([], n_vertices)
    cn.write(network, tmp_path / name)
    assert cn.read(tmp_path / name).without_labels() == network


@pytest.mark.parametrize("first", [0, 5, 9_995, 99_999_995, 2**31 - 1, 2**31, -4, 10**30])
def test_numbers_of_any_length(tmp_path, first):
    pairs = [(first + i, first + i + 1) for i in range(10)]
    cn.write(cn.Network.from_edges(pairs), tmp_path / "n.txt")
    assert (tmp_path / "n.txt").read_text().splitlines()[1:] == [f"{u} {v}" for u, v in pairs]


@pytest.mark.parametrize("name", ["n.clq", "n.graph", "n.mtx"])
def test_a_numbered_format_keeps_numbers_and_refuses_other_labels(tmp_path, name):
    pairs = np.array([(3, 1), (1, 4), (4, 2)])
    for first in 0, 1:
        cn.write(cn.Network.from_edges(pairs - 1 + first), tmp_path / name)
        assert cn.read(tmp_path / name) == cn.Network.from_edges(pairs)
    for other in pairs + 1, pairs * 2 - 2, pairs.astype(str), pairs * 1.0:
        with pytest.raises(ValueError, match="without_labels"):
            cn.write(cn.Network.from_edges(other), tmp_path / name)
    cn.write(NAMED.without_labels(), tmp_path / name)
    assert edge_set(cn.read(tmp_path / name)) == {frozenset([2, 3]), frozenset([3, 4])}


@pytest.mark.parametrize("name", ["n.npz", "n.gexf", "n.XLSX", "n.json.gz", "n.parquet", "n.g6"])
def test_another_formats_extension_is_refused(tmp_path, name):
    with pytest.raises(ValueError, match="cannot write"):
        cn.write(GROWN, tmp_path / name)
    assert not list(tmp_path.iterdir())
    cn.write(GROWN, tmp_path / name, format="dimacs")
    assert cn.read(tmp_path / name, format="dimacs").n_edges == GROWN.n_edges


def test_cliques_and_distributions_refuse_a_foreign_extension_too(tmp_path):
    with pytest.raises(ValueError, match="jsonl"):
        cn.write_cliques(GROWN, tmp_path / "cliques.json")
    with pytest.raises(ValueError, match="csv"):
        cn.write_distribution({2: 1}, tmp_path / "sizes.xlsx")


def unzip(path):
    with zipfile.ZipFile(path) as archive:
        assert archive.namelist() == ["n.clq"]
        return archive.open("n.clq")


@pytest.mark.parametrize(
    ("suffix", "unpack"),
    [(".gz", gzip.open), (".bz2", bz2.open), (".XZ", lzma.open), (".zip", unzip)],
)
def test_an_archive_holds_the_plain_file(tmp_path, suffix, unpack):
    cn.write(GROWN, tmp_path / "n.clq")
    cn.write(GROWN, tmp_path / f"n.clq{suffix}")
    with unpack(tmp_path / f"n.clq{suffix}") as file:
        assert file.read() == (tmp_path / "n.clq").read_bytes()
    assert cn.read(tmp_path / f"n.clq{suffix}") == cn.read(tmp_path / "n.clq")


@pytest.mark.parametrize(("name", "read"), [("n.gml", nx.read_gml), ("n.graphml", nx.read_graphml)])
def test_attributes_keep_their_values_and_types(tmp_path, name, read):
    text = 'a "b" <&amp;>\r\n\té'
    attributes = {
        "core": np.array([0, 1, 2**40, -3]),
        "z": [np.nan, 1e-7, -np.inf, 2],
        "hub": NAMED.degrees > 1,
        "note": pd.Series({"<007>": text, "alone": None, "Ada L.": "7"}),
    }
    cn.write(NAMED, tmp_path / name, attributes=attributes)
    found = dict(read(tmp_path / name).nodes(data=True))
    assert found == {
        "alone": {"core": 0, "hub": False},
        "Ada L.": {"core": 1, "z": 1e-7, "hub": False, "note": "7"},
        "é & ü": {"core": 2**40, "z": -np.inf, "hub": True},
        "<007>": {"core": -3, "z": 2, "hub": False, "note": text},
    }
    assert [type(found["<007>"][key]) for key in ("core", "z")] == [int, float]
    assert cn.read(tmp_path / name) == NAMED
    cn.write(NAMED.without_labels(), tmp_path / name, attributes={"z": attributes["z"]})
    assert igraph.read(str(tmp_path / name)).vs["z"][1:] == [1e-7, -np.inf, 2]


@pytest.mark.parametrize(
    ("name", "key"), [("n.gml", "name"), ("n.graphml", "name"), ("n.graphml", "Label")]
)
def test_an_attribute_never_becomes_the_labels(tmp_path, name, key):
    network = NAMED.without_labels()
    cn.write(network, tmp_path / name, attributes={key: list("abcd")})
    assert cn.read(tmp_path / name) == network


@pytest.mark.parametrize(
    ("name", "attributes", "cause"),
    [
        ("n.csv", {"a": [1, 2, 3, 4]}, "only GraphML and GML"),
        ("n.gml", {"a": [1, 2, 3]}, "3 values for 4"),
        ("n.gml", {"a": {"nobody": 1}}, "nobody"),
        ("n.gml", {"a": pd.Series([1, 2, 3, 4])}, "by label"),
        ("n.gml", {"a": pd.Series([1, 2], ["alone", "alone"])}, "two values"),
        ("n.gml", {"a": "abcd"}, "each vertex"),
        ("n.gml", {"a": [1, "2", 3, 4]}, "int and str"),
        ("n.gml", {"a": np.ones((4, 2))}, "list"),
        ("n.gml", {"a": [2**63] * 4}, "64 bits"),
        ("n.gml", {"z score": [1] * 4}, "GraphML"),
        ("n.gml", {"ID": [1] * 4}, "GraphML"),
        ("n.graphml", {"a": ["\x01"] * 4}, "control"),
        ("n.graphml", {1: [1] * 4}, "name"),
        ("n.graphml", {"cliquenet.label": [1] * 4}, "rename"),
        ("n.graphml", [1, 2, 3, 4], "map names"),
    ],
)
def test_a_bad_attribute_is_named(tmp_path, name, attributes, cause):
    with pytest.raises((ValueError, TypeError), match=cause):
        cn.write(NAMED, tmp_path / name, attributes=attributes)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("name", ["n.txt", "n.csv", "n.clq", "n.graph", "n.mtx", "n.gml", "n.net"])
def test_writing_builds_no_edge_array(tmp_path, name):
    network = cn.hierarchical({3: 10, 1: 1})
    cn.write(network, tmp_path / name)
    assert (network._edges, network._degrees, network._labels) == (None, None, None)


def test_progress_is_shown_on_request(tmp_path, capsys):
    cn.write(GROWN, tmp_path / "n.txt")
    assert capsys.readouterr().err == ""
    cn.write(GROWN, tmp_path / "n.txt", progress=True)
    assert "writing: 100%" in capsys.readouterr().err
