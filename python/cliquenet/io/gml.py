"""Reads GML: nested lists of keys and values."""

import codecs
import html
import re
import sys

from cliquenet import _core
from cliquenet.errors import FormatError
from cliquenet.io._labels import declared_labels
from cliquenet.io._parsed import DeclaredGraph, Records, of_type
from cliquenet.io._source import MAX_NESTING, Source, fault
from cliquenet.network import Network
from cliquenet.network.interop.raw import WeightChoice

_ENTITY = re.compile(r"&(?:#([0-9]{1,7})|#x[0-9a-fA-F]{1,6}|\w+);")


def parse(source: Source, weights: WeightChoice) -> Network:
    text = b"".join(source.blocks()).removeprefix(codecs.BOM_UTF8)
    tokens, *found = _core.split_gml(text, MAX_NESTING)
    del text
    texts = [*map(_text, tokens)]
    graphs, nodes, edges = (Records(records, texts) for records in found)
    if not graphs.lines:
        raise FormatError("there is no 'graph [ … ]', so this is not GML; pass format= (--format)")
    for line in graphs.lines[1:2]:
        raise fault(line, "a second graph starts here; give each its own file")

    graph = DeclaredGraph(source, weights, ("weight", "value"))
    declared = nodes.column("id"), nodes.lines, nodes.column("name", "label")
    for n, (id, line, name) in enumerate(zip(*declared, strict=True), 1):
        graph.add_vertex(f"node {n}" if id is None else id, line, name)  # No edge can name that.
    ids = [*graph.names]
    for key, owners, values in Records(found[1], tokens).without("id"):
        if _is_list(owners, values):
            graph.drop(key)
        else:
            graph.data[key] = {ids[i]: _value(v) for i, v in zip(owners, values, strict=True)}
    are_arcs = graphs.column("directed") == ["1"]
    graph.add_edges(edges.column("source"), edges.column("target"), edges.lines, are_arcs)
    for key, owners, values in edges.without("source", "target", "id"):
        if _is_list(owners, values):
            graph.drop(key)
        else:
            graph.describe_edges(key, owners, values)
    return graph.network(declared_labels(ids, [*graph.names.values()]))


def _is_list(owners: list[int], values: list[str]) -> bool:
    """Nested, or as a repeated key."""
    return "[" in values or len({*owners}) < len(owners)


def _text(token: str) -> str:
    return unescaped(token[1:-1]) if token[0] == '"' else token


def _value(token: str) -> object:
    if token[0] == '"':
        return _text(token)
    return number if isinstance(number := of_type(token, "long"), int) else of_type(token, "double")


def unescaped(text: str) -> str:
    return _ENTITY.sub(_character, text) if "&" in text else text


def _character(entity: re.Match[str]) -> str:
    # html.unescape would read the codes 128 to 159 as Windows characters, and drop others.
    is_code = entity[1] and int(entity[1]) <= sys.maxunicode
    return chr(int(entity[1])) if is_code else html.unescape(entity[0])
