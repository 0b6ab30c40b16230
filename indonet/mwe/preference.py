"""Synonym preference: *strong coffee* is a collocation because *powerful coffee* is not said."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ..text.profiles import POS_OF_TAG
from .arrays import Floats, Ints, keys_of
from .counting import Counted
from .run import Run
from .tallies import Tally
from .vocabulary import BOUNDARY, Tag

# A variant is an anti-collocation if it would be seen this often were synonyms used freely, yet never is.
_EXPECTED = 3
_SHOWN = 3


class Variant(NamedTuple):
    """An expression with one word replaced by a synonym that the corpus has."""

    text: str
    occurrences: int
    # The synonym's frequency over that of the word it replaces.
    weight: float


class Substitutions:
    """The variants of some of a tally's rows. `everything` is what it was cut from."""

    def __init__(self, run: Run, tally: Tally, rows: Ints, everything: Counted) -> None:
        self._counts = tally.counts
        totals = np.bincount(run.vocabulary.lemmas, run.corpus.word_counts, len(run.vocabulary.keys))
        found = [
            (row, lemmas, totals[new] / totals[old])
            for row in rows.tolist()
            for lemmas, old, new in _replaced(run, tally.words[row].tolist())
            if totals[new] and totals[old]
        ]
        table = np.array([lemmas for _, lemmas, _ in found], np.int32).reshape(-1, tally.words.shape[1])
        counts = everything.counts_of(keys_of(table.T)).tolist()
        self._variants: dict[int, list[Variant]] = {}
        for (row, lemmas, weight), count in zip(found, counts, strict=True):
            text = " ".join(run.vocabulary.keys[lemma] for lemma in lemmas if lemma != BOUNDARY)
            self._variants.setdefault(row, []).append(Variant(text, count, weight))

    def preference(self) -> Floats:
        """Pearce's strength, f' - f'', as a share of the larger count. NaN where there is no synonym."""
        found = np.full(len(self._counts), np.nan)
        for row, variants in self._variants.items():
            own, rival = self._counts[row], max(variant.occurrences for variant in variants)
            found[row] = (own - rival) / max(own, rival)
        return found

    def lexical_fixedness(self) -> Floats:
        """Fazly and Stevenson's: the z-score of the expression's PMI among those of its variants."""
        found = np.full(len(self._counts), np.nan)
        for row, variants in self._variants.items():
            # PMI but for a term that all share. Half an occurrence is added, so that no variant has log 0.
            counts = np.array([self._counts[row], *(variant.occurrences for variant in variants)]) + 0.5
            pmi = np.log2(counts / [1, *(max(variant.weight, 1 / counts[0]) for variant in variants)])
            found[row] = (pmi[0] - pmi.mean()) / max(pmi.std(), 1e-9)
        return found

    def reasons(self, row: int) -> list[str]:
        likeliest = sorted(self._variants.get(row, ()), key=lambda variant: -variant.weight)
        unsaid = [
            v.text for v in likeliest if not v.occurrences and v.weight * self._counts[row] >= _EXPECTED
        ]
        return [f"anti-collocations: {', '.join(unsaid[:_SHOWN])}"] if unsaid else []


def _replaced(run: Run, words: Sequence[int]) -> Iterator[tuple[list[int], int, int]]:
    """Lemma numbers with one replaced by a synonym's, and the old and the new number."""
    lemmas: list[int] = run.vocabulary.lemmas[list(words)].tolist()
    for place, word in enumerate(words):
        if pos := POS_OF_TAG.get(Tag(run.vocabulary.tags[word]).name):
            for synonym in run.lexicon.synonyms(run.headword(word), pos):
                if (new := run.lemma_number(synonym, pos)) > 0:
                    yield [*lemmas[:place], new, *lemmas[place + 1 :]], lemmas[place], new
