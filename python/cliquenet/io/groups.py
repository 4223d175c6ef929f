"""Reads groups, whose members are all joined: a group in each row, or a membership in each."""

import json
import re
from collections.abc import Hashable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from cliquenet import _core
from cliquenet._core import Pairing
from cliquenet._interop.groups import from_groups
from cliquenet._interop.raw import Labels
from cliquenet._support.checks import require_room
from cliquenet.errors import FormatError
from cliquenet.io._labels import as_integer, from_json
from cliquenet.io._numbered import NumberedLines
from cliquenet.io._parsed import Parsed, as_ends, simplified
from cliquenet.io._source import Source, fault, shown
from cliquenet.io.lists import list_labels, read_lists
from cliquenet.io.table import row_checks
from cliquenet.io.table.choice import find_layout
from cliquenet.io.table.declarations import Declarations, declarations_in
from cliquenet.io.table.dialect import edge_delimiter, list_delimiter
from cliquenet.io.table.hints import NO_ROWS
from cliquenet.io.table.label_checks import check_comments, check_labels
from cliquenet.io.table.labels import Index, labels_of
from cliquenet.io.table.memberships import check_group_columns
from cliquenet.io.table.names import names_ends
from cliquenet.io.table.options import Options
from cliquenet.io.table.rows import Rows, read_rows
from cliquenet.io.table.sample import sample_of

_BYTES_PER_EDGE = 24
_DELIMITERS = {".csv": ",", ".tsv": "\t", ".tab": "\t"}
_JSON_ARRAY = re.compile(r'\s*\[\s*(?:["\[\]]|-?\d[^\r\n]*\][ \t]*(?:[\r\n]|\Z))')


def parse_groups(source: Source, options: Options, extension: str) -> Parsed:
    if extension == ".jsonl" or (_JSON_ARRAY.match(source.opening) and not options.sets_layout):
        try:
            raw = from_groups(list(_json_groups(source)))
        except FormatError:
            raise
        except ValueError as error:
            raise FormatError(str(error)) from None
        return simplified(as_ends(raw.pairs), raw.labels or ())

    sample = sample_of(source, options, partial(list_delimiter, usual=_DELIMITERS.get(extension)))
    rows, layout = read_lists(source, sample, options, Pairing.GROUP, 0)
    info = {**rows.info(layout), "columns": None}
    labels, members = list_labels(rows)
    return _joined(rows, None, members, labels, info)


def _json_groups(source: Source) -> Iterator[tuple[Hashable, ...]]:
    for line, text in NumberedLines(source):
        try:
            group = from_json(json.loads(text)) if text.strip() else ()
        except (ValueError, RecursionError):
            group = None
        if not isinstance(group, tuple):
            raise fault(line, f"expected a JSON array of labels, not {shown(text)}")
        yield group


def parse_memberships(source: Source, options: Options, extension: str) -> Parsed:
    sample = sample_of(source, options, edge_delimiter)
    if not sample.rows:
        raise FormatError(NO_ROWS)
    if options.columns is None and options.header is not False:
        names = sample.rows[0].fields
        for pair in names_ends(names, [("group", "member")])[:1]:
            options = replace(options, header=True, columns=pair)
    layout = find_layout(sample, options, extension == ".csv")
    rows = read_rows(source.pieces(), sample, layout)
    declared = declarations_in(rows.comments)
    row_checks.check_complete(layout, rows)
    row_checks.check_widths(layout, rows)
    check_group_columns(layout, rows)
    row_checks.check_first_row(layout, rows)
    check_comments(rows, layout, options)
    for column in 0, 1:
        check_labels(rows.side(column), layout, declared, options)
    declared.require_rows(rows.n_rows, "rows")

    of_members = replace(declared, n_vertices=0, n_numbered=(0, declared.n_numbered[1]))
    labels, members = _side(rows, 1, of_members)
    is_respelled = any(as_integer(text) is not None for text in rows.texts)  # 7.0 is 7.
    groups = _side(rows, 0, Declarations())[1] if is_respelled else None
    return _joined(rows, groups, members, labels, rows.info(layout))


def _side(rows: Rows, column: int, declared: Declarations) -> tuple[Labels, Index]:
    """The labels in one of the two columns, and for each cell its index among them."""
    index = np.zeros(len(rows.values), np.uint32)
    labels, index[rows.uses(column)] = labels_of(rows.side(column), declared)
    return labels, index


def _joined(
    rows: Rows, groups: Index | None, members: Index, labels: Labels, info: dict[str, Any]
) -> Parsed:
    def check(n_edges: int) -> None:
        require_room(len(labels), n_edges, _BYTES_PER_EDGE * n_edges)

    if groups is None:
        groups = np.arange(rows.ends[:, 0].max(initial=0) + 1, dtype=np.uint32)
    _core.renumber(rows.ends, groups, members)
    del groups
    return simplified(_core.join_groups(rows.ends, check), labels, **info)
