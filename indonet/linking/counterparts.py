"""The phrase that aligned tokens make up, and how it translates the expression."""

import re
from collections.abc import Sequence
from functools import cache

from rapidfuzz.distance import Indel
from scipy import sparse

from ..knowledge_base import KnowledgeBase
from ..text.keys import search_key
from ..text.profiles import profile
from ..text.romanize import romanize
from .parallel import Side, Word
from .phrases import head_of

_SAME_SOUND = 0.85
_FEWEST_CONSONANTS = 3
_SOUNDS = {"tion": "sn", "ph": "f", "ch": "C", "c(?=[eiy])": "s", "[cq]": "k", "x": "ks", "z": "j", "w": "v"}


class Describer:
    def __init__(self, kb: KnowledgeBase, source: Side, target: Side, seed: sparse.csr_array) -> None:
        self._source, self._target, self._profile = source, target, profile(target.lang)
        self._translations = set(zip(*(numbers.tolist() for numbers in seed.nonzero()), strict=True))
        self._is_entry = cache(lambda phrase: bool(kb.senses(search_key(phrase), target.lang)))
        self._key, self._consonants = cache(search_key), cache(consonants)

    def __call__(self, ours: list[int], theirs: list[int]) -> tuple[str, str, str, str, str]:
        """The fields of a Counterpart but its count. `theirs` begins with the main word."""
        span = self._span(theirs)
        words = self._target.words(span)
        head = head_of(words, self._profile)
        lemma = self._cited(words)
        text = " ".join(word.form for word in words)
        return text, lemma, words[head].lemma, words[head].pos, self._how(ours, span, words, lemma)

    def _span(self, linked: list[int]) -> list[int]:
        """From the first content word to the last, with a particle or light verb that makes an entry."""
        target, main = self._target, linked[0]
        ends = [at for at in linked if target.is_content[at] or not target.is_content[main]]
        first = last = main
        while first > min(ends) and target.is_word[first - 1]:
            first -= 1
        while last < max(ends) and target.is_word[last + 1]:
            last += 1
        ends = [at for at in ends if first <= at <= last]
        span = list(range(min(ends), max(ends) + 1))
        if (after := span[-1] + 1) < target.starts[target.line_of(main) + 1]:
            longer = target.words([*span, after])
            key, language = self._key(longer[-1].lemma), self._profile
            binds = key in language.verbalizers if language.verb_final else key in language.verb_particles
            is_verb = longer[head_of(longer, self._profile)].pos == "v"
            if (after in linked or (binds and is_verb)) and self._is_entry(self._cited(longer)):
                span.append(after)
        return span

    def _cited(self, words: Sequence[Word]) -> str:
        """The lexicon's form if it has one; else only the head loses its inflection."""
        forms, lemmas = [word.form for word in words], [word.lemma for word in words]
        choices = [
            " ".join([*forms[:at], lemmas[at], *forms[at + 1 :]])
            for at in (head_of(words, self._profile), 0, len(words) - 1)
        ]
        return next(filter(self._is_entry, choices), choices[0]) if len(words) > 1 else lemmas[0]

    def _how(self, ours: list[int], span: list[int], words: Sequence[Word], lemma: str) -> str:
        source, target = self._source, self._target
        sounds = [
            "".join(self._consonants(word.form, side.lang) for word in own)
            for side, own in ((source, source.words(ours)), (target, words))
        ]
        if (
            min(map(len, sounds)) >= _FEWEST_CONSONANTS
            and Indel.normalized_similarity(*sounds) >= _SAME_SOUND
        ):
            return "transliterated"
        if len(span) == 1:
            return "one-word"
        content = [at for at in ours if source.is_content[at]] or ours
        pairs = [
            (at, other)
            for at in content
            for other in span
            if (source.lemmas[at], target.lemmas[other]) in self._translations
        ]
        if len({at for at, _ in pairs}) == len(content) and len({other for _, other in pairs}) > 1:
            return "literal"
        return "mwe" if self._is_entry(lemma) else "paraphrase"


def consonants(word: str, lang: str) -> str:
    """What a loan keeps across scripts: vowels, aspiration and doubling are spelt in too many ways."""
    spelt = (word if word.isascii() else romanize(word, lang, "plain")).lower()
    for letters, sound in _SOUNDS.items():
        spelt = re.sub(letters, sound, spelt)
    return re.sub(r"(.)\1+", r"\1", re.sub("[^a-zC]|[aeiouyh]", "", spelt))
