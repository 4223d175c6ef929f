"""The one table renderer. Whatever a cell holds stays text in every format."""

import html
import math
import re
import sys
import textwrap
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias

TableFormat: TypeAlias = Literal["text", "markdown", "latex", "html"]

INDENT = "\N{EM SPACE}"  # Sets a row under the one above it.

_TEXT_WIDTH = 96
_MOST_PRINTED_ROWS = 48  # A tabular cannot break across pages.
_NO_TEXT = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]")
# It needs no package, and takes the rules of booktabs if that is loaded.
_LATEX_START = r"""{\footnotesize\raggedright\setlength{\tabcolsep}{2.8pt}
\providecommand{\toprule}{\hline}\providecommand{\midrule}{\hline}
\providecommand{\bottomrule}{\hline}"""
# It is numbered as a table, in a float or not. A float could not break across pages.
_LATEX_CAPTION = r"\expandafter\def\csname @captype\endcsname{table}\caption"
_STYLES = {"text": "simple", "markdown": "pipe", "latex": "latex_raw", "html": "html"}
_LATEX = str.maketrans(
    {character: "\\" + character for character in "&%$#_{}"}
    | {
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        "[": "{[}",  # At the start of a row it would be read as an argument of the line break.
        "*": "{*}",  # So would this.
        INDENT: r"\quad{}",
        "≤": r"$\leq$",
        "≥": r"$\geq$",
        "↑": r"$\uparrow$",
        "↓": r"$\downarrow$",
        "±": r"$\pm$",
        "α": r"$\alpha$",
        "ℓ": r"$\ell$",
        "⟨": r"$\langle$",
        "⟩": r"$\rangle$",
    }
)
_SPELLED = {
    "≤": "<=",
    "≥": ">=",
    "−": "-",
    "–": "-",
    "±": "+/-",
    "×": "x",
    "…": "...",
    "↑": "^",
    "↓": "v",
}
# A spreadsheet may also start a cell at a semicolon, a tab or a line break.
_FORMULA = re.compile(r"(?:\A|[;\t\r\n])[ \"]*[=+\-@]")
# Quoted, these cannot be taken for a comment, a missing value, the header or another delimiter.
_NEEDS_QUOTES = re.compile(r'[",;|#\t\r\n]')
_RESERVED_WORDS = {
    *("source", "group", "member", "total", "sum"),
    *("-", "--", ".", "?", "inf", "-inf", "nan", "nat", "\\n"),
    *("na", "n/a", "n.a.", "<na>", "null", "none", "nil", "missing", "unknown", "undefined"),
}


def number(value: float, digits: int = 4) -> str:
    """Whole numbers and large ones in full, the rest to a few significant digits."""
    if math.isnan(value):
        return "NaN"
    if isinstance(value, float) and abs(value) > 2**53:  # Its last digits would be made up.
        return f"{value:.{digits}g}"
    if math.isfinite(value) and (value == int(value) or abs(value) >= 10 ** (digits - 1)):
        return f"{round(value):,}"
    return f"{value:.{digits}g}"


def with_error(value: float, error: float) -> str:
    return f"{number(value)} ± {number(error, 2)}" if error > 0 else number(value)


@dataclass(frozen=True)
class Table:
    """Rows of text under a header, with notes below."""

    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    notes: Sequence[str] = ()  # An empty one is a gap.
    n_text_columns: int = 1  # These align left, the rest right.
    ends_in_text: bool = False  # Then the last column aligns left too.
    above: "Table | None" = None  # Another table, which stands first and shares the notes.
    introduction: Sequence[str] = ()  # Paragraphs above it.
    caption: str | None = None

    def render(self, format: TableFormat = "text") -> str:
        if format not in _STYLES:
            raise ValueError(f"format must be one of {', '.join(_STYLES)}, not {format!r}")
        blocks = list(self._bodies(format))
        notes = [_escape(note, format) for note in self.notes if note or format == "text"]
        first = [_escape(text, format) for text in (self.caption, *self.introduction) if text]
        if format == "html":
            above, below = ([f"<p>{html.escape(text)}</p>" for text in x] for x in (first, notes))
            return "\n".join([*above, *blocks, *below])
        if format == "text":
            return "\n\n".join(filter(None, [wrapped(first), *blocks, wrapped(notes)]))
        if format == "latex":
            if self.caption:
                first[0] = _LATEX_CAPTION + f"{{{first[0]}}}"
            parts = filter(None, [*first, *blocks, "\n\n".join(notes)])
            return "\n".join([_LATEX_START, "\n\n\\medskip\n".join(parts), r"\par}"])
        return "\n\n".join([*first, *blocks, *notes])

    def _bodies(self, format: TableFormat) -> Iterator[str]:
        from tabulate import tabulate

        if self.above is not None:
            yield from self.above._bodies(format)
        n_numeric = len(self.header) - self.n_text_columns - self.ends_in_text
        sides = (
            ["left"] * self.n_text_columns + ["right"] * n_numeric + ["left"] * self.ends_in_text
        )
        for rows in _pages(self.rows) if format == "latex" else [self.rows]:
            body = tabulate(
                [[_escape(cell, format) for cell in row] for row in rows],
                [_escape(cell, format) for cell in self.header],
                tablefmt=_STYLES[format],
                disable_numparse=True,
                preserve_whitespace=True,
                colalign=sides if rows else None,
            )
            for rule in ("top", "mid", "bottom") if format == "latex" else ():
                body = body.replace(r"\hline", rf"\{rule}rule", 1)
            if self.header:
                yield body


def wrapped(paragraphs: Sequence[str]) -> str:
    """For a terminal. A path or an option stays in one piece."""
    wrapper = textwrap.TextWrapper(
        _TEXT_WIDTH, subsequent_indent="  ", break_long_words=False, break_on_hyphens=False
    )
    return "\n".join(wrapper.fill(plain(paragraph)) for paragraph in paragraphs)


def plain(text: str) -> str:
    """Without what a terminal would obey, or UTF-8 could not hold."""
    return _NO_TEXT.sub(" ", text)


def _pages(rows: Sequence[Sequence[str]]) -> list[list[Sequence[str]]]:
    pages: list[list[Sequence[str]]] = [[]]
    for row in rows:
        if len(pages[-1]) >= _MOST_PRINTED_ROWS and not row[0].startswith(INDENT):
            pages.append([])
        pages[-1].append(row)
    return pages


def _escape(cell: str, format: TableFormat) -> str:
    text = plain(cell)
    if format == "markdown":
        escaped = re.sub(r"[\\`*|<$~&]|(?<=\])[(\[]|(?<!\w)_|_(?!\w)", r"\\\g<0>", text)
        return escaped.replace(INDENT, "&emsp;")
    if format == "latex":  # A sign is a minus, and two hyphens are no dash.
        signed = re.sub(r"(?<![\w-])-(?=\d)", "$-$", text.translate(_LATEX))
        return re.sub("-(?=-)", "-{}", signed)
    return text.replace(INDENT, "  ") if format == "text" else text  # tabulate escapes HTML.


class Tabular:
    """A result that prints as a table and shows as one in a notebook."""

    __slots__ = ()

    def _table(self) -> Table:
        raise NotImplementedError

    def table(self, format: TableFormat = "text") -> str:
        """This result as a table.

        Parameters
        ----------
        format
            "text", "markdown", "latex" or "html".

        Returns
        -------
        str
            The table and its notes, in which names and labels stay plain text.

        Examples
        --------
        >>> import cliquenet as cn
        >>> cn.CliqueDistribution({3: 20}).table("markdown").splitlines()[-1]
        '|      3 |      20 |'
        """
        return self._table().render(format)

    def __str__(self) -> str:
        return printable(self.table())

    def _repr_html_(self) -> str:
        return self.table("html")


def printable(text: str) -> str:
    """For a stdout in ASCII or a code page: a sign is spelled out, and all else is escaped."""
    encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
    for sign, spelled in _SPELLED.items():
        if not sign.encode(encoding, "ignore"):
            text = text.replace(sign, spelled)
    return text.encode(encoding, "backslashreplace").decode(encoding)


def is_formula(label: Hashable) -> bool:
    return isinstance(label, str) and bool(_FORMULA.search(label))


def csv_cell(text: str) -> str:
    misleads = _NEEDS_QUOTES.search(text) or text[:1] == "%" or text.lower() in _RESERVED_WORDS
    return quoted(text) if misleads else text


def quoted(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'
