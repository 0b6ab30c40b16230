"""Chooses a word's reading by its neighbours: a Viterbi search, priced by the profile's context rules."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from .keys import recent_key, search_key
from .profiles import Profile
from .readings import Reading
from .shapes import ends_sentence

# Context next to never makes up for a reading that costs this much more than the best,
# unless it is a likely one in its own right, as a function word's rarer use is.
_BEAM, _LIKELY = 5.5, -2.0
_MOST_READINGS = 6


class State(NamedTuple):
    """The context rules that a reading meets on their left and on their right, as bit sets."""

    left: int
    right: int


Option = tuple[Reading, State]


class _Totals(dict[int, float]):
    """What each set of rules gains together."""

    def __init__(self, gains: list[float]) -> None:
        self._gains = gains

    def __missing__(self, rules: int) -> float:
        total = self[rules] = sum(gain for bit, gain in enumerate(self._gains) if rules >> bit & 1)
        return total


class Context:
    def __init__(self, profile: Profile) -> None:
        self._profile = profile
        rules = profile.settings["context"]
        # Each condition, under one of its labels, with its side and its rule's bit.
        self._conditions_with: dict[str, list[tuple[frozenset[str], int, int]]] = {}
        named: set[str] = set()
        for number, rule in enumerate(rules):
            for side in (0, 1):
                for condition in self._conditions(rule[side]):
                    self._conditions_with.setdefault(min(condition), []).append(
                        (condition, side, 1 << number)
                    )
                    named |= condition
        self._words, self._lemmas = (
            {label[1:]: label for label in named if label[0] == mark} for mark in "'="
        )
        # Both are bounded by the profile, since only labels that its rules name are kept.
        self._state = cache(self._find_state)
        self._totals = _Totals([gain for _, _, gain in rules])
        self.edge = self._state("", "", "", "", True, False)

    def _conditions(self, side: str) -> list[frozenset[str]]:
        """Alternatives, each a set of labels joined by `+` that must all hold."""
        return [
            frozenset(label if label.isupper() else search_key(label) for label in condition.split("+"))
            for condition in self._profile.morphology.expand(side)
        ]

    def _find_state(self, tag: str, form: str, lemma: str, word: str, edge: bool, capital: bool) -> State:
        labels = {"*", tag, *(form or "base").split(), lemma, word, "EDGE" * edge, "CAPITAL" * capital}
        met = [0, 0]
        for label in labels:
            for condition, side, bit in self._conditions_with.get(label, ()):
                if condition <= labels:
                    met[side] |= bit
        return State(*met)

    def options(self, token: str, readings: Sequence[Reading]) -> tuple[Option, ...]:
        """The readings that context can choose between, each with its state."""
        word, edge = self._words.get(recent_key(token), ""), ends_sentence(token)
        capital = token[:1].isupper() and not token.isupper()
        dearest = max(readings[0].cost + _BEAM, _LIKELY)
        found: dict[tuple[str, State], Option] = {}
        for reading in readings:
            if reading.cost > dearest or len(found) == _MOST_READINGS:
                break
            lemma = self._lemmas.get(recent_key(reading.lemma), "") if self._lemmas else ""
            state = self._state(reading.tag, reading.form, lemma, word, edge, capital)
            found.setdefault((reading.tag, state), (reading, state))
        return tuple(found.values())

    def gain(self, left: int, right: int) -> float:
        """What the rules give to a state's `left` followed by another's `right`."""
        return self._totals[left & right]

    def choose(self, words: Sequence[Sequence[Option]]) -> list[Reading]:
        """The cheapest path through the words' options."""
        chosen: list[Reading] = []
        # Every path goes through a word with one option, so the stretches between those are searched apart.
        before, start = self.edge, 0
        for at, options in enumerate(words):
            if len(options) == 1:
                reading, state = options[0]
                if start < at:
                    chosen += self.choose_between(before, words[start:at], state)
                chosen.append(reading)
                before, start = state, at + 1
        if start < len(words):
            chosen += self.choose_between(before, words[start:], self.edge)
        return chosen

    def choose_between(self, before: State, words: Sequence[Sequence[Option]], after: State) -> list[Reading]:
        """The cheapest path through one or more words whose neighbours are settled."""
        totals, first, last = self._totals, before[0], after[1]
        least = 1e30
        if len(words) == 1:
            for reading, (left, right) in words[0]:
                cost = reading.cost - totals[first & right] - totals[left & last]
                if cost < least:
                    least, only = cost, reading
            return [only]
        # Each path is its cost, its last state's left-hand rules, its last reading and the path before that.
        paths: list[_Path] = []
        for reading, (left, right) in words[0]:
            paths.append((reading.cost - totals[first & right], left, reading, None))
        for options in words[1:]:
            longer: list[_Path] = []
            for reading, (left, right) in options:
                least = 1e30
                for path in paths:
                    cost = path[0] - totals[path[1] & right]
                    if cost < least:
                        least, best = cost, path
                longer.append((least + reading.cost, left, reading, best))
            paths = longer
        least = 1e30
        step: _Path | None = None
        for path in paths:
            cost = path[0] - totals[path[1] & last]
            if cost < least:
                least, step = cost, path
        chosen = []
        while step:
            _, _, reading, step = step
            chosen.append(reading)
        chosen.reverse()
        return chosen


_Path = tuple[float, int, Reading, "_Path | None"]
