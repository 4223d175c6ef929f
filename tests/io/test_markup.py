"""GML and GraphML, against networkx."""

import io
import re

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

import cliquenet as cn
from support import seeds, weights_by_edge


@pytest.mark.parametrize("write", [nx.write_gml, nx.write_graphml])
def test_a_file_of_several_blocks_from_networkx(write):
    graph = nx.relabel_nodes(nx.gnm_random_graph(500, 5000, seed=1), "é{}".format)
    graph = nx.relabel_nodes(graph, {"é70": "A & B"})
    nx.set_node_attributes(graph, dict(graph.degree), "degree")
    nx.set_edge_attributes(graph, {edge: 0.5 + i for i, edge in enumerate(graph.edges)}, "weight")
    write(graph, file := io.BytesIO())
    found, wanted = cn.read(io.BytesIO(file.getvalue())), cn.as_network(graph)
    assert (found.labels, found.attributes) == (wanted.labels, wanted.attributes)
    assert weights_by_edge(found) == weights_by_edge(wanted)


@given(st.sampled_from([" ", "\n", "\r", "\r\n", " # ] \n", "\t\xa0"]), seeds)
def test_gml_takes_any_space_and_counts_its_lines(space, seed):
    graph = nx.gnm_random_graph(6, 8, seed=seed)
    text = space.join(" ".join(nx.generate_gml(graph)).split())
    assert cn.read(io.BytesIO(text.encode()), format="gml") == cn.as_network(graph)
    with pytest.raises(cn.FormatError, match="expected a key, not '7'") as caught:
        cn.read(io.BytesIO(f"{text} 7".encode()), format="gml")
    assert caught.value.line == 1 + len(re.findall("\r\n?|\n", text))
