"""The one pass over a file: it checks the schema, and feeds sound elements to the checks of meaning."""

from collections.abc import Callable

from ... import limits
from ..xml_stream import Attributes, XmlStream
from ..xml_text import is_name
from .automaton import Rule, State, compile_schema
from .report import Findings
from .schema import Dialect, Element, Reference
from .values import Values


class _Blanks(dict[str, None]):
    """Receives the text between elements. Indentation repeats, so nearly every call ends in C."""

    def __init__(self, report: Callable[[str], None]) -> None:
        self.report = report

    def __missing__(self, text: str) -> None:
        if text.strip(" \t\r\n"):
            self.report(text)
        elif len(self) < 1000:
            self[text] = None


class Walk:
    def __init__(self, xml: XmlStream, dialect: Dialect, findings: Findings) -> None:
        self.xml, self.dialect, self.add = xml, dialect, findings.add
        self.values = Values(findings)
        self.names = frozenset(key.rpartition("/")[2] for key in dialect.schema)
        # For each open element: its state, its line, and the nearest id at or above it.
        self.states = [compile_schema(dialect).first]
        self.places = [(1, "")]
        # Stands for an element that the schema lacks; nothing inside it is checked.
        self.unknown = Rule("", Element(), dialect)
        self.unknown.plain_end = self.unknown.leaf = False
        # The depth of a broken element, inside which the checks of meaning see nothing; 0 outside any.
        self.muted_at = 0

    def run(self) -> None:
        xml, parser, states, places, values = self.xml, self.xml.parser, self.states, self.places, self.values
        ids, wait, pieces = values.ids, values.waiting.append, xml.pieces
        between, collect, deepest = _Blanks(self._stray_text).__getitem__, pieces.append, limits.NESTING.value

        def start(name: str, attributes: Attributes) -> None:
            line = parser.CurrentLineNumber
            move = states[-1].moves.get(name)
            if move is None:
                move = self._recover(name, line)
                if len(states) > deepest:
                    xml.refuse_depth()
            states[-1], rule = move
            subject = attributes.get("id") or places[-1][1]
            states.append(rule.first)
            places.append((line, subject))
            plan = rule.plans.get(tuple(attributes))
            if plan is None:
                if rule is self.unknown:
                    return
                plan, whole = values.plan(rule, attributes, line)
                if not whole:
                    self.muted_at = self.muted_at or len(states)
            for attribute, kind in plan:
                text = attributes[attribute]
                if kind.__class__ is frozenset:
                    if text in kind:
                        continue
                elif kind.__class__ is Reference:
                    if ids.get(text) in kind.kinds:
                        continue
                    if " " not in text:
                        wait((text, kind, line, subject))
                        continue
                elif kind == "id" and text not in ids and is_name(text):
                    ids[text] = rule.key
                    continue
                values.check(rule, attribute, kind, text, line, subject)
            if rule.leaf:
                parser.CharacterDataHandler = collect
            elif len(states) > deepest + 1:
                xml.refuse_depth()
            if rule.on_start and not self.muted_at:
                rule.on_start(attributes, line)

        def end(name: str) -> None:
            state, place = states.pop(), places.pop()
            rule = state.rule
            if not state.complete:
                self._report_missing(state, *place)
            if not rule.plain_end:
                if rule.leaf:
                    parser.CharacterDataHandler = between
                    if rule.on_text and not self.muted_at:
                        rule.on_text(xml.take_text(), place[0])
                    elif pieces and xml.take_text() and not rule.element.text:
                        self.add(
                            "unexpected-text", place[0], f"{name} must be empty, even of spaces", place[1]
                        )
                if rule.on_end and not self.muted_at:
                    rule.on_end()
            if self.muted_at and self.muted_at > len(states):
                self.muted_at = 0

        parser.CharacterDataHandler = between
        xml.run(start, end)
        values.resolve_references()
        self.dialect.checks.finish(ids)

    def _recover(self, name: str, line: int) -> tuple[State, Rule]:
        """Report an element that may not come now, and say how to go on."""
        state, subject = self.states[-1], self.places[-1][1]
        parent = state.rule
        if name in parent.children:
            self.add("misplaced-element", line, f"{name} cannot come here; {_expectation(state)}", subject)
            # Going on from this child gives one finding for a block out of order, not one for each element.
            after, rule = parent.children[name]
            return (after if after.complete or not state.complete else state), rule
        if parent is not self.unknown:
            if name in self.names:
                self.add("misplaced-element", line, f"{name} cannot stand in {parent.name}", subject)
            else:
                message = f"{self.dialect.name} has no element {name}{self.values.hint(name, self.names)}"
                self.add("unknown-element", line, message, subject)
        return state, self.unknown

    def _report_missing(self, state: State, line: int, subject: str) -> None:
        self.add("missing-element", line, f"{state.rule.name} is incomplete; {_expectation(state)}", subject)

    def _stray_text(self, text: str) -> None:
        rule = self.states[-1].rule
        if rule is not self.unknown and not rule.element.text:
            # The parser hands text over when it reaches the next tag.
            line = max(self.xml.line - text.lstrip().count("\n"), self.places[-1][0])
            message = f"{rule.name} holds the text {text.strip()[:40]!r}"
            self.add("unexpected-text", line, message, self.places[-1][1])


def _expectation(state: State) -> str:
    choices = [*sorted(state.moves), *([f"the end of {state.rule.name}"] if state.complete else [])]
    return f"expected {' or '.join(choices)}"
