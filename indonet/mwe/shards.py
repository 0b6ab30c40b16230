"""A corpus as integers: a vocabulary of word types, and shards of whole sentences that refer to it."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from .arrays import Flags, Ints, spread_out
from .vocabulary import BOUNDARY, Tag, Vocabulary, tag_table

T = TypeVar("T")

# Boundaries at both ends of a shard, so that a matcher may look this far without checking.
MARGIN = 8
# The dependency relations that stages use; all others are 0.
RELATIONS = {"obj": 1, "obl": 2, "obl:arg": 2, "obl:mod": 2, "iobj": 2, "nsubj:pass": 3, "compound:prt": 4}
OBJECT, OBLIQUE, PASSIVE_SUBJECT, PARTICLE = 1, 2, 3, 4


@dataclass
class Shard:
    # Word types, with BOUNDARY between sentences.
    words: Ints
    # Where the corpus is parsed: the distance to each word's head, and its relation; -1 in unparsed sentences.
    heads: Ints | None = None
    relations: Ints | None = None


@dataclass
class View:
    """A shard with the layers of its words."""

    shard: Shard
    vocabulary: Vocabulary
    number: int = 0
    # In a view with hyphenated words taken apart: which words a hyphen follows, and their places in the shard.
    joined: Flags | None = None
    origins: Ints | None = None

    @property
    def words(self) -> Ints:
        return self.shard.words

    @cached_property
    def tags(self) -> Ints:
        return self.having(self.vocabulary.tags)

    @cached_property
    def lemmas(self) -> Ints:
        return self.having(self.vocabulary.lemmas)

    @cached_property
    def spellings(self) -> Ints:
        return self.having(self.vocabulary.spellings)

    def tagged(self, *tags: Tag) -> Flags:
        return tag_table(*tags).take(self.tags)

    def having(self, property: NDArray[Any]) -> NDArray[Any]:
        """A property of word types, for each word of the shard."""
        return property.take(self.words)

    def joined_at(self, places: Ints) -> Flags:
        """Whether a hyphen follows each of these words."""
        return np.zeros(len(places), np.bool_) if self.joined is None else self.joined[places]

    def without_hyphens(self) -> "View":
        """दिन-रात, `दिन - रात` and दिन रात all become two words, which `joined` tells apart."""
        vocabulary, parts = self.vocabulary, self.vocabulary.parts
        hyphens = np.flatnonzero(self.having(vocabulary.is_hyphen))
        hyphens = hyphens[
            vocabulary.is_word[self.words[hyphens - 1]] & vocabulary.is_word[self.words[hyphens + 1]]
        ]
        compounds = np.flatnonzero(self.having(vocabulary.is_hyphenated))
        sizes = np.ones(len(self.words), np.int64)
        sizes[hyphens], sizes[compounds] = 0, parts.sizes[self.words[compounds]]
        origins = np.repeat(np.arange(len(sizes)), sizes)
        words, joined = self.words[origins], np.zeros(len(origins), np.bool_)
        _, places = spread_out(np.searchsorted(origins, compounds), sizes[compounds])
        _, rows = spread_out(parts.starts[self.words[compounds]], sizes[compounds])
        words[places] = parts.words[rows]
        joined[places] = parts.joined[rows] & vocabulary.is_word[words[places + 1]]
        joined[np.searchsorted(origins, hyphens) - 1] = True
        return View(Shard(words), vocabulary, self.number, joined, origins)


@dataclass
class Corpus:
    vocabulary: Vocabulary
    # Any sequence will do, such as one that reads each shard from disk when asked.
    shards: Sequence[Shard]
    # False if any of its tags are IndoNet's own.
    came_tagged: bool = False
    warnings: list[str] = field(default_factory=list)
    # Runs a function on each shard and gives the results in order, as `map` or an executor's `map` does.
    mapper: Callable[[Callable[[int], Any], Iterable[int]], Iterable[Any]] = field(default=map, repr=False)

    def view(self, number: int) -> View:
        return View(self.shards[number], self.vocabulary, number)

    def map(self, work: Callable[[View], T]) -> Iterator[T]:
        return iter(self.mapper(lambda number: work(self.view(number)), range(len(self.shards))))

    @cached_property
    def word_counts(self) -> Ints:
        return token_counts((self.view(n).words for n in range(len(self.shards))), len(self.vocabulary))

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


class UnhyphenatedCorpus(Corpus):
    def view(self, number: int) -> View:
        return super().view(number).without_hyphens()


def padded(values: Ints) -> Ints:
    return np.pad(values, MARGIN, constant_values=BOUNDARY)


def token_counts(shards: Iterable[Ints], types: int) -> Ints:
    counts = np.zeros(types, np.int64)
    for words in shards:
        counts += np.bincount(words, minlength=types)
    counts[BOUNDARY] = 0
    return counts
