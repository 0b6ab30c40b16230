"""Where the writers meet the core: every export format, to a file or as a stream."""

from collections.abc import Callable, Generator, Iterator
from importlib import import_module
from typing import NamedTuple

from .errors import BadInput
from .files import StrPath, output_file
from .knowledge_base import KnowledgeBase
from .selection import EVERYTHING, Selection

Writer = Callable[[KnowledgeBase, Selection], Iterator[bytes]]


class ExportFormat(NamedTuple):
    # `module:function`, imported on use. It is handed a snapshot.
    writer: str
    suffix: str
    media_type: str
    title: str


FORMATS: dict[str, ExportFormat] = {
    "wn-lmf": ExportFormat(".lmf.wn_lmf.writer:write", ".xml", "application/xml", "WN-LMF 1.4"),
    "omw": ExportFormat(".lmf.omw_tab:write", ".tab", "text/tab-separated-values", "OMW tab file"),
    "tsv": ExportFormat(".lmf.bilingual_tsv:write", ".tsv", "text/tab-separated-values", "Bilingual table"),
}


def export_format(name: str) -> ExportFormat:
    if found := FORMATS.get(name.lower()):
        return found
    raise BadInput(f"{name!r} is not an export format: use {', '.join(FORMATS)}", code="unknown-format")


def stream(kb: KnowledgeBase, format: str, selection: Selection = EVERYTHING) -> Generator[bytes, None, None]:
    """The export's bytes, all from one state of the knowledge base."""
    module, function = export_format(format).writer.split(":")
    write: Writer = getattr(import_module(module, __package__), function)
    with kb.snapshot() as frozen:
        if frozen.scope(selection).concepts == frozenset():
            raise BadInput("no synset is left within these limits", code="empty-selection")
        yield from write(frozen, selection)


def export(kb: KnowledgeBase, path: StrPath, format: str, selection: Selection = EVERYTHING) -> None:
    """Write a file, compressed if its name ends in .gz, .xz or .bz2. It appears whole or not at all."""
    with output_file(path) as file:
        file.writelines(stream(kb, format, selection))
