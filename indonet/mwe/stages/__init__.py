"""The stages of each type. A stage takes a `Run` and yields `Findings`; none depends on another's."""

from collections.abc import Callable, Iterable

from ..run import Findings, Run
from . import (
    after_pmi,
    compound_verbs,
    conjunct_verbs,
    fixed,
    hyphenated,
    names,
    partial_reduplication,
    phrases,
    reduplication,
    semantic_pairs,
    verb_nouns,
    verb_particles,
    xtract,
)

Stage = Callable[[Run], Iterable[Findings]]

STAGES: dict[str, tuple[Stage, ...]] = {
    "reduplication": (reduplication.find,),
    "partial-reduplication": (partial_reduplication.find,),
    "semantic-pair": (semantic_pairs.find,),
    "named-entity": (names.find,),
    "hyphenated": (hyphenated.find,),
    "compound-verb": (compound_verbs.find,),
    "conjunct-verb": (conjunct_verbs.find,),
    "verb-particle": (verb_particles.find, after_pmi.stage("verb-particle")),
    "fixed": (fixed.find,),
    "compound-noun": (after_pmi.stage("compound-noun"), phrases.compound_nouns),
    "verb-noun": (verb_nouns.find,),
    "collocation": (after_pmi.stage("collocation"), phrases.collocations, xtract.find),
}
