"""The options that several commands share, and the values they stand for."""

import sys
from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Annotated, Any, BinaryIO, NamedTuple

import typer
from typer import Argument, Option

import cliquenet as cn
from cliquenet._atomic import require_writable
from cliquenet.io.networks import FORMATS


def number_or_word(text: str) -> Any:
    """The API checks the value, so that both give the same message."""
    for kind in int, float:
        with suppress(ValueError):
            return kind(text)
    return text


def count(text: str) -> int:
    """A whole number, which may be written as 1e6."""
    value = number_or_word(text)
    if isinstance(value, str) or (isinstance(value, float) and not value.is_integer()):
        raise typer.BadParameter(f"{text!r} is not a whole number")
    return int(value)


def count_option(*flags: str, help: str, metavar: str = "N") -> Any:
    return Option(*flags, parser=count, metavar=metavar, help=help)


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
Encoding = Annotated[str | None, Option(metavar="NAME", help="The input's encoding, if not UTF-8.")]
Hashtags = Annotated[
    bool | None,
    Option(
        "--hashtags/--no-hashtags",
        help="Whether a table's rows such as #a,#b are edges, not comments.",
        show_default=False,
    ),
]

Seed = Annotated[
    int | None, Option(metavar="N", help="Repeats a run. By default, one is drawn and printed.")
]
Threads = Annotated[
    int | None, Option(metavar="N", help="The most threads to use. By default, all CPUs.")
]
Json = Annotated[bool, Option("--json", help="Print JSON.")]
Progress = Annotated[
    bool | None,
    Option(
        "--progress/--no-progress",
        help="Show progress. By default, on a terminal.",
        show_default=False,
    ),
]
Realizations = Annotated[int, count_option(help="How many networks to build of a model.")]
PathSources = Annotated[
    str,
    Option(metavar="auto|all|N", help="The mean path: exact (all), or estimated from N sources."),
]
Proposals = Annotated[
    int | None, count_option(help="Rewiring: swaps to propose. By default, 10 per edge.")
]
Scheduler = Annotated[
    str | None, Option(metavar="ADDRESS", help="Run on the Dask cluster of this scheduler.")
]


class Reading(NamedTuple):
    """How to read an input file."""

    format: str | None
    header: bool | None
    columns: str | None
    delimiter: str | None
    encoding: str | None
    hashtags: bool | None

    def network(self, file: str) -> cn.Network:
        columns = None
        if self.columns is not None:
            names = [name.strip() for name in self.columns.split(",")]
            columns = [int(name) if name.isdecimal() else name for name in names]
        spelled: dict[str | None, str] = {"tab": "\t", "\\t": "\t", "space": " "}
        network = cn.read(
            stream_or_path(file),
            format=self.format,
            header=self.header,
            columns=columns,
            delimiter=spelled.get(self.delimiter, self.delimiter),
            encoding=self.encoding,
            hashtags=self.hashtags,
        )
        counts = {
            kind: network.info[f"n_{kind}s"] for kind in ("loop", "repeat", "direction", "weight")
        }
        if dropped := [f"{n:,} {kind}{'s' * (n > 1)}" for kind, n in counts.items() if n]:
            typer.echo(f"note: dropped {', '.join(dropped)} to make the graph simple", err=True)
        return network


def stream_or_path(file: str) -> BinaryIO | str:
    return sys.stdin.buffer if file == "-" else file


def shows_progress(progress: bool | None) -> bool:
    return sys.stderr.isatty() if progress is None else progress


def check_outputs(inputs: list[str | None], *outputs: str | None) -> None:
    """Before any long work: each output can be written, and replaces no input or other output."""
    taken = {Path(name).resolve() for name in inputs if name}
    for name in filter(None, outputs):
        require_writable(name)
        if Path(name).resolve() in taken:
            raise ValueError(
                f"{name} is named twice, and would be overwritten; choose another name"
            )
        taken.add(Path(name).resolve())


@contextmanager
def executor_at(scheduler: str | None) -> Iterator[Executor | None]:
    if scheduler is None:
        yield None
        return
    try:
        from distributed import Client
    except ImportError:
        raise ValueError("--scheduler needs Dask: pip install distributed") from None
    with Client(scheduler, timeout=10, set_as_default=False) as client:
        yield client.get_executor(pure=False)
