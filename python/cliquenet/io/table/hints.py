"""The refusals of a table. Each computes the options that settle its doubt, and decides nothing."""

from collections.abc import Sequence
from itertools import chain, combinations

from cliquenet.errors import FormatError
from cliquenet.io._labels import MISSING_VALUES, is_number
from cliquenet.io._source import fault, shown
from cliquenet.io.table.layout import Basis, Layout, Top
from cliquenet.io.table.names import Pair, may_name_a_list, named_pairs
from cliquenet.io.table.rows import NO_SHARING, Sharing
from cliquenet.io.table.sample import BLANKS, SAMPLE_SIZE, Row, column_of, counts_up, width_of

ANY_COLUMNS = "if each row is one edge, name its two columns with columns= (--columns)"
SPACED_NAMES = "if a name contains the delimiter, quote it or pass delimiter= (--delimiter)"
NO_ROWS = (
    "the file has no edges: it is empty, or all comments; if its vertices start with # or %, pass "
    "hashtags=True (--hashtags)"
)
PACKED_CELLS = (
    "the cells hold brackets, or lists of vertices; remove the brackets, and give an adjacency "
    "list one delimiter and pass format= (--format)"
)
_MATRIX = (
    "this looks like an adjacency or incidence matrix; load it with NumPy or pandas and pass that "
    "to cliquenet, or save it as Matrix Market"
)
_TRANSPOSE = (
    "this looks like the transpose of an edge list, with an edge in each column; save it with an "
    "edge in each row"
)


def columns_option(columns: Pair, names: Sequence[str] | None = None) -> str:
    """By name, where both have one that is theirs alone and that a shell can take."""
    picked = tuple(name for i in columns for name in (names or ())[i : i + 1])
    lowered = [name.lower() for name in names or ()]
    if len(picked) == 2 and all(
        lowered.count(name.lower()) == 1
        and name[:1].isalpha()
        and name.isprintable()
        and set(name).isdisjoint(",'\\")
        for name in picked
    ):
        return f"columns={picked} (--columns '{','.join(picked)}')"
    return f"columns={columns} (--columns {columns[0]},{columns[1]})"


def format_option(format: str, has_header: bool = False) -> str:
    if has_header:
        return f"format='{format}', header=True (--format {format} --header)"
    return f"format='{format}' (--format {format})"


def header_or_edge(first: Row, cause: str) -> FormatError:
    return fault(
        first.line,
        f"{cause}, so it may be a header or an edge; pass header=True (--header) or header=False "
        "(--no-header)",
    )


def either_delimiter(line: int, *marks: str) -> FormatError:
    options = " or ".join(f"delimiter={mark!r} (--delimiter {mark!r})" for mark in marks)
    return fault(line, f"both {marks[0]!r} and {marks[1]!r} could separate fields; pass {options}")


def incomplete_row(line: int, fields: list[str], layout: Layout) -> FormatError:
    may_be_list = layout.basis is Basis.FIRST and len(fields) == 1
    return fault(
        line,
        f"an edge needs two vertices, but this has {shown(layout.delimiter.join(fields))}; if "
        "the file is whole, start a title with #, delete a row with a missing value, or pass "
        "delimiter= (--delimiter) or columns= (--columns)"
        + (f"; {_as_lists(layout.top)}" if may_be_list else ""),
    )


def wider_than_header(widths: dict[int, int], layout: Layout) -> FormatError:
    n_names = len(layout.names)
    line, width = min((line, width) for width, line in widths.items() if width > n_names)
    cause = f"{width} fields where the header has {n_names}"
    if [*widths] == [n_names + 1]:
        option = columns_option((layout.columns[0] + 1, layout.columns[1] + 1))
        cause += f"; if each row starts with its own name, as in R, pass {option}"
    return fault(line, f"{cause}; {SPACED_NAMES}; {ANY_COLUMNS}")


def uneven_rows(widths: dict[int, int], layout: Layout, are_numbers: bool) -> FormatError:
    (first_line, first_width), (line, width), *_ = sorted((n, w) for w, n in widths.items())
    hints = [_as_lists(layout.top), ANY_COLUMNS, *[SPACED_NAMES] * (not are_numbers)]
    cause = f"{width} fields where line {first_line} has {first_width}"
    return fault(line, "; ".join([cause, *hints]))


def doubtful_columns(
    cause: str, pairs: list[Pair], sharing: dict[Pair, Sharing], layout: Layout
) -> FormatError:
    """The hint is the pairs that share most, or the shape that the table seems to have."""
    body, width = layout.top.body, width_of(layout.top.body)
    if shape := _shape(layout):
        return fault(layout.line, f"{cause}; {shape}; {ANY_COLUMNS}")
    best = _best_pairs(pairs, sharing, body)
    # Weights can share more than the ends of a small or bipartite network, but they make loops.
    if layout.columns in pairs[:1] and _is_simple(layout.columns, body):
        others = [pair for pair in best if pair != layout.columns]
        best = sorted([*others[:3], layout.columns], key=lambda pair: not _is_simple(pair, body))
    if (0, 1) in pairs and min(layout.columns) > 1:  # The named pair may only describe those.
        best = [*dict.fromkeys([(0, 1), *best])]
    names = layout.names if named_pairs(layout.names) or not layout.top.is_comment else None
    options = " or ".join(columns_option(pair, names) for pair in best[:4])
    hints = [f"pass {options}" if best else ANY_COLUMNS]
    if best and not sharing.get(pairs[0], NO_SHARING).jaccard:
        hints.append("in a bipartite network the right columns share nothing, so name them")
    # In a list, three columns or more draw on the same values.
    columns = [{*column_of(body, i)} for i in range(min(width, 4))]
    are_alike = width > 2 and all(2 * len(c & columns[0]) > len(c) > 1 for c in columns)
    are_linked = any(len({*a, *b}) == 3 for a, b in combinations(best[:20], 2))
    if are_linked and (not any(map(str.isdigit, columns[1])) or (are_alike and width > 3)):
        hints = [_as_lists(layout.top), f"if each row is one edge, pass {options}"]
    elif are_linked or are_alike:  # Three numbers may also be an id and an edge.
        hints.append(_as_lists(layout.top))
    if layout.delimiter == BLANKS and not any(map(str.isdigit, body[0].fields if body else ())):
        hints.append(SPACED_NAMES)
    if not (layout.top.is_sure or layout.names or "header=" in "".join(hints)):
        hints.append("if this line names the columns, pass header=True (--header)")
    return fault(layout.line, "; ".join([cause, *hints]))


def _best_pairs(pairs: list[Pair], sharing: dict[Pair, Sharing], body: list[Row]) -> list[Pair]:
    """By how well and how many values they share. If none shares any, the only one that varies."""
    cells = {i: column_of(body, i) for i in {*chain(*pairs)}}
    counters = {i for i in cells if counts_up(cells[i])}  # They share with any small numbers.
    scores = {}
    for pair in pairs:
        shared = sharing.get((min(pair), max(pair)), NO_SHARING)
        scores[pair] = shared.jaccard * shared.n_shared / (10 if counters & {*pair} else 1)
    if best := max(scores.values(), default=0):
        return sorted((p for p in pairs if 2 * scores[p] >= best), key=lambda p: -scores[p])
    varying = [pair for pair in pairs if all(len({*cells[i]}) > 1 for i in pair)]
    return varying if len(varying) == 1 else []


def _is_simple(pair: Pair, body: list[Row]) -> bool:
    """Whether the pairs have no loop or repeat, without a first column of ids to see to that."""
    first, second = (column_of(body, i) for i in pair)
    edges = {frozenset(ends) for ends in zip(first, second, strict=False) if ends[0] != ends[1]}
    return len({*first}) < len(edges) == len(body)


def _shape(layout: Layout) -> str | None:
    """Beside any row names, a matrix has only numbers: a square of them, flags, or many zeros."""
    body, width = layout.top.body, width_of(layout.top.body)
    cells = {c for row in body[1:] for c in row.fields[1:] if c.lower() not in MISSING_VALUES}
    has_numbers = all(map(is_number, cells - {""}))
    is_square = len(body) in (width, width - 1) or min(len(body), width) >= SAMPLE_SIZE - 1
    nonzero = [[c for c in column_of(body, i) if c.strip("0.")] for i in range(1, min(width, 4))]
    is_sparse = width > 3 and 4 * max(map(len, nonzero)) <= 3 * len(body)
    is_wide = 1 < len(body) < 4 and width > len(body) + 1 and not named_pairs(layout.names)
    has_spaced_names = layout.delimiter == BLANKS and not has_numbers and width <= 6
    if is_wide and not has_spaced_names and (width > 6 or not is_sparse):
        return _TRANSPOSE
    is_matrix = has_numbers and width > 2 and (is_square or is_sparse or cells <= {"0", "1"})
    return _MATRIX if is_matrix and cells else None


def size_or_edge(top: Top) -> FormatError:
    sizes = shown(" ".join(top.body[0].fields))
    return header_or_edge(
        top.body[0], f"{_as_metis(top)}{sizes} fits the numbers of vertices and edges"
    )


def _as_metis(top: Top) -> str:
    """It has the number of vertices, and then a row for each."""
    first, *others = [top.header_row, *top.body] if top.header_row else top.body
    is_sized = len(first.fields) == 2 and all(map(str.isdecimal, first.fields))
    fits = is_sized and len(others) == min(int(first.fields[0][:9]), SAMPLE_SIZE - 1)
    is_list = fits and len({len(row.fields) for row in others}) > 1
    return f"if row n + 1 has the neighbours of n, pass {format_option('metis')}; " * is_list


def _as_lists(top: Top) -> str:
    """An adjacency list has one row for each vertex."""
    metis = _as_metis(top)
    has_header = bool(top.header_row) or may_name_a_list(top.body)
    groups = f"if each row is a group, pass {format_option('groups', has_header)}"
    if len(set(column_of(top.body, 0))) < len(top.body):
        return metis + groups
    return metis + (
        "if this is an adjacency list, with a vertex and its neighbours in each row, pass "
        f"{format_option('adjlist', has_header)}; {groups}"
    )
