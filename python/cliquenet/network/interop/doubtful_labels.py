"""Text that is unlikely to be one vertex of its own, in a file and in a data frame alike."""

import re
import unicodedata
from collections.abc import Collection, Hashable, Iterable

# What stands for a missing value, even among names.
NEVER_NAMES = {"\\N", "<NA>", "NULL", "NaN", "N/A", "#N/A", "#NAME?"} | {
    f"#{error}!" for error in ("DIV/0", "NULL", "NUM", "REF", "SPILL", "VALUE")
}

_ODD_SPACE = re.compile(r"[^\S \t\r\n]")
_NO_WIDTH_SPACE = re.compile(r"[\u200b\u2060\ufeff]")


def look_of(text: str) -> str:
    """The same for any Unicode form and any kind of space."""
    return unicodedata.normalize("NFKC", _ODD_SPACE.sub(" ", _NO_WIDTH_SPACE.sub("", text)))


def twins(labels: Iterable[Hashable]) -> tuple[str, str] | None:
    """Two of the distinct labels that differ only in Unicode form or in the kind of a space."""
    texts = [label for label in labels if isinstance(label, str)]
    by_look: dict[str, str] = {}
    for text in texts:
        if not text.isascii() and (other := by_look.setdefault(look_of(text), text)) != text:
            return other, text
    plain = (text for text in texts if text in by_look and text.isascii())
    return next(((by_look[text], text) for text in plain), None) if by_look else None


def packed_list(texts: Collection[str], others: Iterable[Hashable] = ()) -> tuple[str, str] | None:
    """A label that lists other labels, and the mark between them.

    Names hold commas, so there every part must be a label. Between semicolons or bars, a part also
    counts as one if it comes first in one list and later in another.
    """
    joined = "".join(texts)
    marks = [mark for mark in ";|," if mark in joined]
    known = {*texts, *map(str, others)} if marks else set()
    for mark in marks:
        lists = {text: _parts(text, mark) for text in texts if mark in text}
        lists = {text: parts for text, parts in lists.items() if len(parts) > 1}
        firsts = {parts[0] for parts in lists.values()}
        moving = firsts & {part for parts in lists.values() for part in parts if part != parts[0]}
        for text, parts in lists.items():
            if known.issuperset(parts) or (mark != "," and not moving.isdisjoint(parts)):
                return text, mark
    return None


def _parts(text: str, mark: str) -> list[str]:
    is_printed = text[0] == "[" and text[-1] == "]"  # As pandas saves a column of lists.
    parts = text[1:-1].replace("'", "").split(mark) if is_printed else text.split(mark)
    return [*filter(None, map(str.strip, parts))]
