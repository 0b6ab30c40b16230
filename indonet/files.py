"""Users' files as they come: folders, archives and compression, down to a stream of bytes or lines."""

import bz2
import gzip
import io
import lzma
import os
import tarfile
import tempfile
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path, PurePosixPath
from typing import IO, Any

from . import limits
from .errors import BadFile

StrPath = str | os.PathLike[str]

COMPRESSORS: dict[str, Callable[..., Any]] = {".gz": gzip.open, ".xz": lzma.open, ".bz2": bz2.open}
_TAR_SUFFIXES = (".tar", ".tgz", ".txz", ".tar.gz", ".tar.xz", ".tar.bz2")
_DAMAGE = (OSError, EOFError, zlib.error, lzma.LZMAError, zipfile.BadZipFile, tarfile.TarError)
_LITTER = ("__macosx", "thumbs.db", "desktop.ini")
_HEAD_BYTES = 64 * 1024
_SQLITE = b"SQLite format 3\0"


@dataclass(frozen=True)
class InputFile:
    # How messages name it: the user's path, or `archive!member`.
    label: str
    # Its own name and folders, without a compression suffix.
    name: PurePosixPath
    path: Path
    compression: str = ""
    # True if the user named this very file, and not a folder or archive that holds it.
    named: bool = False

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        """The unpacked bytes. Damage met while reading is raised as BadFile."""
        opener = COMPRESSORS.get(self.compression, open)
        with _reporting_damage(self.label), opener(self.path, "rb") as stream:
            yield io.BufferedReader(_Capped(stream, self.label), limits.MIB) if self.compression else stream

    def lines(self, limit: limits.Limit = limits.LINE) -> Iterator[str]:
        """UTF-8 lines, each ending in a line feed but perhaps the last."""
        with self.open() as stream:
            text = io.TextIOWrapper(stream, encoding="utf-8-sig", errors="surrogateescape")
            for number, line in enumerate(iter(partial(text.readline, limit.value + 1), ""), 1):
                if len(line) > limit.value:
                    limit.check(len(line), f"{self.label}, line {number}")
                if not line.isascii():
                    self._require_utf8(line, number)
                yield line

    def _require_utf8(self, line: str, number: int) -> None:
        try:
            line.encode()
        except UnicodeEncodeError:
            message = f"{self.label}, line {number}: not UTF-8 text; save the file as UTF-8"
            raise BadFile(message, code="not-utf8") from None

    @cached_property
    def head(self) -> str:
        """The start of the text, for recognising the format; its last line may be cut short."""
        with self.open() as stream:
            start = io.BytesIO(stream.read(_HEAD_BYTES))
        return io.TextIOWrapper(start, encoding="utf-8-sig", errors="replace").read()


class _Capped(io.RawIOBase):
    """Stops a small compressed file from unpacking without end."""

    def __init__(self, stream: IO[bytes], label: str) -> None:
        self._stream, self._label, self.total = stream, label, 0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        chunk = self._stream.read(len(buffer))
        buffer[: len(chunk)] = chunk
        self.total += len(chunk)
        limits.EXPANDED_FILE.check(self.total, self._label)
        return len(chunk)


@contextmanager
def _reporting_damage(label: str) -> Iterator[None]:
    try:
        yield
    except _DAMAGE as error:
        cause = getattr(error, "strerror", None) or f"it is truncated or damaged ({error})"
        raise BadFile(f"cannot read {label}: {cause}") from error


@contextmanager
def input_files(paths: Iterable[StrPath], label: str = "") -> Iterator[list[InputFile]]:
    """Every file in these paths, in a fixed order. Archives stay unpacked until the block ends.

    `label` is what messages call an upload, whose path means nothing to its sender.
    """
    with tempfile.TemporaryDirectory(prefix="indonet-") as scratch:
        found: list[InputFile] = []
        for path in map(Path, paths):
            if not path.exists():
                raise BadFile(f"{path}: no such file or folder", code="no-such-file")
            for file in _walk(path) if path.is_dir() else [path]:
                name = PurePosixPath(file.absolute().as_posix())
                found += _expand(
                    InputFile(label or str(file), name, file, named=file == path), Path(scratch), 0
                )
        yield found


def packing_suffix(name: str) -> str:
    """The ending that says how a file is packed, if it has one: all of a client's name that is safe to use."""
    return next(
        (suffix for suffix in (*_TAR_SUFFIXES, ".zip", *COMPRESSORS) if name.lower().endswith(suffix)), ""
    )


def _walk(folder: Path) -> list[Path]:
    return sorted(
        file
        for file in folder.rglob("*")
        if file.is_file() and not _is_hidden(file.relative_to(folder).parts)
    )


def _is_hidden(parts: Iterable[str]) -> bool:
    return any(part.lower() in _LITTER or (part.startswith(".") and part != "..") for part in parts)


def _expand(file: InputFile, scratch: Path, depth: int) -> list[InputFile]:
    suffix = file.name.suffix.lower()
    if suffix == ".zip" or file.name.name.lower().endswith(_TAR_SUFFIXES):
        limits.ARCHIVE_NESTING.check(depth + 1, file.label)
        members = sorted(_unpack(file, scratch), key=lambda member: member.label)
        return [inner for member in members for inner in _expand(member, scratch, depth + 1)]
    if suffix in COMPRESSORS:
        return [InputFile(file.label, file.name.with_suffix(""), file.path, suffix, file.named)]
    return [file]


def _unpack(archive: InputFile, scratch: Path) -> Iterator[InputFile]:
    """Members are written under names of our own, so that none can land outside the scratch folder."""
    total = 0
    with _reporting_damage(archive.label):
        for count, (name, size, stream) in enumerate(_members(archive), 1):
            total += size
            limits.ARCHIVE_MEMBERS.check(count, archive.label)
            limits.EXPANDED_FILE.check(total, archive.label)
            inner = PurePosixPath(name.lstrip("/"))
            if _is_hidden(inner.parts):
                continue
            with tempfile.NamedTemporaryFile(dir=scratch, delete=False) as copy:
                copy.writelines(iter(partial(stream.read, limits.MIB), b""))
            yield InputFile(f"{archive.label}!{inner}", archive.name / inner, Path(copy.name))


def _members(archive: InputFile) -> Iterator[tuple[str, int, IO[bytes]]]:
    if archive.name.suffix.lower() == ".zip":
        with zipfile.ZipFile(archive.path) as zipped:
            for info in zipped.infolist():
                if info.flag_bits & 1:
                    raise BadFile(f"cannot read {archive.label}: it is encrypted; unpack it first")
                if not info.is_dir():
                    with zipped.open(info) as stream:
                        yield info.filename, info.file_size, stream
    else:
        with tarfile.open(archive.path) as tar:
            for member in tar:
                if member.isfile() and (content := tar.extractfile(member)):
                    yield member.name, member.size, content


@contextmanager
def output_file(path: StrPath, private: bool = False) -> Iterator[IO[bytes]]:
    """A stream that becomes `path` only when it is whole, compressed as the suffix says."""
    target = Path(path).resolve()
    draft = target.with_name(f".{target.name}.{os.getpid()}.part")
    try:
        _refuse_to_overwrite_a_store(target)
        draft.touch(0o600 if private else 0o666)
        with draft.open("wb") as stream, _compressing(stream, target.suffix.lower()) as packed:
            yield packed
        draft.replace(target)
    except OSError as error:
        raise BadFile(f"cannot write {path}: {error.strerror or error}", code="cannot-write") from error
    finally:
        with suppress(OSError):
            draft.unlink()


def _refuse_to_overwrite_a_store(target: Path) -> None:
    """A slip such as `-o indonet.db` must not cost anybody a knowledge base or their curated work."""
    if target.exists() and not target.is_file():
        raise BadFile(f"cannot write {target}: it is not a plain file", code="cannot-write")
    if target.is_file():
        with target.open("rb") as present:
            if present.read(len(_SQLITE)) == _SQLITE:
                raise BadFile(
                    f"cannot write {target}: it is a database; name another file", code="cannot-write"
                )


def _compressing(stream: IO[bytes], suffix: str) -> Any:
    if suffix == ".gz":
        # No name and no time in the header: the same content gives the same bytes.
        return gzip.GzipFile("", "wb", compresslevel=6, fileobj=stream, mtime=0)
    return COMPRESSORS[suffix](stream, "wb") if suffix in COMPRESSORS else stream
