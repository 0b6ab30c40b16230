"""The array types of the engine, and keys that stand for rows of integers."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.integer[Any]]
Floats = NDArray[np.floating[Any]]
Flags = NDArray[np.bool_]
Keys = NDArray[np.uint64]

_ODD = np.uint64(0x9E3779B97F4A7C15)
_HALF = np.uint64(32)
# As a power of two.
_SLOTS_IN_A_BUCKET = 3


def keys_of(columns: Iterable[Ints]) -> Keys:
    """A 64-bit hash of each row, the same in every shard and process.

    Among 100 million distinct rows, the chance that any two share a key is below one in a thousand.
    """
    keys: Any = np.uint64(0)
    for column in columns:
        keys = mixed(np.add(keys, column, dtype=np.uint64, casting="unsafe"))
    hashed: Keys = keys
    return hashed


def mixed(keys: Keys) -> Keys:
    """Scrambles the bits of each key, in place."""
    keys += np.uint64(1)
    keys *= _ODD
    keys ^= keys >> _HALF
    keys *= _ODD
    return keys


class KeyIndex:
    """Finds keys among sorted ones. A table of their top bits turns most strangers away without a search."""

    def __init__(self, keys: Keys) -> None:
        self._keys = keys
        bits = min(max(len(keys).bit_length() + 4, 8), 27)
        self._shift = np.uint64(64 - bits)
        self._marked = np.zeros(1 << bits, np.bool_)
        self._marked[self._slots(keys)] = True
        buckets = self._slots(keys) >> _SLOTS_IN_A_BUCKET
        self._firsts = np.zeros(1 << bits - _SLOTS_IN_A_BUCKET, np.int32)
        starts = run_starts(buckets)
        self._firsts[buckets[starts]] = starts

    def __len__(self) -> int:
        return len(self._keys)

    def _slots(self, keys: Keys) -> Ints:
        return (keys >> self._shift).view(np.int64)

    def may_hold(self, keys: Keys) -> Flags:
        """True for every key that is here, and for a few that are not."""
        return self._marked.take(self._slots(keys))

    def find(self, keys: Keys) -> Ints:
        """Each key's place, or -1."""
        found = np.full(len(keys), -1)
        rows = np.flatnonzero(self.may_hold(keys))
        keys = keys.take(rows)
        places = self._firsts.take(self._slots(keys) >> _SLOTS_IN_A_BUCKET).astype(np.int64)
        # Few keys share a bucket, so stepping through it is quicker than a binary search.
        while len(rows):
            present = self._keys.take(places)
            found[rows] = np.where(present == keys, places, -1)
            further = np.flatnonzero((present < keys) & (places < len(self._keys) - 1))
            rows, keys, places = rows.take(further), keys.take(further), places.take(further) + 1
        return found


def run_starts(ordered: NDArray[Any]) -> Ints:
    """Where each run of equal values begins."""
    return np.flatnonzero(np.concatenate(([True], ordered[1:] != ordered[:-1]))[: len(ordered)])


def distinct(values: NDArray[Any]) -> tuple[Ints, Ints]:
    """Where each distinct value first occurs, in order of value, and which of these each value is."""
    order = np.argsort(values)
    starts = run_starts(values[order])
    places = np.empty(len(values), np.int32)
    places[order] = np.repeat(np.arange(len(starts), dtype=np.int32), np.diff(starts, append=len(values)))
    return np.minimum.reduceat(order, starts), places


def places_in_runs(ordered: NDArray[Any]) -> Ints:
    """0 for the first of each run of equal values, 1 for the second, and so on."""
    starts = run_starts(ordered)
    return np.arange(len(ordered)) - np.repeat(starts, np.diff(starts, append=len(ordered)))


def spread_out(starts: Ints, sizes: Ints) -> tuple[Ints, Ints]:
    """Ranges laid end to end: for each element, the range it belongs to and its own value."""
    origins = np.repeat(np.arange(len(sizes)), sizes)
    return origins, np.arange(len(origins)) + (starts - (np.cumsum(sizes) - sizes))[origins]


def last_outside(skipped: Flags) -> Ints:
    """For each place, the nearest one at or before it that is not skipped."""
    return np.maximum.accumulate(np.arange(len(skipped)) * ~skipped)


def next_outside(skipped: Flags) -> Ints:
    """For each place, the nearest one at or after it that is not skipped."""
    return len(skipped) - 1 - last_outside(skipped[::-1])[::-1]
