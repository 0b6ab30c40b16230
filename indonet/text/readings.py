"""What one word can be, out of context: the profile's rules, checked against the lexicon and priced.

A cost is roughly a negative log probability. Those in profiles are on the same scale as the ones here.
"""

from collections.abc import Iterator
from math import log1p
from typing import NamedTuple

from .keys import plain_form, search_key, without_vowel_marks
from .morphology import Candidate
from .profiles import POS_OF_TAG, TAG_OF_POS, Profile
from .scripts import script_of
from .shapes import tag_by_shape
from .vocabulary import Entry, Vocabulary

_FUNCTION_WORD = -9.0
_IRREGULAR = -6.0
_RARE_LISTED = -2.0
_EXCEPTION = -0.5
_DICTIONARY = -1.0
_CLITIC = 1.5
_RESPELT = 1.5
_OTHER_CASE = 4.0
_AUXILIARY = 1.0
# A word that the lexicon lacks, taken as it stands.
_UNKNOWN = {"NOUN": 5.0, "PROPN": 4.5, "ADJ": 6.0}
_HINTED = 3.5
_CAPITALISED_NAME = -1.0
# A longer ending is less likely to be there by chance.
_PER_CHARACTER_REMOVED = 0.25
# A compound inflects as its last part does.
_KNOWN_HEAD = 3.0
_SHORTEST_HEAD = 3
# Longer strings are no inflected words, and would only cost time.
_LONGEST_WORD = 64


class Reading(NamedTuple):
    lemma: str
    # A Universal Dependencies tag.
    tag: str
    # The profile's name for the inflection, such as `perfective`; empty for a dictionary form.
    form: str
    cost: float
    # Whether the lexicon has the lemma in this part of speech.
    known: bool


class Reader:
    def __init__(self, profile: Profile, vocabulary: Vocabulary) -> None:
        self._profile, self._vocabulary = profile, vocabulary
        self._morphology = profile.morphology
        self._capital_nouns: bool = profile.settings["capital_nouns"]
        self._compounds: bool = profile.settings["compounds"]
        self._helpers = profile.auxiliaries | (profile.vector_verbs if profile.verb_final else frozenset())

    def readings(self, token: str) -> list[Reading]:
        """Every reading, the cheapest first. There is always one."""
        word = plain_form(token).strip()
        if tag := tag_by_shape(word):
            return [Reading(word or token, tag, "", 0.0, False)]
        scripts = self._profile.scripts
        if len(word) > _LONGEST_WORD or (scripts and script_of(word) not in scripts and word[0].isalpha()):
            return [*self._in_lexicon(word, word, "", "", 0.0), Reading(word, "X", "", _HINTED, False)]
        if self._profile.settings["unmarked"]:
            word = without_vowel_marks(word)
        found = [*self._analyses(word, 0.0), *self._as_unknown(word)]
        for host in self._morphology.hosts(word):
            found += self._analyses(host, _CLITIC)
        found += [
            reading._replace(tag="AUX", cost=reading.cost + _AUXILIARY)
            for reading in found
            if reading.tag == "VERB" and search_key(reading.lemma) in self._helpers
        ]
        best: dict[tuple[str, str, str], Reading] = {}
        for reading in sorted(found, key=lambda reading: reading.cost):
            best.setdefault(reading[:3], reading)
        return list(best.values())

    def _analyses(self, word: str, cost: float) -> Iterator[Reading]:
        key, lower = search_key(word), word.lower()
        for listed in self._morphology.listed.get(key, ()):
            price = _RARE_LISTED if listed.rare else _FUNCTION_WORD if listed.closed else _IRREGULAR
            pos = "v" if listed.tag == "AUX" else POS_OF_TAG.get(listed.tag)
            entry = _choose(self._entries(listed.lemma, pos), listed.lemma) if pos else None
            yield Reading(listed.lemma, listed.tag, listed.form, cost + price, entry is not None)
        yield from self._in_lexicon(word, word, "", "", cost)
        for exception in self._vocabulary.exceptions(key):
            if tag := TAG_OF_POS.get(exception.pos):
                form = next(
                    (c.rule.form for c in self._morphology.candidates(lower) if tag in c.rule.tags), ""
                )
                yield from self._in_lexicon(
                    exception.lemma, word, tag, form or "irregular", cost + _EXCEPTION
                )
        for candidate in self._morphology.candidates(lower):
            yield from self._checked(candidate, word, cost)
        if self._profile.settings["simplemma"]:
            yield from self._from_simplemma(word, cost)

    def _checked(self, candidate: Candidate, word: str, extra: float) -> Iterator[Reading]:
        lemma, rule, cost, removed, regular = candidate
        cost += extra
        for tag in rule.tags:
            if known := self._in_lexicon(lemma, word, tag, rule.form, cost):
                yield from known
            elif rule.guess is not None and len(word) - removed > 1:
                guessed = cost - _PER_CHARACTER_REMOVED * removed + (tag != rule.tags[0])
                if self._compounds and self._has_known_head(lemma, tag):
                    yield Reading(lemma, tag, rule.form, guessed + min(rule.guess, _KNOWN_HEAD), False)
                elif regular:
                    yield Reading(lemma, tag, rule.form, guessed + rule.guess, False)

    def _entries(self, lemma: str, pos: str | None) -> list[Entry]:
        return [entry for entry in self._vocabulary.entries(search_key(lemma)) if not pos or entry.pos == pos]

    def _in_lexicon(self, lemma: str, word: str, tag: str, form: str, cost: float) -> list[Reading]:
        """The readings of `word` as a form of `lemma`, under one tag or, without one, under any."""
        pos = POS_OF_TAG.get(tag)
        entries = self._entries(lemma, pos)
        if not entries:
            for respelt in self._morphology.respellings(lemma):
                entries += self._entries(respelt, pos)
            cost += _RESPELT
        groups: dict[tuple[str, bool], list[Entry]] = {}
        for entry in entries:
            groups.setdefault((entry.pos, entry.lemma[0].isupper()), []).append(entry)
        found = []
        for (pos, capital), group in groups.items():
            entry = _choose(group, lemma) or group[0]
            price = cost - log1p(max(entry.weight for entry in group))
            price += _OTHER_CASE * (capital and not word[0].isupper())
            is_name = capital and pos == "n" and not self._capital_nouns
            found.append(
                Reading(entry.lemma, "PROPN" if is_name else TAG_OF_POS.get(pos, "X"), form, price, True)
            )
        return found

    def _has_known_head(self, lemma: str, tag: str) -> bool:
        cuts = range(2, len(lemma) - _SHORTEST_HEAD + 1)
        return tag == "NOUN" and any(self._entries(lemma[cut:], "n") for cut in cuts)

    def _as_unknown(self, word: str) -> Iterator[Reading]:
        capital = word[0].isupper()
        lower = word.lower()
        if capital:
            yield Reading(word, "PROPN", "", _HINTED if self._capital_nouns else _CAPITALISED_NAME, False)
        for tag, cost in _UNKNOWN.items():
            if tag == "NOUN" and self._capital_nouns:
                yield Reading(word, tag, "", _HINTED - 1 if capital else cost + _OTHER_CASE, False)
            elif tag != "PROPN" or not word[0].islower():
                yield Reading(word if tag == "PROPN" else lower, tag, "", cost, False)
        if self._compounds and self._has_known_head(lower, "NOUN"):
            yield Reading(lower, "NOUN", "", _KNOWN_HEAD, False)
        if hinted := self._morphology.hinted_tag(lower):
            yield Reading(lower, hinted, "", _HINTED, False)

    def _from_simplemma(self, word: str, cost: float) -> Iterator[Reading]:
        import simplemma

        try:
            lemma = simplemma.lemmatize(word, self._profile.lang)
        except ValueError:  # It has no dictionary for the language.
            return
        form = "" if lemma.lower() == word.lower() else "inflected"
        if known := self._in_lexicon(lemma, word, "", form, cost + _DICTIONARY):
            yield from known
        elif form:
            for reading in self._as_unknown(lemma):
                yield reading._replace(form=form, cost=reading.cost + cost + 3 * _DICTIONARY)


def _choose(entries: list[Entry], spelt: str) -> Entry | None:
    """Of the spellings that share a key, the writer's own, or else the lexicon's commonest."""
    return max(entries, key=lambda entry: (entry.lemma == spelt, entry.weight), default=None)
