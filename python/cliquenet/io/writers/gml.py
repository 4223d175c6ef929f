"""Writes GML, in ASCII: other characters become references such as &#233;."""

import math
import re

from cliquenet.io.writers._labels import integer_words, unmistakable_texts
from cliquenet.io.writers._rows import Parts, Rows, real_number, weight_slot
from cliquenet.network import Network, names_of
from cliquenet.network.attributes import Attributes, Values

_KEY = re.compile(r"(?!(?i:id|label)\Z)[A-Za-z][A-Za-z0-9_]*")
_NOT_LITERAL = re.compile(r'[^ -~]|["&]')
_ENTITIES = {'"': "&quot;", "&": "&amp;"}


def objection(name: str, values: Values) -> str | None:
    rule = "in GML a name is a letter, then letters, digits or _, and not id or label"
    return None if _KEY.fullmatch(name) else f"{rule}; rename it, or write GraphML (.graphml)"


def parts(network: Network, attributes: Attributes) -> Parts:
    """NetworKit reads only one key to a line."""
    words = integer_words(names_of(network))
    if words is None:
        words = list(map(_escaped, unmistakable_texts(names_of(network), "GML")))
    yield f"graph [\n  directed {network.is_directed:d}\n"
    for v, word in enumerate(words):
        data = ""
        for name, values in attributes.items():
            if values[v] is not None:
                data += f"    {name} {_value(values[v])}\n"
        yield f'  node [\n    id {v}\n    label "{word}"\n{data}  ]\n'
    edge = "  edge [\n    source {}\n    target {}\n" + weight_slot(network, "    weight {}\n")
    yield Rows(network, edge + "  ]\n", range(network.n_vertices))
    yield "]\n"


def _escaped(text: str) -> str:
    return _NOT_LITERAL.sub(lambda found: _ENTITIES.get(found[0], f"&#{ord(found[0])};"), text)


def _value(value: float | str) -> str:
    if isinstance(value, str):
        return f'"{_escaped(value)}"'
    if isinstance(value, int):
        return str(int(value))
    if math.isinf(value):
        return "+INF" if value > 0 else "-INF"
    return real_number(value)
