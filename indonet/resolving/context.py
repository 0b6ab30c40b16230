"""What the words of a sentence tell of each other's senses.

Each word offers clues: itself, its likeliest concept and what that lies under.
A sense gains from each clue of another word that its gloss, examples or place in the hierarchy answer to.
"""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain

import msgspec

from ..store.senses import SenseRow
from ..text.profiles import Profile
from .memo import key_of

_WORD, _PARENT_OR_CHILD, _SISTER, _SAME_SUMO = 2.5, 0.8, 0.6, 0.3
# A word with this many senses tells half as much as one with none.
_HALF_AS_TELLING = 5

MOST_CONTENDERS = 8
_BITS = [[bit for bit in range(MOST_CONTENDERS) if bits >> bit & 1] for bits in range(1 << MOST_CONTENDERS)]

# What is left of a clue's weight from more than this many content words away.
_NEAR, _FAR = 2, 0.4

gloss_words = re.compile(r"[^\s\x1f!-/:-@\[-`{-~।॥۔،]+").findall


class Clues(msgspec.Struct, gc=False):
    # What the word offers to others, with its weight.
    offered: dict[str, float]
    # For each clue the senses that answer to it, as bits: lists here would be most of the resolver's memory.
    answering: dict[str, int]


@lru_cache(1 << 17)
def stem(word: str) -> str:
    """A word's first letters: rough, but lemmatising every gloss would cost more than all the rest."""
    key = key_of(word)
    return key[:5] if key.isascii() else key.rstrip("ािीुूेैोौं")[:5]


def clues(key: str, rows: Sequence[SenseRow], contenders: int, language: Profile) -> Clues:
    """`rows` come best first, and context may choose among the first `contenders`."""
    return Clues(_offered(key, rows, language), _answering(rows[:contenders]) if contenders > 1 else {})


def clues_of_unknown(word: str) -> Clues:
    """A word that the lexicon lacks may still stand in a gloss."""
    return Clues({stem(word): _WORD}, {})


def _offered(key: str, rows: Sequence[SenseRow], language: Profile) -> dict[str, float]:
    if key in language.verbalizers or key in language.function_words:
        return {}
    best = rows[0]
    found = {f"sumo {best.sumo}": _SAME_SUMO} if best.sumo else {}
    if best.parent:
        found |= {f"under {best.parent}": _SISTER, f"above {best.parent}": _PARENT_OR_CHILD}
    if best.concept:
        found[f"is {best.concept}"] = _PARENT_OR_CHILD
    for word in key.split():
        if word not in language.verbalizers and word not in language.function_words:
            found[stem(word)] = _WORD
    telling = _HALF_AS_TELLING / (_HALF_AS_TELLING + len(rows))
    return {clue: weight * telling for clue, weight in found.items() if len(clue) > 1}


def _answering(rows: Sequence[SenseRow]) -> dict[str, int]:
    found: dict[str, int] = {}
    for sense, row in enumerate(rows):
        text = f"{row.lemmas or ''} {row.gloss or ''} {row.examples or ''} {row.parent_label or ''}"
        place = f"sumo {row.sumo}", f"under {row.parent}", f"is {row.parent}", f"above {row.concept}"
        own = dict.fromkeys(chain(map(stem, gloss_words(text)), place), 1 << sense)
        for clue in own.keys() & found.keys():
            own[clue] |= found[clue]
        found |= own
    return found


def gains(words: Sequence[Clues]) -> list[dict[int, float]]:
    """For each word of a sentence, what its senses gain from the other words."""
    offering: dict[str, list[int]] = {}
    for at, word in enumerate(words):
        for clue in word.offered:
            if clue in offering:
                offering[clue].append(at)
            else:
                offering[clue] = [at]
    found = []
    for at, word in enumerate(words):
        gain: dict[int, float] = {}
        found.append(gain)
        if not word.answering:
            continue
        # Sorted, so that sums come out the same in every process.
        for clue in sorted(offering.keys() & word.answering.keys()):
            weight = 0.0
            for other in offering[clue]:
                # A word is no evidence for itself, even where it comes twice.
                if words[other] is not word:
                    offered = words[other].offered[clue] * (1 if abs(other - at) <= _NEAR else _FAR)
                    weight = max(weight, offered)
            if weight:
                senses = _BITS[word.answering[clue]]
                for sense in senses:
                    gain[sense] = gain.get(sense, 0.0) + weight / len(senses)
    return found
