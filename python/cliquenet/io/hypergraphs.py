"""Reads the formats of hypergraphs: HIF and hMETIS."""

import json
from collections.abc import Hashable
from itertools import islice
from typing import Any

from cliquenet.errors import FormatError
from cliquenet.io._formats import OTHER_FORMATS
from cliquenet.io._labels import from_json
from cliquenet.io._numbered import NumberedLines
from cliquenet.io._parsed import require_count, vertex_count, whole_number
from cliquenet.io._source import Source, fault
from cliquenet.network import Network, simplified
from cliquenet.network.attributes import columns_of
from cliquenet.network.interop.groups import from_lists, from_memberships
from cliquenet.network.interop.raw import WeightChoice, as_ends


def parse_hif(source: Source, weights: WeightChoice) -> Network:
    """The Hypergraph Interchange Format is JSON with a record for each membership."""
    try:
        document = json.loads(source.text())
        if not isinstance(document, dict) or "incidences" not in document:
            raise FormatError(f"this JSON has no 'incidences', so it is not HIF; {OTHER_FORMATS}")
        return _network(document, weights)
    except json.JSONDecodeError as error:
        raise fault(error.lineno, f"this is not JSON ({error.msg}); is it cut short?") from None
    except (AttributeError, KeyError, TypeError, RecursionError) as error:
        raise FormatError(
            f"HIF has lists of records that name an 'edge' and a 'node' ({error!r:.80})"
        ) from None


def _network(document: dict[str, Any], weights: WeightChoice) -> Network:
    nodes = {from_json(node["node"]): _data(node) for node in document.get("nodes", ())}
    edges, incidences = document.get("edges", []), document["incidences"]
    groups: dict[Hashable, list[Hashable]] = {}
    for record in incidences:
        members = groups.setdefault(from_json(record["edge"]), [])
        if weights is False or record.get("weight") != 0:
            members.append(from_json(record["node"]))
    raw = from_lists(groups.values(), nodes)
    raw = raw._replace(attributes=columns_of([nodes.get(v, {}) for v in raw.labels or ()]))
    dropped = {name: None for record in edges + incidences for name in _data(record)}
    n_directions = sum("direction" in record for record in incidences)
    is_named = list(groups) != list(range(len(groups)))
    raw = raw.noting(n_group_names=len(groups) * is_named)
    return simplified(raw.noting(n_directions=n_directions, dropped_attributes=tuple(dropped)))


def _data(record: dict[str, Any]) -> dict[str, Any]:
    weight = {"weight": record["weight"]} if "weight" in record else {}
    return {**weight, **record.get("attrs", {})}


def parse_hmetis(source: Source, weights: WeightChoice) -> Network:
    """The numbers of groups and vertices, and then the members of a group on each line."""
    lines = NumberedLines(source)
    rows = lines.words("%#")
    first, header = next(rows, (1, []))
    if len(header) < 2 or header[2:] not in ([], ["0"], ["1"], ["10"], ["11"]):
        raise fault(first, "expected 'GROUPS VERTICES', and perhaps the code 1, 10 or 11")
    n_groups = vertex_count(header[0], first)
    lines.declare(n_vertices := vertex_count(header[1], first))
    weighs_vertices, weighs_groups = divmod(int(header[2]) if header[2:] else 0, 10)
    groups = [
        [lines.index(word, line) for word in words[weighs_groups:]]
        for line, words in islice(rows, n_groups)
    ]
    rest = [whole_number(words[0], line, "a weight") for line, words in rows]
    n_declared = n_groups + weighs_vertices * n_vertices
    require_count(n_declared, len(groups) + len(rest), "rows", first)
    memberships = as_ends([(i, v) for i, group in enumerate(groups) for v in group])
    raw = from_memberships(memberships, lines.vertices).noting(n_weights=weighs_groups * n_groups)
    return simplified(raw._replace(attributes={"weight": rest} if rest else {}))
