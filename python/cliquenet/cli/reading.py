"""The options that say how to read a network file."""

import sys
from collections.abc import Iterator, Mapping
from typing import Annotated, Any, BinaryIO, NamedTuple

import typer
from typer import Argument, Option

import cliquenet as cn
from cliquenet.cli.outputs import check_not_printed_to
from cliquenet.io._formats import FORMATS, format_of
from cliquenet.io.collections import named_files
from cliquenet.network.dropped import dropped_items

File = Annotated[str, Argument(metavar="FILE", help="A network file, or - for stdin.")]
Format = Annotated[
    str | None,
    Option(
        metavar="NAME",
        help=f"The input's format: {', '.join(FORMATS)}. By default, from its extension.",
    ),
]
Header = Annotated[
    bool | None,
    Option(
        "--header/--no-header",
        help="Whether a table's first row names its columns.",
        show_default=False,
    ),
]
Columns = Annotated[
    str | None,
    Option(metavar="A,B", help="A table's two vertex columns, by name or by position from 0."),
]
Delimiter = Annotated[
    str | None,
    Option(metavar="CHAR", help="Between a table's fields: one character, tab or space."),
]
Separator = Annotated[
    str | None,
    Option(
        metavar="TEXT", help="Between the vertices that one cell lists, such as ';' or ' and '."
    ),
]
Weights = Annotated[
    str | None,
    Option(metavar="COLUMN", help="The weights: a name, or a position from 0. 0 is no edge."),
]
Weighted = Annotated[
    bool | None,
    Option(
        "--weighted/--no-weights",
        help="Take the column after the vertices as weights, or ignore all weights.",
        show_default=False,
    ),
]
Directed = Annotated[bool, Option("--directed", help="Keep the directions of the input.")]
Attributes = Annotated[
    str | None,
    Option(metavar="FILE", help="A table with a row of attributes for each vertex."),
]
Encoding = Annotated[str | None, Option(metavar="NAME", help="The input's encoding, if not UTF-8.")]
Hashtags = Annotated[
    bool | None,
    Option(
        "--hashtags/--no-hashtags",
        help="Whether a table's rows such as #a,#b are edges, not comments.",
        show_default=False,
    ),
]
ExactLabels = Annotated[
    bool,
    Option("--exact-labels", help="Keep apart a table's labels that only look the same."),
]

_DELIMITER_NAMES = {" ": "white space", "\t": "tabs", ",": "commas", ";": "semicolons"}


class Reading(NamedTuple):
    """How to read an input file."""

    format: Format = None
    header: Header = None
    columns: Columns = None
    delimiter: Delimiter = None
    separator: Separator = None
    weights: Weights = None
    weighted: Weighted = None
    directed: Directed = False
    attributes: Attributes = None
    encoding: Encoding = None
    hashtags: Hashtags = None
    exact_labels: ExactLabels = False

    def keywords(self) -> dict[str, Any]:
        if self.weights is not None and self.weighted is False:
            raise ValueError("give --weights or --no-weights, not both")
        columns = None if self.columns is None else [*map(_column, self.columns.split(","))]
        spelled: dict[str | None, str] = {"tab": "\t", "\\t": "\t", "space": " "}
        return {name: value for name, value in self._asdict().items() if name != "weighted"} | {
            "columns": columns,
            "delimiter": spelled.get(self.delimiter, self.delimiter),
            "separator": spelled.get(self.separator, self.separator),
            "weights": self.weighted if self.weights is None else _column(self.weights),
            "attributes": self.attributes and stream_or_path(self.attributes),
        }

    def networks(self, files: list[str], by: str | None) -> dict[str, Any]:
        """A file that cannot be read stands for a network that has failed."""
        if by is not None:
            found: Any = cn.read_many(map(stream_or_path, files), by=_column(by), **self.keywords())  # type: ignore[arg-type]
            return dict(found)
        found = named_files(files)
        for name, file in found.items():
            try:
                found[name] = cn.read(stream_or_path(file), **self.keywords())
            except cn.FormatError as error:
                found[name] = error
        return dict(found)

    def network(self, file: str, uses_directions: bool = True) -> cn.Network:
        network = cn.read(stream_or_path(file), **self.keywords())
        expected = format_of(file, self.format)
        notes = [*_dropped(network.info), *_decided(network.info, expected)]
        if network.is_directed and not uses_directions:
            notes.append("this uses the undirected graph")
        if notes:
            typer.echo(f"note: {'; '.join(notes)}", err=True)
        return network


def _column(text: str) -> int | str:
    return int(text) if text.strip().isdecimal() else text.strip()


def _dropped(info: Mapping[str, Any]) -> Iterator[str]:
    if items := dropped_items(info):
        yield f"dropped {', '.join(items)} to make the graph simple"
    if n_merged := info.get("n_merged_rows"):
        yield f"joined {n_merged:,} of the rows to an earlier one that names the same group"


def _decided(info: Mapping[str, Any], expected_format: str) -> Iterator[str]:
    """Nothing for a bare list of pairs, which leaves nothing to decide."""
    if "member" in info:
        yield f"read {info['member']!r} from the archive as {info['format']}"
    elif info["format"] != expected_format:
        yield f"read it as {info['format']}, by its own header"
    if "delimiter" not in info:
        return
    header, columns, skipped = info["header"], info["columns"], info["skipped_lines"]
    if skipped:
        yield f"skipped line{'s' * (len(skipped) > 1)} {', '.join(map(str, skipped))}"
    if header or info["n_columns"] != 2 or info["delimiter"] != " " or not columns:
        what = "the rows"
        if columns:
            names = [f"{i} ({header[i]!r})" if i < len(header or ()) else i for i in columns]
            what = f"columns {names[0]} and {names[1]}"
        delimiter = _DELIMITER_NAMES.get(info["delimiter"], repr(info["delimiter"]))
        yield f"read {what}, separated by {delimiter}, {'below a' if header else 'with no'} header"


def stream_or_path(file: str) -> BinaryIO | str:
    check_not_printed_to(file)
    return sys.stdin.buffer if file == "-" else file
