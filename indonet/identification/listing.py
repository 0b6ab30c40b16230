"""The expressions of the training corpus, and finding them again in other forms and orders."""

from collections.abc import Iterable, Iterator
from itertools import islice, product

from .words import LOOSE_GAP, Places, Words, gap

_REACH = 12
_COMBINATIONS = 32


class Listing:
    def __init__(self, keys: Iterable[str]) -> None:
        self._by_longest_word: dict[str, list[list[str]]] = {}
        for key in keys:
            *others, longest = sorted(key.split("\t"), key=len)
            self._by_longest_word.setdefault(longest, []).append(others)

    def find(self, words: Words) -> Iterator[Places]:
        """Words with an expression's lemmas that stand close together or are connected by the parse."""
        for anchor, lemma in enumerate(words.lemmas):
            if listed := self._by_longest_word.get(lemma):
                near = range(max(anchor - _REACH, 0), min(anchor + _REACH + 1, len(words)))
                by_lemma: dict[str, list[int]] = {}
                for place in sorted(near, key=lambda place: abs(place - anchor))[1:]:
                    by_lemma.setdefault(words.lemmas[place], []).append(place)
                for others in listed:
                    for chosen in islice(product(*(by_lemma.get(o, ()) for o in others)), _COMBINATIONS):
                        places = tuple(sorted({anchor, *chosen}))
                        if len(places) > len(others) and (
                            gap(places) <= LOOSE_GAP or words.belong_together(places)
                        ):
                            yield places
