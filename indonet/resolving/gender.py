"""A noun's grammatical gender, which only the UW dictionaries give."""

from typing import Literal

from ..store import senses
from ..store.connection import Connection

Gender = Literal["masculine", "feminine"]

# CFILT's attributes.
_GENDERS: dict[str, Gender] = {"M": "masculine", "F": "feminine"}


def gender_of(
    db: Connection, lemma: str, lang: str, pos: str, concept: str | None
) -> tuple[Gender | None, str]:
    """(gender, its source): that of the word's entries for this concept, else of all, if they agree."""
    entries = senses.noun_attributes(db, lemma, lang) if pos == "n" else []
    marked = [
        (own, _GENDERS[mark], source) for own, marks, source in entries for mark in marks if mark in _GENDERS
    ]
    marked = [entry for entry in marked if concept and entry[0] == concept] or marked
    return marked[0][1:] if len({gender for _, gender, _ in marked}) == 1 else (None, "")
