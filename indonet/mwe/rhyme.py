"""How words sound alike, as numbers that are equal where the sounds are."""

from dataclasses import dataclass

import numpy as np
import regex

from ..text.scripts import split_first_syllable
from .arrays import Flags, Ints
from .vocabulary import Vocabulary

# A written syllable of an Indian script, a run of Latin vowels, or any other letter.
_SYLLABLE = regex.compile(
    r"[aeiouyàâéèêîôăäöü]+|(?:\p{InSC=Consonant}\p{InSC=Virama})*[\p{InSC=Consonant}\p{InSC=Vowel_Independent}]"
    r"|[\p{L}--[\p{Latin}]]",
    regex.V1,
)
_FINAL_VOWEL = regex.compile(r"\p{InSC=Vowel_Dependent}$")


@dataclass
class Sounds:
    """For each word type."""

    onsets: Ints
    vowels: Ints
    # What follows the first vowel, and the last two characters. 0 where there is nothing.
    tails: Ints
    endings: Ints
    syllables: Ints
    # The lemma without a final vowel sign, which is all that inflects in a word that no lexicon has.
    stems: Ints

    @classmethod
    def of(cls, vocabulary: Vocabulary, among: Flags) -> "Sounds":
        numbers = {"": 0}
        table = np.zeros((len(vocabulary.keys), 5), np.int32)
        for spelling in np.unique(vocabulary.spellings[among]).tolist():
            key = vocabulary.keys[spelling]
            onset, vowel, tail = split_first_syllable(key)
            pieces = (numbers.setdefault(piece, len(numbers)) for piece in (onset, vowel, tail, key[-2:]))
            table[spelling] = *pieces, len(_SYLLABLE.findall(key))
        stems = np.zeros(len(vocabulary.keys), np.int32)
        for lemma in np.unique(vocabulary.lemmas[among]).tolist():
            stems[lemma] = numbers.setdefault(_FINAL_VOWEL.sub("", vocabulary.keys[lemma]), len(numbers))
        onsets, vowels, tails, endings, syllables = table[vocabulary.spellings].T
        return cls(onsets, vowels, tails, endings, syllables, stems[vocabulary.lemmas])
