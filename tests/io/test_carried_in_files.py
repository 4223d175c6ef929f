"""Groups, weights and attributes, into files and out of them."""

import io

import igraph
import networkx as nx
import pandas as pd
import pytest
import scipy.io
from hypothesis import given
from hypothesis import strategies as st

import cliquenet as cn
from cliquenet.cli.reading import Reading
from support import attributes_by_label, public_network, weights_by_edge

WEIGHTS = {frozenset([1, 2]): 2.5, frozenset([2, 3]): -1e-7}
PAPERS = (("Lane, A.", "Bo", "Cy"), ("Cy", "Di"), ("Ed",))


def read(text, **options):
    return cn.read(io.BytesIO(text.encode()), **options)


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("source,target,weight\n1,2,2.5\n2,3,-1e-7\n1,3,0\n", {}),
        ("Weight;To;From\n2,5;1;2\n-1,0E-07;2;3\n0;1;3\n", {}),
        ("# u v weight\n1 2 +2.5\n2 3 -1e-7\n", {}),
        ("1 2 2.5\n2 3 -1e-7\n1 3 0.0\n", {"weights": True}),
        ("1 2 x 2.5\n2 3 x -1e-7\n", {"weights": 3}),
        ("a,b,Freq\n1,2,2.5\n2,1,2.5\n2,3,-1e-7\n3,2,-1e-7\n1,3,0\n", {"weights": "freq"}),
        ("1 2 {'weight': 1.5, 'a': 1}\n1 2 {}\n2 3 {'weight': np.float64(-1e-07)}\n", {}),
        ("% sym signed\n1 2 1.5\n1 2\n2 3 -1e-7\n", {}),
        ("*Vertices 3\n*Edges\n1 2\n1 2 +1.5 c Red\n1 3 0\n2 3 -1e-7\n", {}),
        ("*Vertices 3\n*Matrix\n0 2.5 0\n2.5 0 -1e-7\n0 -1e-7 0\n", {}),
        ("p sp 3 2\na 1 2 2.5\na 2 3 -1e-7\n", {}),
        ("3 2 1\n2 2.5\n1 2.5 3 -1e-7\n2 -1e-7\n", {"format": "metis"}),
        ("%%MatrixMarket matrix coordinate real symmetric\n3 3 2\n2 1 2.5\n3 2 -1e-7\n", {}),
        ("%%MatrixMarket matrix array real symmetric\n3 3\n0\n2.5\n0\n0\n-1e-7\n0\n", {}),
        (
            "graph [ node [ id 1 ] node [ id 2 ] node [ id 3 ] edge [ source 1 target 2 value 2.5 ]"
            " edge [ source 2 target 3 value 9 weight -1.0e-7 ] ]",
            {},
        ),
        (
            '<graphml><key id="k" for="edge" attr.name="r"><default>2.5</default></key><graph>'
            '<node id="1"/><node id="2"/><node id="3"/><edge source="1" target="2"/>'
            '<edge source="2" target="3"><data key="k">-1e-7</data></edge></graph></graphml>',
            {"weights": "r"},
        ),
    ],
)
def test_weights_from_every_format(text, options):
    network = read(text, **options)
    assert weights_by_edge(network) == WEIGHTS
    assert (network.n_edges, network.info["weighted"]) == (2, True)
    assert read(text, **{**options, "weights": False}).weights is None


def test_a_column_that_is_not_named_as_the_weights_is_dropped():
    network = read("1 2 0.5\n2 3 0\n")
    assert (network.n_edges, network.weights, network.info["n_weights"]) == (2, None, 2)


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        ("from,to,weight\na,b,1\nb,c,\n", {}, "line 3: the weight is missing"),
        ("from,to,weight\na,b,1\nb,c,NaN\n", {}, "line 3: the weight 'NaN' is no number"),
        ('from,to,weight\na,b,7\nb,c,"1,200"\n', {}, "line 3: .*thousands"),
        ("from;to;weight\na;b;0,5\nb;c;1.200\n", {}, "line 2: .*thousands"),
        ("from,to,n\na,b,1\nb,c,0\na,c,2\n", {}, "every pair.*weights=True"),
        ("paper,author,n\np,a,1\np,b,0\nq,a,1\nq,b,1\n", {"format": "memberships"}, "every pair"),
        ("paper,author,n\np,a,1\np,b,0\nq,a,1\nq,b,1\n", {}, "every pair"),
        (
            "u,v,r\n" + "".join(f"{u},{v},0.{u + v}\n" for u in (1, 2, 3) for v in (1, 2, 3)),
            {},
            "thresholded",
        ),
        ("from,to\na,b\n", {"weights": "n"}, "no column is named 'n'"),
        ("from,to\na,b\n", {"weights": True}, "has none"),
        ("from,to\na,b\n", {"weights": 1}, "both vertices and weights"),
        (
            "%%MatrixMarket matrix array real symmetric\n3 3\n1\n.2\n.3\n1\n.4\n1\n",
            {},
            "thresholded",
        ),
    ],
)
def test_doubtful_weights(text, options, cause):
    with pytest.raises(cn.FormatError, match=cause):
        read(text, **options)


@pytest.mark.parametrize(
    ("name", "other_reader"),
    [
        ("n.txt", lambda path: nx.read_weighted_edgelist(path, nodetype=int)),
        ("n.csv", lambda path: pd.read_csv(path, comment="#")),
        ("n.graphml", lambda path: nx.read_graphml(path, int)),
        ("n.gml", lambda path: nx.read_gml(path, destringizer=int)),
        ("n.net", lambda path: nx.relabel_nodes(nx.read_pajek(path), int)),
        ("n.mtx", lambda path: nx.relabel_nodes(nx.Graph(scipy.io.mmread(path)), lambda v: v + 1)),
    ],
)
@pytest.mark.filterwarnings("ignore:The default value for `spmatrix`")
def test_written_weights_are_exact(tmp_path, name, other_reader):
    network = cn.Network.from_edges([(3, 2), (1, 2)], [4], weights=[-1e-7, 2.5])
    cn.write(network, tmp_path / name)
    assert cn.read(tmp_path / name) == network
    for copy in cn.read(tmp_path / name), cn.as_network(other_reader(tmp_path / name)):
        assert weights_by_edge(copy) == WEIGHTS


@pytest.mark.parametrize("write", [nx.write_gml, nx.write_graphml, nx.write_gexf, cn.write])
def test_attributes_from_the_formats_that_hold_them(tmp_path, write):
    graph = nx.Graph([("a", "b", {"weight": 2.5})])
    graph.add_node("a", Age=30, town="R&D", code="007", bipartite=0)
    graph.add_node("b", z=0.5, code="12", bipartite=1)
    write(graph, tmp_path / "n.gml")
    network = cn.read(tmp_path / "n.gml")
    assert network.attributes == cn.as_network(graph).attributes
    assert (network.attributes["side"], network.weights.tolist()) == ((0, 1), [2.5])


def test_the_default_of_an_attribute():
    graphml = (
        '<graphml><key id="k" for="node" attr.name="x" attr.type="boolean"><default>true</default>'
        '</key><graph><node id="a"/><node id="b"><data key="k">false</data></node></graph>'
        "</graphml>"
    )
    gexf = (
        '<gexf><graph><attributes class="node"><attribute id="0" title="x" type="boolean">'
        '<default>true</default></attribute></attributes><nodes><node id="a"/><node id="b">'
        '<attvalues><attvalue for="0" value="false"/></attvalues></node></nodes></graph></gexf>'
    )
    assert read(graphml).attributes == read(gexf).attributes == {"x": (True, False)}


def test_a_format_for_attributes_holds_them_all_or_refuses(tmp_path):
    network = cn.Network.from_edges([("a", "b")]).with_attributes(x=[1, 2], **{"z score": [3, 4]})
    cn.write(network, tmp_path / "n.graphml")
    assert cn.read(tmp_path / "n.graphml").attributes == network.attributes
    with pytest.raises(ValueError, match="cannot hold the attribute 'z score'"):
        cn.write(network, tmp_path / "n.gml")


def test_the_leaning_of_the_political_blogs():
    blogs = public_network("polblogs.gml")
    assert (blogs.attributes["value"].count(0), blogs.attributes["value"].count(1)) == (758, 732)
    oracle = blogs.to_igraph().assortativity_nominal("value")
    assert cn.homophily(blogs, "value") == pytest.approx(oracle)


@pytest.mark.parametrize(
    ("text", "sides"),
    [
        ("% bip unweighted\n1 1\n2 1\n", (0, 0, 1)),
        ("*Vertices 3 1\n*Edges\n1 2\n", (0, 1, 1)),
        ("paper,author\np,Ada\np,Bo\nq,Bo\n", (0, 1, 1, 0)),
    ],
)
def test_a_two_mode_file_gives_sides(text, sides):
    assert read(text).attributes == {"side": sides}


@pytest.mark.parametrize(
    "table",
    [
        "who,age,zip,z,hub\n2,30,007,,TRUE\n1,NA,12,0.5,false\n9,1,1,1,true\n",
        "\ufeffPeople\r\n\r\n;age;Id;zip;z;hub\r\n1;30;2.0;007;;TRUE\r\n2;;1;12;0,5;FALSE\r\n3;1;9\r\n",
    ],
)
def test_a_table_of_vertices(table):
    network = read("1 2\n2 4\n", attributes=io.BytesIO(table.encode()))
    assert attributes_by_label(network) == {
        1: {"zip": "12", "z": 0.5, "hub": False},
        2: {"age": 30, "zip": "007", "hub": True},
        4: {},
    }
    assert network.info["n_unused_rows"] == 1


def test_a_table_of_vertices_may_spell_a_name_in_another_unicode_form():
    table = io.BytesIO("name,age\nRene\u0301,30.0\nBo,n/a\n".encode())
    assert repr(read("Ren\xe9 Bo\n", attributes=table).attributes["age"]) == "(30, None)"


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ("a,1\nb,2\n", "line 1: .*header"),
        ("id,x\na,1\na,2\n", "line 3: 'a' is listed twice"),
        ("id,x\nA,1\n", "no row names a vertex"),
        ("id,x\na,1,2\n", "line 2: more fields"),
        ("id,x,x\na,1,2\n", "two columns"),
    ],
)
def test_a_bad_table_of_vertices(table, cause):
    with pytest.raises(cn.FormatError, match=cause):
        read("a b\n", attributes=io.BytesIO(table.encode()))


EXPORT = (
    'Authors,Title,Year\n"Lane, A.; Bo; Cy","X; Y",2015\nCy;Di;,"Y; X",2016\n,Z,2016\nEd,W,2017\n'
)


def test_a_column_of_lists():
    by_title = {"format": "memberships", "columns": ["Title", "Authors"]}
    by_row = {"format": "groups", "columns": ["Authors"]}
    for options in by_title, by_row:
        assert read(EXPORT, separator=";", **options).groups == PAPERS
        with pytest.raises(cn.FormatError, match="separator="):
            read(EXPORT, **options)
    in_semicolons = 'Title;Authors\nX;"Lane, A.; Bo; Cy"\nY;"Cy;Di"\nW;Ed\n'
    assert read(in_semicolons, separator=";", **by_title).groups == PAPERS
    again = EXPORT + "Flo,W,2018\n"
    assert read(again, separator=";", **by_row).groups == (*PAPERS, ("Flo",))
    merged = read(again, separator=";", **by_title)
    assert (merged.groups[-1], merged.info["n_merged_rows"]) == (("Ed", "Flo"), 1)
    stars = read("from,to,weight\na,b|c,2\nd,,1\n", separator="|")
    assert (stars.labels, stars.weights.tolist()) == (("a", "b", "c", "d"), [2, 2])


def test_memberships_keep_the_order_of_their_rows_and_drop_a_weight_of_zero():
    text = "paper,author,weight\n9,7,1\n7,9,1\n9,8,1\n7,8,0\n9,7,1\n"
    assert read(text, format="memberships").groups == ((7, 8), (9,))


def test_a_column_that_names_the_groups_is_no_member():
    for name in "", "id", "Paper":
        text = f"{name},m1,m2\n1,a,b\n2,b,c\n"
        assert read(text, format="groups", header=True).groups == (("a", "b"), ("b", "c"))


labels = st.sampled_from(
    [
        "a",
        "b c",
        "d,e",
        "a;b c",
        "#f",
        '"g',
        "NA",
        "7",
        "7.0",
        "1,400",
        "é",
        "e\u0301",
        "x1",
        "x2",
        "%2C",
    ]
)


@pytest.mark.parametrize(
    ("name", "format"),
    [
        ("g.txt", "groups"),
        ("g.csv", "groups"),
        ("g.jsonl", None),
        ("g.csv", "memberships"),
        ("g.tsv", "memberships"),
        ("g.hif.gz", None),
    ],
)
@given(
    st.lists(st.lists(labels, max_size=4), max_size=4)
    | st.lists(st.lists(st.integers(2, 9)), max_size=4)
)
def test_written_groups_come_back_with_no_option(tmp_path_factory, name, format, lists):
    path, network = tmp_path_factory.getbasetemp() / name, cn.Network.from_groups(lists)
    try:
        cn.write(network, path, format=format)
    except ValueError:
        assert format == "memberships"
        assert set(network.labels) <= {"7", "7.0"}
    else:
        assert cn.read(path).groups == network.groups


@pytest.mark.parametrize("format", ["groups", "memberships", "hif"])
def test_a_vertex_in_no_group_is_written(tmp_path, format):
    network = read("2 4\n1 2\n4 2\n", format="hmetis")
    cn.write(network, tmp_path / "g", format=format)
    assert cn.read(tmp_path / "g") == network
    with pytest.raises(ValueError, match="has none"):
        cn.write(nx.path_graph(2), tmp_path / "g", format=format)


def test_hif_as_xgi_reads_and_writes_it(tmp_path):
    xgi = pytest.importorskip("xgi")
    network = cn.Network.from_groups(PAPERS).with_attributes(age={"Bo": 30})
    cn.write(network, tmp_path / "a.json")
    xgi.write_hif(xgi.read_hif(tmp_path / "a.json"), tmp_path / "b.json")
    copy = cn.read(tmp_path / "b.json")
    assert list(map(set, copy.groups)) == list(map(set, PAPERS))
    assert attributes_by_label(copy) == attributes_by_label(network)
    with pytest.raises(cn.FormatError, match="not HIF"):
        read('{"nodes": [], "links": []}')


@pytest.mark.parametrize("name", ["c.txt", "c.csv"])
@pytest.mark.parametrize(
    "groups",
    [
        [*([f"L{i}, Ada"] for i in range(50_000)), ["X, Bo", "Y, Cy"]],
        [["1", "2", "3"], ["1.0", "4"]],
        [["é", "e\u0301", "a;b"], ["a", "b"]],
    ],
)
def test_cliques_declare_what_their_reader_needs(tmp_path, name, groups):
    network = cn.Network.from_groups(groups)
    cn.write_cliques(network, tmp_path / name)
    assert cn.read(tmp_path / name, format="groups") == network


def test_an_isolated_label_is_no_row_to_pandas(tmp_path):
    network = cn.Network.from_edges([("a", "b")], ["Lane, A.", 'x"\ny', "NA", "5%2C,"])
    cn.write(network, tmp_path / "n.csv")
    assert pd.read_csv(tmp_path / "n.csv", comment="#").to_numpy().tolist() == [["a", "b"]]
    assert cn.read(tmp_path / "n.csv") == network
    assert read('source,target\na,b\n"# isolated: Lane, A."\n').labels[-1] == "Lane, A."


def test_gml_has_one_key_to_a_line(tmp_path):
    network = cn.as_network(nx.karate_club_graph())
    cn.write(network, tmp_path / "n.gml")
    assert igraph.read(str(tmp_path / "n.gml")).ecount() == 78
    networkit = pytest.importorskip("networkit")
    assert networkit.graphio.GMLGraphReader().read(str(tmp_path / "n.gml")).numberOfEdges() == 78


def test_sif_has_a_header_only_if_it_is_plainly_named():
    assert read("miR-21\ttargets\tPTEN\nTP53\tpp\tMDM2\n", format="sif").n_edges == 2
    assert read("source\ttype\ttarget\nTP53\tpp\tMDM2\n", format="sif").n_edges == 1


def test_the_options_on_the_command_line(tmp_path, capsys):
    (tmp_path / "e.csv").write_text("from,to,n\na,b;c,2\nb,c,0\n")
    (tmp_path / "v.csv").write_text("id,age\na,30\n")
    reading = Reading(separator=";", weights="n", attributes=str(tmp_path / "v.csv"))
    network = reading.network(str(tmp_path / "e.csv"))
    assert (network.weights.tolist(), network.attributes) == ([2, 2], {"age": (30, None, None)})
    assert "dropped 1 pair of weight 0" in capsys.readouterr().err


@pytest.mark.parametrize("format", [None, "groups"])
@pytest.mark.parametrize("row", ["{},{}", "{};{}", '"{}", "{}",', "{1}\t{0}"])
def test_memberships_stay_so_when_a_spreadsheet_saves_them(row, format):
    rows = [("Group", "Member"), (1, "Ada"), (1, "Bo"), (2, "Bo"), (2, "Cy")]
    text = "".join(row.format(*cells) + "\r\n" for cells in rows)
    network = cn.read(io.BytesIO(text.encode()), format=format)
    assert network.groups == (("Ada", "Bo"), ("Bo", "Cy"))
    assert network.info["format"] == "memberships"


@pytest.mark.parametrize("mark", ";\t")
def test_groups_whose_delimiter_belies_their_signature_are_refused(tmp_path, mark):
    path = tmp_path / "groups.csv"
    cn.write(cn.Network.from_groups([["a", "c"], ["c", "d"]]), path, format="groups")
    signature, rows = path.read_text().split("\n", 1)
    path.write_text(f"{signature}\n{rows.replace(',', mark)}")
    with pytest.raises(cn.FormatError, match="no group has two members"):
        cn.read(path)
    cn.write(lone := cn.Network.from_groups([[f"a{mark}b"], ["c"], ["c"]]), path, format="groups")
    assert cn.read(path).groups == lone.groups


def test_the_command_above_networkxs_adjacency_list_is_no_row(tmp_path):
    nx.write_adjlist(graph := nx.florentine_families_graph(), tmp_path / "a.adjlist")
    assert cn.read(tmp_path / "a.adjlist") == cn.as_network(graph)
