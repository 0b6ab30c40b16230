"""What speaks for a concept: an expression's translations, its own words, and a reviewer's gloss."""

import re
from collections.abc import Iterator
from itertools import islice
from math import sqrt

from ..mwe.candidate import Alignment
from ..text.keys import search_key
from ..text.profiles import profile
from ..text.scripts import script_of
from .clues import Clue
from .indexes import dictionary, stems, synset_texts
from .phrases import Phrase, read_phrase
from .senses import Senses

_NEAREST = 30
_NEIGHBOURS_OF, _MOST_CHILDREN = 4, 12
_TRANSLATIONS = 6
# A synonym's senses are followed up to this many.
_SENSES = 8
_HYPERNYM = 0.3


def from_alignment(senses: Senses, phrase: Phrase, aligned: Alignment) -> Iterator[Clue]:
    total = sum(one.count for one in aligned.counterparts) + 1
    query: dict[str, float] = {}
    for one in aligned.counterparts:
        share = one.count / total
        why = f"aligned to “{one.text}” in {one.count} of {aligned.occurrences} lines"
        pos = one.pos and (phrase.pos if phrase.pos == "v" else one.pos)
        word = one.lemma
        if not senses.of(word, aligned.lang, pos):
            word, share = one.head, share / 2
            for id, sense in senses.of(word, aligned.lang, one.pos).items():
                yield Clue(
                    id, "aligned head", share * sense, f"{why}, whose head word has this sense", "broader"
                )
        yield from _translated(senses, phrase, word, aligned.lang, pos, share, why)
        for stem in stems(one.lemma):
            query[stem] = query.get(stem, 0) + sqrt(share)
    for word, share in aligned.synonyms.items():
        for id, sense in islice(senses.of(word, phrase.lang, phrase.pos).items(), _SENSES):
            yield Clue(id, "aligned synonym", share * sqrt(sense), f"its word {word} is translated alike")
    texts = synset_texts(senses.kb, aligned.lang)
    for id, cosine in texts.glosses.nearest(senses.kb, query, _NEAREST):
        yield Clue(id, "aligned gloss", cosine**2, "its gloss has words that the expression is aligned to")
    for id, cosine in texts.words.nearest(senses.kb, query, _NEAREST):
        yield Clue(
            id, "aligned stem", cosine**2, "its words resemble those that the expression is aligned to"
        )


def _translated(
    senses: Senses, phrase: Phrase, word: str, lang: str, pos: str, share: float, why: str
) -> Iterator[Clue]:
    """From a translation back to concepts: its own, those beside them, and those of its dictionary words."""
    for id, sense in senses.of(word, lang, pos).items():
        yield Clue(id, "translation", share * sense, f"{why}, a word of this concept")
    for concept, sense in senses.concepts(word, lang, pos, _NEIGHBOURS_OF):
        # A concept with no synset in the translation's language is reached through the one that it is linked to.
        linked = [one.id for one in senses.kb.summaries(concept.narrower) if one.kind in ("close", "gap")]
        for id in linked[:_MOST_CHILDREN]:
            strength = share * sense / sqrt(len(linked))
            yield Clue(id, "linked to translation", strength, f"{why}, and this is linked to {concept.label}")
        for id in concept.broader:
            yield Clue(id, "above translation", share * sense, f"{why}, which lies just under this concept")
    if lang == "en" and (entries := dictionary(senses.kb, phrase.lang).words.get(search_key(word))):
        for other, count in entries.most_common(2 * _TRANSLATIONS):
            for id, sense in islice(senses.of(other, phrase.lang, phrase.pos).items(), _SENSES):
                strength = share * sqrt(sense) * count / entries.total()
                yield Clue(
                    id, "back translation", strength, f"{why}; the UW dictionary has its {other} for that"
                )


def from_dictionary(senses: Senses, phrase: Phrase) -> Iterator[Clue]:
    """The lexicon may know the expression already, as it stands or written as one word."""
    for form in phrase.forms:
        for hit in senses.kb.lookup(form, phrase.lang, inexact=False):
            if hit.concept and hit.synset:
                yield Clue(hit.concept, "entry", 1, f"its synset has {hit.lemma} already")
            elif hit.concept:
                yield Clue(hit.concept, "UW", 1, f"the UW dictionary has {hit.lemma} as {hit.uw}")
        for english, share in islice(senses.headwords(form, phrase.lang), _TRANSLATIONS):
            why = f"the UW dictionary translates it as “{english}”"
            yield from _translated(senses, phrase, english, "en", phrase.pos, share, why)
    if len(phrase.words) > 1:
        solid = phrase.forms[0].replace(" ", "")
        for id, sense in senses.of(solid, phrase.lang).items():
            yield Clue(id, "solid spelling", sense, f"it has the expression as one word, {solid}")


def from_components(senses: Senses, phrase: Phrase) -> Iterator[Clue]:
    kb, lang = senses.kb, phrase.lang
    texts = synset_texts(kb, lang)
    query = dict.fromkeys(stems(phrase.forms[0]), 1.0)
    for id, cosine in texts.glosses.nearest(kb, query, _NEAREST):
        yield Clue(id, "in gloss", cosine**2, "its gloss has words of the expression")
    for id, cosine in texts.words.nearest(kb, query, _NEAREST):
        yield Clue(id, "in members", cosine**2, "its members share words with the expression")
    if len({word.lemma for word in phrase.bearers}) > 1:
        for word in phrase.bearers:
            for id, sense in senses.of(word.lemma, lang, word.pos).items():
                yield Clue(id, "part", sense, f"it is a sense of {word.lemma} alone")
    head = phrase.head
    for concept, sense in senses.concepts(head.lemma, lang, head.pos, _NEIGHBOURS_OF):
        yield Clue(concept.id, "head", sense, f"it is a sense of the head word {head.lemma}", "broader")
        for id in concept.broader:
            why = f"it is a hypernym of the head word {head.lemma}"
            yield Clue(id, "head", _HYPERNYM * sense, why, "broader")


def from_main_word(senses: Senses, phrase: Phrase) -> Iterator[Clue]:
    """With one meaningful word, the expression is often that word's translation in another part of speech."""
    if len(phrase.bearers) != 1 or phrase.lang == "en":
        return
    word = phrase.bearers[0].lemma
    for english, share in islice(senses.english(word, phrase.lang).items(), _TRANSLATIONS):
        for id, sense in senses.of(english, "en", phrase.pos).items():
            yield Clue(id, "component's translation", share * sense, f"{word} means “{english}”")


def from_meaning(senses: Senses, phrase: Phrase, meaning: str) -> Iterator[Clue]:
    """A gloss may list synonyms, or define by a broader word. It is in English or the expression's language."""
    scripts = {phrase.lang: profile(phrase.lang).scripts, "en": ("Latin",)}
    for lang in (code for code in scripts if script_of(meaning) in scripts[code] or not scripts[code]):
        parts = [read_phrase(senses.kb, part, lang) for part in re.split("[,;]", meaning) if stems(part)]
        for part in parts:
            word = next((form for form in (*part.forms, part.core) if senses.of(form, lang)), "")
            for id, sense in senses.of(word, lang, phrase.pos).items():
                yield Clue(
                    id, "meaning's word", sqrt(sense) / len(parts), f"it has {word}, from the meaning given"
                )
        for part in parts[:1]:
            for id, sense in senses.of(part.head.lemma, lang, part.head.pos).items():
                why = f"the meaning given makes it a kind of {part.head.lemma}"
                yield Clue(id, "meaning's head", sense, why, "broader")
        query = dict.fromkeys(stems(meaning), 1.0)
        for id, cosine in synset_texts(senses.kb, lang).glosses.nearest(senses.kb, query, _NEAREST):
            yield Clue(id, "meaning's gloss", cosine**4, "its gloss resembles the meaning given")
