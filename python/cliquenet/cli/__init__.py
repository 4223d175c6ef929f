"""The command line: a thin layer over the API. Results go to stdout, all else to stderr."""

import errno
import io
import os
import signal
import sys
from typing import Annotated, NoReturn

import typer

from cliquenet._version import __version__
from cliquenet.cli import cliques, experiments, generation, measures
from cliquenet.cli.commands import Command, for_typer

app = typer.Typer(
    help="Random networks with an exact distribution of maximal clique sizes.",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for command in (
    generation.generate,
    cliques.census,
    cliques.cliques,
    measures.motifs,
    measures.stats,
    experiments.ensemble,
    experiments.sweep,
    experiments.compare,
    experiments.show,
    experiments.reproduce,
):
    app.command(cls=Command)(for_typer(command))


@app.callback(invoke_without_command=True)
def _top(
    version: Annotated[bool, typer.Option("--version", help="Show the version.")] = False,
) -> None:
    if version:
        typer.echo(f"cliquenet {__version__}")
        raise typer.Exit


def main() -> None:
    """The whole life of a process. Once its command has ended, Ctrl-C kills it on the spot."""
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            _make_printable(stream)
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))  # Drafts are removed.
    try:
        execute()
    finally:
        signal.signal(signal.SIGTERM, signal.SIG_DFL)
        # Python now waits for workers that are still stopping. A KeyboardInterrupt there would
        # print a traceback, and tear the interpreter down under their native calls.
        if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
            signal.signal(signal.SIGINT, signal.SIG_DFL)


def execute() -> None:
    """Runs the command in sys.argv, and turns its failure into a message and a status."""
    try:
        app(prog_name="cliquenet")
    except KeyboardInterrupt:  # A second one, while typer handles the first.
        sys.exit(128 + signal.SIGINT)
    except OSError as error:
        if _is_closed_pipe(error):
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # For the last flush.
            sys.exit(1)
        place = f"{error.filename}: " if error.filename else ""
        _fail(f"{place}{error.strerror or error}", error)
    except MemoryError as error:
        _fail(f"out of memory: {error}", error)
    except (ValueError, OverflowError, RuntimeError, ImportError) as error:
        _fail(str(error), error)


def _make_printable(stream: io.TextIOWrapper) -> None:
    """A file or a pipe gets the same UTF-8 everywhere. A terminal gets what it can show."""
    if not stream.isatty():
        stream.reconfigure(encoding="utf-8", newline="\n")
    stream.reconfigure(errors="backslashreplace")


def _is_closed_pipe(error: OSError) -> bool:
    """As after `| more`. Typer is quiet about EPIPE, but Windows has another code for it."""
    return sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename


def _fail(message: str, error: Exception) -> NoReturn:
    sys.exit("\nnote: ".join([f"error: {message}", *getattr(error, "__notes__", ())]))
