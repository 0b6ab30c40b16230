"""Telling a typing slip in a dictionary from another word."""

from collections.abc import Iterable
from itertools import takewhile
from operator import eq

# In a shorter word, one other letter mostly makes another word.
_SHORTEST = 4


def near_misses(word: str, others: Iterable[str]) -> list[str]:
    """The other words that this one is a single stroke away from."""
    # ऋ is often typed by its sound, as no word is spelt.
    if "रृ" in word:
        return [word.replace("रृ", "ऋ")]
    if len(word) < _SHORTEST:
        return []
    # Another first letter is mostly a prefix, and may turn the meaning round: अनैतिक and नैतिक.
    first, size = word[0], len(word)
    return [
        other
        for other in others
        if other[:1] == first
        and -2 < len(other) - size < 2
        and other != word
        and _one_stroke_apart(word, other)
    ]


def _one_stroke_apart(typed: str, proper: str) -> bool:
    same = sum(takewhile(bool, map(eq, typed, proper)))
    typed, proper = typed[same:], proper[same:]
    if max(len(typed), len(proper)) == 1:
        # Another ending is another gender or a derivation; only a stray vowel letter or virama is a slip.
        return not proper and typed in "अआ्"
    swapped = typed[1::-1] == proper[:2] and typed[2:] == proper[2:]
    return swapped or typed[1:] in (proper, proper[1:]) or typed == proper[1:]
