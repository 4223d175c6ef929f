"""The checkpoint: an SQLite file of finished realizations. docs/ensembles.md has its format."""

import errno
import math
import sqlite3
import zlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from typing import Any

from cliquenet._support.atomic import require_writable
from cliquenet._support.paths import FilePath, name_of
from cliquenet.experiments.columns import Packed
from cliquenet.experiments.series import Outcome

APPLICATION_ID = int.from_bytes(b"CLQN")
FORMAT = 1

_SCHEMA = (
    f"PRAGMA application_id = {APPLICATION_ID}",
    f"PRAGMA user_version = {FORMAT}",
    "CREATE TABLE experiment (key TEXT PRIMARY KEY, value TEXT NOT NULL)",
    "CREATE TABLE states (digest TEXT PRIMARY KEY)",
    """CREATE TABLE results (
        series TEXT, realization INTEGER, stretch INTEGER, kind TEXT, name TEXT, value,
        PRIMARY KEY (series, realization, stretch, kind, name)
    ) WITHOUT ROWID""",
)
_SECONDS_TO_WAIT = 60  # For another process that holds the file's lock.


class Store:
    """Each write is one transaction, so a run may end at any moment."""

    def __init__(self, connection: sqlite3.Connection, file: Path, name: str) -> None:
        self._file = file
        self._connection = connection
        self._name = name
        self._kept = self._kept_experiment()
        self._claimed: Mapping[str, str] = {}
        self._state = ""

    def kept(self, key: str) -> str | None:
        """A part of the description of the file's experiment, if it has one yet."""
        return (self._kept or {}).get(key)

    def claim(self, experiment: Mapping[str, str], state: str) -> None:
        """Refuse the file of another experiment.

        A new file stays empty until the first result, so a mistyped call can be corrected.
        """
        self._claimed, self._state = experiment, state
        for key, value in experiment.items():
            if self._kept is not None and (kept := self.kept(key)) != value:
                detail = f" ({kept} there, {value} here)" if len(f"{kept}{value}") < 80 else ""
                part = "models or their options" if key == "models" else key
                raise self.refusal(f"is of another experiment: it differs in the {part}{detail}")

    def refusal(self, reason: str) -> ValueError:
        return _refusal(self._name, reason)

    def is_state_new(self, state: str) -> bool:
        """Whether the file has results, but none from this state of the user's functions."""
        query = "SELECT 1 FROM states WHERE digest = ?"
        return self._kept is not None and not self._connection.execute(query, [state]).fetchall()

    def add_state(self, state: str) -> None:
        if self.is_state_new(state):
            with self._transaction():
                self._connection.execute("INSERT OR IGNORE INTO states VALUES (?)", [state])

    def add(self, finished: Iterable[tuple[str, int, list[Outcome]]]) -> None:
        rows = [
            (series, index, stretch, *row)
            for series, index, outcomes in finished
            for stretch, outcome in enumerate(outcomes)
            for row in _rows_of(outcome)
        ]
        if not rows:
            return
        with self._transaction():
            if self._kept is None:
                self._create()
            self._connection.executemany(
                "INSERT OR IGNORE INTO results VALUES (?, ?, ?, ?, ?, ?)", rows
            )
        self._kept = self._kept or dict(self._claimed)

    def outcomes(
        self, series: str, count: int | None = None
    ) -> Iterator[tuple[int, list[Outcome]]]:
        """What is kept of the series, or of its first so many realizations."""
        if self._kept is None:
            return
        query = """SELECT realization, stretch, kind, name, value FROM results
            WHERE series = ? AND realization < ? ORDER BY realization, stretch"""
        limit = math.inf if count is None else count
        with closing(self._connection.execute(query, [series, limit])) as found:
            for index, rows in groupby(found, itemgetter(0)):
                stretches = groupby(rows, itemgetter(1))
                yield index, [_outcome_of(row[2:] for row in part) for _, part in stretches]

    def _create(self) -> None:
        self._kept = self._kept_experiment()
        if self._kept is not None:  # Another process has come first.
            self.claim(self._claimed, self._state)
            return
        for statement in _SCHEMA:
            self._connection.execute(statement)
        self._connection.executemany("INSERT INTO experiment VALUES (?, ?)", self._claimed.items())
        self._connection.execute("INSERT INTO states VALUES (?)", [self._state])

    def _kept_experiment(self) -> dict[str, str] | None:
        (application,) = self._connection.execute("PRAGMA application_id").fetchone()
        (format,) = self._connection.execute("PRAGMA user_version").fetchone()
        # By now SQLite has undone a first transaction that was cut short.
        if self._file.stat().st_size == 0:
            return None
        if application != APPLICATION_ID:
            raise self.refusal("is not one of cliquenet's")
        if format != FORMAT:
            raise self.refusal(f"has format version {format}, and this cliquenet has {FORMAT}")
        return dict(self._connection.execute("SELECT key, value FROM experiment"))

    @contextmanager
    def _transaction(self) -> Iterator[None]:
        with self._connection:
            self._connection.execute("BEGIN IMMEDIATE")
            yield


def _rows_of(outcome: Outcome) -> Iterator[tuple[str, str, Packed | str]]:
    yield from (("measure", *item) for item in outcome.values.items())
    yield from (("diagnostic", *item) for item in outcome.diagnostics.items())
    if outcome.failure is not None:
        yield "failure", "reason", outcome.failure


def _outcome_of(rows: Iterable[tuple[str, str, Any]]) -> Outcome:
    kinds: dict[str, dict[str, Any]] = {"measure": {}, "diagnostic": {}, "failure": {}}
    for kind, name, value in rows:
        if isinstance(value, bytes):
            try:
                zlib.decompress(value)
            except zlib.error as error:
                raise sqlite3.DatabaseError(f"an array of {name!r} fails its checksum") from error
        kinds[kind][name] = math.nan if value is None else value  # SQLite keeps NaN as NULL.
    return Outcome(kinds["measure"], kinds["diagnostic"], kinds["failure"].get("reason"))


def _refusal(name: str, reason: str) -> ValueError:
    return ValueError(f"the checkpoint {name} {reason}. It is left as it is; name another file")


@contextmanager
def store_at(path: FilePath) -> Iterator[Store]:
    """SQLite's errors in the block become an OSError, or a refusal of the file."""
    require_writable(path)
    name, file = name_of(path), Path(path).resolve()
    if file.exists() and not file.is_file():
        raise _refusal(name, "is not a regular file")
    try:
        with closing(
            sqlite3.connect(file, timeout=_SECONDS_TO_WAIT, isolation_level=None)
        ) as connection:
            yield Store(connection, file, name)
    except sqlite3.DatabaseError as error:
        code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF
        if code == sqlite3.SQLITE_NOTADB:
            raise _refusal(name, "is not one of cliquenet's") from error
        if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_ERROR):
            raise _refusal(name, f"is damaged: {error}") from error
        number = errno.ENOSPC if code == sqlite3.SQLITE_FULL else errno.EIO
        reason = f"{error}; what the checkpoint holds is safe, and the same call resumes"
        raise OSError(number, reason, name) from error
