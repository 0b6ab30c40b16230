"""A word as the resolver keeps it for one pair of languages: its senses, ranked and translated."""

from math import exp
from typing import NamedTuple

from ..store import senses
from ..store.connection import Connection
from ..store.senses import SenseRow
from ..text.profiles import profile
from ..uw import canonical, headword
from . import context, priors
from .memo import Memo, key_of
from .wording import Shown, SourceWord, Wording

# Context does not lift a sense whose prior is further behind the best than this.
_BEAM = 3.0


class Entry(NamedTuple):
    # The senses and their prior odds, best first.
    rows: list[SenseRow]
    odds: list[float]
    pos: str
    clues: context.Clues
    word: SourceWord
    # Each sense's translations and UW, once they were asked for.
    shown: dict[int, Shown]


class Entries:
    """For one state of the knowledge base; a word is read when it is first met."""

    def __init__(self, source: str, target: str) -> None:
        self._source, self._target = source, target
        # The language whose wordnet and dictionary vouch for senses. English has the tag counts and the UWs.
        self._partner = target if source == "en" else "en"
        self._profile = profile(source)
        self._entries: Memo[tuple[str, str, bool], Entry | None] = Memo()
        self._wording = Wording(target)

    def entry(self, db: Connection, lemma: str, pos: str) -> Entry | None:
        word = key_of(lemma), pos, lemma[:1].isupper()
        try:
            return self._entries[word]
        except KeyError:
            return self._entries.keep(word, self._read(db, *word))

    def senses_of(self, db: Connection, key: str, pos: str) -> list[SenseRow]:
        return senses.of_word(db, key, self._source, pos, self._partner)

    def _read(self, db: Connection, key: str, pos: str, capital: bool) -> Entry | None:
        rows = self.senses_of(db, key, pos)
        # Turkey is no bird, and a turkey no country.
        rows = [row for row in rows if row.lemma[:1].isupper() == capital] or rows
        if not rows:
            return None
        readings = self._dictionary(db, rows, pos)
        dictionary: dict[str, int] = {}
        for word, _, _ in readings:
            dictionary[key_of(word)] = dictionary.get(key_of(word), 0) + 1
        scores = priors.priors(rows, dictionary, self._source == "en")
        order = sorted(range(len(rows)), key=scores.__getitem__, reverse=True)
        rows, scores = [rows[at] for at in order], [scores[at] for at in order]
        contenders = min(sum(score > scores[0] - _BEAM for score in scores), context.MOST_CONTENDERS)
        clues = context.clues(key, rows, contenders, self._profile)
        odds = [exp(score - scores[0]) for score in scores]
        if self._partner != self._target:
            dictionary, readings = {}, []
        unlinked = [
            word for word, uw, concept in readings if not concept and (len(rows) == 1 or ">" not in uw)
        ]
        source = SourceWord(dictionary, unlinked, key.count(" ") if pos == "n" else None)
        return Entry(rows, odds, pos, clues, source, {})

    def _dictionary(
        self, db: Connection, rows: list[SenseRow], pos: str
    ) -> list[tuple[str, str, str | None]]:
        """(a translation into the partner language, the UW, its concept) for each of the word's entries."""
        if self._source == "en":
            return senses.readings_of_headword(db, canonical(rows[0].lemma), self._partner, pos)
        return [
            (headword(uw), uw, concept)
            for spelling in dict.fromkeys(row.lemma for row in rows)
            for uw, concept in senses.readings_of_lemma(db, spelling, self._source, pos)
        ]

    def shown(self, db: Connection, entry: Entry, sense: int) -> Shown:
        shown = entry.shown[sense] = self._wording.of_sense(db, entry.rows[sense], entry.word, sense == 0)
        return shown
