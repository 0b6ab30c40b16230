"""Remembering results by word, within a bound on memory."""

from collections.abc import Callable
from typing import TypeVar

K = TypeVar("K")
V = TypeVar("V")

# Longer strings are no words: they are neither analysed nor remembered.
LONGEST_WORD = 64


class Memo(dict[K, V]):
    """Starts afresh when it is full, so that endless new words cannot fill a server's memory."""

    __slots__ = ("_most",)

    def __init__(self, most: int = 100_000) -> None:
        self._most = most

    def keep(self, key: K, value: V) -> V:
        if len(self) >= self._most:
            self.clear()
        self[key] = value
        return value


class WordMemo(Memo[str, V]):
    """A function of a word, as a dictionary: a word met before runs no Python code."""

    __slots__ = ("_function",)

    def __init__(self, function: Callable[[str], V], most: int) -> None:
        self._function, self._most = function, most

    def __missing__(self, word: str) -> V:
        value = self._function(word)
        if len(word) <= LONGEST_WORD:
            # As `keep`, without the call: this runs several times for each new word.
            if len(self) >= self._most:
                self.clear()
            self[word] = value
        return value


def by_word(function: Callable[[str], V], words: int) -> Callable[[str], V]:
    return WordMemo(function, words).__getitem__
