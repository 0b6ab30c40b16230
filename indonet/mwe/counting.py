"""Counting by shard and merge. A matcher finds occurrences in one shard; tallies of shards add up."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial

import numpy as np

from .arrays import Flags, Ints, KeyIndex, Keys, distinct, keys_of, run_starts
from .corpus import Corpus
from .shards import View
from .tallies import PASSAGE, Tally, joined
from .workers import Parts


@dataclass
class Matches:
    """Occurrences in one shard, one a row."""

    # The places of each occurrence's words.
    places: Ints
    # Occurrences with equal keys count together.
    keys: Keys
    # Properties of each occurrence, counted for each key.
    values: dict[str, Flags] = field(default_factory=dict)
    # The places of the words to show, where these are more or in another order; 0 stands for none.
    shown: Ints | None = None

    @classmethod
    def of(cls, layer: Ints, *columns: Ints, **values: Flags) -> "Matches":
        """The words at these places, told apart by a layer of the shard: its lemmas or its spellings."""
        return cls(np.stack(columns, axis=1), keys_of(layer.take(column) for column in columns), values)

    @classmethod
    def runs(cls, layer: Ints, starts: Ints, length: int, **values: Flags) -> "Matches":
        return cls.of(layer, *(starts + step for step in range(length)), **values)


Matcher = Callable[[View], Matches]


def tally_shard(matcher: Matcher, view: View) -> Tally:
    matches = matcher(view)
    first, rows = distinct(matches.keys)
    counts = np.bincount(rows)
    visits = np.sort(rows.astype(np.int64) << 32 | matches.places[:, 0] // PASSAGE)
    having = {name: rows[flags] for name, flags in matches.values.items()}
    having["passages"] = visits[run_starts(visits)] >> 32
    # Most counts in a shard are small, and small types are less to spill.
    narrow = np.min_scalar_type(-1 - counts.max(initial=0))
    sums = {name: np.bincount(own, minlength=len(first)).astype(narrow) for name, own in having.items()}
    return Tally(
        matches.keys[first], counts.astype(narrow), view.words.take(matches.places.take(first, axis=0)), sums
    )


@dataclass
class Counted:
    """All that a matcher finds, however rare. That may be too much for memory, so only answers leave it."""

    parts: Parts

    def at_least(self, min_count: int) -> tuple[Tally, int]:
        """What was found this often, and how many distinct keys were found at all."""
        frequent, sizes = zip(*self.parts.merged(partial(_at_least, min_count)), strict=True)
        return joined(frequent), sum(sizes)

    def counts_of(self, keys: Keys, key_of_rows: Callable[[Tally], Keys] | None = None) -> Ints:
        """How often each key was found. The rows may be given other keys, which several of them can share."""
        wanted, inverse = np.unique(keys, return_inverse=True)
        counts = np.zeros(len(wanted), np.int64)
        for places, times in (
            self.parts.map(partial(_among, KeyIndex(wanted), key_of_rows)) if len(keys) else ()
        ):
            np.add.at(counts, places, times)
        return counts[inverse]

    def totals(self) -> dict[str, int]:
        """How many of all the occurrences have each property."""
        parts = list(self.parts.map(_totals))
        return {name: sum(part[name] for part in parts) for name in parts[0]}


def _at_least(min_count: int, tally: Tally) -> tuple[Tally, int]:
    return tally.at_least(min_count), len(tally)


def _among(index: KeyIndex, key_of_rows: Callable[[Tally], Keys] | None, tally: Tally) -> tuple[Ints, Ints]:
    places = index.find(key_of_rows(tally) if key_of_rows else tally.keys)
    return places[places >= 0], tally.counts[places >= 0].astype(np.int64)


def _totals(tally: Tally) -> dict[str, int]:
    return {name: int(values.sum()) for name, values in tally.sums.items()}


@contextmanager
def counted(corpus: Corpus, matcher: Matcher) -> Iterator[Counted]:
    with corpus.tallied(partial(tally_shard, matcher)) as parts:
        yield Counted(parts)


def count(corpus: Corpus, matcher: Matcher, min_count: int = 1) -> Tally:
    """What a matcher finds at least `min_count` times in the whole corpus."""
    with counted(corpus, matcher) as everything:
        return everything.at_least(min_count)[0]
