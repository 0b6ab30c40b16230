"""Words by the company they keep: context vectors, and word classes induced from them."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np

from .arrays import Floats, Ints, KeyIndex
from .corpus import Corpus
from .counting import Matcher
from .shards import View
from .vocabulary import BREAKS

# A neighbour is told by its spelling if it is one of this many commonest, and else by its class.
_NAMED_NEIGHBOURS = 100
_CLUSTERED, _CLASSES = 3000, 24

# The row of each occurrence, and the places of its first and last word.
_Located = tuple[Ints, Ints, Ints]


@dataclass
class Contexts:
    corpus: Corpus
    # What each word type counts as when it is a neighbour.
    symbols: Ints

    @classmethod
    def of(cls, corpus: Corpus, classes: Ints) -> "Contexts":
        ranks = spelling_ranks(corpus)
        named = (ranks < _NAMED_NEIGHBOURS) & ~corpus.vocabulary.tagged(*BREAKS)
        return cls(corpus, np.where(named, ranks, _NAMED_NEIGHBOURS + classes.astype(np.int64)))

    def of_words(self, rows: Ints) -> Floats:
        """The contexts of single words. `rows` gives each word type's row, or -1."""
        return self._vectors(partial(_words, rows), int(rows.max()) + 1)

    def of_matches(self, matcher: Matcher, index: KeyIndex) -> Floats:
        return self._vectors(partial(_matches, matcher, index), len(index))

    def _vectors(self, located: Callable[[View], _Located], size: int) -> Floats:
        """Unit vectors over left and right neighbours, such that their product is Bhattacharyya's overlap."""
        width = int(self.symbols.max()) + 1
        cells = self.corpus.histogram(partial(_cells, located, self.symbols, width), size * 2 * width)
        counts = cells.reshape(size, 2 * width).astype(np.float32)
        vectors: Floats = np.sqrt(counts / np.maximum(counts.sum(axis=1, keepdims=True), 1))
        return vectors


def _words(rows: Ints, view: View) -> _Located:
    places = np.flatnonzero(view.having(rows) >= 0)
    return rows[view.words[places]], places, places


def _matches(matcher: Matcher, index: KeyIndex, view: View) -> _Located:
    matches = matcher(view)
    return index.find(matches.keys), matches.places[:, 0], matches.places[:, -1]


def _cells(located: Callable[[View], _Located], symbols: Ints, width: int, view: View) -> Ints:
    rows, first, last = located(view)
    left, right = symbols[view.words[first - 1]], symbols[view.words[last + 1]]
    return np.append(rows * 2 * width + left, (rows * 2 + 1) * width + right)


def spelling_ranks(corpus: Corpus) -> Ints:
    """For each word type, its spelling's place by frequency."""
    spellings = corpus.vocabulary.spellings
    counts = np.bincount(spellings, corpus.word_counts)
    return np.argsort(np.argsort(-counts, kind="stable"))[spellings]


def induced_classes(corpus: Corpus) -> Ints:
    """A class for each word type, by k-means over contexts. Class 0 is punctuation, and 1 all rare words."""
    from sklearn.cluster import KMeans

    is_break, ranks = corpus.vocabulary.tagged(*BREAKS), spelling_ranks(corpus)
    classes = np.where(is_break, 0, 1)
    common = ~is_break & (ranks < _CLUSTERED) & (corpus.counts_by(corpus.vocabulary.spellings) >= 5)
    if not common.any():
        return classes
    rows = np.full(len(ranks), -1)
    rows[common] = np.unique(ranks[common], return_inverse=True)[1]
    vectors = Contexts.of(corpus, classes).of_words(rows)
    clusters = min(_CLASSES, len(np.unique(vectors, axis=0)))
    classes[common] = 2 + KMeans(clusters, n_init=2, random_state=0).fit_predict(vectors)[rows[common]]
    return classes
