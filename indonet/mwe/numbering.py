"""Numbers for millions of strings, in a fifth of the memory that a dictionary would take."""

from collections.abc import Sequence

import numpy as np

from .arrays import Ints, distinct


class Numbering:
    """Equal texts get one number, from 0 in the order in which they first come. A hash tells them apart."""

    def __init__(self, texts: Sequence[str]) -> None:
        hashes = np.fromiter(map(hash, texts), np.int64, len(texts))
        first, places = distinct(hashes)
        order = np.argsort(first)
        self._hashes, self._numbers = hashes[first], np.empty(len(first), np.int32)
        self._numbers[order] = np.arange(len(first))
        # The number of each text, and the text of each number.
        self.numbers: Ints = self._numbers[places]
        self.texts: list[str] = [*map(texts.__getitem__, first[order])]

    def find(self, text: str) -> int:
        """-1 for a text that is not here."""
        number: int = self._numbers.item(self._hashes.searchsorted(hash(text)) % len(self._numbers))
        return number if self.texts[number] == text else -1
