"""Evidence for concepts, and how it is added up into ranked suggestions."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from math import exp, sqrt
from typing import NamedTuple

from ..knowledge_base import KnowledgeBase
from ..results import Concept
from .results import Relation, Suggestion

_SHORTLIST = 60
_REASONS = 4


class Clue(NamedTuple):
    concept: str
    # Names its weight.
    kind: str
    # From 0 to 1.
    strength: float
    words: str
    relation: Relation = "equivalent"


class Weights(NamedTuple):
    """A log-linear model. A kind of clue counts by the square root of its clues' total strength."""

    of_kind: Mapping[str, float]
    # The score of the answer that no suggestion is right.
    none_right: float


class Option(NamedTuple):
    concept: Concept
    relation: Relation
    features: dict[str, float]
    clues: list[Clue]


# What a concept's own properties say for or against it, as further features.
Fit = Callable[[Concept, Relation], Mapping[str, float]]


def options(kb: KnowledgeBase, clues: Iterable[Clue], weights: Weights, fit: Fit) -> list[Option]:
    """The concepts with the most evidence, each as one to join or as one to go under."""
    grouped: dict[tuple[str, Relation], list[Clue]] = defaultdict(list)
    for clue in clues:
        grouped[clue.concept, clue.relation].append(clue)
    features = {choice: _features(own) for choice, own in grouped.items()}
    best = sorted(features, key=lambda choice: (-_total(features[choice], weights), choice))[:_SHORTLIST]
    concepts = {concept.id: concept for concept in kb.concepts(ids={id for id, _ in best})}
    return [
        Option(concepts[id], how, {**features[id, how], **fit(concepts[id], how)}, grouped[id, how])
        for id, how in best
        if id in concepts
    ]


def ranked(found: list[Option], weights: Weights, lang: str) -> list[Suggestion]:
    """Each concept once, best first. The scores add up to less than 1."""
    odds = [exp(_total(option.features, weights) - weights.none_right) for option in found]
    total = 1 + sum(odds)
    best: dict[str, Suggestion] = {}
    for own, option in sorted(zip(odds, found, strict=True), key=lambda pair: -pair[0]):
        if option.concept.id not in best:
            best[option.concept.id] = _suggestion(option, own / total, weights, lang)
    return list(best.values())


def _features(clues: list[Clue]) -> dict[str, float]:
    totals: dict[str, float] = defaultdict(float)
    for clue in clues:
        totals[clue.kind] += clue.strength
    return {kind: sqrt(min(total, 1)) for kind, total in totals.items()}


def _total(features: Mapping[str, float], weights: Weights) -> float:
    return sum(weights.of_kind[kind] * value for kind, value in features.items())


def _suggestion(option: Option, score: float, weights: Weights, lang: str) -> Suggestion:
    concept, relation = option.concept, option.relation
    synsets = [concept.synsets[code] for code in (lang, "en", *concept.synsets) if code in concept.synsets]
    strongest = sorted(option.clues, key=lambda clue: -weights.of_kind[clue.kind] * sqrt(clue.strength))
    of_each_kind: dict[str, str] = {}
    for clue in strongest:
        of_each_kind.setdefault(clue.kind, clue.words)
    return Suggestion(
        concept.id,
        concept.label,
        concept.pos,
        next((synset.lemmas for synset in synsets if synset.lemmas), []),
        next((synset.gloss for synset in synsets if synset.gloss), ""),
        round(score, 4),
        relation in ("broader", "instance"),
        relation,
        list(dict.fromkeys(of_each_kind.values()))[:_REASONS],
    )
