"""From Latin letters to the lexicon's words: a cheapest-first walk down the trie, so it needs no index."""

from collections.abc import Iterator
from heapq import heappop, heappush
from math import log1p
from typing import NamedTuple
from unicodedata import normalize

from .profiles import Profile
from .roman_spellings import Typed, ways_to_type
from .scripts import BRAHMIC, script_of
from .trie import WordTrie

# Spellings that cost this much more than the best one are not offered.
_MARGIN = 1.2
_PER_FREQUENCY = 0.15
# Diacritics show that the writer means each letter as it stands.
_STRICTNESS = 4.0
_OTHER_CASE = 0.3
_MOST_STEPS = 20_000
_LONGEST_ENDING = 6


class _Step(NamedTuple):
    cost: float
    # How much of the Latin text has been read, and the start of a key that it spells.
    read: int
    key: str
    # True after a consonant whose vowel has not been settled.
    open: bool


class RomanReader:
    def __init__(self, trie: WordTrie, profile: Profile) -> None:
        self._trie, self._scripts = trie, [script for script in profile.scripts if ways_to_type(script)]
        self._silent = profile.settings["silent_vowel"] != "never"
        self._vowels = {script: self._unwritten_vowels(script) for script in self._scripts}

    def _unwritten_vowels(self, script: str) -> list[tuple[str, float]]:
        """How the vowel that a bare consonant carries may be typed."""
        if script == "Arabic":
            return [("", 0.0), ("a", 0.05), ("i", 0.05), ("u", 0.05), ("e", 0.3), ("o", 0.3)]
        rounded = [("o", 0.05)] if script in ("Bengali", "Oriya") else [("e", 0.9), ("u", 1.2)]
        return [("a", 0.0), ("", 0.1 if self._silent else 0.9), *rounded]

    def keys(self, word: str) -> list[str]:
        """The keys that the word may spell, the likeliest first."""
        costs: dict[str, float] = {}
        for step in self._spelt(word):
            if self._trie.weight(step.key):
                costs.setdefault(step.key, step.cost)
        near = [key for key, cost in costs.items() if cost <= min(costs.values()) + _MARGIN]
        return sorted(near, key=lambda key: costs[key] - _PER_FREQUENCY * log1p(self._trie.weight(key)))

    def prefixes(self, text: str) -> list[str]:
        """The starts of keys that the text may spell, the likeliest first."""
        steps = self._spelt(text, unfinished=True)
        return list(dict.fromkeys(step.key for step in steps if step.cost <= steps[0].cost + _MARGIN / 2))

    def forms(self, word: str) -> list[str]:
        """Spellings that begin as a word of the lexicon does, and may end otherwise: inflected forms."""
        return list(
            dict.fromkeys(step.key for step in self._spelt(word, free=min(_LONGEST_ENDING, len(word) - 3)))
        )

    def _spelt(self, word: str, *, unfinished: bool = False, free: int = 0) -> list[_Step]:
        if script_of(word) != "Latin":
            return []
        word = " ".join(normalize("NFC", word).replace("_", " ").replace("-", " ").replace(":", "").split())
        # In ITRANS a capital is a letter of its own; at the start of a word, or throughout, it may be only a capital.
        word = word.lower() if word.isupper() else word
        return sorted(step for script in self._scripts for step in self._walk(word, script, unfinished, free))

    def _walk(self, word: str, script: str, unfinished: bool, free: int) -> Iterator[_Step]:
        scale = 1.0 if word.isascii() else _STRICTNESS
        budget = 0.8 + 0.22 * len(word) if not free else 0.4 + 0.1 * len(word)
        ways = [self._ways_at(word, place, script) for place in range(len(word) + 1)]
        waiting, seen = [_Step(0.0, 0, "", False)], set()
        while waiting and len(seen) < _MOST_STEPS:
            step = heappop(waiting)
            cost, read, key, is_open = step
            if step[1:] in seen:
                continue
            seen.add(step[1:])
            if read == len(word) and (unfinished or not is_open):
                yield step
                if unfinished:
                    continue
            moves = self._vowel_moves(word, step, script) if is_open else []
            for latin, letters, price, kind in ways[read]:
                if is_open != (kind == "sign") or (
                    kind == "doubled" and not _is_doubled(ways[read], letters)
                ):
                    continue
                after = read + len(latin)
                # Nobody marks the length of a last vowel.
                last = kind == "sign" and latin in ("a", "i", "u") and word[after : after + 1] in ("", " ")
                moves.append((after, key + letters, price / 4 if last else price, kind == "consonant"))
            for after, longer, price, opened in moves:
                total = cost + price * scale
                if total <= budget and (
                    longer == key or after > len(word) - free or self._trie.has_prefix(longer)
                ):
                    heappush(waiting, _Step(total, after, longer, opened))

    def _vowel_moves(self, word: str, step: _Step, script: str) -> list[tuple[int, str, float, bool]]:
        moves = []
        for latin, price in self._vowels[script]:
            after = step.read + len(latin)
            if not word.startswith(latin, step.read) or (
                not latin and word[after : after + 1] in tuple("aeiou")
            ):
                continue
            if latin and word[after : after + 1] in ("", " ") and word.isascii():
                # A last vowel that is typed is mostly one that is written.
                price += 0.6 * (self._silent and script in BRAHMIC) + 1.5 * (script == "Arabic")
            moves.append((after, step.key, price, False))
        return moves

    def _ways_at(self, word: str, place: int, script: str) -> list[Typed]:
        ways, rest = ways_to_type(script), word[place:]
        found = [way for way in ways.get("", ()) if way.kind != "sign" or rest[:1] not in tuple("aeiou")]
        if rest[:1] == " " or rest[:1].isdigit():
            return [*found, Typed(rest[0], rest[0], 0.0, "letter")]
        if rest:
            found += [way for way in ways.get(rest[0], ()) if rest.startswith(way.latin)]
        if rest[:1].isupper():
            lower, price = rest.lower(), _OTHER_CASE * (place > 0)
            found += [
                way._replace(cost=way.cost + price)
                for way in ways.get(lower[0], ())
                if lower.startswith(way.latin)
            ]
        return found


def _is_doubled(ways: list[Typed], half: str) -> bool:
    """Whether the consonant typed next is this half letter's own, or its aspirate."""
    return any(way.kind == "consonant" and 0 <= ord(way.letters[0]) - ord(half[0]) <= 1 for way in ways)
