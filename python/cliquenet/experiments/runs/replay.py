"""Before a run resumes, the user's measures and models must give again what is stored.

That sees what no hash does: a changed file, module or library.
"""

from collections.abc import Callable, Mapping
from functools import partial
from typing import TypeAlias

from cliquenet._support.threads import threads_at_most
from cliquenet.experiments.runs.experiment import Experiment
from cliquenet.experiments.runs.jobs import Job
from cliquenet.experiments.runs.records import BUILT, Outcome, Records
from cliquenet.measures.registry import is_built_in
from cliquenet.measures.summary import STATISTICS
from cliquenet.measures.values import Value, agree
from cliquenet.models.registry import registered

Redo: TypeAlias = Callable[[list[str], int], Outcome]  # Takes the measures' names, and a row.


def replay(
    run: Experiment, job: Job, series: str, rebuild: Redo, reread: Redo | None = None
) -> None:
    """`reread` measures a stored network, where the series keeps them.

    A function with noise of its own disagrees with itself too, and cannot be checked.
    """
    records, model = run.records[series], job.recipe.model
    if run.store is None or not (rows := records.rows(BUILT)):
        return
    own = [name for name, m in job.measures.items() if m.version is None and not is_built_in(m)]
    checks: dict[str, tuple[Redo, list[str]]] = {}
    if model.version is None and registered(model.generator) is None:
        checks[f"the model {model.name!r}"] = rebuild, list(STATISTICS)
    if reread or model.version is None:  # Or it might build another network.
        checks |= {f"the measure {name!r}": (reread or rebuild, [name]) for name in own}
    for row in dict.fromkeys([rows[0], rows[(len(rows) - 1) // 2], rows[-1]]):
        for subject, (redo, names) in checks.items():
            stored = _values(records, row, names)
            again = partial(_again, redo, list(stored), row)
            if stored and not _agree(stored, first := again()) and _agree(first, again()):
                raise run.store.refusal(
                    f"is of another experiment: {subject} now gives another value for realization "
                    f"{row}, so something that it reads has changed"
                )


def _again(redo: Redo, names: list[str], row: int) -> dict[str, Value]:
    fresh = Records()
    with threads_at_most(1):
        fresh.add(row, redo(names, row))
    return _values(fresh, row, names)


def _values(records: Records, row: int, names: list[str]) -> dict[str, Value]:
    return {name: records.value(row, name) for name in names if records.has(row, ("measure", name))}


def _agree(one: Mapping[str, Value], other: Mapping[str, Value]) -> bool:
    return one.keys() == other.keys() and all(agree(one[name], other[name]) for name in one)
