"""The folder of built stores and workers' copies: which store fits, and what can be thrown away."""

import os
import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from hashlib import blake2b
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock, Timeout

from ... import __version__, home
from ...knowledge_base import KnowledgeBase
from ...store.schema import LAYOUT
from ..mapping.vocabulary import FOLDER

# Idle stores that are kept for other base IRIs, such as the command line's beside a server's.
_OTHER_BASES = 1


def _digest(*parts: object) -> str:
    return blake2b(repr(parts).encode(), digest_size=6).hexdigest()


@cache
def _mapping_digest() -> str:
    files = [FOLDER / "names.py", FOLDER / "vocabulary.ttl", *sorted(FOLDER.glob("mapping/*.py"))]
    return _digest(__version__, LAYOUT, [file.read_bytes() for file in files])


class State(NamedTuple):
    """What a store holds."""

    build: str
    revision: int
    # Of that revision's entry: a log restored from a backup may reach the same number by other edits.
    entry: str

    @classmethod
    def of(cls, kb: KnowledgeBase, revision: int | None = None) -> "State":
        with kb.reading():
            build, last = kb.version
            revision = last if revision is None else min(revision, last)
            entry = kb.curation.entry(revision).entry.id if revision else ""
        return cls(_digest(_mapping_digest(), build), revision, _digest(entry))

    def leads_to(self, kb: KnowledgeBase) -> bool:
        """Whether replaying later edits brings a store in this state up to date."""
        return self == State.of(kb, self.revision)


class Built(NamedTuple):
    path: Path
    base: str
    state: State


class Stores:
    """Any number of processes may share the folder."""

    def __init__(self, kb: KnowledgeBase, base_iri: str) -> None:
        self._kb, self._base = kb, _digest(base_iri)
        self.folder = kb.companion("sparql")
        if not os.access(self.folder if self.folder.exists() else self.folder.parent, os.W_OK):
            self.folder = home.cache_folder() / "sparql" / _digest(str(kb.path))

    def usable(self) -> Built | None:
        """The store that needs the fewest edits replayed, if any fits the knowledge base as it is now."""
        fitting = [
            each for each in self._built() if each.base == self._base and each.state.leads_to(self._kb)
        ]
        return max(fitting, key=lambda each: each.state.revision, default=None)

    def building(self) -> FileLock:
        self.folder.mkdir(parents=True, exist_ok=True)
        return FileLock(self.folder / "building.lock")

    @contextmanager
    def scratch(self) -> Iterator[Path]:
        """A path that is free to use, and is swept away once this process has let go of it or died."""
        path = self.folder / f"scratch.{self._base}.{uuid.uuid4().hex}"
        try:
            with FileLock(f"{path}.lock"):
                yield path
        finally:
            _remove(path)

    def publish(self, draft: Path, state: State) -> None:
        path = self.folder / ".".join(map(str, ("store", self._base, *state)))
        try:
            draft.rename(path)
        except OSError:
            if not path.exists():
                raise
        self.sweep()

    def sweep_scratch(self) -> set[str]:
        """Remove what dead processes left. Returns the bases that living ones use."""
        in_use = {self._base}
        for path in self.folder.glob("scratch.*[0-9a-f]"):
            try:
                with FileLock(f"{path}.lock", timeout=0):
                    pass
            except Timeout:
                in_use.add(path.name.split(".")[1])
            else:
                _remove(path)
        return in_use

    def sweep(self) -> None:
        """Also remove the stores that will not be asked for again."""
        in_use = self.sweep_scratch()
        # Listed first: a store that appears later may be of a load that this process has not seen yet.
        built = self._built()
        fitting = [each for each in built if each.state.leads_to(self._kb)]
        best = {each.base: each for each in sorted(fitting, key=lambda each: each.state.revision)}
        idle = sorted(
            (each for each in best.values() if each.base not in in_use), key=_last_use, reverse=True
        )
        for each in set(built) - set(best.values()) | set(idle[_OTHER_BASES:]):
            self.discard(each)

    def discard(self, store: Built) -> None:
        # Moved away in one step, so that no worker copies half a store.
        with self.scratch() as rubbish, suppress(FileNotFoundError):
            store.path.rename(rubbish)

    def _built(self) -> list[Built]:
        found = []
        for path in self.folder.glob("store.*.*.*.*"):
            _, base, build, revision, entry = path.name.split(".")
            found.append(Built(path, base, State(build, int(revision), entry)))
        return found


def _remove(scratch: Path) -> None:
    shutil.rmtree(scratch, ignore_errors=True)
    Path(f"{scratch}.lock").unlink(missing_ok=True)


def _last_use(store: Built) -> float:
    with suppress(FileNotFoundError):
        return store.path.stat().st_mtime
    return 0


def copy_store(built: Path, copy: Path) -> None:
    """RocksDB never changes a table file, so those are shared; a copy takes no time and no room."""
    os.utime(built)
    copy.mkdir()
    for file in list(built.iterdir()):
        if file.suffix == ".sst":
            with suppress(OSError):
                os.link(file, copy / file.name)
                continue
        shutil.copyfile(file, copy / file.name)
