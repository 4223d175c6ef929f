"""Known graphs in many layouts give the right network, or a refusal whose hint leads to it."""

import ast
import contextlib
import io
import random
import re
from functools import partial

import networkx as nx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import cliquenet as cn
from support import expected, shared_file, shared_names, weights_by_edge

GRAPHS = {
    "sparse": lambda seed: nx.gnm_random_graph(40, 50, seed),
    "dense": lambda seed: nx.gnm_random_graph(14, 60, seed),
    "hubs": lambda seed: nx.barabasi_albert_graph(60, 2, seed),
    "cliques": lambda seed: nx.relaxed_caveman_graph(6, 5, 0.2, seed),
    "tree": lambda seed: nx.barabasi_albert_graph(30, 1, seed),
    "star": lambda seed: nx.star_graph(20),
}
LABELS = {
    "from 0": lambda v: v,
    "from 1": lambda v: v + 1,
    "ids": lambda v: 1500 + 7 * v,
    "numbered": lambda v: f"n{v}",
    "genes": lambda v: f"{'BCDFGHK'[v % 7]}{'LMNPQRSTV'[v % 9]}X{v % 5}",
    "names": lambda v: f"{'BCDFGHK'[v % 7]}{'aeiouyéöå'[v % 9]}n",
    "spaced": lambda v: f"{'BCDFGHK'[v % 7]}o {'LMNPQRSTV'[v % 9]}ane",
}
EXTRAS = {
    "row": lambda i, rng: i + 1,
    "interaction": lambda i, rng: 90_000 + 14 * i,
    "time": lambda i, rng: 31_220 + 20 * (i // 4),
    "weight": lambda i, rng: rng.randint(1, 4),
    "score": lambda i, rng: round(rng.random(), 3),
    "layer": lambda i, rng: 1,
    "relation": lambda i, rng: rng.choice(["friend", "foe", "kin"]),
    "method": lambda i, rng: "pp",
    "flag": lambda i, rng: rng.randint(0, 1),
    "sign": lambda i, rng: rng.randint(0, 1),
    "day": lambda i, rng: f"2020-03-{1 + i % 28:02}",
}
NAMES = [("Source", "Target"), ("from_id", "to_id"), ("gene_a", "gene_b"), ("Person", "Friend")]
PREAMBLES = ["", "# a note\n", "% made in March\n", "# sorted by time\n", "Contacts\n\n"]


def laid_out(rng, kinds=tuple(GRAPHS)):
    """A network, and the text of a table that holds it."""
    graph = GRAPHS[rng.choice(kinds)](rng.randrange(1000))
    label = rng.choice([*LABELS.values()])
    edges = [(label(u), label(v)) for u, v in graph.edges]
    if rng.random() < 0.5:
        edges = [edge[:: rng.choice([1, -1])] for edge in rng.sample(edges, len(edges))]
    source, target = rng.choice(NAMES)
    names = [source, target]
    for extra in rng.sample([*EXTRAS], rng.choice([0, 1, 1, 2, 3])):
        names.insert(rng.randint(0, len(names)), extra)
    rows = [
        [
            {source: u, target: v}[name] if name not in EXTRAS else EXTRAS[name](i, rng)
            for name in names
        ]
        for i, (u, v) in enumerate(edges)
    ]
    delimiter, header = rng.choice([" ", "\t", ",", ";", ", "]), rng.choice([None, "", "", "# "])
    cell = lambda value: f'"{value}"' if delimiter in str(value) else str(value)  # noqa: E731
    preamble = rng.choice(PREAMBLES if header == "" else PREAMBLES[:-1])
    lines = [delimiter.join(map(cell, row)) for row in rows]
    if header is not None:
        lines.insert(0, header + delimiter.join(names))
    text = preamble + "".join(line + "\n" for line in lines)
    return cn.Network.from_edges(edges), text.replace("\n", rng.choice(["\n", "\r\n"]))


def hints_of(error):
    """Each set of options that a refusal spells out, in its order."""
    value = r"\w+=(?:True|False|'[^']*'|\([^()]*\))"
    formats = re.findall(r"'(\w+)'", "".join(re.findall(r"format='\w+', .*?--format", str(error))))
    return [
        {k.arg: ast.literal_eval(k.value) for k in ast.parse(f"f({hint})").body[0].value.keywords}
        for hint in re.findall(rf"({value}(?:, {value})*) \(--", str(error))
    ] + [{"format": format} for format in formats]


def reachable(file, options=None, depth=3, avoiding=None):
    """The networks that following the hints can lead to."""
    try:
        yield cn.read(file() if callable(file) else file, **options or {})
    except cn.FormatError as error:
        for hint in hints_of(error) if depth else ():
            kept = {} if "format" in hint else options or {}
            if avoiding not in hint:
                yield from reachable(file, {**kept, **hint}, depth - 1, avoiding)


@settings(max_examples=300, derandomize=True)
@given(st.integers(0, 2**32))
def test_any_layout_gives_the_right_network_or_a_refusal(seed):
    network, text = laid_out(random.Random(seed))
    with contextlib.suppress(cn.FormatError):
        assert cn.read(io.BytesIO(text.encode())) == network, text


def test_most_layouts_are_read_and_the_hints_lead_to_the_others():
    """Not for trees and stars, whose two columns share too few vertices to be told from others."""
    n_read = 0
    for seed in range(200):
        network, text = laid_out(random.Random(seed), ["sparse", "dense", "hubs", "cliques"])
        file = partial(io.BytesIO, text.encode())
        assert network in reachable(file), text
        n_read += network in reachable(file, depth=0)
    assert n_read > 130


@pytest.mark.parametrize(
    ("head", "row"),
    [
        ("", "{i},{u},{v}\n"),
        ("", '"{i}" {u} {v}\n'),
        ("", "2000{i} {u} {v}\n"),
        ("# a contact list\n", "2000{i} {u} {v}\n"),
        ("# sorted by time\n", "2000{i} {u} {v}\n"),
        ("% one\n% two\n", "1,{u},{v}\n"),
        ("", "{u}\tpp\t{v}\n"),
        ("", "0.5;{u};{i}.5;{v}\n"),
        ("", "2000{i} {u} {v} class{a} class{b}\n"),
        ("paper,author,coauthor\n", "9{i},{u},{v}\n"),
        ("#id\tGene A\tGene B\tName A\tName B\n", "{i}\t{u}\t{v}\t-\t-\n"),
        ("0,1\n", "{u},{v}\n"),
        ("0\t1\n", "{u}\t{v}\n"),
        ("34 78\n", "{u} {v}\n"),
        ("34 78\n", "{u} {v} 0.5\n"),
        ("% note\n34 34 78\n", "{u} {v}\n"),
        ("34 34 78\n", "{u} {v} 0.5\n"),
    ],
)
def test_the_first_hint_gives_the_right_network(head, row):
    edges = [(u + 100, v + 100) for u, v in nx.karate_club_graph().edges]
    rows = (row.format(i=i, u=u, v=v, a=u % 3, b=v % 3) for i, (u, v) in enumerate(edges))
    data = (head + "".join(rows)).encode()
    with pytest.raises(cn.FormatError) as caught:
        cn.read(io.BytesIO(data))
    assert cn.read(io.BytesIO(data), **hints_of(caught.value)[0]) == cn.Network.from_edges(edges)


@pytest.mark.parametrize(
    ("text", "groups"),
    [
        ("Pupil,Pick 1,Pick 2\nAl,Bo,Cy\nBo,Cy,Di\nCy,Di,Al\nDi,Al,Bo\n", ["Al Bo Cy Di"]),
        ("a;b;c;d\nb;c\nd;e\n", ["a b c", "a d", "d e"]),
        ("Al Bo Cy\nAl Di\nEd\n", ["Al Bo Cy", "Al Di", "Ed"]),
        ("a b c\na d e\nb d f\nc e f\n", ["a b c", "a d e", "b d f", "c e f"]),
    ],
)
def test_a_hint_for_rows_that_are_lists(text, groups):
    file = partial(io.BytesIO, text.encode())
    assert not list(reachable(file, depth=0))
    lists = [net for net in reachable(file) if net.info["format"] in ("adjlist", "groups")]
    assert cn.Network.from_groups(map(str.split, groups)) in lists


def test_the_whole_file_decides_and_not_its_first_rows():
    """In the first rows of a sorted list, sources have more in common with weights than targets."""
    rng = random.Random(1)
    edges = [(u, rng.randrange(10_000)) for u in range(10_000) for _ in range(5)]
    text = "".join(f"{u} {v} {rng.randrange(100)}\n" for u, v in edges)
    assert cn.read(io.BytesIO(text.encode())) == cn.Network.from_edges(edges)


@pytest.mark.parametrize("name", shared_names("downloads"))
def test_shared_downloads(name):
    known, path = expected("downloads")[name], shared_file(name, "downloads")
    counts = lambda case: (case["vertices"], case["edges"])  # noqa: E731
    try:
        network = cn.read(path)
    except cn.FormatError as error:
        message = str(error).removeprefix(str(path))
        assert known["error_mentions"].lower() in message.lower()
        has_no_option = name in ("out.konect_dynamic", "matrix-R-numbers.csv", "edge-index.txt")
        if "vertices" in known and hints_of(message) and not has_no_option:
            found = [(net.n_vertices, net.n_edges) for net in reachable(path)]
            assert counts(known) in found or "exact_labels" in message
    else:
        assert (network.n_vertices, network.n_edges) == counts(known)
        assert list(network.labels) == known.get("labels", list(network.labels))
    for case in known.get("with_options", ()):
        network = cn.read(path, **{key: case[key] for key in case.keys() - {"vertices", "edges"}})
        assert (network.n_vertices, network.n_edges) == counts(case)


@pytest.mark.parametrize("name", shared_names("exports"))
def test_shared_exports(name):
    for case in expected("exports")[name]["tries"]:
        try:
            network = cn.read(shared_file(name, "exports"), **case["options"])
        except cn.FormatError:
            assert case.get("may_refuse")
        else:
            assert (network.n_vertices, network.n_edges) == (case["vertices"], case["edges"])


def test_no_hint_misreads_a_column_of_lists():
    path = shared_file("member-column.csv", "exports")
    assert not list(reachable(path, depth=5, avoiding="exact_labels"))


STORED = [
    (folder, name)
    for folder in ("1ad914e", "45472c7", "7855072")
    for name in expected(f"stored/{folder}")
]


@pytest.mark.parametrize(("folder", "name"), STORED or [("1ad914e", "named.csv")])
def test_shared_stored_files(folder, name):
    path = shared_file(name, f"stored/{folder}")
    known = expected(f"stored/{folder}")[name]
    network = cn.read(path, **known.get("options", {}))
    labels = [tuple(label) if isinstance(label, list) else label for label in known["labels"]]
    edges = [(labels[u], labels[v]) for u, v in known["edges"]]
    assert network == cn.Network.from_edges(edges, labels)
    if "weights" in known:
        assert weights_by_edge(network) == dict(
            zip(map(frozenset, edges), known["weights"], strict=True)
        )
    for attribute, values in known.get("attributes", {}).items():
        assert [network.attributes[attribute][network.index(x)] for x in labels] == values
    if "groups" in known:
        assert list(map(list, network.groups)) == known["groups"]
