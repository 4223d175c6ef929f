"""`write`: pick the format, and hand over to its module."""

import warnings
from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple

from cliquenet._support.atomic import require_writable, write_bytes
from cliquenet._support.paths import FilePath, extension_of, name_of
from cliquenet.errors import LossWarning
from cliquenet.io._formats import format_of
from cliquenet.io.writers import gml, graphml, groups, numbered, table
from cliquenet.io.writers._rows import Parts, encoded
from cliquenet.network import GraphLike, Network, as_network
from cliquenet.network.attributes import GivenValues, Values


class Writer(NamedTuple):
    format_parts: Callable[..., Parts]
    extension: str
    holds_labels: bool = True  # Otherwise it numbers the vertices from 1.
    # For a format that holds attributes: why it cannot hold this one, if it cannot.
    objection: Callable[[str, Values], str | None] | None = None

    holds_weights: bool = True  # And directions.
    holds_groups: bool = False

    def parts(self, network: Network) -> Parts:
        """A format that has a place for attributes holds them all, or refuses."""
        if self.objection is None:
            return self.format_parts(network)
        for name, values in network.attributes.items():
            if cause := self.objection_to(name, values):
                raise ValueError(
                    f"this format cannot hold the attribute {name!r}: {cause}; "
                    "with_attributes removes one that is given as None"
                )
        return self.format_parts(network, network.attributes)

    def warn_of_losses(self, network: Network, name: str) -> None:
        lost = {
            "the weights": network.weights is not None and not self.holds_weights,
            "the directions": network.is_directed and not self.holds_weights,
            "the groups": network._groups is not None and not self.holds_groups,
        }
        if self.objection is None:
            lost |= {f"the attribute {attribute!r}": True for attribute in network.attributes}
        if items := [item for item, is_lost in lost.items() if is_lost]:
            advice = "GraphML holds directions, weights and attributes, and HIF groups"
            message = f"{name} has no place for {', '.join(items)}; {advice}"
            warnings.warn(message, LossWarning, stacklevel=3)

    def objection_to(self, name: str, values: Values) -> str | None:
        if self.objection is None:
            return "only GraphML and GML hold attributes, and HIF those of a network with groups"
        if any(isinstance(value, int) and not -(2**63) <= value < 2**63 for value in values):
            return "it has an integer beyond 64 bits; pass floats"
        return self.objection(name, values)


_of_groups = partial(Writer, holds_weights=False, holds_groups=True)

WRITERS = {
    "edgelist": Writer(table.edge_list, ".txt"),
    "csv": Writer(table.parts, ".csv"),
    "tsv": Writer(partial(table.parts, delimiter="\t"), ".tsv"),
    "graphml": Writer(graphml.parts, ".graphml", objection=graphml.objection),
    "gml": Writer(gml.parts, ".gml", objection=gml.objection),
    "pajek": Writer(numbered.pajek, ".net"),
    "dimacs": Writer(numbered.dimacs, ".clq", holds_labels=False, holds_weights=False),
    "metis": Writer(numbered.metis, ".graph", holds_labels=False, holds_weights=False),
    "mtx": Writer(numbered.matrix_market, ".mtx", holds_labels=False),
    "groups": _of_groups(groups.line_parts, ".jsonl"),
    "memberships": _of_groups(groups.membership_parts, ""),
    "hif": _of_groups(groups.hif_parts, ".hif", objection=groups.hif_objection),
}
EXTENSIONS = ", ".join(writer.extension for writer in WRITERS.values() if writer.extension)


def write(
    graph: GraphLike,
    path: FilePath,
    *,
    format: str | None = None,
    attributes: Mapping[str, GivenValues | None] | None = None,
    progress: bool = False,
) -> None:
    """Write a network. The old file stays whole unless the new one is complete.

    Directions, groups, weights and attributes go into the formats that have a place for them. For
    any other, a `LossWarning` names what is left out.

    No label is altered or dropped. DIMACS, METIS and Matrix Market only number their vertices, so
    they take no labels but 1 … N, or 0 … N-1, which are raised by one as indices are.

    Parameters
    ----------
    graph
        A `Network`, or whatever `as_network` takes.
    path
        The file. A further .gz, .bz2, .xz or .zip compresses it.
    format
        "edgelist", "csv", "tsv", "graphml", "gml", "pajek", "dimacs", "metis" or "mtx"; for a
        network with groups also "groups", "memberships" or "hif". By default the extension decides,
        and an unknown one means an edge list.
    attributes
        For GraphML, GML and HIF: further values for the vertices, as for `Network.with_attributes`.
    progress
        Whether to show a bar on stderr.

    Raises
    ------
    ValueError
        If the format cannot hold a label or an attribute, or the extension is another format's.
        GraphML holds any string or number.

    Examples
    --------
    >>> import cliquenet as cn, pathlib, tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     path = pathlib.Path(folder, "net.clq")
    ...     cn.write(cn.Network.from_indices([(0, 1), (1, 2)], 3), path)
    ...     print(path.read_text(), end="")
    p edge 3 2
    e 1 2
    e 2 3
    """
    writer = writer_for(name_of(path), format)
    require_writable(path)
    network = as_network(graph)
    if attributes is not None:
        if not hasattr(attributes, "items") or not all(isinstance(key, str) for key in attributes):
            raise TypeError(f"attributes must map names to values, not {attributes!r:.60}")
        network = network.with_attributes(**attributes)
        for name in (name for name in attributes if name in network.attributes):
            if cause := writer.objection_to(name, network.attributes[name]):
                raise ValueError(f"{name_of(path)} cannot hold the attribute {name!r}: {cause}")
    write_bytes(path, encoded(writer.parts(network), progress))
    writer.warn_of_losses(network, name_of(path))


def writer_for(name: str, format: str | None = None) -> Writer:
    if format is not None and str(format).lower() not in WRITERS:
        raise ValueError(f"cannot write the format {format!r}; use one of {', '.join(WRITERS)}")
    format = format_of(name, None) if format is None else format.lower()
    if format not in WRITERS:
        raise ValueError(f"cliquenet cannot write {format} files; use one of {EXTENSIONS}")
    writer = WRITERS[format]
    if format in ("groups", "memberships"):  # The extension picks their delimiter.
        return writer._replace(
            format_parts=partial(writer.format_parts, extension=extension_of(name))
        )
    return writer
