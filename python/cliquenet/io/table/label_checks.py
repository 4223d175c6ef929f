"""Refuses a table in which a cell is no vertex, or two vertices would be confused."""

import re
from decimal import Decimal
from itertools import chain

import numpy as np

from cliquenet.io._labels import (
    MISSING_VALUES,
    NEVER_NAMES,
    as_integers,
    is_grouped_number,
    is_number,
    twins,
)
from cliquenet.io._source import fault, shown
from cliquenet.io.table.declarations import TEXT_LABELS, Declarations
from cliquenet.io.table.layout import Basis, Layout
from cliquenet.io.table.names import END_NAMES, names_ends
from cliquenet.io.table.options import Options
from cliquenet.io.table.rows import Rows
from cliquenet.io.table.sample import BLANKS, Row

# Our CSV quotes labels that look like missing values, but the first release left these bare.
_BARE_IN_STORED_FILES = {
    "\\n",
    "<na>",
    "n.a.",
    "nat",
    "nil",
    "missing",
    "unknown",
    "undefined",
    ".",
}
_RULE = re.compile(r":?[-=]{3,}:?")  # Below the header, in Markdown and from SQL shells.
_SCIENTIFIC = re.compile(r"-?\d(?:[.,]\d{1,99})?[eE]\+?(\d{1,2})")


def check_labels(
    rows: Rows, layout: Layout, declared: Declarations, options: Options, is_list: bool = False
) -> None:
    if options.exact_labels or declared.has_exact_labels:
        return
    words = (text for text in rows.texts if not is_number(text) and not is_grouped_number(text))
    is_numbered = not declared.has_text_labels and all(map(_is_missing, words))
    _refuse_missing_values(rows, layout, is_numbered, is_list)
    if is_numbered:
        _refuse_altered_numbers(rows, declared)
    elif not declared.has_text_labels:
        _refuse_stray_row(rows, layout)
    if not all(map(str.isascii, chain(rows.texts, declared.isolated))):
        _refuse_twins(rows, declared)


def _is_missing(text: str) -> bool:
    return text.lower() in MISSING_VALUES or text in NEVER_NAMES


def _refuse_missing_values(rows: Rows, layout: Layout, is_numbered: bool, is_list: bool) -> None:
    """Among numbers, NA or Total is no vertex. Among names it may be Namibia."""
    marks = set(NEVER_NAMES)
    if is_numbered and len(found := [*filter(_is_missing, rows.texts)]) < len(rows.values):
        marks.update(found)
    quotes_all = bool(layout.top.header and layout.top.header.is_quoted)
    if is_list or (quotes_all and not rows.text_is_bare.all()):
        marks.add("NA")  # R pads lists with it, and leaves it bare where it quotes every name.
    marks.intersection_update(rows.texts)
    if marks and _is_as_we_write(rows, layout):
        stored = {mark for mark in marks if mark.lower() in _BARE_IN_STORED_FILES}
        # Exports look the same, but have only numbers beside their missing values, and no quotes.
        is_export = is_numbered and (rows.values >= 0).any() and rows.text_is_bare.all()
        marks -= stored - NEVER_NAMES if is_export else stored
    for i in sorted(map(rows.texts.index, marks)):
        if rows.text_is_bare[i] or (quotes_all and is_numbered and rows.texts[i] in NEVER_NAMES):
            raise fault(
                int(rows.text_lines[i]),
                f"{shown(rows.texts[i])} looks like a missing value or a total; delete the row, or "
                "quote it if it is a vertex",
            )


def _refuse_stray_row(rows: Rows, layout: Layout) -> None:
    """A footer, a second header or a slip: words among numbers, or From and To, in one row only."""
    if len(rows.texts) <= 2 and len(rows.texts) * len(rows.values) >= 10:
        odd = [text for text in rows.texts if not is_number(text)]
    elif layout.names and layout.top.body:
        odd = [text for text in rows.texts if text.lower() in END_NAMES]
        odd = odd if names_ends(odd) else [*filter(_RULE.fullmatch, layout.top.body[0].fields)]
    else:
        return
    words = [i for i, text in enumerate(rows.texts if odd else ()) if text in odd]
    if not (words := [i for i in words if rows.text_is_bare[i]]) or _is_as_we_write(rows, layout):
        return
    positions = np.flatnonzero(np.isin(rows.values, [~i for i in words]))
    if np.isin(rows.ends, positions).any(axis=1).sum() == 1:
        raise fault(
            int(rows.text_lines[words[0]]),
            f"only this row has {shown(rows.texts[words[0]])}, which looks like a header or a "
            "footer; delete the row, or quote it if it is a vertex",
        )


def _is_as_we_write(rows: Rows, layout: Layout) -> bool:
    """Our CSV has this header in line 1, and each vertex's edges together, to later vertices."""
    has_header = layout.top.header_row == Row(1, ["source", "target"])
    if not (has_header and layout.basis is Basis.NAMED and len(rows.ends)):
        return False
    sources, targets = rows.ends.T
    n_runs = 1 + np.count_nonzero(sources[1:] != sources[:-1])
    place = np.full(len(rows.values), len(sources))
    place[sources] = np.arange(len(sources))
    return bool(n_runs == rows.uses(0).sum() and (place[sources] < place[targets]).all())


def _refuse_altered_numbers(rows: Rows, declared: Declarations) -> None:
    are_grouped = len(rows.texts) < len(rows.values) and all(map(is_grouped_number, rows.texts))
    would_merge = as_integers([t.replace(",", ".") for t in (*rows.texts, *declared.isolated)])
    for line, text in zip(rows.text_lines.tolist(), rows.texts, strict=True):
        if are_grouped:
            raise fault(
                line,
                f"{shown(text)} may be a name, or a number with its thousands grouped; save the "
                f"numbers without separators, or add the line '{TEXT_LABELS}'",
            )
        if would_merge and _is_rounded(text):
            raise fault(
                line,
                f"{shown(text)} looks like an id that was rounded, which merges vertices; export "
                "the ids as text, or as whole numbers",
            )


def _refuse_twins(rows: Rows, declared: Declarations) -> None:
    if pair := twins(dict.fromkeys([*rows.cells(), *declared.isolated])):
        lines = [int(rows.text_lines[rows.texts.index(t)]) for t in pair if t in rows.texts]
        raise fault(
            max(lines, default=min(declared.lines, default=1)),
            f"{pair[0]!a:.80} and {pair[1]!a:.80} differ only in Unicode form or kind of space; "
            "spell them alike if they are one vertex, or pass exact_labels=True (--exact-labels) "
            "to keep them apart",
        )


def _is_rounded(text: str) -> bool:
    """Spreadsheets and %g show six digits. R writes 100000 as 1e+05, where that is shorter."""
    if not (found := _SCIENTIFIC.fullmatch(text)):
        return False
    n_digits, n_shown = int(found[1]) + 1, len(Decimal(text.replace(",", ".")).as_tuple().digits)
    is_cut = n_shown < n_digits and (n_digits > 11 or (n_shown <= 7 and len(text) > n_digits))
    return is_cut or n_digits > 16


def check_comments(rows: Rows, layout: Layout, options: Options, is_list: bool = False) -> None:
    """Where vertices are hashtags, a row that starts with one must not vanish as a comment."""
    delimiter = layout.delimiter
    suspects = [
        (line, text, len(text.split(None if delimiter == BLANKS else delimiter)))
        for line, text in rows.comments
        if text[1:2].strip().strip("#%")
    ]
    if not suspects or options.hashtags is not None:
        return
    marks = {text[0] for text in rows.texts}
    has_names = as_integers(rows.texts) is None or not rows.n_rows
    width = len(layout.names) or min(rows.widths, default=2)
    fitting = [line for line, _, n_fields in suspects if n_fields == width]
    for line, text, n_fields in suspects:
        is_header = fitting == [line] and line <= layout.line and not is_list
        is_row = is_list or (n_fields == width and (delimiter != BLANKS or bool(layout.names)))
        if (n_fields > 1 and text[0] in marks) or (has_names and is_row and not is_header):
            raise fault(
                line,
                f"{shown(text)} may be a comment or a row; pass hashtags=True (--hashtags) if such "
                "lines are rows, or hashtags=False (--no-hashtags)",
            )
