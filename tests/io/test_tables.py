"""Edge lists and CSV as people and their programs save them."""

import gzip
import io

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import cliquenet as cn
from cliquenet.io import edge_table

NUMBERED = cn.Network.from_edges([(1, 2), (2, 3), (3, 1), (3, 4)])
NAMED = cn.Network.from_edges([("a", "b"), ("b", "c"), ("c", "a"), ("c", "d")])


def read(text, **options):
    return cn.read(io.BytesIO(text.encode()), **options)


@pytest.mark.parametrize(
    "text",
    [
        "1 2\n2 3\n3 1\n3 4",
        "\ufeff1,2\r2,3\r3,1\r3,4\r",
        "# comment\r\n% another\r\n\r\n  1\t\t2 \r\n2 3\r\n3   1\r\n3\t4\r\n\r\n",
        "1\t2\n" * 200 + "2 3\n3\t1\n3\t4\n",
        "1 2\t5\n2 3\t1\n3 1\t2\n3 4\t7\n",
        "1 2 0,5\n2 3 1,5\n3 1 2,5\n3 4 1,0\n",
        "1 2\n2 3 0.5\n3 1 # note\n3 4 friend\n",
        "1 2 {'weight': 4, 'a': 1}\n1 3 {}\n2 3 {'x': 1, 'y': 2}\n3 4 {'x': 1, 'y': 2}\n",
        "1,2,{'weight': 4, 'a': 1}\n1,3,{}\n2,3,{}\n3,4,{}\n",
        "1.0e+00 2.000\n2 3\n3.0 1\n3 4\n",
        "1|2\n2|3\n3|1\n3|4\n",
        "gene_a,gene_b\n1,2\n2,3\n3,1\n3,4\n",
        "FromNodeId ToNodeId\n1 2\n2 3\n3 1\n3 4\n",
        "# weight,source,target\n9,1,2\n9,2,3\n9,3,1\n9,3,4\n",
        "year,author1,author2\n1990,1,2\n1991,2,3\n1992,3,1\n1993,3,4\n",
        ",0,1\n0,1,2\n1,2,3\n2,3,1\n3,3,4\n",
        ",Unnamed: 0,u,v\n0,0,1,2\n1,1,2,3\n2,2,3,1\n3,3,3,4\n",
        "Unnamed: 0,u,v\n0,1,2\n1,2,3\n2,3,1\n3,3,4\n",
        '"from" "to"\n"1" 1 2\n"2" 2 3\n"3" 3 1\n"4" 3 4\n',
        "sep=;\n1;2\n2;3\n3;1\n3;4\n",
        ",,\n,1,2\n,2,3\n,3,1\n,3,4\n",
        "source,target\n1,2\n2,3\n\ufeffsource,target\n3,1\n3,4\n",
        "% sym unweighted\n% 4 4 4\n1 2\n2 3\n3 1\n3 4\n",
    ],
)
def test_numbered_vertices(text):
    assert read(text) == NUMBERED
    assert read(text).labels == (1, 2, 3, 4)


@pytest.mark.parametrize(
    "text",
    [
        "a b\nb c\nc a\nc d\n",
        "a, b\nb, c\nc, a\nc, d\n",
        "a\tb\tfriend\nb\tc\tfoe\nc\ta\tfoe\nc\td\tfoe\n",
        "Source,Target,Type,Id,Label,Weight\na,b,Undirected,0,,1\nb,c,Undirected,1,,1\nc,a,Undirected,2,,1\nc,d,Undirected,3,,1\n",
        '\ufeffWeight;Target;Source\r\n1,5;b;a\r\n2;c; b \r\n\r\n1;a;c\r\n3;"d";c\r\n;;\r\n',
        '"","V1","V2"\n"1","a","b"\n"2","b","c"\n"3","c","a"\n"4","c","d"\n',
        "#bait,prey\na,b\nb,c\nc,a\nc,d\n",
        "0,1\na,b\nb,c\nc,a\nc,d\n",
        "protein1 protein2\na b\nb c\nc a\nc d\n",
        "bait,prey,score\na,b,0.5\nb,c,1\nc,a,1\nc,d,1\n",
        "Contacts in March,\n\nSource,Target\na,b\nb,c\nc,a\nc,d\n",
        'source,target,note\na,b,"two\nlines"\nb,c\nc,a,"say ""hi"""\nc,d,\n',
    ],
)
def test_named_vertices(text):
    assert read(text) == NAMED


@pytest.mark.parametrize(
    ("text", "labels"),
    [
        ("10 20\n20 4000000000\n", (10, 20, 4000000000)),
        (f"-1 {10**30}\n", (-1, 10**30)),
        ("7 007\n007 +7\n", ("7", "007", "+7")),
        ("1 1.5\n1.5 1.50\n", ("1", "1.5", "1.50")),
        ("C# Java\nJava F#\n", ("C#", "Java", "F#")),
        ("Ana Lind\tBo, M\nBo, M\tDi Øst\n", ("Ana Lind", "Bo, M", "Di Øst")),
        ('"a b" "c"\n"c" "d \\"e\\""\n', ("a b", "c", 'd "e"')),
        ("from,to\nNA,ZA\nZA,None\n", ("NA", "ZA", "None")),
        ("sp|P1|A sp|P2|B\nsp|P2|B x\n", ("sp|P1|A", "sp|P2|B", "x")),
        ("P1 P2\nP3 P4\n", ("P1", "P2", "P3", "P4")),
        ("# labels: text\n1 1.400\n", ("1", "1.400")),
        ("1.000 2.000\n", (1, 2)),
        ("1 2\n# isolated: x\n", ("1", "2", "x")),
        ("1 2\n3 3\n# isolated: 0\n", (0, 1, 2, 3)),
        ("% bip unweighted\n% 2 2 2\n1 1\n2 1\n", ("L1", "L2", "R1", "R2")),
        ("% sym unweighted\n% 1 3 3\n1 3\n", (1, 2, 3)),
        ("1 2 5\n2 3 1\n3 1 2\n", (1, 2, 3)),
        ("source,target\n", ()),
    ],
)
def test_labels(text, labels):
    assert read(text).labels == labels


@pytest.mark.parametrize(
    ("text", "line", "hint"),
    [
        ("1 2\n2 3\n3 1\n3\n", 4, "two vertices"),
        ("1,2\n,3\n", 2, "two vertices"),
        ("1\t2\t1\n2\t\t1\n", 2, "two vertices"),
        ("bait,prey\nA,B\nB,C\n", 1, "header="),
        ("Contacts\n1,2\n2,3\n", 1, "title"),
        ("Exported,2026\nsource,target\na,b\n", 1, "title"),
        ("0,1,1\n1,0,1\n1,1,0\n", 1, "matrix"),
        ("0 2 5\n2 0 3\n5 3 0\n", 1, "matrix"),
        (",a,b\na,0,1\nb,1,0\n", 1, "matrix"),
        (",0,1,2\n0,0,1,1\n1,1,0,1\n2,1,1,0\n", 1, "matrix"),
        ("a,b,c\n0,1,1\n1,0,1\n1,1,0\n", 1, "matrix"),
        ("0 1 2\n1 2\n2 3\n", 2, "adjacency list"),
        ("Ana Lind Bo Marsh\nBo Marsh Cy Dorn\n", 1, "delimiter="),
        ("a\tpp\tb\nb\tpp\tc\n", 1, "columns="),
        ("source,target\nSmith, J,Doe\n", 2, "columns="),
        ('a,b\nb,"c\nc,d\n', 2, "quotation mark"),
        ("a,b,x;y\nb,c,x;y\n", 1, "delimiter="),
        ("from,to\n1,2\n2,NA\n", 3, "missing value"),
        ("from,to\n1,2\n2,3\nTotal,2\n", 4, "total"),
        ("source,target\n1,2\n#N/A,3\n", 3, "missing value"),
        ("source,target\na,b\nb,#REF!\n", 3, "missing value"),
        ("source,target\n-,-\n1,2\n", 2, "missing value"),
        ('source,target\n1,2\n2,"1,400"\n', 3, "# labels: text"),
        ("source;target\n1;2\n2;1.000\n", 3, "thousands"),
        ("Source,Weight\na,1\nb,2\n", 1, "columns="),
        ("source,target\n#art,#music\n", 2, "hashtags="),
        ("#ai,bob\n#ml,bob\nal,bob\n", 1, "hashtags="),
        ("tag1,tag2\n#a,#b\n#b,#c\n", 2, "hashtags="),
        ('"from","to"\n"A","B"\n"B",NA\n', 3, "missing value"),
        ("paper,author,coauthor\n901,10,20\n902,20,30\n", 2, "columns="),
        ("x #b\n#b #c\n", 2, "hashtags="),
        ("size,count\n2,5\n", 1, "--distribution"),
        ("Id,Label\n0,a\n", 1, "edges"),
        ("# Nodes: 3 Edges: 3\n1 2\n2 3\n", 1, "cut short"),
        ("%%MatrixMarket matrix coordinate pattern general\n3 3 1\n1 2\n", 1, "--format mtx"),
        ("<!DOCTYPE html>\n<p>Not found</p>\n", 1, "web page"),
        ("1 2\n2\0 3\n", 2, "encoding="),
        ("", None, "empty"),
    ],
)
def test_a_doubtful_table_names_the_line_and_the_remedy(text, line, hint):
    with pytest.raises(cn.FormatError, match=hint) as caught:
        read(text)
    assert caught.value.line == line
    assert line is None or f"line {line}:" in str(caught.value)


def test_options_settle_every_doubt():
    assert read("bait,prey\nA,B\n", header=True).labels == ("A", "B")
    assert read("source,target\nA,B\n", header=False).n_edges == 2
    assert read("a\tpp\tb\nb\tpp\tc\n", columns=(0, np.int64(2))).labels == ("a", "b", "c")
    assert read("t,i,j\n9,1,2\n", columns=("i", "j")).labels == (1, 2)
    assert read("0 1 1\n1 0 1\n1 1 0\n", columns=(0, 1)).n_edges == 1
    assert read("a,b,x;y\nb,c,x;y\n", delimiter=",").labels == ("a", "b", "c")
    assert read("t,i,j\n9,1,2\n", columns=("I", "J")).labels == (1, 2)
    hashtags = "# a note\n#a,b\nb,c\n#a,c\n"
    assert read(hashtags, hashtags=True).labels == ("#a", "b", "c")
    assert read(hashtags, hashtags=False, header=False).labels == ("b", "c")
    for encoding in "utf-16", "cp1252":
        data = "é,ü\nü,ö\n".encode(encoding)
        assert cn.read(io.BytesIO(data), encoding=encoding).labels == ("é", "ü", "ö")
        with pytest.raises(cn.FormatError, match="encoding="):
            cn.read(io.BytesIO(data))
    with pytest.raises(cn.FormatError, match="'k'"):
        read("t,i,j\n9,1,2\n", columns=("i", "k"))


@pytest.mark.parametrize(
    ("head", "row", "remedy"),
    [
        ("0,1\n", "{u},{v}\n", {"header": True}),
        ("34 78\n", "{u} {v}\n", {"header": True}),
        ("", "{i},{u},{v}\n", {"columns": (1, 2)}),
        ("", '"{i}" {u} {v}\n', {"columns": (1, 2)}),
        ("", "2000{i} {u} {v}\n", {"columns": (1, 2)}),
        ("time,i,j\n", "{i},{u},{v}\n", {"columns": ("i", "j")}),
        ("", "{u}\tpp\t{v}\n", {"columns": (0, 2)}),
    ],
)
def test_numbers_that_are_no_vertices_need_an_option(head, row, remedy):
    edges = [(u + 100, v + 100) for u, v in nx.karate_club_graph().edges]
    text = head + "".join(row.format(i=i, u=u, v=v) for i, (u, v) in enumerate(edges))
    with pytest.raises(cn.FormatError, match=f"{next(iter(remedy))}="):
        read(text)
    assert read(text, **remedy) == cn.Network.from_edges(edges)


@pytest.mark.parametrize(
    "graph", [nx.path_graph(30), nx.cycle_graph(30, nx.DiGraph), nx.karate_club_graph()]
)
def test_integer_weights_raise_no_doubt(graph):
    text = "".join(f"{u},{v},{1 + u * v % 9}\n" for u, v in graph.edges)
    assert read(text) == cn.as_network(graph)


@pytest.mark.parametrize("head", ["", "u,v,w\n", "a,b,c\n"])
@pytest.mark.parametrize("graph", [nx.complete_graph(150), nx.star_graph(20)])
def test_weights_in_the_range_of_the_vertices_raise_no_doubt(head, graph):
    text = head + "".join(f"{u},{v},{1 + (u + v) % 140}\n" for u, v in graph.edges)
    assert read(text) == cn.as_network(graph)


def test_the_header_of_pandas_above_vertices_from_one():
    text = "0,1\n" + "".join(f"{u + 1},{v + 1}\n" for u, v in nx.karate_club_graph().edges)
    with pytest.raises(cn.FormatError, match="header="):
        read(text)


def test_what_is_dropped_is_counted():
    info = read("Source,Target,Type,Weight\n1,2,Directed,3\n2,1,Directed,1\n1,1,Undirected,\n").info
    assert [info[f"n_{kind}"] for kind in ("loops", "repeats", "directions", "weights")] == [
        1,
        1,
        2,
        2,
    ]


def test_files_that_libraries_write(tmp_path):
    graph = nx.karate_club_graph()
    nx.write_edgelist(graph, tmp_path / "a.edgelist")
    nx.write_weighted_edgelist(graph, tmp_path / "b.txt.gz")
    np.savetxt(tmp_path / "c.txt", list(graph.edges))
    nx.to_pandas_edgelist(graph).to_csv(tmp_path / "d.CSV")
    pd.DataFrame(list(graph.edges)).to_csv(tmp_path / "e.tsv", sep="\t")
    (tmp_path / "F.CSV.GZ").write_bytes(gzip.compress((tmp_path / "d.CSV").read_bytes()))
    for path in tmp_path.iterdir():
        assert cn.read(path) == cn.as_network(graph), path


fields = st.sampled_from(
    ["0", "1", "2", "17", "007", "-1", "1.0", "9" * 19, "x", "", "#", "#N/A", '"1"', "{}"]
)
rows = st.lists(st.sampled_from(["1", "2", "30"]), min_size=2, max_size=2) | st.lists(
    fields, max_size=3
)


@given(
    st.lists(rows, max_size=6),
    st.sampled_from([" ", "\t", ",", "  ", ", "]),
    st.sampled_from(["\n", "\r\n", "\r"]),
)
def test_the_fast_path_equals_the_general_reader(table, delimiter, ending):
    def outcome():
        try:
            network = read("".join(delimiter.join(row) + ending for row in [["5", "6"], *table]))
        except cn.FormatError as error:
            return str(error)
        return network.labels, network.edges.tolist(), network.info

    fast = outcome()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(edge_table, "integer_rows", lambda *_: None)
        assert outcome() == fast
