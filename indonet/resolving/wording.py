"""The target words for a sense: nearest relation first, and among equals the most usual word."""

from collections.abc import Mapping, Sequence
from math import log1p
from typing import NamedTuple

from ..store import senses, uws
from ..store.connection import Connection
from ..store.senses import SenseRow
from ..translation import of_unlinked_uw, renderings
from .memo import Memo, key_of
from .spans import TargetWord

_MOST_WORDS = 10
_LATER_MEMBER, _EACH_FURTHER_WORD, _TAGGED_IN_THIS_SENSE, _COMMON = -0.6, -0.6, 0.3, 0.6
_IN_DICTIONARY = 1.2
# A noun of two words is likeliest put into two words, and a simple one into one.
_OTHER_LENGTH = -1.2
# Rare words go down, but the very commonest do not go up: `go` is no better for dying than `die`.
_COMMON_ENOUGH = 30
_SAME_MEANING = ("equivalent", "close")


class Shown(NamedTuple):
    translations: tuple[TargetWord, ...]
    uw: str | None


class SourceWord(NamedTuple):
    """What the word itself, whatever its sense, tells of its translation."""

    # How many of the UW dictionary's entries translate it by each key.
    dictionary: Mapping[str, int]
    # The dictionary's translations that are linked to no concept, where they can only mean the main sense.
    unlinked: Sequence[str]
    # The number of spaces in a noun; None for other parts of speech.
    spaces: int | None


class _Option(NamedTuple):
    # Its relation's place among the concept's relations.
    distance: int
    merit: float
    key: str
    word: TargetWord


class Wording:
    def __init__(self, target: str) -> None:
        self._target = target
        self._concepts: Memo[str, tuple[list[_Option], str | None]] = Memo()
        self._merits: Memo[str, float] = Memo()

    def of_sense(self, db: Connection, row: SenseRow, source: SourceWord, is_main: bool) -> Shown:
        dictionary, unlinked, spaces = source
        options, uw = self._of_concept(db, row)
        if is_main and unlinked and not (options and options[0].word.relation in _SAME_MEANING):
            # A word that a nearby synset has keeps its relation: uncle stays broader than चाचा.
            near = {option.key for option in options}
            added = {key_of(word): word for word in unlinked}
            if near.isdisjoint(added):
                options = options + [
                    _Option(-1, self._merit(db, key), key, TargetWord(word, "close", "uw"))
                    for key, word in added.items()
                ]

        def rank(option: _Option) -> tuple[int, float]:
            distance, merit, key, _ = option
            if key in dictionary:
                merit += _IN_DICTIONARY * log1p(dictionary[key])
            if spaces is not None:
                merit += _OTHER_LENGTH * abs(key.count(" ") - spaces)
            return distance, -merit

        ranked = sorted(options, key=rank)
        return Shown(tuple([option.word for option in ranked[:_MOST_WORDS]]), row.uw or uw)

    def _of_concept(self, db: Connection, row: SenseRow) -> tuple[list[_Option], str | None]:
        id = row.concept or row.uw or ""
        if known := self._concepts.get(id):
            return known
        tagged = row.partner_occurrences() if self._target == "en" else {}
        relations: dict[str, int] = {}
        # One spelling of each word is enough.
        options: dict[str, _Option] = {}
        for found in (renderings if row.concept else of_unlinked_uw)(db, id, self._target):
            distance = relations.setdefault(found.relation, len(relations))
            for lemma in found.lemmas[:_MOST_WORDS]:
                if (key := key_of(lemma)) not in options:
                    merit = self._merit(db, key) + _LATER_MEMBER * log1p(len(options))
                    merit += _TAGGED_IN_THIS_SENSE * log1p(tagged.get(lemma, 0))
                    options[key] = _Option(distance, merit, key, TargetWord(lemma, found.relation, found.via))
            if len(options) >= 2 * _MOST_WORDS:
                break
        return self._concepts.keep(id, (list(options.values()), next(iter(uws.equivalents(db, id)), None)))

    def _merit(self, db: Connection, key: str) -> float:
        merit = self._merits.get(key)
        if merit is None:
            common = min(senses.commonness(db, key, self._target), _COMMON_ENOUGH)
            merit = self._merits.keep(key, _COMMON * log1p(common) + _EACH_FURTHER_WORD * key.count(" "))
        return merit
