"""The names that are known before a corpus is searched: by its tags, from the lexicon, and from the user."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..text.keys import search_key
from .arrays import Flags, Ints, KeyIndex, keys_of
from .grammar import Grammar
from .lexicon import Lexicon
from .shards import Corpus, View
from .vocabulary import Tag


@dataclass
class KnownNames:
    corpus: Corpus
    lexicon: Lexicon
    grammar: Grammar
    users: Sequence[str]
    # Rarer words are not looked up.
    min_count: int

    @cached_property
    def words(self) -> Flags:
        """The word types that are names, or parts of names, wherever they stand."""
        vocabulary = self.corpus.vocabulary
        # Where the script has capitals, `bush` is no name.
        possible = vocabulary.is_word & ~vocabulary.where(lambda word: word.form.islower())
        nouns = possible & vocabulary.tagged(Tag.NOUN) & (self.corpus.lemma_counts >= self.min_count)
        spellings = [
            vocabulary.keys[spelling] for spelling in np.unique(vocabulary.spellings[nouns]).tolist()
        ]
        listed = {*filter(self.lexicon.is_name, spellings), *map(search_key, self.users)}
        return possible & (vocabulary.tagged(Tag.PROPN) | vocabulary.spelt(listed) | self.surnames)

    @cached_property
    def surnames(self) -> Flags:
        """Words that make a name of the word before them, in a script that has no capitals."""
        return self.corpus.vocabulary.spelt(self.grammar.words("surnames"))

    def phrases(self, length: int, users_only: bool = False) -> KeyIndex:
        """The names of this many words, as keys of their spellings."""
        names = {*map(search_key, self.users), *(() if users_only else self.lexicon.long_names)}
        rows = [[*map(self.corpus.vocabulary.number, name.split())] for name in names]
        table = np.array([row for row in rows if len(row) == length and min(row) > 0]).reshape(-1, length)
        return KeyIndex(np.unique(keys_of(table.T)))


def occurrences(view: View, phrases: KeyIndex, length: int) -> Ints:
    """Where these phrases begin."""
    starts = np.flatnonzero(view.having(view.vocabulary.is_word)) if len(phrases) else np.zeros(0, np.int64)
    return starts[phrases.find(keys_of(view.spellings[starts + step] for step in range(length))) >= 0]
