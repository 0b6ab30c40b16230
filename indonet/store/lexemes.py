"""The analyser's read of the search index: which lemmas a key has, and how common each is."""

from .connection import Connection

# (lemma, part of speech, occurrences in tagged text, whether it is a synset's)
Sense = tuple[str, str, int, bool]

_OF_KEY = """SELECT lemma, coalesce(
    (SELECT pos FROM synset WHERE number = synset), (SELECT pos FROM uw_lemma WHERE number = reading)
), count, synset IS NOT NULL FROM word WHERE key = ? AND lang = ? ORDER BY rank"""


def of_key(db: Connection, key: str, lang: str) -> list[Sense]:
    return db.execute(_OF_KEY, (key, lang)).fetchall()
