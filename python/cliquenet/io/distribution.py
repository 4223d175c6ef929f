"""Files of cliques by size, under the header `size,count`, and files of degrees."""

import re
from collections.abc import Mapping
from itertools import dropwhile
from typing import BinaryIO

import numpy as np
from numpy.typing import NDArray

from cliquenet._support.atomic import require_writable, write_text
from cliquenet._support.paths import FilePath, extension_of, name_of
from cliquenet.distributions import CliqueDistribution
from cliquenet.errors import FormatError
from cliquenet.io._formats import refuse_other_format
from cliquenet.io._labels import as_integer
from cliquenet.io._source import fault, naming, opened, shown
from cliquenet.io.table.dialect import edge_delimiter
from cliquenet.io.table.options import Options
from cliquenet.io.table.sample import WHOLE, Row, sample_of


def read_distribution(
    file: FilePath | BinaryIO, *, encoding: str | None = None
) -> CliqueDistribution:
    """Read a clique distribution from a table with the columns `size` and `count`.

    Parameters
    ----------
    file
        A path, or a stream in binary mode. It may be packed by gzip, bzip2, xz or zip.
    encoding
        UTF-8 by default.

    Raises
    ------
    FormatError
        If a column is missing, a size is listed twice, or a cell is no whole number.

    Examples
    --------
    >>> import io
    >>> dict(read_distribution(io.BytesIO(b"size,count\\n2,50\\n3,20\\n")))
    {2: 50, 3: 20}
    """
    with naming(name_of(file)), opened(file, encoding) as source:
        rows = dropwhile(_is_title, sample_of(source, Options(), edge_delimiter, size=WHOLE).rows)
        header = next(rows, Row(1, []))
        names = [name.lower() for name in header.fields]
        if "size" not in names or "count" not in names:
            raise fault(
                header.line,
                "a clique distribution starts with 'size,count'; for a network, use --like or read",
            )
        counts: dict[int, int] = {}
        for row in rows:
            if len(row.fields) > len(names):
                raise fault(
                    row.line, "more fields than the header has; write numbers without separators"
                )
            size = _cell(row, names.index("size"), "size", 1)
            if size in counts:
                raise fault(row.line, f"size {size} is listed twice")
            counts[size] = _cell(row, names.index("count"), "count", 0)
        if not any(counts.values()):
            raise FormatError("the clique distribution is empty")
        return CliqueDistribution(counts)


def read_degrees(file: FilePath | BinaryIO) -> NDArray[np.int64]:
    """One row or one column of degrees; or a table with the column `degree`, and maybe `count`."""
    with naming(name_of(file)), opened(file, None) as source:
        rows = list(sample_of(source, Options(), edge_delimiter, size=WHOLE).rows)
        names = [name.lower() for row in rows[:1] for name in row.fields]
        if "degree" in names:
            rows = rows[1:]
        elif len(rows) == 1:
            rows, names = [Row(rows[0].line, [text]) for text in names], ["degree"]
        else:
            names = ["degree"]
        for row in (row for row in rows if len(row.fields) > len(names)):
            raise fault(
                row.line, "write one degree on each line, or name the columns, one of them 'degree'"
            )
        if not rows:
            raise FormatError("there are no degrees")
        column = {
            name: [_cell(row, names.index(name), name, 0) for row in rows]
            for name in {"degree", "count"}.intersection(names)
        }
        return np.repeat(column["degree"], column.get("count", 1))


def _is_title(row: Row) -> bool:
    return sum(map(bool, row.fields)) == 1


def _cell(row: Row, column: int, name: str, minimum: int) -> int:
    text = row.fields[column] if column < len(row.fields) else ""
    if re.fullmatch(r"\d{1,3}[.,]\d{3}", text):
        raise fault(
            row.line,
            f"the mark in {shown(text)} may be a decimal point or group thousands; remove it",
        )
    value = as_integer(text)
    if value is None or value < minimum:
        raise fault(
            row.line, f"a {name} must be a whole number of at least {minimum}, not {shown(text)}"
        )
    return value


def distribution_text(sizes: Mapping[int, int]) -> str:
    return "size,count\n" + "".join(f"{size},{count}\n" for size, count in sizes.items())


def write_distribution(sizes: Mapping[int, int], path: FilePath) -> None:
    """Write a clique distribution as `size,count` rows, atomically.

    Parameters
    ----------
    sizes
        The count of each clique size.
    path
        The file. A .tsv file has tabs for commas, and a further .gz, .bz2, .xz or .zip compresses.

    Raises
    ------
    ValueError
        If `sizes` is no distribution, or the extension is another format's.

    Examples
    --------
    >>> import pathlib, tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     path = pathlib.Path(folder, "sizes.csv")
    ...     write_distribution({2: 50, 3: 20}, path)
    ...     print(path.read_text(), end="")
    size,count
    2,50
    3,20
    """
    require_distribution_file(name_of(path))
    checked = sizes if isinstance(sizes, CliqueDistribution) else CliqueDistribution(sizes)
    delimiter = "\t" if extension_of(name_of(path)) == ".tsv" else ","
    write_text(path, [distribution_text(checked).replace(",", delimiter)])


def require_distribution_file(name: str) -> None:
    refuse_other_format(name, ".csv for size,count rows")
    require_writable(name)
