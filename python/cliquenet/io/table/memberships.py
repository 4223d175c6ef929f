"""Tells a table of groups and their members from one of edges, and finds its two columns."""

from collections.abc import Sequence
from itertools import combinations

from cliquenet.io._labels import as_integers
from cliquenet.io._source import fault, shown
from cliquenet.io.table.columns import NEARLY, usable_columns
from cliquenet.io.table.hints import columns_option, format_option
from cliquenet.io.table.layout import Basis, Layout
from cliquenet.io.table.names import words_of
from cliquenet.io.table.rows import Rows

_GROUPS = {
    *("group", "paper", "article", "movie", "film", "event"),
    *("team", "project", "item", "course", "club", "board"),
}
_MEMBERS = {"member", "author", "actor", "person", "user", "student"}


def check_one_numbering(layout: Layout, rows: Rows) -> None:
    """Under unrelated names such as paper and author, the number 1 may stand for two things.

    One name may be that of a group. Other signs are the same first number, a far smaller last one,
    and a loop. Under the names of two ids one will do; otherwise it takes the first and another.
    """
    names = layout.chosen_names
    if layout.basis is not Basis.FIRST or rows.texts or len({*names}) < 2 or as_integers(names):
        return
    in_first, in_second = rows.uses(0), rows.uses(1)
    if not (in_first & in_second).any() or ((in_first == in_second).all() and not rows.has_loop()):
        return
    first, second = rows.values[in_first], rows.values[in_second]
    fewer, more = sorted([int(first.max()), int(second.max())])
    signs = first.min() == second.min(), fewer < NEARLY * more, fewer < more and rows.has_loop()
    are_ids = all(words_of(name)[-1:] == ("id",) for name in names)
    are_apart = any(signs) if are_ids else signs[0] and any(signs[1:]) and not layout.top.is_comment
    if are_apart or sum(_have(names, _GROUPS)) == 1:
        raise fault(
            layout.line,
            f"{shown(names[0])} and {shown(names[1])} may be numbered apart; to join the members "
            f"of each {shown(names[0])}, pass {format_option('memberships')}; if both number "
            f"the same vertices, pass {columns_option(layout.columns, layout.names)}",
        )


def check_group_columns(layout: Layout, rows: Rows) -> None:
    """Groups and their members share no values, so no other column may be able to hold either."""
    usable = [] if layout.is_settled else usable_columns(layout, rows)
    if any(len(rows.profiles[i].hashes) > 1 for i in {*usable} - {*layout.columns}):
        options = " or ".join(columns_option(p, layout.names) for p in combinations(usable[:4], 2))
        raise fault(
            layout.line,
            "more than two columns could hold the groups and their members; name the two, the "
            f"group first, with {options or 'columns= (--columns)'}",
        )
    names = layout.chosen_names
    ranks = [g - m for g, m in zip(_have(names, _GROUPS), _have(names, _MEMBERS), strict=True)]
    if layout.basis is Basis.FIRST and ranks != sorted(ranks, reverse=True):
        first, second = layout.columns
        raise fault(
            layout.line,
            f"the group comes first, but {shown(names[0])} looks like a member of "
            f"{shown(names[1])}; pass {columns_option((second, first), layout.names)} if it is, "
            f"or else {columns_option((first, second), layout.names)}",
        )


def _have(names: Sequence[str], words: set[str]) -> list[bool]:
    """For each name, whether it has one of the words."""
    return [any(word.removesuffix("s") in words for word in words_of(name)) for name in names]
