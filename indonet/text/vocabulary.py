"""One language's words, as the analyser needs them."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from threading import Lock
from typing import NamedTuple, Protocol

from ..records import Inflection
from ..results import Word
from .keys import search_key

# After this many single queries, reading the whole language costs less than going on with them.
_QUERIES_BEFORE_LOADING = 60_000
# A dictionary of Universal Words lists many readings for what a wordnet counts as one sense.
_UW_WEIGHT = 0.2


class Lexicon(Protocol):
    """The part of KnowledgeBase that text analysis uses."""

    def words(self, lang: str, prefix: str = "") -> Iterable[Word]: ...

    def senses(self, key: str, lang: str) -> Sequence[Word]: ...

    def inflections(self, lang: str) -> Iterable[Inflection]: ...

    def companion(self, name: str) -> Path: ...


class Entry(NamedTuple):
    lemma: str
    pos: str
    # Senses plus occurrences in tagged text. Common words have many senses, so this stands in for frequency.
    weight: float


def _by_key(rows: Iterable[Word]) -> dict[str, tuple[Entry, ...]]:
    weights: dict[tuple[str, str, str], float] = {}
    for key, lemma, pos, _, synset, count in rows:
        word = key, lemma, pos
        weights[word] = weights.get(word, 0) + (1 + count if synset else _UW_WEIGHT)
    entries: dict[str, tuple[Entry, ...]] = {}
    for (key, lemma, pos), weight in weights.items():
        entries[key] = (*entries.get(key, ()), Entry(lemma, pos, weight))
    return entries


class Vocabulary:
    """Asks the database word by word at first, so that a single lookup loads nothing."""

    def __init__(self, lexicon: Lexicon, lang: str) -> None:
        self._lexicon, self._lang = lexicon, lang
        self._all: dict[str, tuple[Entry, ...]] | None = None
        self._queries = 0
        self._loading = Lock()

    def entries(self, key: str) -> tuple[Entry, ...]:
        if self._all is not None:
            return self._all.get(key, ())
        self._queries += 1
        if self._queries > _QUERIES_BEFORE_LOADING:
            return self.everything().get(key, ())
        senses = self._lexicon.senses(key, self._lang)
        return _by_key(senses)[key] if senses else ()

    @cached_property
    def exceptions(self) -> dict[str, list[Inflection]]:
        """The wordnet's own lists of irregular forms, by search key."""
        found: dict[str, list[Inflection]] = {}
        for inflection in self._lexicon.inflections(self._lang):
            found.setdefault(search_key(inflection.form), []).append(inflection)
        return found

    def branch(self, letter: str) -> Mapping[str, tuple[Entry, ...]]:
        """The words whose keys begin with this letter."""
        return _by_key(self._lexicon.words(self._lang, letter))

    def everything(self) -> Mapping[str, tuple[Entry, ...]]:
        with self._loading:
            if self._all is None:
                self._all = _by_key(self._lexicon.words(self._lang))
            return self._all
