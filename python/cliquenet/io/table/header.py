"""Where the rows of a table start, and which line names its columns."""

from collections.abc import Sequence

from cliquenet.io._labels import MISSING_VALUES, is_number
from cliquenet.io._source import fault
from cliquenet.io.table.declarations import declarations_in
from cliquenet.io.table.hints import header_or_edge
from cliquenet.io.table.layout import Top
from cliquenet.io.table.names import MAX_COLUMNS, is_attribute, named_pairs, names_ends, stem_of
from cliquenet.io.table.options import Options
from cliquenet.io.table.sample import BLANKS, Row, Sample, column_of, width_of


def find_top(sample: Sample, options: Options, is_csv: bool) -> Top:
    n_titles = _count_titles(sample.rows, options.header)
    titles, rows = sample.rows[:n_titles], sample.rows[n_titles:]
    first, comment = rows[0], _commented_header(sample, rows)
    positions = [column for column in options.columns or () if isinstance(column, int)]
    wanted = {column.lower() for column in options.columns or () if isinstance(column, str)}
    is_header = options.header is not False and looks_like_header(rows, positions)

    if comment and not is_header:
        names = comment.fields
        if wanted <= set(map(str.lower, names)) if wanted else named_pairs(names):
            return Top(rows, comment, True, True, titles)
    if options.header or is_header or (wanted and options.header is None):
        is_sure = bool(options.header or wanted or names_ends(first.fields))
        return Top(rows[1:], first, False, is_sure, titles)
    if options.header is None and not titles and _may_be_from_pandas(rows):
        if is_csv or sample.delimiter == ",":
            raise header_or_edge(first, "this is how pandas names columns")
        if sample.delimiter != BLANKS and column_of(rows, 0)[1:] != column_of(rows, 1)[:-1]:
            is_header = None  # Unless the rows follow a path, 0 must be a vertex further down.
    return Top(rows, comment, bool(comment), is_header is not None, titles)


def looks_like_header(rows: Sequence[Row], positions: Sequence[int] = ()) -> bool | None:
    """A header is unlike the cells below it, and an edge is like them. None if it is neither."""
    names = rows[0].fields
    if names_ends(names):
        return True
    body = [row for row in rows if row.fields != names]  # Joined files repeat their header.
    below = [column_of(body, i) for i in range(min(len(names), MAX_COLUMNS))]
    pairs = named_pairs(names)
    ends = positions or (pairs[0] if pairs else [i for i, cells in enumerate(below) if cells][:2])
    if len(ends) < 2 or max(ends) >= len(names) + bool(positions) or not body:
        return False
    own = {name for i in ends for name in names[i : i + 1]}
    others = {cell for i in ends for cell in column_of(body, i)}
    has_numbers = any(map(is_number, others))
    has_row_names = not names[0] and len(names) > 2 and len({*below[0]}) == len(body)
    if has_row_names or (own == {"0", "1"} and not has_numbers):
        return True  # From pandas or R.
    if own & others or (has_numbers and any(map(is_number, own))):
        return False
    if stems := {stem_of(name) for name in own - {*map(stem_of, own)}} & {*map(stem_of, others)}:
        # P1 and P2 above P3 are an edge, but user1 and user2 may well be names.
        return None if pairs and min(map(len, stems)) > 1 else False
    # One sign is too few: Ada,Bo,tbd and BRCA1,BRCA2 may be edges.
    words = [i for i, cells in enumerate(below) if _is_word_above_numbers(names[i], cells)]
    shapes = {*map(_shape, own)}
    is_telling = any(_shape(names[i]) in shapes or is_attribute(names[i], True) for i in words)
    is_unlike = shapes.isdisjoint(map(_shape, others))
    return len(words) + is_telling + is_unlike + bool(pairs and not words) > 1 or None


def _shape(text: str) -> tuple[bool, ...]:
    """BRCA1 has that of TP53, and gene1 has not."""
    return len(text) > 1, text.isupper(), text.islower(), stem_of(text) == text, " " in text


def _is_word_above_numbers(name: str, cells: list[str]) -> bool:
    """Or above numbered ids, such as p1 and p2."""
    values = {cell for cell in cells if cell.lower() not in MISSING_VALUES}
    if not values or not name[:1].isalpha() or name.lower() in MISSING_VALUES:
        return False
    stems = {*map(stem_of, values)}
    are_ids = len(values) > len(stems) == 1 and stem_of(name) == name not in values
    return are_ids or all(map(is_number, values))


def _may_be_from_pandas(rows: Sequence[Row]) -> bool:
    """It calls unnamed columns 0, 1, 2 …, and columns that were added to those have words."""
    names = rows[0].fields[:MAX_COLUMNS]
    return (names[:2] == ["0", "1"] and not rows[0].has_data) and all(
        name == str(i) or not (is_number(name) or name in column_of(rows[1:], i))
        for i, name in enumerate(names)
    )


def _count_titles(rows: Sequence[Row], header: bool | None) -> int:
    """Above a header, rows of one cell or of words and another width. Or else N and E alone."""
    for n, row in enumerate(rows[:20] if header is not False else ()):
        edges = [
            above
            for above in rows[:n]
            if sum(map(bool, above.fields)) > 1
            and (len(above.fields) == len(row.fields) or all(map(is_number, above.fields[:2])))
        ]
        if edges and names_ends(row.fields):
            raise fault(
                edges[0].line,
                f"this stands above what looks like a header in line {row.line}; start it with # "
                "if it is a title, or pass header=False (--no-header) if both are edges",
            )
        are_lone = width_of(rows[:n]) == 1 and not is_number(rows[0].fields[0])
        if not edges and looks_like_header(rows[n:]) in ((True, None) if are_lone else (True,)):
            return n
    n = next((i for i, row in enumerate(rows) if len(row.fields) > 1), 0)
    return n if n <= 2 and not header and all(row.fields[0].isdecimal() for row in rows[:n]) else 0


def _commented_header(sample: Sample, rows: Sequence[Row]) -> Row | None:
    """A comment directly above the rows, with as many fields."""
    line, width = rows[0].line - 1, width_of(rows)
    text = dict(sample.comments).get(line, "").lstrip("#% ")
    if not text or line in declarations_in(sample.comments).lines:
        return None
    for mark in (None,) if sample.delimiter == BLANKS else (sample.delimiter, None):
        cells = [cell.strip(' "') for cell in text.split(mark)]
        # The rows seem narrower than they are where their last cells are all empty.
        if len(cells) == width or (mark and cells[width:] and named_pairs(cells)):
            return Row(line, cells)
    return None
