"""A schema compiled for streaming: each open element is in a state, which each child moves on."""

from collections.abc import Callable

from ..xml_stream import Attributes
from .schema import Dialect, Element, Value


class State:
    """What may come next among an element's children."""

    __slots__ = ("complete", "moves", "rule")

    def __init__(self, rule: "Rule", complete: bool) -> None:
        self.rule = rule
        self.complete = complete
        self.moves: dict[str, tuple[State, Rule]] = {}


class Rule:
    """One element of the schema, with the dialect's handlers for it."""

    __slots__ = (
        "children",
        "element",
        "first",
        "key",
        "leaf",
        "name",
        "on_end",
        "on_start",
        "on_text",
        "plain_end",
        "plans",
    )

    def __init__(self, key: str, element: Element, dialect: Dialect) -> None:
        self.key, self.name, self.element = key, key.rpartition("/")[2], element
        self.on_start: Callable[[Attributes, int], None] | None = dialect.checks.starts.get(key)
        self.on_text: Callable[[str, int], None] | None = dialect.checks.texts.get(key)
        self.on_end: Callable[[], None] | None = dialect.checks.ends.get(key)
        self.leaf = not element.children
        self.plain_end = not (self.leaf or self.on_end)
        self.first = State(self, True)
        # The move for each child, wherever it stands: where checking resumes after a misplaced one.
        self.children: dict[str, tuple[State, Rule]] = {}
        # For each faultless list of attribute names met so far, the values that need checking.
        self.plans: dict[tuple[str, ...], list[tuple[str, Value]]] = {}


def compile_schema(dialect: Dialect) -> Rule:
    """The rule of the document itself, whose one child is the root."""
    rules = {key: Rule(key, element, dialect) for key, element in dialect.schema.items()}
    document = Rule("the file", Element(dialect.root), dialect)
    for rule in (document, *rules.values()):
        _connect(rule, rules)
    return document


def _connect(rule: Rule, rules: dict[str, Rule]) -> None:
    slots = rule.element.children.split()
    needed = [not slot.endswith(("*", "?")) for slot in slots]
    # State n follows a child of slot n - 1.
    states = [State(rule, not any(needed[filled:])) for filled in range(len(slots) + 1)]
    rule.first = states[0]
    moves = [
        {
            name: (after, rules.get(f"{rule.name}/{name}") or rules[name])
            for name in slot.rstrip("*+?").split("|")
        }
        for slot, after in zip(slots, states[1:], strict=True)
    ]
    for filled, state in enumerate(states):
        if filled and slots[filled - 1].endswith(("*", "+")):
            state.moves |= moves[filled - 1]
        for place in range(filled, len(slots)):
            state.moves = moves[place] | state.moves
            if needed[place]:
                break
    for slot_moves in moves:
        rule.children |= slot_moves
