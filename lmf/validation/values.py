"""The schema check of attributes: their names, their values, and ids and references across the file."""

import re
from difflib import get_close_matches

from ..xml_stream import Attributes
from ..xml_text import is_name
from .automaton import Rule
from .report import Findings
from .schema import Reference, Value

_NUMBER = re.compile(r"\s*[+-]?(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?\s*", re.ASCII)
_WHOLE_NUMBER = re.compile(r"\s*\d+\s*", re.ASCII)
_REMEMBERED_PLANS = 1000


def is_whole_number(text: str) -> bool:
    return _WHOLE_NUMBER.fullmatch(text) is not None


class Values:
    def __init__(self, findings: Findings) -> None:
        self.add = findings.add
        # The key in the schema of the element that has each id.
        self.ids: dict[str, str] = {}
        # References that were not sound when they were met: the id, what it should be, the line, the holder.
        self.waiting: list[tuple[str, Reference, int, str]] = []
        self._hints: dict[tuple[str, frozenset[str]], str] = {}

    def plan(self, rule: Rule, attributes: Attributes, line: int) -> tuple[list[tuple[str, Value]], bool]:
        """The values to check, and whether every required attribute is there."""
        element, subject = rule.element, attributes.get("id", "")
        known = {**element.optional, **element.required}
        missing = [name for name in element.required if name not in attributes]
        unknown = [name for name in attributes if name not in known]
        for name in missing:
            self.add("missing-attribute", line, f"{rule.name} lacks the attribute {name}", subject)
        for name in unknown:
            message = f"{rule.name} has no attribute {name}{self.hint(name, frozenset(known))}"
            self.add("unknown-attribute", line, message, subject)
        plan = [(name, known[name]) for name in attributes if known.get(name, "text") != "text"]
        if not (missing or unknown) and len(rule.plans) < _REMEMBERED_PLANS:
            rule.plans[tuple(attributes)] = plan
        return plan, not missing

    def check(self, rule: Rule, name: str, kind: Value, text: str, line: int, subject: str) -> None:
        """One value. The common sound cases are passed before this is called."""
        if isinstance(kind, Reference):
            for id in (text.split() if kind.several else None) or [text.strip()]:
                if self.ids.get(id) not in kind.kinds:
                    self.waiting.append((id, kind, line, subject))
        elif isinstance(kind, frozenset):
            if text.strip() not in kind:
                choices = (
                    f"; it takes {', '.join(sorted(kind))}" if len(kind) <= 12 else self.hint(text, kind)
                )
                self.add("invalid-value", line, f"{name} of {rule.name} cannot be {text!r}{choices}", subject)
        elif kind == "id":
            self._declare(rule, text.strip(), line)
        elif kind == "score":
            if not (_NUMBER.fullmatch(text) and 0 <= float(text) <= 1):
                self.add("score-out-of-range", line, f"{name} is {text!r}, not a number from 0 to 1", subject)
        elif not is_whole_number(text):
            self.add("invalid-number", line, f"{name} is {text!r}, not a whole number", subject)

    def _declare(self, rule: Rule, id: str, line: int) -> None:
        if not is_name(id):
            self.add("invalid-id", line, f"{id!r} is not an XML name", id)
        if id in self.ids:
            self.add("duplicate-id", line, f"an earlier {self.ids[id]} has the id {id} too", id)
        else:
            self.ids[id] = rule.key

    def resolve_references(self) -> None:
        kind_of = self.ids.get
        for id, reference, line, subject in self.waiting:
            kind = kind_of(id)
            if kind is None:
                self.add(reference.absent, line, f"nothing in the file has the id {id!r}", subject)
            elif kind not in reference.kinds:
                message = f"{id} is a {kind}, where a {' or '.join(reference.kinds)} is expected"
                self.add("wrong-reference", line, message, subject)
        self.waiting.clear()

    def hint(self, wrong: str, names: frozenset[str]) -> str:
        if (wrong, names) not in self._hints and len(self._hints) < _REMEMBERED_PLANS:
            near = get_close_matches(wrong[:100], sorted(names), 1, 0.75)
            self._hints[wrong, names] = f" (is {near[0]} meant?)" if near else ""
        return self._hints.get((wrong, names), "")
