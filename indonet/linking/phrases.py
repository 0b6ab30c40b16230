"""The make-up of an expression: its head, its part of speech and the words that bear its meaning."""

from collections.abc import Sequence
from typing import NamedTuple

from ..knowledge_base import KnowledgeBase
from ..text.keys import search_key
from ..text.profiles import Profile, profile
from .parallel import Word, as_verb, tokens_of


class Phrase(NamedTuple):
    lang: str
    words: list[Word]
    head: Word
    pos: str
    # The content words, without a light verb.
    bearers: list[Word]
    # How a dictionary would cite it, then as it was written.
    forms: list[str]
    # The cited form without the function words at its start: *to pass away*.
    core: str


def read_phrase(kb: KnowledgeBase, text: str, lang: str) -> Phrase:
    language, tokens = profile(lang), tokens_of(text, lang) or [text]
    readings = kb.analyser(lang).analyse(tokens)
    words = [Word(form, one.lemma, one.tag) for form, one in zip(tokens, readings, strict=True)]
    if language.verb_final:
        if words[-1].tag == "AUX" or _is_light(words[-1], language):
            words[-1] = words[-1]._replace(tag="VERB")
        elif not readings[-1].known and (verb := as_verb(tokens[-1], language)):
            # An unknown word is a verb if it has a verb's dictionary form, or ends one of the lexicon's verbs.
            entries = kb.analyser(lang).lemma_candidates(text)
            if verb.lemma == verb.form or any(pos == "v" for _, pos in entries):
                words[-1] = verb
    head = head_of(words, language)
    content = [word for word in words if word.pos]
    bearers = [word for word in content if word is not words[head] or not _is_light(word, language)]
    cited = [word.lemma if at == head and word.pos in "nv" else word.form for at, word in enumerate(words)]
    adverbial = words[-1 if language.verb_final else 0].tag == "ADP" and words[0].form != "to"
    return Phrase(
        lang,
        words,
        words[head],
        "r" if adverbial else words[head].pos,
        bearers or content,
        list(dict.fromkeys([" ".join(cited), " ".join(tokens)])),
        " ".join(cited[words.index(content[0]) :] if content else cited),
    )


def head_of(words: Sequence[Word], language: Profile) -> int:
    content = [at for at, word in enumerate(words) if word.pos] or [0]
    if language.verb_final:
        return content[-1]
    if words[content[0]].pos == "v":
        return content[0]
    # The last word of the first phrase: *priest* in *high priest*, and *son* in *son of man*.
    return next(at for at in content if at + 1 not in content)


def _is_light(word: Word, language: Profile) -> bool:
    key = search_key(word.lemma)
    return key in language.verbalizers or key in language.vector_verbs or key in language.auxiliaries
