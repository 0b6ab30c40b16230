"""A corpus that is ready for extraction: its vocabulary, its shards, and the workers that go over them."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import TypeVar

import numpy as np

from .arrays import Ints
from .shards import Shards, View
from .tallies import Tally
from .vocabulary import BOUNDARY, Vocabulary
from .workers import Parts, Workers

T = TypeVar("T")


@dataclass
class Corpus:
    """Work may be sent to another machine, so it must hold arrays only, and never the corpus itself."""

    vocabulary: Vocabulary
    shards: Shards
    workers: Workers
    # False if any of its tags are IndoNet's own.
    came_tagged: bool = False
    warnings: list[str] = field(default_factory=list)
    # Whether work sees hyphenated words taken apart.
    unhyphenated: bool = False

    def map(self, work: Callable[[View], T]) -> Iterator[T]:
        return self.workers.map(self._on_own_view(work))

    def tallied(self, work: Callable[[View], Tally]) -> AbstractContextManager[Parts]:
        return self.workers.tallied(self._on_own_view(work))

    def _on_own_view(self, work: Callable[[View], T]) -> Callable[[View], T]:
        return partial(_without_hyphens, work) if self.unhyphenated else work

    def histogram(self, numbers: Callable[[View], Ints], size: int) -> Ints:
        """How often each number below `size` is among those that the shards give."""
        counts = np.zeros(size, np.int64)
        for distinct, times in self.map(partial(_distinct, numbers)):
            counts[distinct] += times
        return counts

    @cached_property
    def word_counts(self) -> Ints:
        counts = self.histogram(_words, len(self.vocabulary))
        counts[BOUNDARY] = 0
        return counts

    @cached_property
    def size(self) -> int:
        """Tokens, punctuation included."""
        return int(self.word_counts.sum())

    def counts_by(self, layer: Ints) -> Ints:
        """For each word type, the tokens that share its lemma, its spelling or its tag."""
        return np.bincount(layer, self.word_counts).astype(np.int64)[layer]

    @cached_property
    def lemma_counts(self) -> Ints:
        return self.counts_by(self.vocabulary.lemmas)


def _without_hyphens(work: Callable[[View], T], view: View) -> T:
    return work(view.without_hyphens())


def _distinct(numbers: Callable[[View], Ints], view: View) -> tuple[Ints, Ints]:
    return np.unique(numbers(view), return_counts=True)


def _words(view: View) -> Ints:
    return view.words
