"""What one word can be, out of context: the profile's rules, checked against the lexicon and priced.

A cost is roughly a negative log probability. Those in profiles are on the same scale as the ones here.
"""

from collections.abc import Iterator
from math import log1p
from operator import itemgetter
from typing import NamedTuple

from .keys import plain_form, recent_key, without_vowel_marks
from .memo import LONGEST_WORD, by_word
from .morphology import Candidate, Listed
from .profiles import POS_OF_TAG, TAG_OF_POS, Profile
from .scripts import misplaced_sign, script_of
from .shapes import tag_by_shape
from .vocabulary import Vocabulary

_FUNCTION_WORD = -9.0
_IRREGULAR = -6.0
_RARE_LISTED = -2.0
_CORE_WORD = -2.0
_EXCEPTION = -0.5
_SIMPLEMMA = -3.0
# Even the commonest content word must stay dearer than a function word.
_HEAVIEST = 600
_COMMON = -1.0
_RESPELT = 1.5
_OTHER_CASE = 4.0
_AUXILIARY = 1.0
# A word that the lexicon lacks, taken as it stands.
_UNKNOWN = {"NOUN": 5.0, "PROPN": 4.5, "ADJ": 6.7}
_HINTED = 3.5
_CAPITALISED_NAME = 1.0
# A longer ending is less likely to be there by chance.
_PER_CHARACTER_REMOVED = 0.25
_SHORTEST_GUESS = 3
# A compound inflects as its last part does.
_KNOWN_HEAD = 3.0
_SHORTEST_HEAD = 4
_CACHED_LEMMAS = 1 << 15


class Reading(NamedTuple):
    # In the writer's spelling, where that has the search key of the lexicon's.
    lemma: str
    # A Universal Dependencies tag.
    tag: str
    # The profile's name for the inflection, such as `perfective`; empty for a dictionary form.
    form: str
    cost: float
    # Whether the lexicon has the lemma in this part of speech.
    known: bool


class Reader:
    def __init__(self, profile: Profile, vocabulary: Vocabulary, *, quick: bool = False) -> None:
        self._simplemma = profile.settings["simplemma"] and not quick
        self._profile, self._vocabulary = profile, vocabulary
        self._morphology, self._settings = profile.morphology, profile.settings
        self._helpers = profile.auxiliaries | (profile.vector_verbs if profile.verb_final else frozenset())
        self._as_lemma = by_word(self._look_up, _CACHED_LEMMAS)

    def readings(self, token: str) -> tuple[Reading, ...]:
        """Every reading, the cheapest first. There is always one."""
        word = plain_form(token).strip()
        if tag := tag_by_shape(word):
            return (Reading(word or token, tag, "", 0.0, False),)
        scripts = self._profile.scripts
        if len(word) > LONGEST_WORD or (scripts and word[0].isalpha() and script_of(word) not in scripts):
            return (*self._as_lemma(word), Reading(word, "X", "", _HINTED, False))
        if self._settings["unmarked"]:
            word = without_vowel_marks(word)
        key = recent_key(word)
        found = self._analyses(word, key)
        if key not in self._morphology.listed:
            for host, has_article in self._morphology.hosts(word):
                bare = self._analyses(host, recent_key(host))
                bare = [
                    each for each in bare if not has_article or each.tag in ("NOUN", "PROPN", "ADJ", "NUM")
                ]
                found += _dearer(bare, self._settings["clitic_cost"])
        found += [
            Reading(lemma, "AUX", form, cost + _AUXILIARY, known)
            for lemma, tag, form, cost, known in found
            if tag == "VERB" and recent_key(lemma) in self._helpers
        ]
        best: dict[tuple[str, str, str], Reading] = {}
        for reading in sorted(found, key=itemgetter(3)):
            best.setdefault(reading[:3], reading)
        return tuple(best.values())

    def _analyses(self, word: str, key: str) -> list[Reading]:
        lower = word.lower()
        found = self._checked(word, word, "", "", 0.0)
        # Guesses could not outbid a common word, whatever the context.
        common = any(reading.cost < _COMMON and reading.tag != "VERB" for reading in found) and word == lower
        found += self._from_simplemma(word) or ([] if common else self._as_unknown(word))
        for lemma, tag, form, closed, rare in self._morphology.listed.get(key) or self._respelt(lower):
            cost = _RARE_LISTED if rare else _FUNCTION_WORD if closed else _IRREGULAR
            known = any(
                each.known for each in self._checked(lemma, word, "VERB" if tag == "AUX" else tag, "", 0)
            )
            # A word that is its own lemma keeps the writer's spelling.
            own = not word.isascii() and recent_key(lemma) == key
            found.append(Reading(lower if own else lemma, tag, form, cost, known))
        candidates = self._morphology.candidates(lower)
        for exception in self._vocabulary.exceptions.get(key, ()):
            if tag := TAG_OF_POS.get(exception.pos, ""):
                form = next((each.rule.form for each in candidates if tag in each.rule.tags), "irregular")
                found += self._checked(exception.lemma, word, tag, form, _EXCEPTION)
        for candidate in candidates:
            lemma, rule, cost, _, _ = candidate
            for tag in rule.tags:
                if checked := self._checked(lemma, word, tag, rule.form, cost):
                    found += checked
                elif rule.guess is not None and not common and len(lemma) >= _SHORTEST_GUESS:
                    found += self._guessed(candidate, tag, rule.guess)
        return found

    def _respelt(self, word: str) -> list[Listed]:
        """The function words that this is another accepted spelling of."""
        keys = map(recent_key, self._morphology.respellings(word))
        return [form for key in keys for form in self._morphology.listed.get(key, ()) if form.closed]

    def _checked(self, lemma: str, word: str, tag: str, form: str, cost: float) -> list[Reading]:
        """The readings of `word` as a form of a lemma that exists, under one tag or else under any."""
        found = []
        for spelt, its_tag, _, price, known in self._as_lemma(lemma):
            if not tag or its_tag == tag or (its_tag == "PROPN" and tag == "NOUN"):
                price += _OTHER_CASE * (spelt[0].isupper() and not word[0].isupper())
                found.append(Reading(spelt, its_tag, form, cost + price, known))
        return found

    def _look_up(self, lemma: str) -> tuple[Reading, ...]:
        """What the lexicon, or failing that the profile, has under this very lemma."""
        key, extra = recent_key(lemma), 0.0
        entries = self._vocabulary.entries(key)
        if not entries:
            for respelt in self._morphology.respellings(lemma):
                entries += self._vocabulary.entries(recent_key(respelt))
            extra = _RESPELT
        found = []
        for written, pos, weight in entries:
            cased = written.lower() != written.upper()
            is_name = pos == "n" and written[0].isupper() and not self._settings["capital_nouns"]
            tag = "PROPN" if is_name else TAG_OF_POS.get(pos, "X")
            found.append(
                Reading(
                    written if cased or extra else lemma, tag, "", extra - log1p(min(weight, _HEAVIEST)), True
                )
            )
        for tag in self._morphology.core_words.get(key, ()):
            found.append(
                Reading(lemma.lower(), tag, "", _CORE_WORD, any(e.pos == POS_OF_TAG[tag] for e in entries))
            )
        return tuple(found)

    def _guessed(self, candidate: Candidate, tag: str, guess: float) -> Iterator[Reading]:
        lemma, rule, cost, removed, regular = candidate
        if misplaced_sign(lemma):
            return
        cost += (tag != rule.tags[0]) - _PER_CHARACTER_REMOVED * removed
        if tag == "NOUN" and self._has_known_head(lemma):
            yield Reading(lemma, tag, rule.form, cost + guess + _KNOWN_HEAD - _UNKNOWN["PROPN"], False)
        elif regular:
            yield Reading(lemma, tag, rule.form, cost + guess, False)

    def _has_known_head(self, lemma: str) -> bool:
        cuts = range(2, len(lemma) - _SHORTEST_HEAD + 1) if self._settings["compounds"] else ()
        heads = (lemma[cut:] for cut in cuts if lemma[cut].isalpha())
        return any(entry.pos == "n" for head in heads for entry in self._vocabulary.entries(recent_key(head)))

    def _as_unknown(self, word: str) -> list[Reading]:
        capital, lower = word[0].isupper(), word.lower()
        found = [Reading(lower, "ADJ", "", _UNKNOWN["ADJ"], False)]
        if capital and self._settings["capital_nouns"]:
            found += [
                Reading(word, "NOUN", "", _HINTED - 1, False),
                Reading(word, "PROPN", "", _HINTED, False),
            ]
        elif not self._settings["capital_nouns"]:
            cost = _KNOWN_HEAD if self._has_known_head(lower) else _UNKNOWN["NOUN"]
            found.append(Reading(lower, "NOUN", "", cost, False))
            if not word[0].islower():
                found.append(
                    Reading(word, "PROPN", "", _CAPITALISED_NAME if capital else _UNKNOWN["PROPN"], False)
                )
        if hinted := self._morphology.hinted_tag(lower):
            found.append(Reading(lower, hinted, "", _HINTED, False))
        return found

    def _from_simplemma(self, word: str) -> list[Reading]:
        if not self._simplemma:
            return []
        import simplemma

        try:
            lemma = simplemma.lemmatize(word, self._profile.lang)
        except ValueError:  # It has no dictionary for the language.
            return []
        if lemma == word:
            return []
        found = self._checked(lemma, word, "", "inflected", 0.0)
        if not found:
            # It gives no part of speech, so the endings of the lemma and of the word must.
            hinted = map(self._morphology.hinted_tag, (lemma, word))
            found = [
                each._replace(form="inflected") for each in self._as_unknown(lemma) if each.tag != "PROPN"
            ]
            found += [Reading(lemma, tag, "inflected", _HINTED, False) for tag in hinted if tag]
        names = [each for each in self._as_unknown(word) if each.tag == "PROPN"]
        # A capitalised word that has a lemma in small letters is seldom a name.
        return _dearer(found, _SIMPLEMMA) + _dearer(names, 2 * _OTHER_CASE * lemma.islower())


def _dearer(readings: list[Reading], extra: float) -> list[Reading]:
    return [Reading(lemma, tag, form, cost + extra, known) for lemma, tag, form, cost, known in readings]
