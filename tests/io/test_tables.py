"""Edge lists and CSV as people and their programs save them."""

import csv
import gzip
import io

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import cliquenet as cn
from cliquenet.cli.reading import Reading
from cliquenet.io import _archives, _source
from cliquenet.io.table import sample

NUMBERED = cn.Network.from_edges([(1, 2), (2, 3), (3, 1), (3, 4)])
NAMED = cn.Network.from_edges([("a", "b"), ("b", "c"), ("c", "a"), ("c", "d")])
RING = "".join(f"{v} {(v + 1) % 12}\n" for v in range(12))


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
        "% sym positive\n1 2\n2 3 4\n3 1\n3 4\n",
        "4\n8\n1,2\n2,1\n2,3\n3,2\n3,1\n1,3\n3,4\n4,3\n",
        "4\n1 2\n2 3\n3 1\n3 4\n",
        "# t i j\n20 1 2\n20 2 3\n40 3 1\n60 3 4\n",
        '"from" "to"\n"1" 1 2\n"5" 2 3\n"6" 3 1\n"9" 3 4\n',
        "from to\n11 1 2\n15 2 3\n16 3 1\n19 3 4\n",
        "airline, source airport, destination airport\n2Z,1,2\n2Z,2,3\n3Z,3,1\n3Z,3,4\n",
        "Made in March by us\nleft right\n1 2\n2 3\n3 1\n3 4\n",
        "user_id,friend_id\n1,2\n1,3\n2,3\n3,4\n",
        "1\xa02\n2\u20033\n3 1\xa0\n3 4\n",
        "1 | 2\n2 | 3\n3 | 1\n3 | 4\n",
        "1,2,2001;2003\n2,3,2001;2002\n3,1,2002;2004\n3,4,2001;2005\n",
        "1 2 7\n2 3 8\n3 3 9\n3 1 7\n3 4 7\n",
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
        "score\tgene_b\tgene_a\n0.9\tb\ta\n0.5\tc\tb\n0.7\ta\tc\n0.4\td\tc\n",
        "A report\t\t\n\t\t\ngene_a\tgene_b\tn\na\tb\t1\nb\tc\t1\nc\ta\t1\nc\td\t1\n",
        "#node1\tnode2\tnode1_id\tnode2_id\na\tb\t1\t2\nb\tc\t2\t3\nc\ta\t3\t1\nc\td\t3\t4\n",
        "source,target,source_type,target_type\na,b,x,y\nb,c,y,z\nc,a,z,x\nc,d,z,x\n",
        "quelle;ziel;gewicht\na;b;0,5\nb;c;0,25\nc;a;1,5\nc;d;2\n",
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
        ("1 2 5\n2 3 1\n3 4 2\n4 1 7\n", (1, 2, 3, 4)),
        ("# Nodes: 4 Edges: 1\n0\t2\n", (0, 1, 2, 3)),
        ("source,target\n1e+20,007\n", ("1e+20", "007")),
        ("5 1e+05\n1e+05 1.2e+07\n", (5, 100_000, 12_000_000)),
        (f"{2**63 - 1} {2**63}\n{2**22} 0\n", (0, 2**22, 2**63 - 1, 2**63)),
        (f"{2**26} 31\n32 {2**26 - 1}\n", (31, 32, 2**26 - 1, 2**26)),
        ("BRCA1,BRCA2\nTP53,BRCA1\n", ("BRCA1", "BRCA2", "TP53")),
        ("source,target\n", ()),
        ("user1,item1\nuser2,item2\n", ("user1", "item1", "user2", "item2")),
        ("Al,Bo,rank\nCy,Di,3\nDi,Ed,4\n", ("Cy", "Di", "Ed")),
        ("Quelle;Ziel;Gewicht\nAda;Bo;0,5\nBo;Cy;1,5\n", ("Ada", "Bo", "Cy")),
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
        ("Exported,2026\nsource,target\na,b\n", 1, "header="),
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
        ("paper,author,coauthor\n901,10,20\n902,20,30\n", 1, "columns="),
        ("x #b\n#b #c\n", 2, "hashtags="),
        ("size,count\n2,5\n", 1, "--distribution"),
        ("Id,Label\n0,a\n", 1, "edges"),
        ("# Nodes: 3 Edges: 3\n1 2\n2 3\n", 1, "cut short"),
        ("# Nodes: 9 Edges: 2\n10 20\n20 30\n", 1, "9 vertices are declared"),
        ("% sym dynamic\n1 2 +1 10\n1 2 -1 11\n", 1, "dynamic"),
        ("4\n5\n1 2\n2 3\n", 2, "cut short"),
        ("4 4\n1 2\n2 3\n3 1\n3 4\n", 1, "numbers of vertices and edges"),
        ("from,to\n1,2\n2,\\N\n", 3, "missing value"),
        ("from,to\na,b\nb,<NA>\n", 3, "missing value"),
        ("source,target,weight\na,b,1\nb,\\N,1\n", 3, "missing value"),
        ("source,target\n1,2\n2,\\N\n", 3, "missing value"),
        ("source,target\na,b\nb,NULL\n", 3, "missing value"),
        ("Source,Target\na,b\nfrom,to\nb,c\n", 3, "only this row"),
        ("from,to\n1,2\nu,v\n2,3\n", 3, "only this row"),
        ("| from | to |\n|---|---|\n| a | b |\n", 2, "only this row"),
        ("a x 0,5\na y 1,5\nb z 0,2\n", 1, "delimiter=' '"),
        ("from,to\n1.0,2.0\n2.0,nan\n", 3, "missing value"),
        ("from,to\n1.23456E+18,1.23457E+18\n", 2, "rounded"),
        ("from;to\n5;1,23457E+12\n", 2, "rounded"),
        ("5 6\n6 1.23457e+06\n", 2, "rounded"),
        ("Ada,,0.5\nBo,,1.5\nAda,,2\n", 1, "would be read as a vertex"),
        ("movie,actor\n1,2\n1,3\n2,1\n2,3\n3,4\n", 1, "memberships"),
        ("(1, 2)\n(2, 3)\n(3, 1)\n", 1, "brackets"),
        ("a\tb,c\nb\ta,c\nc\ta,b\n", 1, "separator=','"),
        ('"from","to"\n"1","2"\n"2","\\N"\n', 3, "missing value"),
        ("from,to\n" + RING.replace(" ", ",") + "12 rows,selected\n", 14, "only this row"),
        ("12 30\n" + RING, 1, "numbers of vertices and edges"),
        (",a,b,c\na,1,.5,.2\nb,.5,1,.3\nc,.2,.3,1\n", 1, "matrix"),
        ("Ada,Bo,N/A\nCy,Di,3\nDi,Ed,4\n", 1, "header="),
        ("Person,Friend,Relation\nAda,Bo,Friend\nBo,Cy,Sister\n", 1, "header="),
        ("BRCA1,BRCA2\nTP53,MDM2\nMDM2,CDK4\n", 1, "header="),
        ("user1,user2\nuser7,user8\nuser8,user9\n", 1, "header="),
        ("0\t1\n1\t2\n1\t3\n2\t3\n", 1, "header="),
        ("ego,alter,age_1,age_2\nAda,Bo,30,41\nBo,Cy,41,25\nCy,Di,25,30\n", 1, "'ego', 'alter'"),
        ("one,other,from,to\nAda,Bo,1990,2001\nBo,Cy,1992,2003\n", 1, "'one', 'other'"),
        ("tf,target,source\nTP53,MDM2,ENCODE\nMDM2,MYC,JASPAR\n", 1, "'tf', 'target'"),
        (
            'from,to\nAda,"Bo, Cy"\nBo,"Ada, Cy"\nCy,"Ada, Bo"\n',
            2,
            "list of vertices.*separator=','",
        ),
        ("1 4 2\n1 5 1\n2 4 3\n2 6 1\n3 5 2\n3 6 3\n", 1, r"columns=\(0, 1\)"),
        ("4 5\n2 3 4\n1 3\n1 2 4\n1 3\n", 1, "format='metis'"),
        ("movie,actor\n1,7\n2,9\n7,5\n8,6\n", 1, "memberships"),
        ("Ada|Film 1\nBo|Film 2\nAda|Film 2\n", 1, r"delimiter='\|'"),
        ("0 1 2\n0 1 1\n1 0 1\n1 1 0\n0 0 1\n1 0 0\n", 1, "matrix"),
        ("paper_id,author_id\n1,1\n1,2\n2,1\n", 1, "memberships"),
        ("paper_id,author_id\n1,1\n1,2\n2,2\n2,3\n", 1, "memberships"),
        (
            "movie actor\n" + "".join(f"{1 + i // 4} {1 + (5 * i + 1) % 12}\n" for i in range(12)),
            1,
            "memberships",
        ),
        (",g1,g2,g3\nAnn,0,1,0\nBen,1,1,0\nCas,0,0,1\nDee,1,0,0\n", 1, "matrix"),
        ("name,g1,g2,g3,g4\nAnn,0,3,0,0\nBen,2,1,0,0\nCas,0,0,5,1\n", 1, "matrix"),
        ('"","V1","V2","V3"\n"1",0,1,1\n"2",1,0,1\n"3",1,1,0\n', 1, "matrix"),
        ("1 .2 .3\n.2 1 .4\n.3 .4 1\n", 1, "matrix"),
        ("0 0 1 2\n1 2 2 3\n", 1, "columns="),
        ("a,a,b,c,c,d,e\nb,c,c,d,e,e,f\n", 1, "columns="),
        ("Pupil,Friend 1,Friend 2\nAl,Bo,Cy\nBo,Cy,Al\nCy,Di,Bo\nDi,Al,Bo\n", 1, "adjacency list"),
        ("source_id,source_name,target_id,target_name\n1,a,2,b\n2,b,3,c\n", 1, "several pairs"),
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
    assert read("P1\tD2\t1|2\nP2\tD3\t3|4\n", columns=(0, 1)).labels == ("P1", "D2", "P2", "D3")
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
    "graph", [nx.path_graph(30), nx.cycle_graph(30, nx.DiGraph), nx.karate_club_graph()]
)
def test_integer_weights_raise_no_doubt(graph):
    text = "".join(f"{u},{v},{1 + u * v % 9}\n" for u, v in graph.edges)
    assert read(text) == cn.as_network(graph)


@pytest.mark.parametrize("head", ["", "a b c\n"])
@pytest.mark.parametrize(
    "graph",
    [nx.gnm_random_graph(50, 1224, 1), nx.karate_club_graph(), nx.barabasi_albert_graph(200, 2, 1)],
)
def test_weights_in_the_range_of_the_vertices_raise_no_doubt(head, graph):
    text = head + "".join(f"{u} {v} {1 + (u + v) % len(graph)}\n" for u, v in graph.edges)
    assert read(text) == cn.as_network(graph)


@pytest.mark.parametrize("n_values", [2, 4, 50])
def test_flags_scores_and_times_are_told_from_vertices(n_values):
    """Two such columns share all their values, but they are often equal."""
    graph, rng = nx.karate_club_graph(), np.random.default_rng(1)
    first = rng.integers(n_values, size=78) + 100
    second = np.where(rng.random(78) < 0.3, first, rng.permutation(first))
    rows = [*zip(graph.edges, first, second, strict=True)]
    assert read("".join(f"{u} {v} {a} {b}\n" for (u, v), a, b in rows)) == cn.as_network(graph)
    with pytest.raises(cn.FormatError, match=r"columns=\(2, 3\)"):
        read("".join(f"{a} {b} {u} {v}\n" for (u, v), a, b in rows))


def test_two_columns_of_numbers_are_no_rivals_to_names():
    graph = nx.les_miserables_graph()
    text = "".join(f"{u},{v},{len(u)},{len(v)}\n" for u, v in graph.edges)
    assert read("home,away,scored,conceded\n" + text) == cn.as_network(graph)


@pytest.mark.parametrize("name", ["http://x.org/a,{}.html", "http://x.org/{};s=1", "({},0)"])
def test_names_that_all_hold_a_delimiter(name):
    edges = [(name.format(u), name.format(v)) for u, v in NUMBERED.edges]
    text = "".join(f"{u} {v}\n" for u, v in edges)
    with pytest.raises(cn.FormatError, match="delimiter=' '"):
        read(text)
    assert read(text, delimiter=" ") == cn.Network.from_edges(edges)


@pytest.mark.parametrize(
    ("others", "label"),
    [("123", "unknown"), ("123", "."), ("123", "NaT"), ("abc", "\\N"), ("abc", "<NA>")],
)
def test_labels_that_the_first_release_wrote_without_quotes(others, label):
    a, b, c = others
    edges = [(a, b), (a, label), (b, c), (label, c)]
    rows = [f"{u},{v}\n" for u, v in edges]
    assert read("".join(["source,target\n", *rows])) == cn.Network.from_edges(edges)
    assert read("".join(["source,target\n", *rows[::-1]])) == cn.Network.from_edges(edges)
    for header in "from,to\n", "Source,Target\n":
        with pytest.raises(cn.FormatError, match="missing value"):
            read("".join([header, *rows]))


@pytest.mark.parametrize(
    "labels", [("1", "\\N", "2"), ("1", "<NA>", "2"), ("\xe9", "b", "e\u0301")]
)
def test_the_first_releases_tables_that_need_exact_labels(labels):
    text = "source,target\n{0},{1}\n{1},{2}\n".format(*labels)
    with pytest.raises(cn.FormatError, match="exact_labels=True"):
        read(text)
    assert read(text, exact_labels=True).labels == labels


def test_a_stored_label_beside_one_that_the_first_release_quoted():
    assert read('source,target\n1,"NA"\n1,\\N\n').labels == ("1", "NA", "\\N")


@pytest.mark.parametrize("name", ["cliques.txt", "cliques.csv"])
def test_cliques_whose_labels_look_like_missing_values(tmp_path, name):
    network = cn.Network.from_groups([["a", "NULL", "\\N"], ["a", "NaN"]])
    cn.write_cliques(network, tmp_path / name)
    assert cn.read(tmp_path / name, format="groups") == network


def test_memberships_whose_header_names_the_member_first():
    text = "author,paper\nAda,1\nBo,1\nBo,2\nCy,2\n"
    with pytest.raises(cn.FormatError, match=r"columns=\('paper', 'author'\)"):
        read(text, format="memberships")
    network = read(text, format="memberships", columns=("paper", "author"))
    assert network == cn.Network.from_edges([("Ada", "Bo"), ("Bo", "Cy")])


@pytest.mark.parametrize(
    ("format", "text", "hint"),
    [
        ("groups", "['Ada', 'Bo', 'Cy']\n['Cy', 'Di']\n", "brackets"),
        ("groups", "(1, 2, 3)\n(3, 4)\n", "brackets"),
        ("groups", "0,1,2\nAda,Bo,Cy\nCy,Di,\n", "header="),
        ("groups", '"Ada, Bo, Cy"\n"Cy, Di"\n', "looks like a list"),
        ("groups", "Ada,Bo,Cy\nCy,Di,NA\n", "missing value"),
        ("groups", "Ada Lane|Bo\nBo|Cy\n", "delimiter="),
        ("adjlist", "name,first choice,second choice\nAda,Bo,Cy\nBo,Cy,Ada\n", "header="),
    ],
)
def test_doubtful_lists(format, text, hint):
    with pytest.raises(cn.FormatError, match=hint):
        read(text, format=format)


def test_a_tab_in_a_name_does_not_split_a_csv_of_groups(tmp_path):
    (tmp_path / "a.csv").write_text("a,b\tx,c\nc,d\n")
    assert cn.read(tmp_path / "a.csv", format="groups").labels == ("a", "b\tx", "c", "d")


def test_groups_between_bars_and_sif_below_a_header():
    assert read("a|b|c\nc|d\n", format="groups") == NAMED
    rows = "".join(f"{u}\tbinds\t{v}\tKEGG\n" for u, v in NAMED.to_networkx().edges)
    assert read("PARTICIPANT_A\tTYPE\tPARTICIPANT_B\tORIGIN\n" + rows, format="sif") == NAMED


def test_a_title_that_stands_apart_from_the_groups():
    text = "Our papers\n\na b c\nc d\n"
    with pytest.raises(cn.FormatError, match=r"line 1: .*header=True"):
        read(text, format="groups")
    assert read(text, format="groups", header=True) == NAMED
    assert read("x y\n\na b\n\nb c\n", format="groups").n_edges == 3


def test_the_weights_of_a_star_need_a_header_or_an_option():
    """Its rows are also those of a path in layer 0."""
    graph = nx.star_graph(20)
    text = "".join(f"{u} {v} {1 + (u + v) % 47}\n" for u, v in graph.edges)
    with pytest.raises(cn.FormatError, match="columns="):
        read(text)
    for head in "u v w\n", "# from to x\n", "one other weight\n", "% sym positive\n":
        assert read(head + text) == cn.as_network(graph)


def test_the_header_of_pandas_is_ambiguous_in_csv():
    text = "0,1\n0,2\n1,2\n"
    for head in "", "# a note\n":
        with pytest.raises(cn.FormatError, match=r"header=True.*header=False"):
            read(head + text)
    with pytest.raises(cn.FormatError, match="header="):
        read(text.replace(",", ";"), format="csv")
    assert (read(text, header=True).n_edges, read(text, header=False).n_edges) == (2, 3)
    assert read(text.replace(",", " ")).n_edges == read("source,target\n" + text).n_edges == 3


@pytest.mark.parametrize(
    "pair",
    [("Ren\xe9", "Rene\u0301"), ("A B", "A\xa0B"), ("A\u2009B", "A\u202fB"), ("A\u200bB", "AB")],
)
def test_labels_that_only_look_the_same(pair):
    text = "from,to\n{},x\nx,{}\n".format(*pair)
    for format in "csv", "groups":
        with pytest.raises(cn.FormatError, match=r"line 3: .*exact_labels=True"):
            read(text, format=format, header=True)
    assert read(text, exact_labels=True).labels == (pair[0], "x", pair[1])
    assert read("# labels: exact\n" + text).labels == (pair[0], "x", pair[1])


def test_what_was_decided_is_in_the_info_and_on_stderr(tmp_path, capsys):
    (tmp_path / "a.csv").write_text("Contacts\n\nYear;To;From\n1843;a;b\n1844;b;a\n")
    info = Reading().network(str(tmp_path / "a.csv")).info
    keys = "format", "delimiter", "header", "columns", "n_columns", "skipped_lines"
    assert [info[key] for key in keys] == ["csv", ";", ("Year", "To", "From"), (2, 1), 3, (1,)]
    assert capsys.readouterr().err == (
        "note: dropped 1 repeat to make the graph simple; skipped line 1; read columns 2 ('From') "
        "and 1 ('To'), separated by semicolons, below a header\n"
    )


def test_what_is_dropped_is_counted():
    text = "Source,Target,Type,Weight\n1,2,Directed,3\n2,1,Directed,1\n1,1,Undirected,\n"
    info = read(text, weights=False).info
    counts = [info[f"n_{kind}"] for kind in ("loops", "repeats", "directions", "weights")]
    assert (counts, info["weighted"]) == ([1, 1, 2, 2], False)


def test_the_refusal_shows_how_the_rows_were_split():
    with pytest.raises(cn.FormatError) as caught:
        read("Ana Lind Bo\nBo Cy\n")
    assert "line 1 as ['Ana', 'Lind', 'Bo'], line 2 as ['Bo', 'Cy']" in str(caught.value)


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


cells = st.text(' ,"\n\ré#ab', min_size=1, max_size=5).map("x{}y".format)


@given(st.lists(st.tuples(cells, cells), min_size=1, max_size=6), st.sampled_from(",;\t"))
def test_cells_are_split_as_the_csv_module_joins_them(edges, delimiter):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows([("source", "target"), *edges])
    assert read(text.getvalue()) == cn.Network.from_edges(edges)


@pytest.mark.parametrize("block", [1, 2, 3, 7])
@pytest.mark.parametrize("encoding", [None, "utf-16"])
def test_the_size_of_a_block_changes_nothing(monkeypatch, block, encoding):
    monkeypatch.setattr(_archives, "BLOCK", block)
    monkeypatch.setattr(_source, "_OPENING_BYTES", 1)
    monkeypatch.setattr(sample, "_BYTES_PER_ROW", 0)
    text = "from,to\r\n" + "é,b\r\n" * 5 + 'b,"c\r\nd\r\n""e"\r\n# isolated: f\rb,g'
    network = cn.read(io.BytesIO(text.encode(encoding or "utf-8")), encoding=encoding)
    assert network.labels == ("é", "b", 'c\r\nd\r\n"e', "g", "f")
    with pytest.raises(cn.FormatError, match="line 12: an edge needs"):
        cn.read(io.BytesIO((text + "\r\nh").encode(encoding or "utf-8")), encoding=encoding)


def test_a_bar_shows_the_progress(tmp_path, capsys):
    (tmp_path / "a.txt").write_text("1 2\n")
    cn.read(tmp_path / "a.txt", progress=True)
    assert "Reading a.txt: 100%" in capsys.readouterr().err
