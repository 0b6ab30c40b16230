"""From a concept to words of another language: its own if it has any, else those of the nearest concepts."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from .languages import INDIAN
from .results import Hit, Nearness, Translation
from .store import concepts, edges, uws, words
from .store.connection import Connection
from .uw import canonical, headword

# Scores order the results and are no probabilities: each is a product of these weights.
_CLOSE, _BROADER, _GAP_BELOW, _NARROWER = 0.8, 0.6, 0.55, 0.35
_DICTIONARY_WORD, _TRANSLITERATED = 0.65, 0.5
_EACH_STEP_UP, _MOST_STEPS_UP = 0.7, 3
_LATER_SENSE, _LATER_MEMBER = 0.25, 0.12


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
        for lemmas, relation, weight, path, gloss, via, uw in _of_hit(db, hit, target):
            if sense and relation == "broader" and len(path) > 2:
                # Far above a lesser sense there is only noise.
                continue
            concept = path[-1] if path else None
            for place, lemma in enumerate(lemmas):
                score = round(sense_weight * weight / (1 + _LATER_MEMBER * place), 4)
                if lemma not in best or best[lemma].score < score:
                    best[lemma] = Translation(
                        lemma, concept, relation, score, path, hit.pos, gloss, hit.lemma, hit.match, via, uw
                    )
    return sorted(best.values(), key=lambda result: -result.score)


def _of_hit(db: Connection, hit: Hit, target: str) -> list[Rendering]:
    if hit.concept:
        return renderings(db, hit.concept, target)
    return of_unlinked_uw(db, hit.uw or "", target)


def of_unlinked_uw(db: Connection, uw: str, target: str) -> list[Rendering]:
    found = [lemma.lemma for lemma in uws.lemmas(db, canonical(uw)) if lemma.lang == target]
    return [
        Rendering([headword(uw)] if target == "en" else found, "close", _DICTIONARY_WORD, [], "", "uw", uw)
    ]


def renderings(db: Connection, concept: str, target: str) -> list[Rendering]:
    """Nearest first. Other concepts are tried only where this one has no synset in the language."""
    own = words.of_concept(db, concept, target)
    found = [Rendering(lemmas, "equivalent", 1.0, [concept], gloss) for lemmas, gloss in own]
    for lemma, uw in uws.words_for(db, concept, target) if target != "en" else ():
        found.append(Rendering([lemma], "equivalent", _DICTIONARY_WORD, [concept], "", "uw", uw))
    if own:
        return found

    parents = edges.parents(db, concept)
    kind = edges.summaries(db, [concept])[0].kind
    if kind == "instance" or any(relation == "instance" for _, relation in parents):
        close = list(_below(db, [concept], target, narrower=False))
        return found + close or _as_name(db, concept, target)
    near = list(_nearby(db, concept, parents, target))
    if target == "en":
        # A headword that a nearby synset has is that synset's word: `uncle(...)` stays broader than चाचा.
        taken = {lemma.lower() for rendering in near for lemma in rendering.lemmas}
        for uw in uws.equivalents(db, concept):
            if headword(uw).lower() not in taken:
                found.append(Rendering([headword(uw)], "close", _DICTIONARY_WORD, [concept], "", "uw", uw))
    return sorted(found + near, key=lambda rendering: -rendering.weight)


def _nearby(db: Connection, concept: str, parents: list[tuple[str, str]], target: str) -> Iterator[Rendering]:
    path = [concept]
    yield from _below(db, path, target, narrower=True)
    if parents and parents[0][1] == "close":
        path = [concept, parents[0][0]]
        if beside := _words(db, path, target, "close", _CLOSE):
            yield from beside
            return
        yield from _below(db, path, target, narrower=True)

    paths, weight = [path], _BROADER
    for _ in range(_MOST_STEPS_UP):
        paths = [
            [*path, parent]
            for path in paths
            for parent, relation in edges.parents(db, path[-1])
            if relation != "instance"
        ]
        if above := [found for path in paths for found in _words(db, path, target, "broader", weight)]:
            yield from above
            return
        weight *= _EACH_STEP_UP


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

    # English spelling does not tell how a name sounds, so only an Indian spelling is carried over.
    for synset in concepts.fetch(db, [concept])[0].synsets.values():
        if synset.lang in INDIAN and synset.lemmas:
            spelt = transliterate(synset.lemmas[0], synset.lang, target)
            return (
                [Rendering([spelt], "equivalent", _TRANSLITERATED, [concept], "", "transliteration")]
                if spelt
                else []
            )
    return []
