"""What the readers share: declared counts, and vertices and edges that are declared by id."""

from array import array
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from itertools import count, zip_longest
from typing import Any, TypeAlias

import numpy as np

from cliquenet import _core
from cliquenet.io._source import MAX_VERTICES, Source, fault, shown
from cliquenet.network import Network, simplified
from cliquenet.network.attributes import require_dense
from cliquenet.network.interop.raw import RawGraph, WeightChoice
from cliquenet.network.weights import Weights

Ids: TypeAlias = list[str | None]

_BOOLEANS = {"true": True, "false": False, "1": True, "0": False}
_PARSERS: dict[str, Callable[[str], Any]] = {
    **dict.fromkeys(["int", "integer", "long", "short", "byte"], int),
    **dict.fromkeys(["float", "double"], float),
    "boolean": lambda text: _BOOLEANS[text.strip().lower()],
}


def padded(weights: Weights, n_pairs: int) -> Weights | None:
    """The core gives weights up to the last pair that has one."""
    return np.pad(weights, (0, n_pairs - len(weights)), constant_values=1) if len(weights) else None


def of_type(text: str, declared_type: str) -> Any:
    """A value of GraphML or GEXF. It stays text unless it is what it is declared to be."""
    try:
        return _PARSERS.get(declared_type.lower(), str)(text)
    except (ValueError, KeyError):
        return text if text.strip() else None


def whole_number(word: str, line: int, what: str) -> int:
    if not (word.isascii() and word.isdigit()):
        raise fault(line, f"{what} must be a whole number, not {shown(word)}")
    if len(word) > 30:
        raise fault(line, f"{what} is past every limit: {shown(word)}")
    return int(word)


def vertex_count(word: str, line: int) -> int:
    count = whole_number(word, line, "the number of vertices")
    if count > MAX_VERTICES:
        raise fault(line, f"{count:,} vertices are past the limit of {MAX_VERTICES:,}")
    return count


def require_count(declared: int, found: int, what: str, line: int) -> None:
    if found != declared:
        hint = "; is it cut short? If it is whole, correct this line" if found < declared else ""
        raise fault(line, f"{declared:,} {what} are declared, but the file has {found:,}{hint}")


class Records:
    """Nodes or edges that the core has taken apart. `texts` are their values, by number."""

    def __init__(self, found: "_core.Records", texts: Sequence[str]) -> None:
        self.lines, self.columns = array("q", found[0].tobytes()), found[1]
        self._texts = np.array([*texts, None], object)

    def without(self, *keys: str) -> Iterator[tuple[str, list[int], list[str]]]:
        """Each other key, with the records that have it and their values."""
        for key, (owners, values) in self.columns.items():
            if key.lower() not in keys:
                yield key, owners.tolist(), self._texts[values].tolist()

    def column(self, *keys: str) -> list[Any]:
        """For each record, the value of the last of these keys that it has, in any letter case."""
        numbers = np.full(len(self.lines), -1)
        for key in (each for key in keys for each in self.columns if each.lower() == key):
            owners, values = self.columns[key]
            numbers[owners[::-1]] = values[::-1]  # Of a repeated key, the first.
        return self._texts[numbers].tolist()  # type: ignore[no-any-return]


class DeclaredGraph:
    """Vertices declared by id and edges that name those ids, in any order."""

    def __init__(
        self, source: Source, choice: WeightChoice, usual: tuple[str, ...] = ("weight",)
    ) -> None:
        self.names: dict[str, str | None] = {}  # By id, in the order of declaration.
        self.data: dict[str, dict[str, Any]] = defaultdict(dict)  # By attribute, and then by id.
        self.lines = array("q")  # One for each edge.
        self.are_arcs = bytearray()
        self._choice, self._directed = choice, source.keeps_directions
        self._weight_names = (choice,) if isinstance(choice, str) else usual
        self._candidates: dict[str, list[Any]] = {}  # As text, up to the last edge that has one.
        self._dropped: dict[str, None] = {}
        self._mentions: dict[str | None, int] = defaultdict(count().__next__)
        self._sources, self._targets = array("I"), array("I")

    def add_vertex(self, id: str | None, line: int, name: str | None = None) -> str:
        if id is None:
            raise fault(line, "a node has no id")
        if id in self.names:
            raise fault(line, f"two nodes have the id {shown(id)}")
        self.names[id] = name
        return id

    def add_edges(self, sources: Ids, targets: Ids, lines: Sequence[int], are_arcs: bool) -> None:
        self.are_arcs += bytes([are_arcs]) * len(lines)
        self._sources.extend(map(self._mentions.__getitem__, sources))
        self._targets.extend(map(self._mentions.__getitem__, targets))
        self.lines.extend(lines)

    def describe_edges(self, name: str, edges: Iterable[int], texts: Iterable[str]) -> None:
        """Their weights, or something that is dropped. A negative index counts from the last."""
        if name.lower() in map(str.lower, self._weight_names):
            weights = self._candidates.setdefault(name, [])
            weights += [None] * (len(self.lines) - len(weights))
            for edge, text in zip(edges, texts, strict=False):
                weights[edge] = text
        else:
            self.drop(name)

    def drop(self, name: str) -> None:
        self._dropped[name] = None

    def _chosen_weights(self) -> list[Any]:
        """The very name wins over another case of it, and an earlier name over a later one."""
        names = [name.lower() for name in self._weight_names]
        ranked = sorted(
            self._candidates, key=lambda x: (names.index(x.lower()), x not in self._weight_names)
        )
        chosen: list[Any] = []
        for name in ranked:
            pairs = list(zip_longest(chosen, self._candidates[name]))
            chosen = [other if own is None else own for own, other in pairs]
            if any(None not in pair for pair in pairs):
                self.drop(name)
        return chosen

    def network(self, labels: tuple[Hashable, ...]) -> Network:
        index: dict[str | None, int] = {id: i for i, id in enumerate(self.names)}
        ends = np.column_stack([self._sources, self._targets])
        for id in (id for id in self._mentions if id not in index):
            line = self.lines[np.argmax(ends == self._mentions[id]) // 2]
            if id is None:
                raise fault(line, "an edge needs a source and a target")
            raise fault(line, f"an edge names the node {shown(id)}, which is not declared")
        numbers = np.array([index[id] for id in self._mentions], np.uint32)
        _core.renumber(ends, numbers, numbers)
        require_dense(len(self.data), len(index), sum(map(len, self.data.values())))
        columns = {name: [*map(values.get, self.names)] for name, values in self.data.items()}
        for name in [name for name in columns if name.lower() in ("label", "name")]:
            if [*map(str, columns[name])] == [*map(str, labels)]:
                del columns[name]  # They became the labels.
        texts = self._chosen_weights()
        raw = RawGraph(
            ends,
            len(labels),
            labels,
            attributes=columns,
            are_arcs=np.frombuffer(self.are_arcs, bool),
        )
        raw = raw.noting(dropped_attributes=tuple(self._dropped))
        try:
            weights: list[Any] = [*map(float, texts)]
        except (TypeError, ValueError):
            weights = [None if text is None else of_type(text, "double") for text in texts]
        return simplified(raw.with_weights(weights, self._choice), directed=self._directed)
