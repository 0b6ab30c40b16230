"""What the words of a sentence tell of each other's senses.

Each word offers clues: itself, its likeliest concept and what that lies under.
A sense gains from each clue of another word that its gloss, examples or place in the hierarchy answer to.
Glosses are searched as plain text, since splitting them into words would cost more than all the searches do.
"""

import re
from collections.abc import Sequence

import msgspec

from ..store.senses import SenseRow
from ..text.keys import recent_key
from ..text.memo import by_word
from ..text.profiles import Profile

_WORD, _PARENT_OR_CHILD, _SISTER, _SAME_SUMO = 1.5, 2.4, 1.6, 0.6
# A word with this many senses tells half as much as one with none.
_HALF_AS_TELLING = 5

MOST_CONTENDERS = 8

# What is left of a clue's weight from more than this many content words away.
_NEAR, _FAR = 2, 0.4

_STEM_LETTERS, _FEWEST_LETTERS = 5, 3
_ENDINGS = "ािीुूेैोौं"
_MARKS = "\x1f,.;:!?\"'()-।॥۔،"
_ASCII_AS_WORDS = bytes(32 if chr(code) in _MARKS else code for code in range(256)).lower()

gloss_words = re.compile(r"[^\s\x1f!-/:-@\[-`{-~।॥۔،]+").findall

# For each clue, the words that offer it: (its place in the sentence, the weight).
_Offers = dict[str, list[tuple[int, float]]]


class Clues(msgspec.Struct, gc=False):
    # What the word offers to others, with its weight: the beginnings of words, and places in the hierarchy.
    words: tuple[tuple[str, float], ...] = ()
    places: tuple[tuple[str, float], ...] = ()
    # The words of all contending senses and of each, with a space before and after every one.
    text: str = ""
    texts: Sequence[str] = ()
    # The senses that answer to each place.
    answering: dict[str, tuple[int, ...]] | None = None


def _stem(word: str) -> str:
    """A word's first letters: rough, but lemmatising every gloss would cost more than all the rest."""
    key = recent_key(word)
    return key[:_STEM_LETTERS] if key.isascii() else key.rstrip(_ENDINGS)[:_STEM_LETTERS]


stem = by_word(_stem, 1 << 17)


def clues(key: str, rows: Sequence[SenseRow], contenders: int, language: Profile) -> Clues:
    """`rows` come best first, and context may choose among the first `contenders`."""
    found = Clues()
    if key not in language.verbalizers and key not in language.function_words:
        _offer(found, rows, language)
    if contenders > 1:
        _answer(found, rows[:contenders])
    return found


def clues_of_unknown(word: str) -> Clues:
    """A word that the lexicon lacks may still stand in a gloss."""
    return Clues(((_beginning(word), _WORD),))


def _beginning(word: str) -> str:
    """What finds the word's forms in a text. A short word must stand whole, or it would begin too many."""
    word = word.lower()
    start = word.rstrip(_ENDINGS)[:_STEM_LETTERS]
    return (
        f" {start}" if len(start) >= (_STEM_LETTERS if word.isascii() else _FEWEST_LETTERS) else f" {word} "
    )


def _offer(found: Clues, rows: Sequence[SenseRow], language: Profile) -> None:
    best, telling = rows[0], _HALF_AS_TELLING / (_HALF_AS_TELLING + len(rows))
    places = [(best.sumo, _SAME_SUMO * telling)] if best.sumo else []
    if best.parent:
        places += (f"<{best.parent}", _SISTER * telling), (f">{best.parent}", _PARENT_OR_CHILD * telling)
    if best.concept:
        places.append((best.concept, _PARENT_OR_CHILD * telling))
    found.places = tuple(places)
    words = best.lemma.split()
    if len(words) > 1:
        words = [
            w
            for w in words
            if (key := recent_key(w)) not in language.verbalizers and key not in language.function_words
        ]
    found.words = tuple([(_beginning(word), _WORD * telling) for word in words if len(word) > 1])


def _answer(found: Clues, rows: Sequence[SenseRow]) -> None:
    texts = []
    answering: dict[str, tuple[int, ...]] = {}
    for sense, row in enumerate(rows):
        texts.append(f" {row.lemmas or ''} {row.gloss or ''} {row.examples or ''} {row.parent_label or ''} ")
        for place in (row.sumo, f"<{row.parent}", row.parent, f">{row.concept}"):
            if place:
                answering[place] = (*answering[place], sense) if place in answering else (sense,)
    found.text = _as_words("\0".join(texts))
    found.texts, found.answering = tuple(found.text.split("\0")[: len(rows)]), answering


def _as_words(text: str) -> str:
    if text.isascii():
        return text.encode().translate(_ASCII_AS_WORDS).decode()
    for mark in _MARKS:
        text = text.replace(mark, " ")
    return text.lower() if text[1] < "\u0600" else text


def gains(words: Sequence[Clues]) -> list[dict[int, float] | None]:
    """For each word of a sentence, what its senses gain from the other words."""
    beginnings, places = _offers(words)
    found: list[dict[int, float] | None] = [None] * len(words)
    for at, word in enumerate(words):
        if not (answering := word.answering):
            continue
        gain: dict[int, float] = {}
        text = word.text
        for clue in [*[clue for clue in beginnings if clue in text], *filter(places.__contains__, answering)]:
            best = 0.0
            for other, weight in beginnings.get(clue) or places[clue]:
                # A word is no evidence for itself, even where it comes twice.
                if words[other] is not word:
                    best = max(best, weight if -_NEAR <= other - at <= _NEAR else weight * _FAR)
            if best:
                senses = answering.get(clue) or [n for n, own in enumerate(word.texts) if clue in own]
                for sense in senses:
                    gain[sense] = gain.get(sense, 0.0) + best / len(senses)
        found[at] = gain
    return found


def _offers(words: Sequence[Clues]) -> tuple[_Offers, _Offers]:
    beginnings: _Offers = {}
    places: _Offers = {}
    for at, word in enumerate(words):
        for clue, weight in word.words:
            beginnings.setdefault(clue, []).append((at, weight))
        for clue, weight in word.places:
            places.setdefault(clue, []).append((at, weight))
    return beginnings, places
