"""Reads a table of vertices: a header, and then a label and its attributes in each row."""

import re
from collections import Counter
from itertools import dropwhile
from typing import Any, BinaryIO

from cliquenet._support.paths import FilePath, name_of
from cliquenet.io._labels import MISSING_VALUES, as_integer, is_number
from cliquenet.io._source import naming, opened, shown
from cliquenet.io.table.dialect import edge_delimiter
from cliquenet.io.table.options import Options
from cliquenet.io.table.sample import WHOLE, sample_of
from cliquenet.network import Network, derived, names_of
from cliquenet.network.attributes import sorted_out
from cliquenet.network.interop.doubtful_labels import NEVER_NAMES, look_of

_KEYS = ("id", "node", "vertex", "name", "label")
_GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}(?:[.,' \xa0\u202f]\d{3})+(?:[.,]\d+)?")
_BOOLEANS = {"true": True, "false": False}


def with_vertex_table(
    network: Network, file: FilePath | BinaryIO, encoding: str | None, hashtags: bool | None
) -> Network:
    """The labels are in the first column, or in one named as such if it has as many of them."""
    labels = [*map(str, names_of(network))]
    index = {text: v for form in (map(look_of, labels), labels) for v, text in enumerate(form)}

    def vertex_of(cell: str) -> int | None:
        number = as_integer(cell)
        return index.get(cell, index.get(look_of(cell) if number is None else str(number)))

    with naming(name_of(file)), opened(file, encoding) as source:
        sample = sample_of(source, Options(hashtags=hashtags), edge_delimiter, size=WHOLE)
        sample.require_rows()
        rows = [*dropwhile(lambda row: len(row.fields) < 2, sample.rows)]
        if not rows or vertex_of(rows[0].fields[0]) is not None:
            cause = "a table of vertices starts with a header of two or more names"
            raise sample.refusal(sample.rows[0].line, cause, "a first row such as id,age")
        (header_line, names, *_), *body = rows
        for row in (row for row in body if len(row.fields) > len(names)):
            raise sample.refusal(row.line, "more fields than the header has", "quotation marks")
        n_named = Counter(names)
        for name in (name for name in names if name and n_named[name] > 1):
            raise sample.refusal(header_line, f"two columns are named {shown(name)}", "a new name")
        columns = [[(row.fields[i : i + 1] or [""])[0] for row in body] for i in range(len(names))]
        keys = [i for i, name in enumerate(names) if name.lower() in _KEYS] + [0]
        key = max(keys, key=lambda i: len({*map(vertex_of, columns[i])} - {None}))
        row_of: dict[int, int] = {}
        for i, cell in enumerate(columns[key]):
            if (v := vertex_of(cell)) is not None and row_of.setdefault(v, i) != i:
                raise sample.refusal(body[i].line, f"{shown(cell)} is listed twice", "one row")
        if not row_of and index:
            remedy = "the labels in the first column, or in one named id"
            raise sample.refusal(header_line, "no row names a vertex of the network", remedy)

        found = {}
        for i, name in ((i, name) for i, name in enumerate(names) if name and i != key):
            for j in _grouped_numbers(columns[i])[:1]:
                cause = f"{shown(columns[i][j])} may be a number with its thousands grouped"
                raise sample.refusal(body[j].line, cause, f"plain numbers in {shown(name)}")
            values = _values(columns[i])
            found[name] = [values[row_of[v]] if v in row_of else None for v in range(len(labels))]
    info = {**network.info, "n_unused_rows": len(body) - len(row_of)}
    return derived(network, attributes={**network.attributes, **sorted_out(found)[0]}, info=info)


def _grouped_numbers(cells: list[str]) -> list[int]:
    """Their places in a column of numbers, which they would turn into text. 1,400 may be 1.4."""
    known = {i: x for i, x in enumerate(cells) if x and x.lower() not in MISSING_VALUES}
    grouped = [
        i for i, x in known.items() if _GROUPED.fullmatch(x) and ("," in x or not is_number(x))
    ]
    has_commas = any(
        "," in x and is_number(x) and not _GROUPED.fullmatch(x) for x in known.values()
    )
    is_numeric = all(is_number(x) or _GROUPED.fullmatch(x) for x in known.values())
    return [i for i in grouped if is_numeric and not (has_commas and is_number(known[i]))]


def _values(cells: list[str]) -> list[Any]:
    """Booleans or numbers if all are, and otherwise text. 007 is text."""
    texts = {cell for cell in cells if cell and cell not in NEVER_NAMES}
    known, values = {text for text in texts if text.lower() not in MISSING_VALUES}, dict[str, Any]()
    if known and all(text.lower() in _BOOLEANS for text in known):
        values = {text: _BOOLEANS[text.lower()] for text in known}
    elif known and all(is_number(t) and not re.match(r"0\d", t) for t in known):
        values = {text: _number(text.replace(",", ".")) for text in known}
    else:
        values = {text: text for text in texts}
    return list(map(values.get, cells))


def _number(text: str) -> float:
    return float(text) if (whole := as_integer(text)) is None else whole
