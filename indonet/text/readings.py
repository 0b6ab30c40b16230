"""What one word can be, out of context: the profile's rules, checked against the lexicon and priced.

A cost is roughly a negative log probability. Those in profiles are on the same scale as the ones here.
"""

from math import log1p
from operator import attrgetter

import msgspec
from msgspec.structs import replace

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
_CACHED_LEMMAS = 1 << 17
_COST = attrgetter("cost")


class Reading(msgspec.Struct, frozen=True, gc=False):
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
        self._capital_nouns, self._compounds = self._settings["capital_nouns"], self._settings["compounds"]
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
        if self._morphology.has_clitics and key not in self._morphology.listed:
            for host, has_article in self._morphology.hosts(word):
                bare = self._analyses(host, recent_key(host))
                bare = [
                    each for each in bare if not has_article or each.tag in ("NOUN", "PROPN", "ADJ", "NUM")
                ]
                found += _dearer(bare, self._settings["clitic_cost"])
        if len(found) == 1 and found[0].tag != "VERB":
            return (found[0],)
        for verb in found:
            if verb.tag == "VERB" and recent_key(verb.lemma) in self._helpers:
                found.append(Reading(verb.lemma, "AUX", verb.form, verb.cost + _AUXILIARY, verb.known))
        found.sort(key=_COST)
        best: dict[tuple[str, str, str], Reading] = {}
        for reading in found:
            best.setdefault((reading.lemma, reading.tag, reading.form), reading)
        return tuple(best.values())

    def _analyses(self, word: str, key: str) -> list[Reading]:
        lower, morphology = word.lower(), self._morphology
        found = self._checked(word, word, "", "", 0.0)
        # Guesses could not outbid a common word, whatever the context.
        common = False
        if word == lower:
            for reading in found:
                if reading.cost < _COMMON and reading.tag != "VERB":
                    common = True
        if self._simplemma and (proposed := self._from_simplemma(word)):
            found += proposed
        elif not common:
            found += self._as_unknown(word)
        for lemma, tag, form, closed, rare in morphology.listed.get(key) or self._respelt(lower):
            cost = _RARE_LISTED if rare else _FUNCTION_WORD if closed else _IRREGULAR
            known = any(
                each.known for each in self._checked(lemma, word, "VERB" if tag == "AUX" else tag, "", 0)
            )
            # A word that is its own lemma keeps the writer's spelling.
            own = not word.isascii() and recent_key(lemma) == key
            found.append(Reading(lower if own else lemma, tag, form, cost, known))
        candidates = morphology.candidates(lower)
        for exception in self._vocabulary.exceptions.get(key, ()):
            if tag := TAG_OF_POS.get(exception.pos, ""):
                form = next((each.rule.form for each in candidates if tag in each.rule.tags), "irregular")
                found += self._checked(exception.lemma, word, tag, form, _EXCEPTION)
        for candidate in candidates:
            lemma, rule = candidate.lemma, candidate.rule
            exists = self._as_lemma(lemma)
            for tag in rule.tags:
                if exists and (checked := self._checked(lemma, word, tag, rule.form, candidate.cost)):
                    found += checked
                elif rule.guess is not None and not common and len(lemma) >= _SHORTEST_GUESS:
                    found += self._guessed(candidate, tag, rule.guess)
        return found

    def _respelt(self, word: str) -> list[Listed]:
        """The function words that this is another accepted spelling of."""
        if not (respellings := self._morphology.respellings(word)):
            return []
        keys = map(recent_key, respellings)
        return [form for key in keys for form in self._morphology.listed.get(key, ()) if form.closed]

    def _checked(self, lemma: str, word: str, tag: str, form: str, cost: float) -> list[Reading]:
        """The readings of `word` as a form of a lemma that exists, under one tag or else under any."""
        found = []
        for each in self._as_lemma(lemma):
            if not tag or each.tag == tag or (each.tag == "PROPN" and tag == "NOUN"):
                if each.lemma[0].isupper() and not word[0].isupper():
                    each = Reading(each.lemma, each.tag, form, cost + (each.cost + _OTHER_CASE), each.known)
                elif form or cost:
                    each = Reading(each.lemma, each.tag, form, cost + each.cost, each.known)
                found.append(each)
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
        for entry in entries:
            written, tag = entry.lemma, TAG_OF_POS.get(entry.pos, "X")
            if tag == "NOUN" and written[0].isupper() and not self._capital_nouns:
                tag = "PROPN"
            if written != lemma and not extra and written.lower() == written.upper():
                written = lemma
            found.append(Reading(written, tag, "", extra - log1p(min(entry.weight, _HEAVIEST)), True))
        for tag in self._morphology.core_words.get(key, ()):
            known = POS_OF_TAG[tag] in [entry.pos for entry in entries]
            found.append(Reading(lemma.lower(), tag, "", _CORE_WORD, known))
        return tuple(found)

    def _guessed(self, candidate: Candidate, tag: str, guess: float) -> list[Reading]:
        lemma, rule = candidate.lemma, candidate.rule
        if misplaced_sign(lemma):
            return []
        cost = candidate.cost + ((tag != rule.tags[0]) - _PER_CHARACTER_REMOVED * candidate.removed)
        if tag == "NOUN" and self._compounds and self._has_known_head(lemma):
            return [Reading(lemma, tag, rule.form, cost + guess + _KNOWN_HEAD - _UNKNOWN["PROPN"], False)]
        return [Reading(lemma, tag, rule.form, cost + guess, False)] if candidate.regular else []

    def _has_known_head(self, lemma: str) -> bool:
        cuts = range(2, len(lemma) - _SHORTEST_HEAD + 1)
        heads = (lemma[cut:] for cut in cuts if lemma[cut].isalpha())
        return any(entry.pos == "n" for head in heads for entry in self._vocabulary.entries(recent_key(head)))

    def _as_unknown(self, word: str) -> list[Reading]:
        capital, lower = word[0].isupper(), word.lower()
        found = [Reading(lower, "ADJ", "", _UNKNOWN["ADJ"], False)]
        if capital and self._capital_nouns:
            found += [
                Reading(word, "NOUN", "", _HINTED - 1, False),
                Reading(word, "PROPN", "", _HINTED, False),
            ]
        elif not self._capital_nouns:
            cost = _KNOWN_HEAD if self._compounds and self._has_known_head(lower) else _UNKNOWN["NOUN"]
            found.append(Reading(lower, "NOUN", "", cost, False))
            if not word[0].islower():
                found.append(
                    Reading(word, "PROPN", "", _CAPITALISED_NAME if capital else _UNKNOWN["PROPN"], False)
                )
        if hinted := self._morphology.hinted_tag(lower):
            found.append(Reading(lower, hinted, "", _HINTED, False))
        return found

    def _from_simplemma(self, word: str) -> list[Reading]:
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
                replace(each, form="inflected") for each in self._as_unknown(lemma) if each.tag != "PROPN"
            ]
            found += [Reading(lemma, tag, "inflected", _HINTED, False) for tag in hinted if tag]
        names = [each for each in self._as_unknown(word) if each.tag == "PROPN"]
        # A capitalised word that has a lemma in small letters is seldom a name.
        return _dearer(found, _SIMPLEMMA) + _dearer(names, 2 * _OTHER_CASE * lemma.islower())


def _dearer(readings: list[Reading], extra: float) -> list[Reading]:
    return [Reading(each.lemma, each.tag, each.form, each.cost + extra, each.known) for each in readings]
