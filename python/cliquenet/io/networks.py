"""`read`: pick the format, and hand over to its module."""

from collections.abc import Callable, Mapping
from typing import Any, BinaryIO

from cliquenet._support.checks import flag
from cliquenet._support.paths import FilePath, extension_of, name_of
from cliquenet.errors import FormatError
from cliquenet.io import (
    dimacs,
    gexf,
    gml,
    graph6,
    graphml,
    groups,
    hypergraphs,
    lists,
    matrix,
    matrix_market,
    metis,
    pajek,
)
from cliquenet.io._formats import EDGE_TABLES, declared_format, format_of, refuse_foreign_extension
from cliquenet.io._source import Source, naming, opened
from cliquenet.io.table import edges
from cliquenet.io.table.options import Columns, Options
from cliquenet.io.vertices import with_vertex_table
from cliquenet.network import Network, derived
from cliquenet.network.attributes import GivenValues
from cliquenet.network.interop.raw import WeightChoice

_READERS: dict[str, Callable[[Source, WeightChoice], Network]] = {
    "hif": hypergraphs.parse_hif,
    "hmetis": hypergraphs.parse_hmetis,
    "gml": gml.parse,
    "graphml": graphml.parse,
    "gexf": gexf.parse,
    "pajek": pajek.parse,
    "mtx": matrix_market.parse,
    "metis": metis.parse,
    "dimacs": dimacs.parse,
    "graph6": graph6.parse,
    "sparse6": graph6.parse,
}
_LISTS = {
    "adjlist": lists.parse_adjlist,
    "sif": lists.parse_sif,
    "gmt": groups.parse_gmt,
    "matrix": matrix.parse,
}


def read(
    file: FilePath | BinaryIO,
    *,
    format: str | None = None,
    header: bool | None = None,
    columns: Columns | None = None,
    delimiter: str | None = None,
    separator: str | None = None,
    weights: WeightChoice = None,
    directed: bool = False,
    attributes: FilePath | BinaryIO | Mapping[str, GivenValues] | None = None,
    encoding: str | None = None,
    hashtags: bool | None = None,
    exact_labels: bool = False,
    progress: bool = False,
) -> Network:
    """Read a network as a simple graph, with its groups, weights and attributes.

    Parameters
    ----------
    file
        A path, or a stream in binary mode. It may be packed by gzip, bzip2, xz or zip.
    format
        "edgelist", "csv", "tsv", "matrix", "groups", "memberships", "gmt", "hif", "hmetis",
        "adjlist", "sif", "gml", "graphml", "gexf", "pajek", "mtx", "metis", "dimacs", "graph6" or
        "sparse6". By default the file's own header or its extension decides, and anything else is
        an edge list.
    header
        Whether the first row of a table names its columns.
    columns
        The two vertex columns of a table, by name or by position from 0. For memberships, the
        columns of the group and of the member. For groups, the one column that lists the members.
    delimiter
        The character between the fields of a table. A space stands for any white space.
    separator
        The text between the vertices that one cell lists, in the second of the two columns.
    weights
        The name or position of their column, or the name of the edges' attribute. By default, those
        that the format declares or that are named "weight". True takes the column after the
        vertices, and False none. A weight of 0 is no edge.
    directed
        Whether to keep the directions: from the first vertex column to the second, or from row to
        column. A file that says that it has none is refused.
    attributes
        A table with a header and a row for each vertex, or values as for `Network.with_attributes`.
    encoding
        UTF-8 by default, or what an XML file declares.
    hashtags
        Whether a table's row that starts with # or % and no space is an edge, not a comment.
    exact_labels
        Take a table's labels as they stand: keep apart those that only look the same, and accept
        those that look like missing values or rounded ids.
    progress
        Show a bar on stderr.

    Returns
    -------
    Network
        Its `info` has the `format`, and counts what was dropped. For a table it also has the
        `delimiter`, `header`, `columns`, `n_columns` and `skipped_lines`.

    Raises
    ------
    FormatError
        If the file is malformed, ambiguous or past a limit. The message names the remedy.

    Examples
    --------
    >>> import io
    >>> net = read(io.BytesIO(b"Year;From;To\\n1843;Ada;Bo\\n1844;Bo;Cy\\n"))
    >>> net.labels, net.info["columns"]
    (('Ada', 'Bo', 'Cy'), (1, 2))
    >>> read(io.BytesIO(b"Ada Bo Cy\\nCy Di\\n"), format="groups")
    <Network with 4 vertices and 4 edges>
    """
    name, is_unsaid = name_of(file), format is None
    options = Options(header, columns, delimiter, hashtags, exact_labels, separator, weights)
    with naming(name):
        refuse_foreign_extension(format_of(name, format))
        with opened(file, encoding, progress) as source:
            inner = source.member if source.member and extension_of(source.member) else name
            refuse_foreign_extension(format_of(inner, format))
            format = declared_format(source.opening, inner, format)
            if is_unsaid and format in EDGE_TABLES and groups.has_memberships(source, options):
                format = "memberships"
            source.keeps_directions = flag("directed", directed)
            network = _parse(source, format, options, extension_of(inner))
        if directed and not network.is_directed:
            raise FormatError(f"directed=True (--directed) keeps directions, but {format} has none")
        is_asked = weights is not None and weights is not False and format not in ("mtx", "matrix")
        if is_asked and network.n_edges and not network.info["n_weights"]:
            raise FormatError(f"weights={weights!r} asks for weights, but the file has none there")
    member = {"member": source.member} if source.member else {}
    network = derived(network, info={"format": format, **network.info, **member})
    return with_attributes(network, attributes, encoding, hashtags)


def with_attributes(
    network: Network, attributes: Any, encoding: str | None, hashtags: bool | None
) -> Network:
    if attributes is None:
        return network
    if hasattr(attributes, "items"):
        return network.with_attributes(**dict(attributes.items()))
    return with_vertex_table(network, attributes, encoding, hashtags)


def _parse(source: Source, format: str, options: Options, extension: str) -> Network:
    if format in EDGE_TABLES:
        return edges.parse(source, options, is_csv=format == "csv")
    if format == "groups":
        return groups.parse_groups(source, options, extension)
    if format == "memberships":
        return groups.parse_memberships(source, options, extension)
    if format in _LISTS:
        return _LISTS[format](source, options)
    if options.sets_layout or options.hashtags is not None or type(options.weights) is int:
        raise ValueError(
            "header, columns, delimiter, separator, hashtags and positions apply to tables, "
            f"not to {format}"
        )
    try:
        return _READERS[format](source, options.weights)
    except FormatError:
        raise
    except ValueError as error:  # The rules that every way in shares.
        raise FormatError(str(error)) from None
