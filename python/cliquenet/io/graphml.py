"""Reads GraphML, the format that holds any label. Nested graphs are flattened."""

import json
import re
from collections.abc import Hashable

from cliquenet.errors import FormatError
from cliquenet.io._labels import declared_labels, from_json
from cliquenet.io._parsed import of_type
from cliquenet.io._source import Source, fault, shown
from cliquenet.io._xml import XmlReader
from cliquenet.network import Network
from cliquenet.network.interop.raw import WeightChoice

EXACT_LABEL = "cliquenet.label"  # A node attribute: the label as JSON, where its id is not enough.
_SERIAL_ID = re.compile(r"n?\d+(?:::n\d+)*")


def parse(source: Source, weights: WeightChoice) -> Network:
    reader = _Reader(source, weights)
    reader.read()
    return reader.graph.network(reader.labels())


class _Reader(XmlReader):
    root, title = "graphml", "GraphML"

    def __init__(self, source: Source, weights: WeightChoice) -> None:
        super().__init__(source, weights)
        self.exact_labels: dict[str, Hashable] = {}
        self.keys: dict[str, tuple[str, str]] = {}  # The name and the type of each.
        self.defaults: dict[str, dict[str, str]] = {"node": {}, "edge": {}}  # By key.
        self.data_depth = 0  # That of the open data element, whose content is not GraphML.
        self.text_depth = 0  # That of the element whose text is a value.
        self.text: list[str] = []

    def enter(self, parent: str, tag: str, attributes: dict[str, str]) -> None:
        if self.data_depth:
            is_name = tag == "NodeLabel" and self.path[self.data_depth - 2][0] == "node"  # yEd's.
            self.collect_text(is_name)
            return
        if tag in ("data", "default"):
            self.data_depth = len(self.path)
            self.collect_text(True)
        line, get = self.parser.CurrentLineNumber, attributes.get
        match parent, tag:
            case "graph", "edge":
                self.add_edge(get("source"), get("target"), get("directed"), line)
            case "graph", "node":
                self.add_node(get("id"), line)
            case "graphml", "key":
                self.keys[get("id", "")] = get("attr.name") or get("id", ""), get("attr.type", "")
            case "graph", "hyperedge":
                raise self.fault("a hyperedge has no place in a simple graph")
            case _, "locator":
                raise self.fault("a locator puts the graph in another file; read that one")
            case "graphml" | "node" | "edge", "node" | "edge":
                raise self.fault(f"this {tag} stands outside a graph element")

    def collect_text(self, is_wanted: bool) -> None:
        self.text_depth = len(self.path) * is_wanted
        self.text.clear()
        self.parser.CharacterDataHandler = self.text.append if is_wanted else None

    def leave(self, tag: str, attributes: dict[str, str]) -> None:
        if len(self.path) == self.text_depth:
            text, (parent, owner) = "".join(self.text), self.path[self.data_depth - 2]
            id, key = owner.get("id", ""), attributes.get("key", "")
            self.collect_text(False)
            if parent == "key":
                for kind in self.defaults if owner.get("for", "all") == "all" else [owner["for"]]:
                    self.defaults.get(kind, {})[id] = text
            elif tag == "data" and parent == "edge" and self.graph.lines:
                self.graph.describe_edges(self.key(key)[0], [-1], [text])
            elif parent == "node" and id in self.graph.names:
                if tag == "data":
                    self.describe_node(id, key, text, self.parser.CurrentLineNumber)
                elif self.graph.names[id] is None:
                    self.graph.names[id] = text.strip() or None
        if len(self.path) == self.data_depth:
            self.data_depth = 0

    def key(self, id: str) -> tuple[str, str]:
        return self.keys.get(id) or (id, "")

    def add_edge(
        self, source: str | None, target: str | None, directed: str | None, line: int
    ) -> None:
        is_default = directed is None and self.path[-2][1].get("edgedefault") == "directed"
        self.graph.add_edges([source], [target], [line], directed in ("true", "1") or is_default)
        for key, text in self.defaults["edge"].items():
            self.graph.describe_edges(self.key(key)[0], [-1], [text])

    def add_node(self, given: str | None, line: int) -> None:
        id = self.graph.add_vertex(given, line)
        for key, text in self.defaults["node"].items():
            self.describe_node(id, key, text, line)

    def describe_node(self, id: str, key: str, text: str, line: int) -> None:
        name, kind = self.key(key)
        if (role := name.lower()) == EXACT_LABEL:
            try:
                self.exact_labels[id] = from_json(json.loads(text))
            except (ValueError, RecursionError):
                raise fault(line, f"{shown(text)} is no label") from None
            return
        self.graph.data[name][id] = of_type(text, kind)
        if role == "name" or (role == "label" and self.graph.names[id] is None):
            self.graph.names[id] = text

    def labels(self) -> tuple[Hashable, ...]:
        ids = list(self.graph.names)
        if self.exact_labels:
            labels = tuple(self.exact_labels.get(id, id) for id in ids)
            if len(set(labels)) < len(labels):
                raise FormatError(f"two nodes have the same {EXACT_LABEL}")
            return labels
        # networkx puts names in the ids. Others number the nodes and name them apart.
        are_serial = all(map(_SERIAL_ID.fullmatch, ids))
        return declared_labels(ids, list(self.graph.names.values()) if are_serial else [])
