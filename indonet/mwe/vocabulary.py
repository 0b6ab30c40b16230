"""The word types of a corpus. All that depends on strings is worked out here, once for each type."""

import re
from collections.abc import Callable, Collection
from dataclasses import dataclass
from enum import IntEnum
from functools import cache, cached_property
from itertools import chain, islice
from typing import Any, NamedTuple

import numpy as np

from ..corpora import UD_TAGS
from ..text.keys import search_key
from .arrays import Flags, Ints
from .numbering import Numbering

BOUNDARY = 0
HYPHENS = "-\u2010\u2011"


class Tag(IntEnum):
    """`UD_TAGS` by place, and the tag of BOUNDARY."""

    X, NOUN, PROPN, VERB, AUX, ADJ, ADV, PRON, DET = range(9)
    ADP, NUM, CCONJ, SCONJ, PART, INTJ, SYM, PUNCT, END = range(9, len(UD_TAGS) + 1)


CONTENT = (Tag.NOUN, Tag.VERB, Tag.ADJ, Tag.ADV)
NOMINAL = (Tag.NOUN, Tag.PROPN)
BREAKS = (Tag.PUNCT, Tag.SYM, Tag.END)

_has_letter = re.compile(r"[^\W\d_]").search
_has_stranger = re.compile(r"[\d@/\\=+*#<>|&%$:;,!?()\[\]{}\"]|\.[^.]{2}").search


@cache
def tag_table(*tags: Tag) -> Flags:
    return np.isin(np.arange(len(Tag)), tags)


class WordType(NamedTuple):
    form: str
    tag: Tag
    lemma: str
    features: str = ""
    own_tag: str = ""


class Parts(NamedTuple):
    """The words that each type is made of: itself, or the parts between its hyphens."""

    starts: Ints
    sizes: Ints
    words: Ints
    # Whether a hyphen follows the part.
    joined: Flags


class Layers(NamedTuple):
    """What work on a shard may know of each word type: see `Vocabulary`. With no strings, it travels easily."""

    tags: Ints
    lemmas: Ints
    spellings: Ints
    written: Ints
    is_word: Flags
    is_capitalised: Flags
    is_hyphen: Flags
    is_hyphenated: Flags
    parts: Parts


@dataclass
class WordTypes:
    """The rare ones come last. They are most of a large corpus's, so each is made only when it is asked for."""

    analysed: list[WordType]
    rare: list[Any]
    as_word_type: Callable[[Any], WordType]

    def __getitem__(self, word: int) -> WordType:
        beyond = word - len(self.analysed)
        return self.analysed[word] if beyond < 0 else self.as_word_type(self.rare[beyond])


class Vocabulary:
    def __init__(self, types: WordTypes, parts: dict[int, list[int]]) -> None:
        """`types[0]` stands for BOUNDARY, and `parts` gives the parts of the hyphenated types.

        The rare types can be in no candidate, so they have no properties but a tag.
        """
        self.types, self._parts, self._analysed = types, parts, len(types.analysed)
        self.forms: list[str] = []
        tags, lemmas = bytearray(), []
        for word in chain(types.analysed, map(types.as_word_type, types.rare)):
            self.forms.append(word.form)
            tags.append(word.tag)
            lemmas.append(word.lemma)
        self.tags: Ints = np.frombuffer(tags, np.uint8)
        # Spellings and lemmas are numbered together, by their search keys.
        key, texts = cache(lambda text: search_key(text) or text), list[str]()
        for layer in (self.forms, lemmas):
            texts += chain(map(key, layer[: self._analysed]), islice(layer, self._analysed, None))
        numbering = Numbering(texts)
        self.spellings, self.lemmas = numbering.numbers[: len(tags)], numbering.numbers[len(tags) :]
        self.keys = numbering.texts
        # The number of a search key as a spelling or a lemma; -1 if the corpus lacks it.
        self.number = numbering.find

    def __len__(self) -> int:
        return len(self.forms)

    @cached_property
    def layers(self) -> Layers:
        return Layers(*(getattr(self, name) for name in Layers._fields))

    def spelling(self, word: int) -> str:
        return self.keys[int(self.spellings.item(word))]

    def lemma(self, word: int) -> str:
        return self.keys[int(self.lemmas.item(word))]

    def tagged(self, *tags: Tag) -> Flags:
        return tag_table(*tags)[self.tags]

    def spelt(self, keys: Collection[str]) -> Flags:
        return self._among(keys)[self.spellings]

    def listed(self, keys: Collection[str]) -> Flags:
        """The types whose spelling or lemma is one of these search keys."""
        among = self._among(keys)
        return among[self.spellings] | among[self.lemmas]

    def _among(self, keys: Collection[str]) -> Flags:
        among = np.zeros(len(self.keys), np.bool_)
        among[[number for number in map(self.number, keys) if number >= 0]] = True
        return among

    def where(self, test: Callable[[WordType], object], among: Flags | None = None) -> Flags:
        found = np.zeros(len(self), np.bool_)
        words = range(self._analysed) if among is None else np.flatnonzero(among[: self._analysed]).tolist()
        found[[word for word in words if test(self.types.analysed[word])]] = True
        return found

    @cached_property
    def written(self) -> Ints:
        """Equal for types that are written alike, whatever their tags."""
        return Numbering(self.forms).numbers

    @cached_property
    def is_word(self) -> Flags:
        """Made of letters: no number, address or punctuation."""
        return self.where(
            lambda word: _has_letter(word.form) and not _has_stranger(word.form)
        ) & ~self.tagged(*BREAKS)

    @cached_property
    def is_fragment(self) -> Flags:
        """A single letter, or the first half of a hyphenated word that the corpus splits."""
        return self.where(lambda word: len(word.form.rstrip(".")) < 2 or word.form[-1] in HYPHENS)

    @cached_property
    def is_hyphen(self) -> Flags:
        return self.spelt(tuple(HYPHENS))

    @cached_property
    def is_capitalised(self) -> Flags:
        return self.where(lambda word: word.form[:1].isupper())

    @cached_property
    def is_hyphenated(self) -> Flags:
        found = np.zeros(len(self), np.bool_)
        found[list(self._parts)] = True
        return found

    @cached_property
    def parts(self) -> Parts:
        sizes = np.ones(len(self), np.int32)
        sizes[list(self._parts)] = [len(parts) for parts in self._parts.values()]
        starts = np.cumsum(sizes, dtype=np.int32) - sizes
        words = np.repeat(np.arange(len(self), dtype=np.int32), sizes)
        joined = np.zeros(len(words), np.bool_)
        for word, parts in self._parts.items():
            start, end = starts[word], starts[word] + len(parts)
            words[start:end] = parts
            joined[start : end - 1] = True
            joined[end - 1] = self.types[word].form[-1] in HYPHENS
        return Parts(starts, sizes, words, joined)
