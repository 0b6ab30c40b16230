"""The association of counted n-grams, and which of them are only fragments of longer ones."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from .arrays import Flags, Floats, Ints, KeyIndex, keys_of
from .corpus import Corpus
from .measures import Measures, association, ngram_association, strength
from .shards import View
from .tallies import Tally


def frequencies(corpus: Corpus, layer: Ints, rows: Ints) -> Ints:
    """How often each row of word types occurs in sequence, compared by a layer of the vocabulary."""
    length = rows.shape[1]
    if length == 1 or not len(rows):
        return corpus.counts_by(layer)[rows[:, 0]]
    keys, inverse = np.unique(keys_of(layer[rows].T), return_inverse=True)
    opens, follows = (np.isin(layer, layer[rows[:, place]]) for place in (0, 1))
    found = partial(_sequences, layer, opens, follows, KeyIndex(keys), length)
    return corpus.histogram(found, len(keys))[inverse]


def _sequences(layer: Ints, opens: Flags, follows: Flags, index: KeyIndex, length: int, view: View) -> Ints:
    starts = np.flatnonzero(view.having(opens)[:-1] & view.having(follows)[1:])
    own = view.having(layer)
    found = index.find(keys_of(own[step:].take(starts) for step in range(length)))
    return found[found >= 0]


def measured(corpus: Corpus, tally: Tally, layer: Ints | None = None) -> Measures:
    """Every association measure of adjacent words, with their `strength` and `dispersion`."""
    layer = corpus.vocabulary.lemmas if layer is None else layer
    f, words, size = tally.counts, tally.words, corpus.size
    first, last = corpus.counts_by(layer)[words[:, [0, -1]]].T
    if words.shape[1] == 2:
        return with_strength(association(f, first, last, size), tally, size)
    opening, rest = np.split(frequencies(corpus, layer, np.concatenate((words[:, :-1], words[:, 1:]))), 2)
    measures = with_strength(ngram_association(f, (first, last), (opening, rest), size), tally, size)
    # Any sentence that is repeated has n-grams whose two parts never occur apart, so each end must hold too.
    ends = strength(association(f, opening, last, size)), strength(association(f, first, rest, size))
    measures["strength"] = np.minimum(measures["strength"], (ends[0] + ends[1]) / 2)
    return measures


def measured_pairs(corpus: Corpus, tally: Tally) -> Measures:
    """The same for the first and last word of pairs that need not be adjacent."""
    first, last = np.maximum(corpus.lemma_counts[tally.words[:, [0, -1]]].T, tally.counts)
    return with_strength(association(tally.counts, first, last, corpus.size), tally, corpus.size)


def with_strength(measures: Measures, tally: Tally, size: int) -> Measures:
    return measures | {"strength": strength(measures), "dispersion": tally.dispersion(size)}


def containment(layer: Ints, tally: Tally, longer: Sequence[Tally]) -> Floats:
    """The largest share of each n-gram's occurrences that lie within one of the longer n-grams."""
    within, length = np.zeros(len(tally)), tally.words.shape[1]
    for outer in longer:
        for start in range(outer.words.shape[1] - length + 1 if outer.words.shape[1] > length else 0):
            rows = tally.index.find(keys_of(layer[outer.words[:, start : start + length]].T))
            np.maximum.at(within, rows[rows >= 0], outer.counts[rows >= 0])
    return np.minimum(within / tally.counts, 1)
