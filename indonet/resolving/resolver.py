"""From running text to spans: tokens, tags, multiword entries, then each one's senses in its sentence."""

import re
from collections.abc import Iterator, Sequence
from math import exp
from operator import attrgetter
from typing import TYPE_CHECKING

import msgspec

from .. import limits
from ..errors import BadInput
from ..languages import language_name
from ..text.profiles import POS_OF_TAG, Profile
from ..text.readings import Reading
from ..text.tokens import Token, sentences
from . import context
from .entries import Entries, Entry
from .expressions import ExpressionMatcher
from .memo import key_of
from .spans import Candidate, Span

if TYPE_CHECKING:
    from ..knowledge_base import KnowledgeBase

CONCEPTS = 3

# Text without punctuation is one endless sentence; context is taken from this many units at a time.
_WINDOW = 40
_surrogate = re.compile("[\ud800-\udfff]").search
_hyphen = re.compile("[-\u2010\u2011]").search
_hyphenated_parts = re.compile("[^-\u2010\u2011]+").finditer


class Unit(msgspec.Struct, gc=False):
    """A content word or multiword entry."""

    positions: tuple[int, ...]
    # None for a word that the lexicon lacks.
    entry: Entry | None
    clues: context.Clues


class Resolver:
    """Made for each call, inside `kb.reading()`. What it reads is kept until the content changes."""

    def __init__(self, kb: "KnowledgeBase", source: str, target: str, concepts: int = CONCEPTS) -> None:
        loaded = kb.languages()
        self.source, self.target = (_with_words(kb.language(name), loaded) for name in (source, target))
        if concepts < 1:
            raise BadInput("the number of concepts for a span must be 1 or more")
        self._kb, self._concepts = kb, concepts
        self._analyser = kb.analyser(self.source)
        self._matcher = ExpressionMatcher(kb, self.source)
        self.entries = kb.cached(
            ("resolver", self.source, self.target), lambda: Entries(self.source, self.target, loaded)
        )

    def resolve(self, text: str) -> list[Span]:
        return [span for _, spans in self.by_sentence(text) for span in spans]

    def by_sentence(self, text: str) -> Iterator[tuple[list[Token], list[Span]]]:
        limits.TEXT.check(len(text), "the text")
        if found := _surrogate(text):
            raise BadInput(f"the text is not valid Unicode at offset {found.start()}", code="not-utf8")
        for number, whole in enumerate(sentences(text, self.source)):
            tokens = whole
            if _hyphen(text, whole[0].start, whole[-1].end):
                tokens = [part for token in whole for part in self._pieces(token)]
            words = [token.text for token in tokens]
            units = self._units(words, self._analyser.analyse(words))
            spans = []
            for start in range(0, len(units), _WINDOW):
                window = units[start : start + _WINDOW]
                for unit, gain in zip(window, self.gains(window), strict=True):
                    if unit.entry:
                        parts = _parts_at(unit.positions, tokens)
                        spans.append(self._span(text, parts, number, unit.entry, gain))
            yield whole, spans

    def gains(self, units: Sequence[Unit]) -> list[dict[int, float]]:
        return context.gains([unit.clues for unit in units])

    def _pieces(self, token: Token) -> Sequence[Token]:
        """A hyphenated word that the lexicon lacks is taken word by word."""
        word, start, _ = token
        if not _hyphen(word) or len(parts := list(_hyphenated_parts(word))) < 2:
            return (token,)
        if self._analyser.readings(word)[0].tag in ("X", "NUM") or self._analyser.lemma_candidates(word):
            return (token,)
        return [Token(part[0], start + part.start(), start + part.end()) for part in parts]

    def _units(self, words: Sequence[str], readings: Sequence[Reading]) -> list[Unit]:
        db, units, taken = self._kb.db, [], set[int]()
        for found in self._matcher.find(words, [r.lemma for r in readings], [r.tag for r in readings]):
            if entry := self.entries.entry(db, found.lemma, found.pos):
                units.append(Unit(found.positions, entry, entry.clues))
                taken.update(found.positions)
        met = self.entries.tokens
        for at, (word, reading) in enumerate(zip(words, readings, strict=True)):
            if reading.tag in POS_OF_TAG and at not in taken:
                token = word, reading.lemma, reading.tag
                entry, clues = met.get(token) or met.keep(token, self._alone(word, reading))
                if clues:
                    units.append(Unit((at,), entry, clues))
        return sorted(units, key=attrgetter("positions")) if taken else units

    def _alone(self, word: str, reading: Reading) -> tuple[Entry | None, context.Clues | None]:
        if not is_content_word(word, reading.tag, self._analyser.profile):
            return None, None
        entry = self._entry(word, reading)
        return entry, entry.clues if entry else context.clues_of_unknown(reading.lemma)

    def _entry(self, word: str, reading: Reading) -> Entry | None:
        db, entries = self._kb.db, self.entries
        entry = entries.entry(db, reading.lemma, POS_OF_TAG[reading.tag])
        if reading.tag == "PROPN" and word[:1].isupper():
            # Mr Flake is no flake.
            return entry if entry and entry.rows[0].lemma[:1].isupper() else None
        if entry:
            return entry
        # Another part of speech is better than nothing.
        for lemma, pos in self._analyser.lemma_candidates(word):
            if entry := entries.entry(db, lemma, pos):
                return entry
        return None

    def _span(
        self, text: str, parts: list[tuple[int, int]], sentence: int, entry: Entry, gain: dict[int, float]
    ) -> Span:
        odds: Sequence[float] = entry.odds
        order: Sequence[int] = range(len(odds))
        if gain:
            odds = list(odds)
            for sense, amount in gain.items():
                odds[sense] *= exp(amount)
            order = sorted(order, key=odds.__getitem__, reverse=True)
        total, concepts = sum(odds), []
        for sense in order[: self._concepts]:
            row = entry.rows[sense]
            translations, uw = entry.shown.get(sense) or self.entries.shown(self._kb.db, entry, sense)
            concepts.append(Candidate(row.concept, round(odds[sense] / total, 4), translations, row.sumo, uw))
        start, end = parts[0][0], parts[-1][1]
        return Span(
            start, end, text[start:end], entry.rows[order[0]].lemma, entry.pos, sentence, parts, concepts
        )


def _parts_at(positions: tuple[int, ...], tokens: list[Token]) -> list[tuple[int, int]]:
    """The offsets of each unbroken run of these tokens."""
    if len(positions) == 1:
        return [tokens[positions[0]][1:]]
    parts: list[tuple[int, int]] = []
    for at in positions:
        parts.append((parts.pop()[0] if at - 1 in positions else tokens[at].start, tokens[at].end))
    return parts


def is_content_word(word: str, tag: str, language: Profile) -> bool:
    """A noun, name, verb, adjective or adverb, unless the profile lists it as a function word (when, also)."""
    return tag in POS_OF_TAG and tag not in language.function_words.get(key_of(word), ())


def _with_words(code: str, loaded: list[str]) -> str:
    if code not in loaded:
        message = f"no words are loaded for {language_name(code)}; loaded: {', '.join(loaded)}"
        raise BadInput(message, code="no-lexicon")
    return code
