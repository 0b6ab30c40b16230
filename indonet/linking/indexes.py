"""What suggesting looks up backwards: synsets by the words of their glosses, and the UW dictionary by headword."""

from array import array
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import count

import numpy as np
from scipy import sparse

from ..errors import NotFound
from ..knowledge_base import KnowledgeBase
from ..resolving.context import _stem as stem
from ..resolving.context import _words as gloss_words
from ..text.keys import search_key
from ..uw import headword


def stems(text: str) -> list[str]:
    return list(dict.fromkeys(map(stem, gloss_words(text))))


class TextIndex:
    """Synsets by the cosine of their text with a query, rare words counting most."""

    def __init__(self, texts: Mapping[str, str]) -> None:
        self._ids = list(texts)
        numbers: dict[str, int] = defaultdict(count().__next__)
        columns, starts = array("q"), [0]
        for text in texts.values():
            columns.extend(map(numbers.__getitem__, stems(text)))
            starts.append(len(columns))
        self._numbers, terms = dict(numbers), np.array(columns, np.int64)
        self._rarity = np.log((1 + len(texts)) / np.bincount(terms, minlength=len(numbers)))
        table = sparse.csr_array((self._rarity[terms], terms, starts), (len(texts), len(numbers)))
        self._lengths = np.sqrt(table.power(2).sum(axis=1)) + 1e-9
        self._by_term = table.T.tocsr()

    def nearest(
        self, kb: KnowledgeBase, query: Mapping[str, float], most: int
    ) -> Iterator[tuple[str, float]]:
        """(concept, cosine), best first. `query` gives each stem a weight."""
        known = [term for term in query if term in self._numbers]
        if not known:
            return
        rows = [self._numbers[term] for term in known]
        weights = self._rarity[rows] * [query[term] for term in known]
        # A word that no synset has is as rare as can be, and still part of the query.
        unknown = np.log(1 + len(self._ids)) * np.array([query[term] for term in query.keys() - known])
        cosines = weights @ self._by_term[rows] / (self._lengths * np.linalg.norm([*weights, *unknown]))
        found = np.flatnonzero(cosines)
        for row in found[np.argsort(-cosines[found], kind="stable")[:most]].tolist():
            # The index outlives curation, which may have taken a concept back.
            with suppress(NotFound):
                yield kb.concept_id(self._ids[row]), float(cosines[row])


class SynsetTexts:
    """One language's glosses and words. Examples are left out: they use a word without explaining it."""

    def __init__(self, kb: KnowledgeBase, lang: str) -> None:
        glosses, words = {}, {}
        for lexicon in kb.lexicons():
            for synset in kb.synsets(lexicon.id) if lexicon.lang == lang else ():
                glosses[synset.id], words[synset.id] = synset.gloss, " ".join(synset.lemmas)
        self.glosses, self.words = TextIndex(glosses), TextIndex(words)


class Dictionary:
    """The UW dictionary of one language, as search keys with the number of their entries."""

    def __init__(self, kb: KnowledgeBase, lang: str) -> None:
        self.headwords: dict[str, Counter[str]] = {}
        self.words: dict[str, Counter[str]] = {}
        for entry in kb.uw_lemmas():
            if entry.lang == lang and entry.lemma:
                word, english = search_key(entry.lemma), search_key(headword(entry.uw))
                self.headwords.setdefault(word, Counter())[english] += 1
                self.words.setdefault(english, Counter())[word] += 1


def synset_texts(kb: KnowledgeBase, lang: str) -> SynsetTexts:
    return kb.cached(("synset texts", lang), lambda: SynsetTexts(kb, lang), curated=False)


def dictionary(kb: KnowledgeBase, lang: str) -> Dictionary:
    return kb.cached(("UW dictionary", lang), lambda: Dictionary(kb, lang), curated=False)
