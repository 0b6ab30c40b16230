"""Which concept an expression should join, or go under."""

from collections.abc import Iterator
from functools import partial
from math import log1p

from .. import typed_text
from ..knowledge_base import KnowledgeBase
from ..mwe.candidate import Alignment, Candidate
from ..results import Concept
from ..text.keys import search_key
from . import clues, expression_clues
from .clues import Clue, Option, Weights
from .indexes import stems
from .phrases import Phrase, read_phrase
from .results import Relation, Suggestion
from .senses import Senses

# docs/linking.md says how these were chosen.
WEIGHTS = Weights(
    {
        "translation": 2.0,
        "translation's sense": 3.0,
        "linked to translation": 3.0,
        "above translation": 1.0,
        "back translation": 3.0,
        "aligned synonym": 2.0,
        "aligned gloss": 1.5,
        "aligned stem": 1.5,
        "aligned head": 4.0,
        "entry": 12.0,
        "UW": 5.0,
        "solid spelling": 6.0,
        "synonymous entry": 4.0,
        "other light verb": 1.5,
        "in gloss": 3.0,
        "in members": 2.0,
        "component": 2.0,
        "component's translation": 3.0,
        "component's stem": 1.5,
        "head": 3.0,
        "under head": 1.0,
        "meaning's word": 8.0,
        "meaning's head": 4.0,
        "meaning's gloss": 10.0,
        "has synset": 2.0,
        "members": 0.0,
        "same pos": 1.0,
        "verb clash": -2.0,
        "same ending": 1.0,
        "other light verbs": -1.0,
        "gloss has bearers": 1.0,
        "gloss has it": 1.0,
        "new": 0.0,
    },
    none_right=8.0,
)


def suggest(
    kb: KnowledgeBase, expression: str, lang: str, *, meaning: str = "", alignment: Alignment | None = None
) -> list[Suggestion]:
    """Best first. `meaning` is a gloss or a synonym; `alignment` comes from `AlignedText.alignment`."""
    code = kb.language(lang)
    return clues.ranked(options(kb, expression, code, meaning, alignment), WEIGHTS, code)


def suggest_for(kb: KnowledgeBase, candidate: Candidate, lang: str, *, meaning: str = "") -> list[Suggestion]:
    """For an extracted candidate, with the alignment that it carries."""
    return suggest(kb, candidate.expression, lang, meaning=meaning, alignment=candidate.alignment)


def options(
    kb: KnowledgeBase, expression: str, lang: str, meaning: str, alignment: Alignment | None
) -> list[Option]:
    with kb.snapshot() as frozen:
        phrase = read_phrase(kb, typed_text.expression(expression), lang)
        found = _clues(Senses(frozen), phrase, typed_text.one_line(meaning), alignment)
        return clues.options(frozen, found, WEIGHTS, partial(_fit, phrase))


def _clues(senses: Senses, phrase: Phrase, meaning: str, alignment: Alignment | None) -> Iterator[Clue]:
    yield from expression_clues.from_dictionary(senses, phrase)
    yield from expression_clues.from_components(senses, phrase)
    if alignment:
        yield from expression_clues.from_alignment(senses, phrase, alignment)
    if meaning:
        yield from expression_clues.from_meaning(senses, phrase, meaning)


def _fit(phrase: Phrase, concept: Concept, relation: Relation) -> dict[str, float]:
    found: dict[str, float] = {
        "same pos": concept.pos == phrase.pos,
        "verb clash": (concept.pos == "v") != (phrase.pos == "v"),
    }
    if relation != "equivalent":
        return found | {"new": 1}
    if (synset := concept.synsets.get(phrase.lang)) is None:
        return found
    last, gloss = search_key(phrase.forms[0].split()[-1]), search_key(synset.gloss)
    endings = [search_key(lemma).rpartition(" ")[2] for lemma in synset.lemmas if " " in lemma]
    bearers = {stem for word in phrase.bearers for stem in stems(word.lemma)}
    return found | {
        "has synset": 1,
        "members": log1p(max(1, len(synset.lemmas))),
        "same ending": last in endings,
        "other light verbs": phrase.pos == "v" and bool(endings) and last not in endings,
        "gloss has bearers": len(bearers.intersection(stems(gloss))) / max(1, len(bearers)),
        "gloss has it": search_key(phrase.forms[0]) in gloss,
    }
