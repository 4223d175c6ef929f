"""What a model keeps of the real network. Every word about a test comes from this record."""

from typing import NamedTuple


class Kept(NamedTuple):
    cliques: bool = False
    degrees: bool = False
    size: bool = False  # The numbers of vertices and edges.
    groups: bool = False
    components: bool = False
    sides: bool = False
    mixing: str | None = None  # The name of an attribute.

    def in_short(self) -> str:
        """Such as "the degrees alone", or "the cliques and degrees"."""
        names = [
            name for name in ("cliques", "degrees", "components", "sides") if getattr(self, name)
        ]
        names += [] if self.mixing is None else [f"mixing by {self.mixing}"]
        if self.groups or not names:
            return "random groups" if self.groups else "the size alone"
        return f"the {_listed(names)}{' alone' * (len(names) == 1)}"

    def in_full(self) -> str:
        parts = {
            "every degree": self.degrees,
            "the numbers of vertices and edges": self.size and not self.degrees,
            "the number of maximal cliques of each size": self.cliques,
            "each group's size and each member's number of groups": self.groups,
            "each component": self.components,
            "the two sides": self.sides,
            f"the edges within and between the classes of {self.mixing}": self.mixing is not None,
        }
        return _listed([words for words, is_kept in parts.items() if is_kept])


def _listed(items: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))
