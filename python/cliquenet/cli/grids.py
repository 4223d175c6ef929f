"""The options of `sweep`: those of `ensemble`, with a list of values for each."""

import copy
from functools import partial
from itertools import product
from typing import Annotated, Any, NamedTuple, get_args

from cliquenet.cli import models
from cliquenet.cli.options import listed, number_or_word
from cliquenet.cli.reading import Reading


def _with_lists(group: Any) -> Any:
    """The same options, where each that takes a value may be repeated."""
    annotations: dict[str, Any] = dict(group.__annotations__)
    for name, annotation in annotations.items():
        kind, option = get_args(annotation)
        if kind not in (str, bool | None):
            option = copy.copy(option)
            option.parser = None
            annotations[name] = Annotated[list[str] | None, option]
    several: Any = NamedTuple(group.__name__, annotations.items())  # type: ignore[misc]
    several.__new__.__defaults__ = group.__new__.__defaults__
    return several


Sources, Choices = _with_lists(models.Source), _with_lists(models.Choice)


def job_of(sources: Any, choices: Any, reading: Reading, threads: int | None) -> models.Job:
    """As `models.job_of`, with sources and options as `cliquenet.sweep` takes them."""
    choice = models.Choice(**_parsed(choices, models.Choice))
    # A list of sizes, and the name of a file, may have commas of their own.
    laws = _parsed(Sources(sources.alpha, sources.cliques), models.Source)
    axes = laws["alpha"], laws["cliques"], sources.sizes, sources.like, sources.distribution
    points = [models.Source(*values) for values in product(*(axis or [None] for axis in axes))]
    jobs = [models.job_of(point, choice, reading, threads) for point in points]
    files = [point.like or point.distribution for point in points]
    found = [job.source for job in jobs]
    return jobs[0]._replace(source=dict(zip(files, found, strict=True)) if all(files) else found)


def files_of(sources: Any, choices: Any) -> list[str]:
    return [*(sources.like or ()), *(sources.distribution or ()), *listed(choices.degrees or [])]


def _parsed(given: Any, group: Any) -> dict[str, Any]:
    """Each value of a list, as the option of that group would take it."""
    values: dict[str, Any] = given._asdict()
    for flag, texts in values.items():
        kind, option = get_args(group.__annotations__[flag])
        if isinstance(texts, list):
            parse = partial(_number, flag) if kind == float | None else option.parser or str
            values[flag] = list(map(parse, listed(texts)))
    return values


def _number(flag: str, text: str) -> float:
    if isinstance(value := number_or_word(text), str):
        raise ValueError(f"--{flag} takes numbers, not {text!r}")
    return float(value)
