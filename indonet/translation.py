"""From a concept to words of another language: its own if it has any, else those of the nearest concepts."""

from collections.abc import Iterator
from operator import attrgetter
from typing import Literal, NamedTuple

from .languages import INDIAN, LANGUAGES
from .results import Hit, Nearness, Translation
from .selection import UNLIMITED
from .store import edges, uws, words
from .store.connection import Connection
from .uw import canonical, headword

# Scores order the results and are no probabilities: each is a product of these weights.
_CLOSE, _BROADER, _GAP_BELOW, _NARROWER = 0.8, 0.6, 0.55, 0.35
_DICTIONARY_WORD, _UNLINKED_WORD, _SIMILAR, _TRANSLITERATED = 0.65, 0.52, 0.5, 0.5
# A synset none of whose words the dictionary gives for the concept may be wrongly linked.
_DOUBTED_SYNSET = 0.6
_EACH_STEP_UP, _MOST_STEPS_UP = 0.7, 4
# Nouns nearer the top, such as *object* and *act*, translate nothing but their own children.
_SHALLOWEST_NOUN = 5
_LATER_SENSE, _LATER_MEMBER = 0.25, 0.12
_WEIGHT = attrgetter("weight")


class Rendering(NamedTuple):
    """Words that can stand for a concept."""

    lemmas: list[str]
    relation: Nearness
    weight: float
    path: list[str]
    gloss: str = ""
    via: Literal["synset", "uw", "transliteration"] = "synset"
    uw: str | None = None


def translate(db: Connection, hits: list[Hit], target: str) -> list[Translation]:
    """Each word once, under the sense that speaks best for it; best first."""
    best: dict[str, Translation] = {}
    for sense, hit in enumerate(hits):
        sense_weight = 1 / (1 + _LATER_SENSE * sense)
        for lemmas, relation, weight, path, gloss, via, uw in _of_hit(db, hit, target, leading=not sense):
            concept = path[-1] if path else None
            for place, lemma in enumerate(lemmas):
                score = round(1e4 * sense_weight * weight / (1 + _LATER_MEMBER * place)) / 1e4
                if lemma not in best or best[lemma].score < score:
                    best[lemma] = Translation(
                        lemma, concept, relation, score, path, hit.pos, gloss, hit.lemma, hit.match, via, uw
                    )
    return sorted(best.values(), key=attrgetter("score"), reverse=True)


def _of_hit(db: Connection, hit: Hit, target: str, leading: bool) -> list[Rendering]:
    if hit.concept is None:
        return of_unlinked_uw(db, hit.uw or "", target)
    if not leading:
        # Far above a lesser sense there is only noise, and *book* is not the name *Book*.
        found = renderings(db, hit.concept, target, steps_up=1)
        return found if hit.match == "exact" else [each for each in found if each.via != "transliteration"]
    found = renderings(db, hit.concept, target)
    if found and found[0].relation == "equivalent":
        return found
    # A dictionary may translate the word though its entry is linked to no concept.
    near = {lemma for rendering in found for lemma in rendering.lemmas}
    if hit.lang == "en":
        entries = uws.unlinked_under(db, canonical(hit.lemma), hit.pos, target)
    else:
        entries = [
            (headword(uw), uw) for uw in uws.unlinked_of(db, hit.lemma, hit.lang, hit.pos) if target == "en"
        ]
    fresh = [(lemma, uw) for lemma, uw in entries if lemma not in near]
    # The dictionary has paraphrases and slips too, so the wordnet's own words come first.
    fresh.sort(key=lambda entry: not words.is_in_a_synset(db, entry[0], target))
    return found + [Rendering([lemma], "close", _UNLINKED_WORD, [], "", "uw", uw) for lemma, uw in fresh]


def of_unlinked_uw(db: Connection, uw: str, target: str) -> list[Rendering]:
    found = [lemma.lemma for lemma in uws.lemmas(db, canonical(uw)) if lemma.lang == target]
    return [
        Rendering([headword(uw)] if target == "en" else found, "close", _DICTIONARY_WORD, [], "", "uw", uw)
    ]


def renderings(db: Connection, concept: str, target: str, steps_up: int = _MOST_STEPS_UP) -> list[Rendering]:
    """Nearest first. Other concepts are tried only where this one has no synset in the language."""
    own = words.of_concept(db, concept, target)
    entries = uws.words_for(db, concept, target) if target != "en" else []
    in_dictionary = {lemma for lemma, _ in entries}
    doubted = len(in_dictionary) > 1 and all(in_dictionary.isdisjoint(lemmas) for lemmas, _ in own)
    # Only words that the wordnet has too can speak against it; the others are mostly paraphrases.
    trusted = (
        {lemma for lemma in in_dictionary if words.is_in_a_synset(db, lemma, target)}
        if own and doubted
        else ()
    )
    weight = _DOUBTED_SYNSET if len(trusted) > 1 else 1.0
    found = [Rendering(lemmas, "equivalent", weight, [concept], gloss) for lemmas, gloss in own]
    for lemma, uw in entries:
        weight = 1.0 if len(trusted) > 1 and lemma in trusted else _DICTIONARY_WORD
        found.append(Rendering([lemma], "equivalent", weight, [concept], "", "uw", uw))
    if own:
        return sorted(found, key=_WEIGHT, reverse=True) if entries else found

    parents = edges.parents(db, concept)
    # A name's edges say what it is, and one without a parent has only its kind to say so.
    if (
        any(relation == "instance" for _, relation in parents)
        if parents
        else edges.place(db, concept).kind == "instance"
    ):
        close = list(_below(db, [concept], target, narrower=False))
        return found + close or _as_name(db, concept, target)
    near = list(_nearby(db, concept, parents, target, steps_up))
    if target == "en":
        # A headword that a nearby synset has is that synset's word: `uncle(...)` stays broader than चाचा.
        taken = {lemma.lower() for rendering in near for lemma in rendering.lemmas}
        for uw in uws.equivalents(db, concept):
            if headword(uw).lower() not in taken:
                found.append(Rendering([headword(uw)], "close", _DICTIONARY_WORD, [concept], "", "uw", uw))
    return sorted(found + near, key=_WEIGHT, reverse=True) or _similar(db, concept, target)


def _nearby(
    db: Connection, concept: str, parents: list[tuple[str, str]], target: str, steps_up: int
) -> Iterator[Rendering]:
    path = [concept]
    yield from _below(db, path, target, narrower=True)
    if parents and parents[0][1] == "close":
        path = [concept, parents[0][0]]
        if beside := _words(db, path, target, "close", _CLOSE):
            yield from beside
            return
        yield from _below(db, path, target, narrower=True)

    paths, weight = [path], _BROADER
    for step in range(steps_up):
        paths = [
            [*path, parent]
            for path in paths
            for parent, relation in (parents if len(path) == 1 else edges.parents(db, path[-1]))
            if relation != "instance"
        ]
        if above := [found for path in paths for found in _words(db, path, target, "broader", weight)]:
            yield from (found for found in above if not step or not _is_too_general(db, found.path[-1]))
            return
        weight *= _EACH_STEP_UP


def _similar(db: Connection, concept: str, target: str) -> list[Rendering]:
    """Adjectives have no parents, and stand in clusters instead."""
    if edges.place(db, concept).pos != "a":
        return []
    published = edges.relations(db, edges.anchors_of(db, concept), UNLIMITED).values()
    others = [relation.concept for own in published for relation in own if relation.type == "similar"]
    return [
        found
        for other in others
        if other
        for found in _words(db, [concept, other], target, "close", _SIMILAR)
    ]


def _is_too_general(db: Connection, concept: str) -> bool:
    place = edges.place(db, concept)
    return place.pos == "n" and place.kind == "english" and place.depth < _SHALLOWEST_NOUN


def _below(db: Connection, path: list[str], target: str, narrower: bool) -> Iterator[Rendering]:
    for child, relation, kind in edges.children_with_words(db, path[-1], target):
        if relation == "close":
            yield from _words(db, [*path, child], target, "close", _CLOSE)
        elif relation == "hypernym" and narrower:
            yield from _words(
                db, [*path, child], target, "narrower", _GAP_BELOW if kind == "gap" else _NARROWER
            )


def _words(
    db: Connection, path: list[str], target: str, relation: Nearness, weight: float
) -> list[Rendering]:
    synsets = words.of_concept(db, path[-1], target)
    uw = next(iter(uws.equivalents(db, path[-1])), None) if synsets else None
    return [Rendering(lemmas, relation, weight, path, gloss, "synset", uw) for lemmas, gloss in synsets]


def _as_name(db: Connection, concept: str, target: str) -> list[Rendering]:
    """A name is never given as its class: it has its UW's headword in English, else its spelling."""
    if target == "en" and (named := uws.equivalents(db, concept)):
        return [Rendering([headword(uw)], "equivalent", 1.0, [concept], "", "uw", uw) for uw in named]
    from .text.romanize import transliterate

    names = words.leading(db, concept)
    spellings = dict(reversed(names))
    # An Indian name for a foreign place may be another word altogether, as मिस्र is for Egypt.
    relation: Nearness = "close" if "en" in spellings else "equivalent"
    if "en" in spellings and target in LANGUAGES and LANGUAGES[target].scripts == ("Latin",):
        return [Rendering([spellings["en"]], relation, _TRANSLITERATED, [concept], "", "transliteration")]
    # English spelling does not tell how a name sounds, so only an Indian spelling is carried over.
    for lang, name in names:
        if lang in INDIAN and (spelt := transliterate(name, lang, target)):
            return [Rendering([spelt], relation, _TRANSLITERATED, [concept], "", "transliteration")]
    return []
