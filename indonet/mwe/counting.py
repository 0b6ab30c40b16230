"""Counting by shard and merge. A matcher finds occurrences in one shard; tallies of shards add up."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .arrays import Flags, Floats, Ints, KeyIndex, Keys, keys_of, run_starts
from .shards import Corpus, View

# Tallies are merged as they come once this many rows wait, which bounds memory by the distinct keys.
_WAITING_ROWS = 8_000_000
# Tokens in a passage. What occurs in many passages is of the language, and not of one text.
PASSAGE = 4000


@dataclass
class Matches:
    """Occurrences in one shard, one a row."""

    # The places of each occurrence's words.
    places: Ints
    # Occurrences with equal keys count together.
    keys: Keys
    # Properties of each occurrence, summed for each key.
    values: dict[str, NDArray[Any]] = field(default_factory=dict)
    # The places of the words to show, where these are more or in another order; 0 stands for none.
    shown: Ints | None = None

    @classmethod
    def of(cls, layer: Ints, *columns: Ints, **values: NDArray[Any]) -> "Matches":
        """The words at these places, told apart by a layer of the shard: its lemmas or its spellings."""
        return cls(np.stack(columns, axis=1), keys_of(layer[column] for column in columns), values)

    @classmethod
    def runs(cls, layer: Ints, starts: Ints, length: int, **values: NDArray[Any]) -> "Matches":
        return cls.of(layer, *(starts + step for step in range(length)), **values)


Matcher = Callable[[View], Matches]


@dataclass
class Tally:
    """One row for each key, in order of key."""

    keys: Keys
    counts: Ints
    # The words of the key's first occurrence.
    words: Ints
    sums: dict[str, Floats] = field(default_factory=dict)

    def __len__(self) -> int:
        return len(self.keys)

    def take(self, rows: Ints | Flags) -> "Tally":
        sums = {name: values[rows] for name, values in self.sums.items()}
        return Tally(self.keys[rows], self.counts[rows], self.words[rows], sums)

    def at_least(self, count: int) -> "Tally":
        return self.take(self.counts >= count)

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

    def counts_of(self, keys: Keys) -> Ints:
        """0 for a key that was not counted."""
        return np.append(self.counts, 0)[self.index.find(keys)]


def tally_shard(matcher: Matcher, view: View) -> Tally:
    matches = matcher(view)
    order = np.argsort(matches.keys)
    keys = matches.keys[order]
    starts = run_starts(keys)
    first = np.minimum.reduceat(order, starts)
    sums = {name: np.add.reduceat(v[order], starts, dtype=np.float64) for name, v in matches.values.items()}
    counts = np.diff(starts, append=len(keys))
    visits = np.sort(np.repeat(np.arange(len(starts)) << 32, counts) | matches.places[order, 0] // PASSAGE)
    sums["passages"] = np.bincount(visits[run_starts(visits)] >> 32).astype(np.float64)
    return Tally(keys[starts], counts, view.words[matches.places[first]], sums)


def merge(tallies: Sequence[Tally], min_count: int = 1) -> Tally:
    """The sum of tallies given in corpus order. How they are grouped beforehand does not change it."""
    keys = np.concatenate([tally.keys for tally in tallies])
    order = np.argsort(keys, kind="stable")
    starts = run_starts(keys[order])

    def added(columns: list[NDArray[Any]]) -> NDArray[Any]:
        return np.add.reduceat(np.concatenate(columns)[order], starts)

    counts = added([tally.counts for tally in tallies])
    kept = counts >= min_count
    first = order[starts[kept]]
    sums = {name: added([tally.sums[name] for tally in tallies])[kept] for name in tallies[0].sums}
    return Tally(keys[first], counts[kept], np.concatenate([tally.words for tally in tallies])[first], sums)


def count(corpus: Corpus, matcher: Matcher, min_count: int = 1) -> Tally:
    """What a matcher finds at least `min_count` times in the whole corpus."""
    return _merged(corpus.map(lambda view: tally_shard(matcher, view)), min_count)


def _merged(tallies: Iterable[Tally], min_count: int) -> Tally:
    waiting: list[Tally] = []
    for tally in tallies:
        waiting.append(tally)
        if sum(map(len, waiting[1:])) > max(_WAITING_ROWS, len(waiting[0])):
            waiting = [merge(waiting)]
    return merge(waiting, min_count)
