"""Counts by key. Tallies add up, and one range of keys can be added up without the others."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .arrays import Flags, Floats, Ints, KeyIndex, Keys, distinct, run_starts

# Tokens in a passage. What occurs in many passages is of the language, and not of one text.
PASSAGE = 4000

# The least and the greatest key of a range.
KeyRange = tuple[int, int]


@dataclass
class Tally:
    """One row for each key, in order of key."""

    keys: Keys
    counts: Ints
    # The words of the key's first occurrence.
    words: Ints
    # How many of the occurrences have each property.
    sums: dict[str, Ints] = field(default_factory=dict)

    def __len__(self) -> int:
        return len(self.keys)

    def __sizeof__(self) -> int:
        return sum(column.nbytes for column in (self.keys, self.counts, self.words, *self.sums.values()))

    def take(self, rows: Ints | Flags) -> "Tally":
        rows = np.flatnonzero(rows) if rows.dtype == np.bool_ else rows
        sums = {name: values[rows] for name, values in self.sums.items()}
        return Tally(self.keys[rows], self.counts[rows], self.words[rows], sums)

    def at_least(self, count: int) -> "Tally":
        return self.take(self.counts >= count)

    def within(self, keys: KeyRange) -> "Tally":
        least, greatest = map(np.uint64, keys)
        return self.take(np.arange(self.keys.searchsorted(least), self.keys.searchsorted(greatest, "right")))

    def mean(self, name: str) -> Floats:
        return self.sums[name] / self.counts

    def dispersion(self, tokens: int) -> Floats:
        """The passages that each key occurs in, as a share of those that chance would scatter it over."""
        passages = max(tokens / PASSAGE, 1)
        expected = passages * -np.expm1(-self.counts / passages)
        return np.minimum(self.sums["passages"] / expected, 1)

    @cached_property
    def index(self) -> KeyIndex:
        return KeyIndex(self.keys)


def tally_rows(table: Ints, keys: Keys) -> Tally:
    """Counts rows by their keys. The first row with each key stands as its words."""
    first, rows = distinct(keys)
    return Tally(keys[first], np.bincount(rows), table[first])


def merge(tallies: Sequence[Tally]) -> Tally:
    """The sum of tallies given in corpus order. How they are grouped beforehand does not change it."""
    keys = np.concatenate([tally.keys for tally in tallies])
    order = np.argsort(keys, kind="stable")
    starts = run_starts(keys[order])
    first, ends = order[starts], np.append(starts[1:], len(keys))[: len(starts)] - 1

    def added(columns: list[NDArray[Any]]) -> Ints:
        running: Ints = np.cumsum(np.concatenate(columns).take(order), dtype=np.int64)
        sums: Ints = np.diff(running[ends], prepend=0)
        return sums

    return Tally(
        keys[first],
        added([tally.counts for tally in tallies]),
        np.concatenate([tally.words for tally in tallies]).take(first, axis=0),
        {name: added([tally.sums[name] for tally in tallies]) for name in tallies[0].sums},
    )


def joined(tallies: Sequence[Tally]) -> Tally:
    """The tallies of successive ranges of keys, as one."""
    return Tally(
        np.concatenate([tally.keys for tally in tallies]),
        np.concatenate([tally.counts for tally in tallies]),
        np.concatenate([tally.words for tally in tallies]),
        {name: np.concatenate([tally.sums[name] for tally in tallies]) for name in tallies[0].sums},
    )


def key_ranges(count: int) -> list[KeyRange]:
    """All keys in this many ranges. Keys are hashes, so each range gets about as many."""
    edges = [(step << 64) // count for step in range(count + 1)]
    return [(least, beyond - 1) for least, beyond in pairwise(edges)]
