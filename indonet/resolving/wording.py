"""The target words for a sense: nearest relation first, and among equals the one a translator would likeliest use."""

from collections.abc import Mapping, Sequence
from math import log1p
from typing import NamedTuple

from ..store import senses, uws
from ..store.connection import Connection
from ..store.senses import SenseRow
from ..translation import _of_unlinked_uw as of_unlinked_uw
from ..translation import renderings
from .memo import Memo, key_of
from .spans import TargetWord

_MOST_WORDS = 10
_LATER_MEMBER, _EACH_FURTHER_WORD, _COMMON, _IN_DICTIONARY = -0.7, -1.0, 0.5, 1.0
# Rare words go down, but the very commonest do not go up: `go` is no better for dying than `die`.
_COMMON_ENOUGH = 30
_SAME_MEANING = ("equivalent", "close")


class Shown(NamedTuple):
    translations: tuple[TargetWord, ...]
    uw: str | None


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

    def of_sense(
        self, db: Connection, row: SenseRow, dictionary: Mapping[str, int], unlinked: Sequence[str]
    ) -> Shown:
        """`dictionary` and `unlinked` are what the UW dictionary gives for the source word itself."""
        options, uw = self._of_concept(db, row)
        if unlinked and not (options and options[0].word.relation in _SAME_MEANING):
            # A word that a nearby synset has keeps its relation: uncle stays broader than चाचा.
            near = {option.key for option in options}
            added = {key_of(word): word for word in unlinked}
            if near.isdisjoint(added):
                options = options + [
                    _Option(-1, self._merit(db, key), key, TargetWord(word, "close", "uw"))
                    for key, word in added.items()
                ]
        ranked = sorted(
            options, key=lambda o: (o.distance, -o.merit - _IN_DICTIONARY * log1p(dictionary.get(o.key, 0)))
        )
        return Shown(tuple([option.word for option in ranked[:_MOST_WORDS]]), row.uw or uw)

    def _of_concept(self, db: Connection, row: SenseRow) -> tuple[list[_Option], str | None]:
        id = row.concept or row.uw or ""
        if known := self._concepts.get(id):
            return known
        relations: dict[str, int] = {}
        # One spelling of each word is enough.
        options: dict[str, _Option] = {}
        for found in (renderings if row.concept else of_unlinked_uw)(db, id, self._target):
            distance = relations.setdefault(found.relation, len(relations))
            for lemma in found.lemmas[:_MOST_WORDS]:
                if (key := key_of(lemma)) not in options:
                    merit = self._merit(db, key) + _LATER_MEMBER * log1p(len(options))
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
