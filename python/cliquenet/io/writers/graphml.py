"""Writes GraphML, the format that holds any label."""

from collections.abc import Hashable, Sequence

from cliquenet.io.graphml import EXACT_LABEL
from cliquenet.io.writers._labels import (
    NOT_TEXT,
    are_all,
    integer_words,
    look_like_integers,
    to_json,
)
from cliquenet.io.writers._rows import Parts, Rows, Words
from cliquenet.network import Network, names_of
from cliquenet.network.attributes import Attributes, Values, type_of

_TYPE_NAMES = {bool: "boolean", int: "long", float: "double", str: "string"}
# A parser turns bare tabs and line breaks into spaces or into each other.
_ESCAPES = str.maketrans(
    {"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;"} | {c: f"&#{ord(c)};" for c in "\t\n\r"}
)


def objection(name: str, values: Values) -> str | None:
    if name.lower() == EXACT_LABEL:
        return "this name is kept for the labels; rename it"
    if NOT_TEXT.search(name + "".join(value for value in values if isinstance(value, str))):
        return "it has a control character"
    return None


def parts(network: Network, attributes: Attributes) -> Parts:
    names = {name.lower() for name in attributes}
    labels = names_of(network)
    ids, ids_suffice = _ids(labels)
    columns = {f"d{i}": attribute for i, attribute in enumerate(attributes.items())}
    if not ids_suffice or names & {"label", "name"}:  # A reader would take those for the labels.
        columns["label"] = EXACT_LABEL, tuple(map(to_json, labels))
    yield '<?xml version="1.0" encoding="UTF-8"?>\n'
    yield '<graphml xmlns="http://graphml.graphdrawing.org/xmlns">\n'
    for key, (name, values) in columns.items():
        yield (
            f'  <key id="{key}" for="node" attr.name="{_value(name)}" '
            f'attr.type="{_TYPE_NAMES[type_of(values)]}"/>\n'
        )
    if network.weights is not None:
        yield '  <key id="weight" for="edge" attr.name="weight" attr.type="double"/>\n'
    yield f'  <graph edgedefault="{"directed" if network.is_directed else "undirected"}">\n'
    for v, id in enumerate(ids):
        data = ""
        for key, (_, values) in columns.items():
            if values[v] is not None:
                data += f'<data key="{key}">{_value(values[v])}</data>'
        yield f'    <node id="{id}">{data}</node>\n' if data else f'    <node id="{id}"/>\n'
    end = "/>" if network.weights is None else '><data key="weight">{}</data></edge>'
    yield Rows(network, '    <edge source="{}" target="{}"' + end + "\n", ids)
    yield "  </graph>\n</graphml>\n"


def _ids(labels: Sequence[Hashable]) -> tuple[Words, bool]:
    """The escaped ids, and whether reading them gives the labels back."""
    if (words := integer_words(labels)) is not None:
        return words, True
    texts = list(map(str, labels))
    if len(set(texts)) < len(texts) or NOT_TEXT.search("".join(texts)):
        return [f"n{v}" for v in range(len(texts))], False
    return list(map(_value, texts)), are_all(labels, str) and not look_like_integers(texts)


def _value(value: float | str) -> str:
    if isinstance(value, str):
        return value.translate(_ESCAPES)
    return repr(value).lower().replace("inf", "Infinity")  # As Java, and so Gephi, reads it.
