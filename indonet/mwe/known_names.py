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

    def phrases(self, length: int) -> "Phrases":
        """The names of this many words."""
        vocabulary = self.corpus.vocabulary
        table = np.array([row for row in self._spelt if len(row) == length], np.int64).reshape(-1, length)
        opens = vocabulary.is_word & np.isin(vocabulary.spellings, table[:, 0])
        return Phrases(opens, KeyIndex(np.unique(keys_of(table.T))), length)

    @cached_property
    def _spelt(self) -> list[list[int]]:
        """The names whose words the corpus has, as the numbers of those spellings."""
        vocabulary, users = self.corpus.vocabulary, {*map(search_key, self.users)}
        firsts = (
            vocabulary.keys[key] for key in np.unique(vocabulary.spellings[vocabulary.is_word]).tolist()
        )
        names = users.union(*map(self.lexicon.long_names, firsts))
        rows = {name: [*map(vocabulary.number, name.split())] for name in names}
        return [
            row
            for name, row in rows.items()
            if row and min(row) > 0 and (name in users or self.lexicon.is_name(name))
        ]


@dataclass
class Phrases:
    # The word types that any of them begins with, and the keys of their spellings.
    opens: Flags
    index: KeyIndex
    length: int

    def starts(self, view: View) -> Ints:
        starts, spellings = np.flatnonzero(view.having(self.opens)), view.vocabulary.spellings
        keys = keys_of(spellings[view.words[starts + step]] for step in range(self.length))
        return starts[self.index.find(keys) >= 0]
