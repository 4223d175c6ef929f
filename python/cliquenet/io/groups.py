"""Reads groups, whose members are all joined: a group in each row, or a membership in each."""

import json
import re
from collections import Counter
from collections.abc import Hashable, Iterator
from dataclasses import replace
from functools import partial

import numpy as np

from cliquenet import _core
from cliquenet._core import Pairing
from cliquenet._support.values import is_missing
from cliquenet.io._labels import as_integer, from_json, is_number
from cliquenet.io._numbered import NumberedLines
from cliquenet.io._source import Source, fault, shown
from cliquenet.io.lists import list_layout, read_lists
from cliquenet.io.table import columns
from cliquenet.io.table.declarations import EXACT_LABELS, GROUPS_SIGNATURE, SIGNATURE, Declarations
from cliquenet.io.table.dialect import edge_delimiter, list_delimiter
from cliquenet.io.table.edges import check_long_form, weights_of
from cliquenet.io.table.header import check_first_row, find_header, heads_memberships
from cliquenet.io.table.label_checks import check_comments, check_labels
from cliquenet.io.table.labels import Index, labels_of, side_labels
from cliquenet.io.table.options import DELIMITER, EXACT, HEADER, SEPARATOR, Options, columns_option
from cliquenet.io.table.rows import Rows, read_rows
from cliquenet.io.table.sample import BLANKS, NOWHERE, Basis, Layout, Sample, sample_of, width_of
from cliquenet.network import Network, derived, groups_of, simplified
from cliquenet.network.interop.column_names import names_ends, names_membership
from cliquenet.network.interop.groups import from_lists, from_memberships, repeats_throughout
from cliquenet.network.interop.raw import RawGraph

_DELIMITERS = {".csv": ",", ".tsv": "\t", ".tab": "\t"}
_JSON_ARRAY = re.compile(r'\s*\[\s*(?:["\[\]]|-?\d[^\r\n]*\][ \t]*(?:[\r\n]|\Z))')
_COLUMNS = "columns= (--columns) for the group's column and then the member's"


def parse_groups(source: Source, options: Options, extension: str) -> Network:
    is_ours = source.opening.startswith(GROUPS_SIGNATURE) and not options.sets_layout
    if is_ours:
        has_commas = source.opening.startswith(GROUPS_SIGNATURE + "commas")
        options = replace(options, header=False, delimiter="," if has_commas else "\t")
    elif extension == ".jsonl" or (_JSON_ARRAY.match(source.opening) and not options.sets_layout):
        return simplified(from_lists(_json_groups(source)))
    if not is_ours:
        source.skip_fences()
    if options.columns is None and len(options.separator or "") > 1:  # Names may hold commas.
        options = replace(options, delimiter=options.delimiter or "\t")
    if options.columns is not None:
        if len(options.columns) != 1:
            raise ValueError("for groups, columns has only the one that lists the members")
        sample = sample_of(source, options, edge_delimiter)
        sample.require_rows()
        layout = find_header(sample, options)
        layout = replace(layout, names=layout.header.fields if layout.header else ())
        column = columns.position(layout, options.columns[0])
        return _rows_as_groups(source, replace(layout, columns=(column, column + 1)), options)
    sample = sample_of(source, options, partial(list_delimiter, usual=_DELIMITERS.get(extension)))
    if options.header is not False and any(map(heads_memberships, sample.rows[:1])):
        return parse_memberships(source, options, extension)
    layout = Layout(sample, sample.rows) if is_ours else list_layout(sample, options.header)
    if not is_ours and options.header is None and _may_be_title(sample, options.separator):
        raise layout.refusal("the first row is unlike the others, as a title would be", HEADER)
    if options.separator and width_of(layout.body) > 1:
        remedy = "columns= (--columns) for the one that lists the members"
        raise layout.refusal("a cell lists members, so the other columns may not", remedy)
    first_name = "".join(layout.names[:1])
    names_groups = columns.has_row_names(layout, 0) or names_membership(first_name, "member")
    return _rows_as_groups(source, replace(layout, columns=(int(names_groups), NOWHERE)), options)


def _may_be_title(sample: Sample, separator: str | None) -> bool:
    """Its cells stand nowhere else, and it is longer than any name or all other rows link."""
    first, *others = (
        {name for cell in row.fields for name in cell.split(separator or "\0") if name}
        for row in sample.rows
    )
    counts = Counter(name for group in others for name in group)
    has_edges = any(len(group) > 1 for group in others)
    if not has_edges or not first.isdisjoint(counts) or all(map(is_number, first)):
        return False
    n_words = max(len(name.split()) for name in counts)
    is_prose = any(len(name.split()) > n_words or name.endswith(":") for name in first)
    do_others_link = len(others) > 2 and all(any(counts[name] > 1 for name in g) for g in others)
    if len(first) == 1 or sample.delimiter == BLANKS:  # Neither starts a file of `write_cliques`.
        return is_prose or do_others_link
    return is_prose and n_words == 1 and do_others_link


def parse_gmt(source: Source, options: Options) -> Network:
    """Gene sets: a name and a description, and then the members, between tabs."""
    sample = sample_of(source, options, lambda _: "\t", is_literal=True)
    layout = replace(list_layout(sample, bool(options.header)), columns=(2, NOWHERE))
    if all(len(row.fields) < 3 for row in sample.rows):
        raise layout.refusal("GMT has a name and a description before the members", DELIMITER)
    return _rows_as_groups(source, layout, options)


def _rows_as_groups(source: Source, layout: Layout, options: Options) -> Network:
    rows = read_lists(source, layout, options, Pairing.GROUP)
    labels, members = labels_of(rows, rows.declared)
    _core.renumber(rows.ends, np.arange(rows.n_rows, dtype=np.uint32), members)
    raw = from_memberships(rows.ends, labels).noting(**{**rows.info(layout), "columns": None})
    raw = raw.noting(
        n_group_names=rows.n_rows * (layout.columns[1] == NOWHERE and layout.columns[0] > 0)
    )
    return _checked(raw, rows, layout, options)


def _json_groups(source: Source) -> Iterator[tuple[Hashable, ...]]:
    for line, text in NumberedLines(source):
        try:
            group = from_json(json.loads(text)) if text.strip() else ()
        except (ValueError, RecursionError):
            group = None
        if not isinstance(group, tuple) or any(map(is_missing, group)):
            raise fault(line, f"expected a JSON array of labels, not {shown(text)}")
        yield group


def has_memberships(source: Source, options: Options) -> bool:
    """Whether a table has the header that they are written with, in whatever dialect."""
    if "member" not in source.opening.lower() or source.opening.startswith(SIGNATURE):
        return False
    sample = sample_of(source, options, edge_delimiter)
    header = find_header(sample, options).header if sample.rows else None
    names = {*map(str.lower, header.fields)} if header and not options.columns else set()
    return heads_memberships(header) or ({"group", "member"} <= names and not names_ends([*names]))


def parse_memberships(source: Source, options: Options, extension: str) -> Network:
    sample = sample_of(source, options, edge_delimiter)
    sample.require_rows()
    layout = find_header(sample, options, extension == ".csv")
    if options.columns is None and layout.header:
        for pair in names_ends(layout.header.fields, [("group", "member")])[:1]:
            options = replace(options, columns=pair)
    layout = columns.find_columns(layout, options)
    rows = read_rows(source.pieces(), layout, options)
    columns.check_widths(layout, rows)
    _check_order(layout, rows)
    check_first_row(layout, rows)
    check_comments(rows, layout, options)
    check_labels(rows.side(0), layout, are_groups=True)
    check_labels(rows.side(1), layout)
    rows.declared.require_rows(rows.n_rows, "rows")

    of_members = replace(rows.declared, n_vertices=0, n_numbered=(0, rows.declared.n_numbered[1]))
    labels, members = side_labels(rows, 1, of_members)
    is_respelled = any(as_integer(text) is not None for text in rows.texts)  # 7.0 is 7.
    groups = side_labels(rows, 0, Declarations())[1] if is_respelled else _in_order(rows)
    n_named = len(rows.values) - int((rows.uses(1) & ~rows.uses(0)).sum())
    n_group_names = len(rows.side(0).texts)
    _core.renumber(rows.ends, groups, members)
    weights = weights_of(rows, layout)  # Only a weight of 0 says anything here.
    memberships = rows.ends if weights is None else rows.ends[weights != 0]
    raw = from_memberships(memberships, labels).noting(
        n_weights=0 if layout.names and weights is None else rows.weights.n_given,
        format="memberships",
        n_group_names=n_group_names,
        n_zeros=len(rows.ends) - len(memberships),
        **rows.info(layout),
    )
    network = _checked(raw, rows, layout, options)
    sizes = groups_of(network).sizes
    if len(sizes) > 1 and (sizes == len(labels)).all():
        check_long_form(rows, layout, options, is_square=False)
    if not options.separator:
        return network
    n_merged = rows.n_rows - n_named  # Two papers may have the same title.
    return derived(network, info={**network.info, "n_merged_rows": n_merged})


def _check_order(layout: Layout, rows: Rows) -> None:
    """Groups and members share no values, so only names can tell which column is which."""
    if layout.basis is Basis.GIVEN:
        return
    names = [*layout.chosen_names, "", ""][:2]
    if layout.names and not names_membership(*names):
        is_reversed = names_membership(*reversed(names))
        remedy = columns_option(layout.columns[::-1], layout.names) if is_reversed else _COLUMNS
        raise layout.refusal("the header is not known to name a group and then a member", remedy)
    others = set() if layout.names else {*columns.candidates(layout, rows)} - {*layout.columns}
    if any(len(rows.profiles[i].hashes) > 1 for i in others):
        raise layout.refusal("more than two columns could hold the groups and members", _COLUMNS)


def _in_order(rows: Rows) -> Index:
    """For each cell, the first row that has it as its group."""
    first = np.zeros(len(rows.values), np.uint32)
    first[rows.ends[::-1, 0]] = np.arange(len(rows.ends), dtype=np.uint32)[::-1]  # The last wins.
    return first


def _checked(raw: RawGraph, rows: Rows, layout: Layout, options: Options) -> Network:
    network = simplified(raw)
    # Our signature is not enough: a spreadsheet keeps that line, and changes the delimiter.
    if options.exact_labels or EXACT_LABELS in dict(rows.comments).values():
        return network
    if repeats_throughout(raw) and raw.info["columns"] is None:
        cause = "the rows repeat their members, as those of an incidence matrix do"
        raise layout.refusal(cause, "only the members in each row", EXACT)
    if not network.n_edges:
        has_lists = any(re.search("[,;|\t]", str(label)) for label in network.labels or ())
        if has_lists or len(groups_of(network).members) > network.n_vertices:
            cause = "no group has two members, yet they recur, or a cell looks like a list"
            raise layout.refusal(cause, DELIMITER, SEPARATOR, EXACT)
    return network
