"""What a network lost on its way in, as its `info` records it."""

from collections.abc import Mapping
from typing import Any

_COUNTS = {
    "n_loops": ("loop", "loops"),
    "n_repeats": ("repeat", "repeats"),
    "n_directions": ("direction", "directions"),
    "n_weights": ("weight", "weights"),
    "n_zeros": ("pair of weight 0", "pairs of weight 0"),
    "n_repeated_members": ("repeated member", "repeated members"),
    "n_group_names": ("name of a group", "names of groups"),
    "n_unused_rows": ("row of attributes for no vertex", "rows of attributes for no vertex"),
}
NOTHING_DROPPED = dict.fromkeys(_COUNTS, 0) | {"weighted": False, "dropped_attributes": ()}


def dropped_directions(info: Mapping[str, Any]) -> bool:
    return bool(
        info.get("n_directions") or ("parent" in info and dropped_directions(info["parent"]))
    )


def dropped_items(info: Mapping[str, Any]) -> list[str]:
    """Such as "3 loops". Those of a subgraph are its parent's."""
    while "parent" in info:
        info = info["parent"]
    counts = {**info, "n_weights": 0} if info.get("weighted") else info
    items = [f"{n:,} {nouns[n > 1]}" for key, nouns in _COUNTS.items() if (n := counts.get(key))]
    if names := info.get("dropped_attributes"):
        items.append(f"the values of {' and '.join(map(repr, names))}")
    return items


def dropped_sentences(info: Mapping[str, Any]) -> list[str]:
    return [f"Making the network dropped {item}." for item in dropped_items(info)]
