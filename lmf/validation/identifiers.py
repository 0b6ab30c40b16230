"""Ids and the references to them, across a whole file."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from ..xml_text import are_names, is_name
from . import columns
from .report import Findings
from .schema import Reference


@dataclass
class _Column:
    texts: list[str] = field(default_factory=list)
    lines: list[int] = field(default_factory=list)
    subjects: list[str] = field(default_factory=list)


class Identifiers(Mapping[str, str]):
    """Once the file is read, it maps each id to the schema's key for the first element that has it."""

    def __init__(self, findings: Findings) -> None:
        self.add = findings.add
        self._declared: dict[str, _Column] = defaultdict(_Column)
        self._references: dict[Reference, _Column] = defaultdict(_Column)

    def declare(self, kind: str, ids: list[str], lines: list[int]) -> None:
        if not are_names(ids):
            ids = [id.strip() for id in ids]
            for id, line in zip(ids, lines, strict=True):
                if not is_name(id):
                    self.add("invalid-id", line, f"{id!r} is not an XML name", id)
        self._declared[kind].texts += ids
        self._declared[kind].lines += lines

    def refer(self, reference: Reference, texts: list[str], lines: list[int], subjects: list[str]) -> None:
        column = self._references[reference._replace(kinds=tuple(reference.kinds))]
        column.texts += texts
        column.lines += lines
        column.subjects += subjects

    def check(self) -> None:
        by_kind = {kind: columns.keys(column.texts) for kind, column in self._declared.items()}
        nothing = columns.keys(())
        if columns.repeats(np.concatenate([nothing, *by_kind.values()])):
            self._report_duplicates()
        for reference, column in self._references.items():
            allowed = np.concatenate([nothing, *(by_kind.get(kind, nothing) for kind in reference.kinds)])
            named = " ".join(column.texts).split(" ") if reference.several else column.texts
            absent = columns.where(columns.Index(allowed).find(columns.keys(named)) < 0)
            for row in range(len(column.texts)) if absent and reference.several else absent:
                self._report_reference(reference, column.texts[row], column.lines[row], column.subjects[row])
        self._references.clear()

    def _in_order(self) -> list[tuple[int, str, str]]:
        return sorted(
            (line, id, kind)
            for kind, column in self._declared.items()
            for id, line in zip(column.texts, column.lines, strict=True)
        )

    def _report_duplicates(self) -> None:
        first: dict[str, tuple[int, str]] = {}
        for line, id, kind in self._in_order():
            if id in first:
                self.add(
                    "duplicate-id", line, f"the {first[id][1]} at line {first[id][0]} has the id {id} too", id
                )
            first.setdefault(id, (line, kind))

    def _report_reference(self, reference: Reference, text: str, line: int, subject: str) -> None:
        for id in (text.split() if reference.several else None) or [text.strip()]:
            if id not in self:
                self.add(reference.absent, line, f"nothing in the file has the id {id!r}", subject)
            elif self[id] not in reference.kinds:
                message = f"{id} is a {self[id]}, where a {' or '.join(reference.kinds)} is expected"
                self.add("wrong-reference", line, message, subject)

    @cached_property
    def _kinds(self) -> dict[str, str]:
        """Made only when a fault has to be explained."""
        return {id: kind for _, id, kind in reversed(self._in_order())}

    def __getitem__(self, id: str) -> str:
        return self._kinds[id]

    def __iter__(self) -> Iterator[str]:
        return iter(self._kinds)

    def __len__(self) -> int:
        return len(self._kinds)
