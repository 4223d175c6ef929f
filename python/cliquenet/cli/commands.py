"""What every command does alike: it refuses a repeated option, and says how it is getting on."""

import warnings
from collections import Counter
from collections.abc import Callable
from functools import wraps
from inspect import Parameter, Signature, isclass, signature
from typing import Any

import typer
from typer.core import TyperCommand

from cliquenet._support.progress import long_calls_show_progress
from cliquenet._support.threads import setting
from cliquenet.cli import grids, options

_SWEPT = {*grids.Sources._fields, *grids.Choices._fields} - {"model"}
_PROGRESS = Parameter("progress", Parameter.KEYWORD_ONLY, default=None, annotation=options.Progress)


class Command(TyperCommand):
    """Where the parser would let an option's last value win, this refuses."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        *_, given = self.make_parser(ctx).parse_args(list(args))
        for option, n in Counter[Any](given).items():
            if n > 1 and not option.multiple and not option.is_flag:
                is_swept = option.name in _SWEPT
                hint = "; `cliquenet sweep` takes several" if is_swept else ""
                ctx.fail(f"{option.opts[0]} is given {n} times, but takes one value{hint}")
        return super().parse_args(ctx, args)


def for_typer(command: Callable[..., None]) -> Callable[..., None]:
    """Shows Typer each NamedTuple parameter as its fields, and hands the command the tuple.

    Also gives the command --progress for all its long calls, and prints warnings as notes.
    """
    parameters = signature(command).parameters
    groups: dict[str, Any] = {
        name: parameter.annotation
        for name, parameter in parameters.items()
        if isclass(parameter.annotation) and issubclass(parameter.annotation, tuple)
    }
    shown = {
        field.name: field.replace(kind=Parameter.KEYWORD_ONLY)
        for name, parameter in parameters.items()
        for field in (
            signature(groups[name]).parameters.values() if name in groups else [parameter]
        )
    }
    shown.setdefault("progress", _PROGRESS)

    @wraps(command)
    def run(**flags: Any) -> None:
        shows_bars = options.shows_progress(flags["progress"])
        for name, group in groups.items():
            flags[name] = group(*(flags[field] for field in group._fields))
        with warnings.catch_warnings(), setting(long_calls_show_progress, shows_bars):
            warnings.showwarning = _note
            try:
                command(**{name: flags[name] for name in parameters})
            except KeyboardInterrupt as interrupt:
                for note in getattr(interrupt, "__notes__", ()):
                    _note(note)
                raise

    run.__signature__ = Signature([*shown.values()])  # type: ignore[attr-defined]
    run.__annotations__ = {name: field.annotation for name, field in shown.items()}
    return run


def _note(message: object, *where: object, **more: object) -> None:
    typer.echo(f"note: {message}", err=True)
