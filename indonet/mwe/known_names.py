"""The names that are known before a corpus is searched: by its tags, from the lexicon, and from the user."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..text.keys import search_key
from .arrays import Flags, Ints, KeyIndex, keys_of
from .corpus import Corpus
from .grammar import Grammar
from .lexicon import Lexicon
from .shards import View
from .vocabulary import Tag


@dataclass
class KnownNames:
    corpus: Corpus
    lexicon: Lexicon
    grammar: Grammar
    users: Sequence[str]

    @cached_property
    def _possible(self) -> Flags:
        """Where the script has capitals, `bush` is no name."""
        vocabulary = self.corpus.vocabulary
        return vocabulary.is_word & ~vocabulary.where(lambda word: word.form.islower())

    @cached_property
    def marked(self) -> Flags:
        """The word types that are names, or parts of names, by their tags or by a list."""
        vocabulary = self.corpus.vocabulary
        listed = vocabulary.spelt([*map(search_key, self.users)]) | self.surnames
        return self._possible & (vocabulary.tagged(Tag.PROPN) | listed)

    def instances(self, words: Ints) -> Flags:
        """For every word type, whether it is among these and is a name in the lexicon."""
        vocabulary = self.corpus.vocabulary
        asked = np.zeros(len(vocabulary), np.bool_)
        asked[words] = True
        asked &= self._possible & vocabulary.tagged(Tag.NOUN)
        return vocabulary.where(lambda word: self.lexicon.is_name(search_key(word.form)), asked)

    @cached_property
    def surnames(self) -> Flags:
        """Words that make a name of the word before them, in a script that has no capitals."""
        return self.corpus.vocabulary.spelt(self.grammar.words("surnames"))

    def phrases(self, length: int) -> KeyIndex:
        """The names of this many words, as keys of their spellings."""
        names = {*map(search_key, self.users), *self.lexicon.long_names}
        rows = [[*map(self.corpus.vocabulary.number, name.split())] for name in names]
        table = np.array([row for row in rows if len(row) == length and min(row) > 0]).reshape(-1, length)
        return KeyIndex(np.unique(keys_of(table.T)))


def occurrences(view: View, phrases: KeyIndex, length: int) -> Ints:
    """Where these phrases begin."""
    starts = np.flatnonzero(view.having(view.vocabulary.is_word)) if len(phrases) else np.zeros(0, np.int64)
    return starts[phrases.find(keys_of(view.spellings[starts + step] for step in range(length))) >= 0]
