"""What edits refer to: permanent ids, which outlive a change of the concept's own id."""

from ..errors import NotFound
from ..records import CURATED
from ..results import Concept, Synset
from ..store import concepts
from ..store.connection import Connection


def concept_of(db: Connection, id: str) -> Concept:
    if found := concepts.concept_id(db, id):
        return concepts.fetch(db, [found])[0]
    raise NotFound(f"no concept has the id {id!r}", code="unknown-concept")


def synset_of(db: Connection, id: str) -> Synset:
    if found := concepts.synset(db, id):
        return found
    raise NotFound(f"no synset has the id {id!r}", code="unknown-synset")


def anchor_of(concept: Concept) -> str:
    return next((synset.anchor for synset in concept.synsets.values()), concept.id)


def target_for(concept: Concept, lang: str) -> str:
    """The concept's published synset in a language, or else its anchor."""
    synset = concept.synsets.get(lang)
    return synset.id if synset and synset.source != CURATED else anchor_of(concept)
