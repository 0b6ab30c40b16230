"""A corpus as integers: shards of whole sentences, whose words are places in a vocabulary."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .arrays import Flags, Ints, spread_out
from .budget import Budget
from .spill import Rows, Spill
from .vocabulary import BOUNDARY, Layers, Tag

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

    @property
    def columns(self) -> list[Ints]:
        return [column for column in (self.words, self.heads, self.relations) if column is not None]

    def __sizeof__(self) -> int:
        return sum(column.nbytes for column in self.columns)


class Shards:
    """A corpus's shards in order. Those past the budget are on disk."""

    def __init__(self, budget: Budget) -> None:
        self.budget, self._spill = budget, Spill(budget)
        self._kept: list[list[Rows]] = []

    def append(self, shard: Shard) -> None:
        self._kept.append([*map(self._spill.keep, shard.columns)])

    def __len__(self) -> int:
        return len(self._kept)

    def __getitem__(self, number: int) -> Shard:
        return Shard(*(column[:] for column in self._kept[number]))

    def words(self, number: int, start: int, stop: int) -> list[int]:
        """A few words of one shard, without reading the rest."""
        words: list[int] = self._kept[number][0][start:stop].tolist()
        return words

    def close(self) -> None:
        self._spill.close()


@dataclass
class View:
    """A shard with the layers of its words."""

    shard: Shard
    vocabulary: Layers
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
        found: Flags = self._tag_bits & np.uint32(sum(1 << tag for tag in set(tags))) != 0
        return found

    @cached_property
    def _tag_bits(self) -> Ints:
        return np.left_shift(np.uint32(1), self.tags)

    @cached_property
    def _indices(self) -> Ints:
        """The words in the type that numpy would convert them to for every look-up."""
        return self.words.astype(np.intp)

    def having(self, property: NDArray[Any]) -> NDArray[Any]:
        """A property of word types, for each word of the shard."""
        return property.take(self._indices)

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
        if not len(hyphens) and not len(compounds):
            return self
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


def padded(values: Ints) -> Ints:
    return np.pad(values, MARGIN, constant_values=BOUNDARY)
