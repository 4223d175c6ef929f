"""Reads Pajek networks: *Vertices, then any number of sections of edges."""

import re

import numpy as np

from cliquenet._core import LineKind, LineShape
from cliquenet._support.values import Labels
from cliquenet.errors import FormatError
from cliquenet.io._labels import distinct_labels
from cliquenet.io._numbered import NO_BULK, NumberedLines, matrix_entry
from cliquenet.io._parsed import require_count, vertex_count
from cliquenet.io._source import Source, fault, shown
from cliquenet.io.gml import unescaped
from cliquenet.network import Network, simplified
from cliquenet.network.interop.raw import RawGraph, WeightChoice
from cliquenet.network.sides import SIDE

_SHAPES = {
    "*network": NO_BULK,
    "*vertices": LineShape(LineKind.NAME),
    "*arcs": LineShape(LineKind.PAIR),
    "*edges": LineShape(LineKind.PAIR),
    "*links": LineShape(LineKind.PAIR),  # Infomap's.
    "*arcslist": LineShape(LineKind.LIST),
    "*edgeslist": LineShape(LineKind.LIST),
    "*matrix": LineShape(LineKind.MATRIX),
}
# A project file goes on with values for the vertices, each part under its own *Vertices line.
_VALUE_SECTIONS = {"*partition", "*vector", "*permutation", "*cluster", "*hierarchy"}
# \" is a quotation mark within the name, unless the name could not end then.
_NAME = re.compile(r'\s*\S+\s+(?:"((?>(?:\\"|[^"])*))"(?!\S)|"([^"]*)"|([^\s"]\S*))')
_REFERENCE = re.compile(r"&#\d+;")


def parse(source: Source, weights: WeightChoice) -> Network:
    reader = _Reader(NumberedLines(source))
    for number, line in reader.lines:
        words = line.split()
        if not words or words[0][0] in "%#":
            continue
        if words[0][0] == "*":
            reader.start_section(words, number)
        elif reader.section not in _VALUE_SECTIONS:
            reader.read_line(line, words, number)
    return simplified(reader.raw_graph(), weights, source.keeps_directions)


class _Reader:
    def __init__(self, lines: NumberedLines) -> None:
        self.lines = lines
        self.has_vertices = False
        self.stray_names: dict[int, str] = {}  # Those that do not come in the order 1, 2, 3 …
        self.section = ""
        self.dropped: list[str] = []
        self.section_line = 0
        self.n_first_mode = 0  # In a two-mode network, the vertices that make a matrix's rows.

    def start_section(self, words: list[str], line: int) -> None:
        self.end_section()
        name = words[0].lower()
        if name == "*vertices" and self.section in _VALUE_SECTIONS:
            return
        if name in ("*network", "*vertices") and self.has_vertices:
            raise fault(line, "a second network starts here; give each its own file")
        if name == "*vertices":
            self.lines.declare(vertex_count(words[1] if words[1:] else "", line))
            self.has_vertices = True
            if words[2:] and words[2].isdigit():
                self.n_first_mode = min(vertex_count(words[2], line), len(self.lines.vertices))
        elif name not in {*_SHAPES, *_VALUE_SECTIONS}:
            raise fault(line, f"{shown(words[0])} is no Pajek section")
        if name in _VALUE_SECTIONS:
            self.dropped.append(" ".join(words[1:]) or name[1:])
        self.section, self.section_line = name, line
        self.lines.start_run(are_arcs=name.startswith(("*arcs", "*matrix")))
        self.lines.bulk.start_matrix(self.n_first_mode, is_triangle=False)
        self.lines.shape = _SHAPES.get(name, NO_BULK)

    def end_section(self) -> None:
        if self.section == "*matrix":
            n = len(self.lines.vertices)
            size = (self.n_first_mode or n) * (n - self.n_first_mode)
            require_count(size, self.lines.bulk.n_entries, "matrix entries", self.section_line)

    def read_line(self, text: str, words: list[str], line: int) -> None:
        lines = self.lines
        if not self.has_vertices:
            if words[0].isdigit() and all(word.isdigit() for word in words[1:2]):
                cause = "*Vertices must come first; if this is not Pajek, pass format= (--format)"
                raise fault(line, cause)
            return  # A title.
        if self.section == "*vertices":
            self.read_vertex(lines.index(words[0], line), text, line)
        elif self.section == "*matrix":
            for word in words:
                lines.bulk.add_entry(matrix_entry(word, line))
        elif self.section in ("*arcs", "*edges", "*links"):
            lines.add_edge(words[words[0].endswith(":") :], line)  # "2:" numbers a relation.
        else:  # A minus sign marks a negative link.
            source, *targets = (lines.index(word.removeprefix("-"), line) for word in words)
            for word, target in zip(words[1:], targets, strict=True):
                lines.bulk.add(source, target)
                if word[0] == "-":
                    lines.bulk.weigh(-1)

    def read_vertex(self, index: int, text: str, line: int) -> None:
        if index < self.lines.bulk.n_names or index in self.stray_names:
            raise fault(line, f"vertex {index + 1} is listed twice; is *Edges missing above?")
        found = _NAME.match(text)
        if not found and '"' in text:
            raise fault(line, "a quotation mark is not closed")
        name = found[2] or found[3] or (found[1] or "").replace('\\"', '"') if found else None
        if index == self.lines.bulk.n_names and not self.stray_names:
            self.lines.bulk.add_name(str(index + 1) if name is None else name)
        else:
            self.stray_names[index] = str(index + 1) if name is None else name
            self.lines.shape = NO_BULK

    def labels(self) -> Labels:
        vertices, names = self.lines.vertices, self.lines.bulk.take_names()
        n_named = len(names) + len(self.stray_names)
        if self.section == "*vertices" and len(vertices) > n_named > 0:
            raise fault(self.section_line, "the file ends among its vertices; is it cut short?")
        if not n_named:
            return vertices
        names += (self.stray_names.get(v - 1, str(v)) for v in vertices[len(names) :])
        if "&#" in "".join(names):  # As igraph and Pajek write a quotation mark: &#34;
            names = [_REFERENCE.sub(lambda found: unescaped(found[0]), name) for name in names]
        return distinct_labels(names, len(vertices)) or vertices

    def raw_graph(self) -> RawGraph:
        if not self.has_vertices:
            raise FormatError(
                "there is no *Vertices line, so this is not Pajek; pass format= (--format)"
            )
        self.end_section()
        raw = self.lines.raw_graph()._replace(labels=self.labels())
        if self.n_first_mode:
            sides = (np.arange(raw.n_vertices) >= self.n_first_mode).astype(int).tolist()
            raw = raw._replace(attributes={SIDE: sides})
        return raw.noting(dropped_attributes=tuple(self.dropped))
