"""A concept's words in one language, and those of its parents and children. Each takes one query.

SQLite's sorter takes longer to set up than so few rows take to read, so they are sorted here.
"""

from .connection import Connection
from .uws import BEST_UW_FIRST

# (IN_A_SYNSET or minus the score, row number, lemmas or lemma, gloss or UW)
OwnRow = tuple[float, int, str, str]
# (place, concept, the edge's relation, synset number, lemmas, gloss, best UW); a parent may have no synset.
ParentRow = tuple[int, str, str, int | None, str | None, str, str | None]
# (length of its id, concept, the edge's relation, synset number, lemmas, gloss, best UW, kind)
ChildRow = tuple[int, str, str, int, str, str, str | None, str]

IN_A_SYNSET = -1e9

_BEST_UW = f"""(SELECT uw FROM uw_link WHERE uw_link.concept = synset.concept AND uw_link.relation = 'equivalent'
    ORDER BY {BEST_UW_FIRST} LIMIT 1)"""
_SYNSETS = (
    f"SELECT {IN_A_SYNSET}, number, lemmas, gloss FROM synset WHERE concept = ?1 AND lang = ?2 AND size"
)
_SYNSETS_AND_ENTRIES = (
    f"{_SYNSETS} UNION ALL SELECT -score, number, lemma, uw FROM uw_lemma WHERE concept = ?1 AND lang = ?2"
)
_PARENTS = f"""SELECT place, parent, relation, number, lemmas, gloss, {_BEST_UW}
    FROM edge LEFT JOIN synset ON concept = parent AND lang = ?2 AND size WHERE child = ?1 AND secondary = ''"""
_CHILDREN = f"""SELECT length(child), child, relation, number, lemmas, gloss, {_BEST_UW},
        (SELECT kind FROM concept WHERE id = child)
    FROM edge CROSS JOIN synset ON concept = child AND lang = ?2 AND size
    WHERE parent = ?1 AND secondary = '' AND relation != 'instance'"""
_OF_CONCEPT = f"SELECT number, lemmas, gloss, {_BEST_UW} FROM synset WHERE concept = ? AND lang = ? AND size"


def own(db: Connection, concept: str, lang: str, dictionaries: bool) -> list[OwnRow]:
    """The concept's synsets, then the dictionaries' words for it, the best scored first."""
    return sorted(db.execute(_SYNSETS_AND_ENTRIES if dictionaries else _SYNSETS, (concept, lang)))


def parents(db: Connection, concept: str, lang: str) -> list[ParentRow]:
    """One row for each synset of each parent, or for a parent with none."""
    return sorted(db.execute(_PARENTS, (concept, lang)))


def children(db: Connection, concept: str, lang: str) -> list[ChildRow]:
    """One row for each synset of each child that is no name."""
    return sorted(db.execute(_CHILDREN, (concept, lang)))


def synsets(db: Connection, concept: str, lang: str) -> list[tuple[int, str, str, str | None]]:
    """(number, lemmas, gloss, the concept's best UW)"""
    return sorted(db.execute(_OF_CONCEPT, (concept, lang)))
