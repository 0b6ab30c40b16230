"""Chooses a word's reading by its neighbours: a Viterbi search, priced by the profile's context rules."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from .keys import recent_key, search_key
from .profiles import Profile
from .readings import Reading
from .shapes import ends_sentence

# No context makes up for a reading that costs this much more than the best.
_BEAM = 9.0
_MOST_READINGS = 6


class State(NamedTuple):
    """The context rules that a reading meets on their left and on their right, as bit sets."""

    left: int
    right: int


Option = tuple[Reading, State]


class Context:
    def __init__(self, profile: Profile) -> None:
        self._profile = profile
        self._rules: list[tuple[list[frozenset[str]], list[frozenset[str]]]] = []
        self._gains: list[float] = []
        for left, right, gain in profile.settings["context"]:
            self._rules.append((self._conditions(left), self._conditions(right)))
            self._gains.append(gain)
        self._named = {label for rule in self._rules for side in rule for labels in side for label in labels}
        # Both are bounded by the profile, since only labels that its rules name are kept.
        self._state = cache(self._find_state)
        self._totals: dict[int, float] = {}
        self.edge = self._state("", "", "", "", True, False)

    def _conditions(self, side: str) -> list[frozenset[str]]:
        """Alternatives, each a set of labels joined by `+` that must all hold."""
        return [
            frozenset(label if label.isupper() else search_key(label) for label in condition.split("+"))
            for condition in self._profile.morphology.expand(side)
        ]

    def _find_state(self, tag: str, form: str, lemma: str, word: str, edge: bool, capital: bool) -> State:
        labels = {"*", tag, *(form or "base").split(), lemma, word, "EDGE" * edge, "CAPITAL" * capital}
        left, right = (
            sum(1 << bit for bit, rule in enumerate(self._rules) if any(map(labels.issuperset, rule[side])))
            for side in (0, 1)
        )
        return State(left, right)

    def options(self, token: str, readings: Sequence[Reading]) -> tuple[Option, ...]:
        """The readings that context can choose between, each with its state."""
        word = f"'{recent_key(token)}"
        shared = (
            word if word in self._named else "",
            ends_sentence(token),
            token[:1].isupper() and not token.isupper(),
        )
        dearest = readings[0].cost + _BEAM
        found: dict[tuple[str, State], Option] = {}
        for reading in readings:
            if reading.cost > dearest or len(found) == _MOST_READINGS:
                break
            lemma = f"={recent_key(reading.lemma)}"
            state = self._state(reading.tag, reading.form, lemma if lemma in self._named else "", *shared)
            found.setdefault((reading.tag, state), (reading, state))
        return tuple(found.values())

    def gain(self, left: int, right: int) -> float:
        """What the rules give to a state's `left` followed by another's `right`."""
        return self._total(left & right)

    def _total(self, rules: int) -> float:
        total = self._totals[rules] = sum(gain for bit, gain in enumerate(self._gains) if rules >> bit & 1)
        return total

    def choose(self, words: Sequence[Sequence[Option]]) -> list[Reading]:
        """The cheapest path through the words' options."""
        totals = self._totals
        # Each path is its cost, its last state's left-hand rules, its last reading and the path before that.
        paths: list[_Path] = [(0.0, self.edge.left, None, None)]
        for options in (*words, [(_NOTHING, self.edge)]):
            longer: list[_Path] = []
            for reading, (left, right) in options:
                least, best = 1e30, paths[0]
                for path in paths:
                    rules = path[1] & right
                    cost = path[0] - (totals[rules] if rules in totals else self._total(rules))
                    if cost < least:
                        least, best = cost, path
                longer.append((least + reading.cost, left, reading, best))
            paths = longer
        chosen = []
        step = paths[0][3]
        while step and step[2]:
            chosen.append(step[2])
            step = step[3]
        return chosen[::-1]


_Path = tuple[float, int, Reading | None, "_Path | None"]
_NOTHING = Reading("", "X", "", 0.0, False)
