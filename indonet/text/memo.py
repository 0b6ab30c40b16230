"""Remembering results by word, within a bound on memory."""

from collections.abc import Callable
from functools import lru_cache
from typing import TypeVar

T = TypeVar("T")

# Longer strings are no words: they are neither analysed nor remembered.
LONGEST_WORD = 64


def by_word(function: Callable[[str], T], words: int) -> Callable[[str], T]:
    remembered = lru_cache(words)(function)
    return lambda word: remembered(word) if len(word) <= LONGEST_WORD else function(word)
