"""The checkpoint: an SQLite file of finished realizations. docs/ensembles.md has its tables.

A series is named like "run", "realizations", "point 3", "real network", "realizations of
surrogate", "warm-up of rewired" or "round 2 of rewired", in which four chains take turns. Kinds:

measure                 a number, NULL for NaN, or little-endian doubles compressed with zlib
keys, padding, extent   an array's keys as JSON; an absent entry's value; or a digest of the entries
diagnostic              a number from the network's `info`
failure, unfit          why the network could not be built, or measured
graph                   a "network", or a chain's "position", as an .npz compressed with zlib
chain                   the "plan" and a "round" as JSON, the "last round", how many draws are
                        reported, or a draw's "work" and "work to land"
run                     the result's "layout" as JSON, and "is_finished"
"""

import errno
import json
import math
import os
import sqlite3
import time
import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any, TypeAlias

from cliquenet._support.atomic import require_writable
from cliquenet._support.paths import FilePath, name_of
from cliquenet.experiments.runs.identity import HINT, difference
from cliquenet.experiments.runs.records import Outcome, Records

Identity: TypeAlias = Mapping[str, Mapping[str, str]]  # A description of each part of a design.

APPLICATION_ID = int.from_bytes(b"CLQN")
FORMAT = 3

_SCHEMA = (
    f"PRAGMA application_id = {APPLICATION_ID}",
    f"PRAGMA user_version = {FORMAT}",
    "CREATE TABLE experiment (key TEXT PRIMARY KEY, value TEXT NOT NULL)",
    "CREATE TABLE results (series, realization, kind, name, value, checksum)",
)
_SECONDS_TO_WAIT = 15  # For another process that is writing. A reader is never waited for.
_SECONDS_AT_ONCE = 0.1  # Ctrl-C cannot end a wait inside SQLite.
_LOCK_ERRORS = ("BUSY", "LOCK", "SHM", "PROTOCOL")  # Words in the names of SQLite's codes.


class Refusal(ValueError):
    """The file is left as it is."""


class Store:
    """Each write is one transaction, so a run may end at any moment."""

    def __init__(self, path: FilePath, *, writes: bool) -> None:
        self.name, self._file = name_of(path), Path(path).resolve()
        self._identity: Identity | None = None  # Until it is in the file.
        self.format = 0  # While the file is empty.
        if writes:
            require_writable(path)
        elif not self._file.exists():
            raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT), self.name)
        if self._file.exists() and not self._file.is_file():
            raise self.refusal("is not a regular file")
        # Where the log of writes is absent and could not be made, there is nothing to lock.
        can_log = os.access(self._file.parent, os.W_OK) and os.access(self._file, os.W_OK)
        is_sealed = not (writes or can_log or Path(f"{self._file}-wal").exists())
        uri = self._file.as_uri() + ("?immutable=1" if is_sealed else "")
        with self._plain_errors(), ExitStack() as unless_it_opens:
            self._db = sqlite3.connect(
                uri, timeout=_SECONDS_AT_ONCE, isolation_level=None, uri=True
            )
            unless_it_opens.callback(self.close)
            self.experiment = self._kept_experiment()
            unless_it_opens.pop_all()

    def close(self) -> None:
        self._db.close()

    def claim(self, identity: Identity) -> None:
        """Refuse the file of another experiment. A call may add parts, but not change or lack any.

        Nothing is written until the first result, so a mistyped call can be corrected.
        """
        self._identity = identity
        if self.format not in (0, FORMAT):
            raise self.refusal(
                "is of an earlier release, so no run resumes; cliquenet.load opens it"
            )
        for key, there in self.experiment.items():
            if key not in identity:
                raise self.refusal(f"is of another experiment: this call lacks its {key}")
            if there != identity[key]:
                how = difference(there, identity[key])
                hint = HINT if key.startswith(("measure ", "generator ")) else ""
                raise self.refusal(f"is of another experiment: it differs in the {key}{how}{hint}")

    def refusal(self, reason: str) -> ValueError:
        return Refusal(f"the checkpoint {self.name} {reason}. It is left as it is")

    def add(self, finished: Iterable[tuple[str, int, Outcome]]) -> None:
        rows = [
            (series, index, *key, value, _checksum(series, index, *key, value))
            for series, index, outcome in finished
            for key, value in outcome.items()
        ]
        with self._plain_errors():
            if not self.format:
                self._db.execute("PRAGMA synchronous = OFF")  # An empty file has nothing to lose.
            if self._identity is not None:
                self._patiently("PRAGMA journal_mode = WAL")  # Readers and the writer do not meet.
            with self._db:
                self._patiently("BEGIN IMMEDIATE")
                if self._identity is not None:
                    self._register(self._identity)
                self._db.executemany("INSERT INTO results VALUES (?, ?, ?, ?, ?, ?)", rows)
            if self._identity is not None:  # A power cut may now lose results, but not the file.
                self._db.execute("PRAGMA synchronous = NORMAL")
        self._identity, self.format = None, FORMAT

    def records(self) -> defaultdict[str, Records]:
        """By series. A later row stands in for an earlier one with the same key."""
        found: defaultdict[str, Records] = defaultdict(Records)
        query = "SELECT * FROM results ORDER BY rowid"
        for *place, value, checksum in self.rows(query) if self.format else ():
            value = math.nan if value is None else value  # SQLite keeps NaN as NULL.
            if checksum != _checksum(*place, value):
                raise self.refusal(f"is damaged: a value of {place[-1]!r} fails its checksum")
            series, index, kind, name = place
            found[series].add(index, {(kind, name): value})
        return found

    def rows(self, query: str) -> Iterator[Any]:
        with self._plain_errors():
            yield from iter(self._patiently(query).fetchone, None)

    def _register(self, identity: Identity) -> None:
        self.experiment = self._kept_experiment()  # Another process may have come first.
        self.claim(identity)
        for statement in () if self.format else _SCHEMA:
            self._db.execute(statement)
        parts = [(key, json.dumps(part)) for key, part in identity.items()]
        self._db.executemany("INSERT OR IGNORE INTO experiment VALUES (?, ?)", parts)

    def _kept_experiment(self) -> dict[str, Any]:
        query = """SELECT *, (SELECT COUNT(*) FROM sqlite_master)
            FROM pragma_application_id, pragma_user_version"""
        ((application, self.format, n_tables),) = self.rows(query)
        # SQLite takes a file of one byte for an empty database.
        if (application, self.format, n_tables) == (0, 0, 0) and self._file.stat().st_size != 1:
            return {}
        if application != APPLICATION_ID:
            raise self.refusal("is not one of cliquenet's")
        if not 1 <= self.format <= FORMAT:
            raise self.refusal(f"has format version {self.format}, and this cliquenet has {FORMAT}")
        parts = self.rows("SELECT key, value FROM experiment ORDER BY rowid")
        return {key: text if self.format == 1 else json.loads(text) for key, text in parts}

    def _patiently(self, statement: str) -> sqlite3.Cursor:
        deadline = time.monotonic() + _SECONDS_TO_WAIT
        while True:
            try:
                return self._db.execute(statement)
            except sqlite3.OperationalError as error:
                if "BUSY" not in _code_of(error) or time.monotonic() > deadline:
                    raise
                time.sleep(_SECONDS_AT_ONCE)

    @contextmanager
    def _plain_errors(self) -> Iterator[None]:
        """SQLite's errors become an OSError, or a refusal of the file."""
        try:
            yield
        except (sqlite3.DatabaseError, json.JSONDecodeError, UnicodeDecodeError) as error:
            code, reason = _code_of(error), str(error)
            if "NOTADB" in code:
                raise self.refusal("is not one of cliquenet's") from error
            if code.startswith(("SQLITE_CORRUPT", "SQLITE_ERROR")):
                raise self.refusal(f"is damaged: {error}") from error
            if any(word in code for word in _LOCK_ERRORS):
                reason += ": another program writes it, or its disk has no locks; use a local disk"
            reason += "; what the checkpoint holds is safe, and the same call resumes"
            number = errno.ENOSPC if "FULL" in code else errno.EIO
            raise OSError(number, reason, self.name) from error


def _checksum(*row: Any) -> int:
    if isinstance(row[-1], bytes):
        return zlib.crc32(row[-1], _checksum(*row[:-1]))
    return zlib.crc32(ascii(row).encode())


def _code_of(error: Exception) -> str:
    return getattr(error, "sqlite_errorname", "SQLITE_CORRUPT")
