"""The file of people's work beside a knowledge base. No load touches it, and a commit is on the disk."""

import os
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import msgspec

from ..errors import Unavailable
from ..home import companion
from ..records import LogEntry
from .connection import Connection, open_file, reporting_faults, transaction

APPLICATION_ID = int.from_bytes(b"InWk")
FORMAT = 1

TABLES = ("CREATE TABLE log (number INTEGER PRIMARY KEY, id TEXT UNIQUE, entry BLOB)",)

decode_entry = msgspec.msgpack.Decoder(LogEntry).decode


def path_of(database: Path) -> Path:
    return companion(database, "curation")


@contextmanager
def opened(database: Path) -> Iterator[Connection]:
    """Makes the file on first use, readable by its owner alone."""
    path = path_of(database)
    with reporting_faults(path):
        if not path.exists():
            os.close(os.open(path, os.O_CREAT | os.O_WRONLY, 0o600))
        with closing(open_file(path, "mode=rw")) as db:
            db.execute("PRAGMA synchronous = FULL")
            if not db.value("PRAGMA user_version"):
                _create(db)
            if (db.value("PRAGMA application_id"), db.value("PRAGMA user_version")) != (
                APPLICATION_ID,
                FORMAT,
            ):
                raise Unavailable(f"{path} is not curated data that this version of IndoNet reads")
            yield db


@contextmanager
def locked(database: Path) -> Iterator[Connection]:
    """One writer at a time. Take this before any lock on the knowledge base itself."""
    with opened(database) as db, transaction(db, "BEGIN IMMEDIATE"):
        yield db


def _create(db: Connection) -> None:
    with transaction(db, "BEGIN IMMEDIATE"):
        if not db.value("SELECT count(*) FROM sqlite_schema"):
            for statement in (
                *TABLES,
                f"PRAGMA application_id = {APPLICATION_ID}",
                f"PRAGMA user_version = {FORMAT}",
            ):
                db.execute(statement)


def last_entry(db: Connection) -> str | None:
    id: str | None = db.value("SELECT id FROM log ORDER BY number DESC LIMIT 1")
    return id


def entries(db: Connection) -> list[LogEntry]:
    return list(map(decode_entry, db.column("SELECT entry FROM log ORDER BY number")))


def append(db: Connection, new: list[LogEntry]) -> None:
    """An entry that the log has already is left as it is."""
    rows = [(entry.id, msgspec.msgpack.encode(entry)) for entry in new]
    db.executemany("INSERT OR IGNORE INTO log (id, entry) VALUES (?, ?)", rows)
