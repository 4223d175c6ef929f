"""Refuses a table in which something that is no vertex would become one, or a vertex vanish."""

from collections.abc import Iterator

from cliquenet.io._declarations import TEXT_LABELS
from cliquenet.io._labels import MISSING_VALUES, as_integers, is_grouped_number
from cliquenet.io._layout import Layout, body_of
from cliquenet.io._records import BLANKS, SPREADSHEET_ERROR, Comment, Record, TextTable
from cliquenet.io._source import fault, shown


def check_labels(
    names: list[str], comments: list[Comment], table: TextTable, layout: Layout
) -> None:
    def uses(suspects: set[str]) -> Iterator[tuple[Record, str]]:
        for row in body_of(table, layout, []) if suspects else ():
            yield from ((row, row.fields[i]) for i in layout.columns if row.fields[i] in suspects)

    for row, name in uses(_missing_values(names)):
        if not row.is_quoted:
            raise fault(
                row.line,
                f"{shown(name)} looks like a missing value or a total; delete the row, or quote "
                "it if it is a vertex",
            )
    if all(text != TEXT_LABELS for _, text in comments):
        for row, name in uses(_grouped_numbers(names)):
            raise fault(
                row.line,
                f"{shown(name)} may be a name, or a number with its thousands grouped; save the "
                f"numbers without separators, or add the line '{TEXT_LABELS}'",
            )
    _refuse_commented_edges(names, comments, table, layout)


def _missing_values(names: list[str]) -> set[str]:
    """Among numbers, NA or Total is not a vertex. Among names it may be Namibia."""
    errors = set(filter(SPREADSHEET_ERROR.fullmatch, names))
    marks = {name for name in names if name.lower() in MISSING_VALUES}
    if marks and as_integers([name for name in names if name not in marks]):
        return marks
    return errors


def _grouped_numbers(names: list[str]) -> set[str]:
    """Those that stand among plain integers."""
    others = [name for name in names if not name.isdigit()]
    return (
        set(others) if len(others) < len(names) and all(map(is_grouped_number, others)) else set()
    )


def _refuse_commented_edges(
    names: list[str], comments: list[Comment], table: TextTable, layout: Layout
) -> None:
    """Where vertices are hashtags, a row that starts with one must not vanish as a comment."""
    marks = {name[0] for name in names} & {"#", "%"}
    for line, text in comments:
        fields = text.split(None if table.delimiter == BLANKS else table.delimiter)
        if len(fields) < 2 or not fields[0][1:2].strip("#% "):
            continue
        in_named_table = len(fields) == len(layout.header or ()) and line >= layout.first_line
        if text[0] in marks or (in_named_table and not as_integers(names)):
            raise fault(
                line,
                f"{shown(text)} may be a comment or an edge; put a space after {text[0]} in a "
                "comment, or quote the vertex",
            )
