"""A word as the resolver keeps it for one pair of languages: its senses, ranked and translated."""

from collections.abc import Sequence
from math import exp

import msgspec

from ..store import senses
from ..store.connection import Connection
from ..store.schema import SEPARATOR, split
from ..store.senses import SenseRow
from ..text.keys import recent_key
from ..text.memo import LONGEST_WORD, Memo
from ..text.profiles import profile
from ..uw import canonical, headword
from . import context, priors
from .spans import TargetWord
from .wording import SourceWord, Wording

# Context does not lift a sense whose prior is further behind the best than this.
_BEAM = 1.5

# A translation of a word by the UW dictionary: (the translation, the UW, its concept).
DictionaryEntry = tuple[str, str, str | None]


class Entry(msgspec.Struct, gc=False):
    """It holds tuples, which the garbage collector soon stops visiting."""

    # The senses and their prior odds, best first.
    rows: tuple[SenseRow, ...]
    odds: tuple[float, ...]
    pos: str
    clues: context.Clues
    word: SourceWord
    readings: tuple[DictionaryEntry, ...]
    # Each sense's translations, once they were asked for.
    shown: dict[int, tuple[TargetWord, ...]]


class Entries:
    """For one state of the knowledge base; a word is read when it is first met."""

    def __init__(self, source: str, target: str, languages: Sequence[str]) -> None:
        self._source, self._target = source, target
        # The language whose wordnet and dictionary vouch for senses, whatever the target is:
        # English, which has the tag counts and the UWs, and for English the leading other language.
        self._partner = next((code for code in ("en", *languages) if code != source), source)
        self._profile = profile(source)
        self._entries: Memo[tuple[str, str, bool], Entry | None] = Memo()
        # What each (word, lemma, tag) came to; a function word has no clues.
        self.tokens: Memo[tuple[str, str, str], tuple[Entry | None, context.Clues | None]] = Memo()
        self._wording = Wording(target)

    def entry(self, db: Connection, lemma: str, pos: str) -> Entry | None:
        word = recent_key(lemma), pos, lemma[:1].isupper()
        try:
            return self._entries[word]
        except KeyError:
            entry = self._read(db, *word)
            return self._entries.keep(word, entry) if entry or len(lemma) <= LONGEST_WORD else None

    def senses_of(self, db: Connection, key: str, pos: str) -> list[SenseRow]:
        return senses.of_word(db, key, self._source, pos, self._partner)

    def _read(self, db: Connection, key: str, pos: str, capital: bool) -> Entry | None:
        rows = self.senses_of(db, key, pos)
        # Turkey is no bird, and a turkey no country.
        rows = [row for row in rows if row.lemma[:1].isupper() == capital] or rows
        if not rows:
            return None
        readings = self._dictionary(db, rows, pos, self._partner)
        dictionary, unrestricted = _counted(readings)
        scores = priors.priors(rows, dictionary, self._source == "en")
        if len(rows) > 1:
            order = sorted(range(len(rows)), key=scores.__getitem__, reverse=True)
            rows, scores = [rows[at] for at in order], [scores[at] for at in order]
        contenders = min(sum(score > scores[0] - _BEAM for score in scores), context.MOST_CONTENDERS)
        clues = context.clues(key, rows, contenders, self._profile)
        odds = [exp(score - scores[0]) for score in scores]
        if self._partner == self._target:
            counterparts = SEPARATOR.join([row.partner_lemmas or "" for row in rows]) if len(rows) > 1 else ""
        else:
            readings = self._dictionary(db, rows, pos, self._target)
            (dictionary, unrestricted), counterparts = _counted(readings), ""
        source = SourceWord(
            dictionary, unrestricted, tuple(split(counterparts)), key.count(" ") if pos == "n" else None
        )
        return Entry(tuple(rows), tuple(odds), pos, clues, source, tuple(readings), {})

    def _dictionary(self, db: Connection, rows: list[SenseRow], pos: str, lang: str) -> list[DictionaryEntry]:
        """The word's translations into a language. A dictionary has English on one side."""
        if self._source == "en":
            return senses.readings_of_headword(db, canonical(rows[0].lemma), lang, pos)
        if lang != "en":
            return []
        return [
            (_headword(uw), uw, concept)
            for spelling in dict.fromkeys(row.lemma for row in rows)
            for uw, concept in senses.readings_of_lemma(db, spelling, self._source, pos)
        ]

    def shown(self, db: Connection, entry: Entry, sense: int) -> tuple[TargetWord, ...]:
        shown = entry.shown[sense] = self._wording.of_sense(
            db, entry.rows[sense], entry.word, lambda: self._stand_ins(entry, sense), leading=not sense
        )
        return shown

    def _stand_ins(self, entry: Entry, sense: int) -> list[str]:
        """The dictionary's translations of the word that may do for a sense with no equivalent."""
        rows, own, english = entry.rows, entry.rows[sense], self._source == "en"
        # WordNet splits senses finely, so a word for a sister sense is seldom far off.
        akin = {row.concept for row in rows if _are_akin(row, own)} if english and entry.readings else ()
        return [
            word
            for word, uw, concept in entry.readings
            # An entry that is linked to no concept is likeliest to mean the main sense.
            if (concept in akin if concept else sense == 0 and (english or len(rows) == 1 or ">" not in uw))
        ]


def _are_akin(one: SenseRow, other: SenseRow) -> bool:
    return bool((one.parent and one.parent == other.parent) or (one.sumo and one.sumo == other.sumo))


def _headword(uw: str) -> str:
    """Most are one plain word, and need no parsing."""
    word = uw.partition("(")[0]
    return word if word.isalpha() else headword(uw)


def _counted(readings: list[DictionaryEntry]) -> tuple[dict[str, int], tuple[str, ...]]:
    """How many entries give each key, and the keys given under a UW with no restriction."""
    counts: dict[str, int] = {}
    unrestricted = []
    for word, uw, _ in readings:
        key = recent_key(word)
        counts[key] = counts.get(key, 0) + 1
        if ">" not in uw:
            unrestricted.append(key)
    return counts, tuple(unrestricted)
