"""Text as a cell of a CSV or TSV file."""

import re
from collections.abc import Hashable

# A spreadsheet may also start a cell at a semicolon, a tab or a line break.
_FORMULA = re.compile(r"(?:\A|[;\t\r\n])[ \"]*[=+\-@]")
# Quoted, these cannot be taken for a comment, a missing value, the header or another delimiter.
_NEEDS_QUOTES = re.compile(r'[",;|#\t\r\n]')
_RESERVED_WORDS = {
    *("source", "group", "member", "total", "sum"),
    *("-", "--", ".", "?", "inf", "-inf", "nan", "nat", "\\n"),
    *("na", "n/a", "n.a.", "<na>", "null", "none", "nil", "missing", "unknown", "undefined"),
}


def is_formula(label: Hashable) -> bool:
    return isinstance(label, str) and bool(_FORMULA.search(label))


def csv_cell(text: str) -> str:
    misleads = _NEEDS_QUOTES.search(text) or text[:1] == "%" or text.lower() in _RESERVED_WORDS
    return quoted(text) if misleads else text


def quoted(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'
