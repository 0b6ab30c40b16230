"""Who does the work on shards: this machine's threads, within a budget, unless a cluster takes their place."""

import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from dataclasses import dataclass
from typing import Protocol, TypeVar

import numpy as np

from .arrays import Ints
from .budget import Budget
from .shards import Shards, View
from .spill import Rows, Spill
from .tallies import Tally, key_ranges, merge
from .threads import in_threads
from .vocabulary import Layers

T = TypeVar("T")

# Each kept tally knows where these ranges of keys begin, so that a merge reads only its own.
_SECTIONS = 1024
_LEAST_KEYS = np.array([least for least, _ in key_ranges(_SECTIONS)], np.uint64)


class Parts(Protocol):
    """The tallies of all parts of a corpus, which together may be larger than memory."""

    def map(self, work: Callable[[Tally], T]) -> Iterator[T]:
        """The work's result for each part. A key may be in many."""

    def merged(self, work: Callable[[Tally], T]) -> Iterator[T]:
        """The work's result for each range of keys in turn, with all parts added up."""


class Workers(Protocol):
    def map(self, work: Callable[[View], T]) -> Iterator[T]:
        """The work's result for each shard, in order."""

    def tallied(self, work: Callable[[View], Tally]) -> AbstractContextManager[Parts]: ...


@dataclass
class LocalWorkers:
    shards: Shards
    layers: Layers
    budget: Budget

    def map(self, work: Callable[[View], T]) -> Iterator[T]:
        return in_threads(
            lambda number: work(View(self.shards[number], self.layers, number)),
            range(len(self.shards)),
            self.budget.threads,
        )

    @contextmanager
    def tallied(self, work: Callable[[View], Tally]) -> Iterator[Parts]:
        with closing(Spill(self.budget)) as spill:
            yield _LocalParts(list(self.map(lambda view: _KeptTally.of(work(view), spill))), self.budget)


@dataclass
class _KeptTally:
    # The keys, the counts, the words, and then the sums.
    columns: list[Rows]
    names: list[str]
    starts: Ints
    size: int

    @classmethod
    def of(cls, tally: Tally, spill: Spill) -> "_KeptTally":
        columns = [*map(spill.keep, (tally.keys, tally.counts, tally.words, *tally.sums.values()))]
        starts = np.append(tally.keys.searchsorted(_LEAST_KEYS), len(tally)).astype(np.int32)
        return cls(columns, list(tally.sums), starts, sys.getsizeof(tally))

    def sections(self, first: int = 0, beyond: int = _SECTIONS) -> Tally:
        rows = slice(self.starts[first], self.starts[beyond])
        keys, counts, words, *sums = (column[rows] for column in self.columns)
        return Tally(keys, counts, words, dict(zip(self.names, sums, strict=True)))


@dataclass
class _LocalParts:
    kept: list[_KeptTally]
    budget: Budget

    def map(self, work: Callable[[Tally], T]) -> Iterator[T]:
        return in_threads(lambda one: work(one.sections()), self.kept, self.budget.threads)

    def merged(self, work: Callable[[Tally], T]) -> Iterator[T]:
        needed = -(-sum(one.size for one in self.kept) // self.budget.merged_bytes)
        ranges = min(max(needed, min(self.budget.threads, len(self.kept))), _SECTIONS)

        def in_range(number: int) -> T:
            first, beyond = (edge * _SECTIONS // ranges for edge in (number, number + 1))
            return work(merge([one.sections(first, beyond) for one in self.kept]))

        return in_threads(in_range, range(ranges), self.budget.threads)
