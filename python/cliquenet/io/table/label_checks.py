"""A label is refused if it stands for a missing value, is a twin of another, or lists others."""

import re
from decimal import Decimal
from typing import TypeAlias

import numpy as np

from cliquenet.io._labels import MISSING_VALUES, as_integers, is_grouped_number, is_number
from cliquenet.io._source import shown
from cliquenet.io.table.declarations import TEXT_LABELS
from cliquenet.io.table.options import EXACT, Options
from cliquenet.io.table.rows import Rows
from cliquenet.io.table.sample import BLANKS, Layout, Row
from cliquenet.network.interop.column_names import names_ends
from cliquenet.network.interop.doubtful_labels import NEVER_NAMES, packed_list, twins

_OUR_HEADERS = [
    Row(1, ["source", "target", *more.split()]) for more in ("", "weight", "type", "weight type")
]
# Below the first, these are labels: the first release did not quote them.
_ONCE_BARE = {"\\n", "<na>", "n.a.", "nat", "nil", "missing", "unknown", "undefined", "."}
_RULE = re.compile(r":?[-=]{3,}:?")  # Below the header, in Markdown and from SQL shells.
_SCIENTIFIC = re.compile(r"-?\d(?:[.,]\d{1,99})?[eE]\+?(\d{1,2})")
_DELETE = "deleting the row, or quoting a true vertex"

Doubt: TypeAlias = tuple[str, str, str] | None  # A label, what is wrong with it, and the remedy.


def check_labels(rows: Rows, layout: Layout, *, are_groups: bool = False) -> None:
    """The names of groups, such as titles, are never lists."""
    if rows.declared.has_exact_labels or not rows.texts + rows.declared.isolated:
        return
    words = (text for text in rows.texts if not is_number(text) and not is_grouped_number(text))
    is_numbered = not rows.declared.has_text_labels and all(map(_is_missing, words))
    found = (
        _missing_value(rows, layout, is_numbered)
        or (_altered_number(rows) if is_numbered else _stray_row(rows, layout))
        or _twin(rows)
        or (None if are_groups else _list(rows, layout))
    )
    if found:
        text, cause, remedy = found
        line = int(rows.text_lines[rows.texts.index(text)]) if text in rows.texts else None
        raise layout.refusal(f"{shown(text)} {cause}", remedy, EXACT, line=line)


def _is_missing(text: str) -> bool:
    return text.lower() in MISSING_VALUES or text in NEVER_NAMES


def _missing_value(rows: Rows, layout: Layout, is_numbered: bool) -> Doubt:
    """Among numbers, NA or Total is no vertex. Among names it may be Namibia."""
    marks = set(NEVER_NAMES)
    if is_numbered and len(found := [*filter(_is_missing, rows.texts)]) < len(rows.values):
        marks.update(found)
    quotes_all = bool(layout.header and layout.header.is_quoted)
    if layout.has_lists or (quotes_all and not rows.text_is_bare.all()):
        marks.add("NA")  # R pads lists with it, and leaves it bare where it quotes every name.
    if layout.header == _OUR_HEADERS[0]:
        is_export = is_numbered and (rows.values >= 0).any() and rows.text_is_bare.all()
        once_bare = {mark for mark in marks if mark.lower() in _ONCE_BARE}
        marks -= once_bare - NEVER_NAMES if is_export else once_bare
    for i in sorted(map(rows.texts.index, marks.intersection(rows.texts))):
        if rows.text_is_bare[i] or (quotes_all and is_numbered and rows.texts[i] in NEVER_NAMES):
            return rows.texts[i], "looks like a missing value or a total", _DELETE
    return None


def _stray_row(rows: Rows, layout: Layout) -> Doubt:
    """A footer or a second header: words among numbers, or From and To, in one row only."""
    if layout.header in _OUR_HEADERS or rows.declared.has_text_labels:
        return None
    odd = [text for text in rows.texts if text.lower() in ("source", "target", "from", "to")]
    if len(rows.texts) <= 2 and len(rows.texts) * len(rows.values) >= 10:
        odd = [text for text in rows.texts if not is_number(text)]
    elif not (layout.header and names_ends(odd)):
        odd = [cell for row in layout.body[:1] for cell in row.fields if _RULE.fullmatch(cell)]
    places = [rows.texts.index(text) for text in odd if text in rows.texts]
    places = [i for i in places if rows.text_is_bare[i]]
    positions = np.flatnonzero(np.isin(rows.values, [~i for i in places]))
    if places and rows.n_rows > 1 and np.isin(rows.ends, positions).any(axis=1).sum() == 1:
        return rows.texts[places[0]], "is in only this row, like a header or a footer", _DELETE
    return None


def _altered_number(rows: Rows) -> Doubt:
    if 0 < len(rows.texts) < len(rows.values) and all(map(is_grouped_number, rows.texts)):
        remedy = f"numbers without separators, or the line '{TEXT_LABELS}'"
        return rows.texts[0], "may be a name, or a number with its thousands grouped", remedy
    would_merge = as_integers([t.replace(",", ".") for t in (*rows.texts, *rows.declared.isolated)])
    for text in filter(_is_rounded, rows.texts if would_merge else ()):
        return text, "looks like a rounded id, which merges vertices", "ids saved as text"
    return None


def _is_rounded(text: str) -> bool:
    """Spreadsheets and %g show six digits. R writes 100000 as 1e+05, where that is shorter."""
    if not (found := _SCIENTIFIC.fullmatch(text)):
        return False
    n_digits, n_shown = int(found[1]) + 1, len(Decimal(text.replace(",", ".")).as_tuple().digits)
    is_cut = n_shown < n_digits and (n_digits > 11 or (n_shown <= 7 and len(text) > n_digits))
    return is_cut or n_digits > 16


def _twin(rows: Rows) -> Doubt:
    is_ascii = all(map(str.isascii, rows.texts + rows.declared.isolated))
    if is_ascii or not (pair := twins(dict.fromkeys([*rows.cells(), *rows.declared.isolated]))):
        return None
    later = max(
        (text for text in pair if text in rows.texts), key=rows.texts.index, default=pair[1]
    )
    cause = f"has a twin: {pair[0]!a:.80} and {pair[1]!a:.80} differ only in form or kind of space"
    return later, cause, "one spelling"


def _list(rows: Rows, layout: Layout) -> Doubt:
    # As Python prints lists, tuples or sets. A label in brackets closes its own.
    if any(row.fields[0][-1:] not in ")]}" for row in layout.body) and all(
        re.fullmatch(r"[(\[{].*[)\]}]", "".join(row.fields)) and not row.is_quoted
        for row in layout.body
    ):
        return layout.body[0].fields[0], "starts a list in brackets", "removing the brackets"
    found = packed_list(rows.texts, (str(value) for value in rows.values if value >= 0))
    if not found or (
        layout.header in _OUR_HEADERS and not rows.text_is_bare[rows.texts.index(found[0])]
    ):
        return None
    option = f"separator={found[1]!r} (--separator {found[1]!r})"
    return (
        found[0],
        "is a list of vertices",
        f"{option}, and columns= (--columns) to end with its column",
    )


def check_comments(rows: Rows, layout: Layout, options: Options) -> None:
    """Where vertices are hashtags, a row that starts with one must not vanish as a comment."""
    mark = None if layout.sample.delimiter == BLANKS else layout.sample.delimiter
    suspects = [
        (n, text, len(text.split(mark)))
        for n, text in rows.comments
        if text[1:2].strip().strip("#%") and n not in rows.declared.lines
    ]
    if not suspects or options.hashtags is not None:
        return
    marks = {text[0] for text in rows.texts}
    has_names = as_integers(rows.texts) is None or not rows.n_rows
    width = len(layout.names) or min(rows.widths, default=2)
    fitting = [line for line, _, n_fields in suspects if n_fields == width]
    for line, text, n_fields in suspects:
        is_header = fitting == [line] and line <= layout.line and not layout.has_lists
        is_row = layout.has_lists or (n_fields == width and bool(mark or layout.names))
        if (n_fields > 1 and text[0] in marks) or (has_names and is_row and not is_header):
            remedy = "hashtags=True (--hashtags) for rows, or hashtags=False (--no-hashtags)"
            raise layout.refusal(f"{shown(text)} may be a comment or a row", remedy, line=line)
