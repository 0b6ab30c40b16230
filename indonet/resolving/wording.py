"""The target words for a sense: nearest relation first, and among equals the most usual word."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import lru_cache
from math import log1p
from typing import Literal

import msgspec

from ..results import Nearness
from ..store import senses, uws
from ..store.connection import Connection
from ..store.senses import SenseRow
from ..translation import of_unlinked_uw, renderings
from .memo import Memo, key_of
from .spans import TargetWord

_MOST_WORDS = 10
_LATER_MEMBER, _EACH_FURTHER_WORD, _TAGGED_IN_THIS_SENSE, _COMMON = -0.6, -0.6, 0.3, 0.6
_EACH_LETTER = -0.08
# An entry whose UW has no restriction translates the word at large, as does a word that its other senses have.
_IN_DICTIONARY, _UNRESTRICTED, _IN_OTHER_SENSES = 1.4, 0.5, 0.6
# A noun of two words is likeliest put into two words, and a simple one into one.
_OTHER_LENGTH = -1.2
# Rare words go down, but the very commonest do not go up: `go` is no better for dying than `die`.
_COMMON_ENOUGH = 30

# A sense's translations and its UW.
Shown = tuple[tuple[TargetWord, ...], str | None]

_target_word = lru_cache(1 << 16)(TargetWord)


class SourceWord(msgspec.Struct, gc=False):
    """What the word itself, whatever its sense, tells of its translation."""

    # How many of the UW dictionary's entries translate it by each key.
    dictionary: Mapping[str, int]
    # The keys that it gives under a UW with no restriction.
    unrestricted: Collection[str]
    # The target's words for all its senses, once for each sense.
    counterparts: Sequence[str]
    # The number of spaces in a noun; None for other parts of speech.
    spaces: int | None


class _Option(msgspec.Struct, gc=False):
    # Its relation's place among the concept's relations.
    distance: int
    merit: float
    key: str
    lemma: str
    relation: Nearness
    via: Literal["synset", "uw", "transliteration"]


class Wording:
    def __init__(self, target: str) -> None:
        self._target = target
        self._concepts: Memo[str, tuple[Sequence[_Option], str | None]] = Memo()
        self._merits: Memo[str, float] = Memo()

    def of_sense(self, db: Connection, row: SenseRow, source: SourceWord, stand_ins: Iterable[str]) -> Shown:
        dictionary, spaces = source.dictionary, source.spaces
        options, uw = self._of_concept(db, row)
        if not options or options[0].relation != "equivalent":
            options = [*options, *self._added(db, options, stand_ins)]

        def rank(option: _Option) -> tuple[int, float]:
            merit, key = option.merit, option.key
            if key in dictionary:
                merit += _IN_DICTIONARY * log1p(dictionary[key]) + _UNRESTRICTED * (
                    key in source.unrestricted
                )
            if shared := source.counterparts.count(option.lemma):
                merit += _IN_OTHER_SENSES * log1p(shared - (option.via == "synset"))
            if spaces is not None:
                merit += _OTHER_LENGTH * abs(key.count(" ") - spaces)
            return option.distance, -merit

        best = sorted(options, key=rank)[:_MOST_WORDS] if len(options) > 1 else options
        return tuple([_target_word(each.lemma, each.relation, each.via) for each in best]), row.uw or uw

    def _added(self, db: Connection, options: Sequence[_Option], stand_ins: Iterable[str]) -> list[_Option]:
        added = {key_of(word): word for word in stand_ins}
        # A word that a nearby synset has keeps its relation: uncle stays broader than चाचा.
        for option in options:
            added.pop(option.key, None)
        distance = 0 if options and options[0].relation == "close" else -1
        return [
            _Option(distance, self._merit(db, key), key, word, "close", "uw") for key, word in added.items()
        ]

    def _of_concept(self, db: Connection, row: SenseRow) -> tuple[Sequence[_Option], str | None]:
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
                    if lemma in tagged:
                        merit += _TAGGED_IN_THIS_SENSE * log1p(tagged[lemma])
                    options[key] = _Option(distance, merit, key, lemma, found.relation, found.via)
            if len(options) >= 2 * _MOST_WORDS:
                break
        return self._concepts.keep(id, (tuple(options.values()), next(iter(uws.equivalents(db, id)), None)))

    def _merit(self, db: Connection, key: str) -> float:
        merit = self._merits.get(key)
        if merit is None:
            common = min(senses.commonness(db, key, self._target), _COMMON_ENOUGH)
            length = _EACH_FURTHER_WORD * key.count(" ") + _EACH_LETTER * len(key)
            merit = self._merits.keep(key, _COMMON * log1p(common) + length)
        return merit
