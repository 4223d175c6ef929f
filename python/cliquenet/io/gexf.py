"""Reads GEXF, Gephi's format. Nested nodes are flattened, and dynamic values are dropped."""

from cliquenet.io._labels import declared_labels
from cliquenet.io._parsed import of_type
from cliquenet.io._source import Source
from cliquenet.io._xml import XmlReader
from cliquenet.network import Network
from cliquenet.network.interop.raw import WeightChoice

_TIMES = "start", "end", "startopen", "endopen", "timestamp"


def parse(source: Source, weights: WeightChoice) -> Network:
    reader = _Reader(source, weights)
    reader.read()
    names = reader.graph.names
    labels = declared_labels(list(names), list(names.values()))
    if any(
        name not in (None, str(label)) for name, label in zip(names.values(), labels, strict=True)
    ):
        reader.graph.data.setdefault("label", dict(names))  # Not all have one of their own.
    return reader.graph.network(labels)


class _Reader(XmlReader):
    root, title = "gexf", "GEXF"
    edge_type = "undirected"

    def __init__(self, source: Source, weights: WeightChoice) -> None:
        super().__init__(source, weights)
        self.columns: dict[tuple[str | None, ...], dict[str, str]] = {}  # By class and id.
        self.defaults: dict[str, object] = {}
        self.text: list[str] = []

    def enter(self, parent: str, tag: str, attributes: dict[str, str]) -> None:
        line = self.parser.CurrentLineNumber
        match parent, tag:
            case "edges", "edge":
                source, target = attributes.get("source"), attributes.get("target")
                is_arc = attributes.get("type", self.edge_type) == "directed"
                self.graph.add_edges([source], [target], [line], is_arc)
                if "weight" in attributes:
                    self.graph.describe_edges("weight", [-1], [attributes["weight"]])
            case "nodes", "node":
                id = self.graph.add_vertex(attributes.get("id"), line, attributes.get("label"))
                for name, value in self.defaults.items():
                    self.graph.data[name][id] = value
            case "attributes", "attribute":
                self.columns[self.path[-2][1].get("class"), attributes.get("id")] = attributes
            case "attribute", "default":
                self.text.clear()
                self.parser.CharacterDataHandler = self.text.append
            case "attvalues", "attvalue":
                self.describe(*self.path[-3], attributes)
            case "node", "position" | "color" | "size":
                self.graph.drop(tag)
            case "gexf", "graph":
                self.edge_type = attributes.get("defaultedgetype", self.edge_type)
            case _, "node" | "edge":
                raise self.fault(f"this {tag} stands outside a {tag}s element")

    def leave(self, tag: str, attributes: dict[str, str]) -> None:
        if tag == "default" and self.parser.CharacterDataHandler:
            self.parser.CharacterDataHandler = None
            if self.path[-3][1].get("class") == "node":
                name, kind = _name_and_type(self.path[-2][1])
                self.defaults[name] = of_type("".join(self.text), kind)

    def describe(self, tag: str, owner: dict[str, str], given: dict[str, str]) -> None:
        key = given.get("for", given.get("id", ""))
        name, kind = _name_and_type(self.columns.get((tag, key), {"id": key}))
        text = given.get("value", "")
        if not given.keys().isdisjoint(_TIMES):
            self.graph.drop(name)
        elif tag == "node":
            self.graph.data[name][owner["id"]] = of_type(text, kind)
        elif tag == "edge":
            self.graph.describe_edges(name, [-1], [text])


def _name_and_type(column: dict[str, str]) -> tuple[str, str]:
    return column.get("title", column.get("id", "")), column.get("type", "")
