"""How likely each sense of a word is before its sentence is seen, from what the linked sources agree on.

Scores are added up as log odds. docs/translation.md says how the weights were chosen.
"""

from collections.abc import Mapping, Sequence
from math import log1p

from ..store.schema import SEPARATOR, split
from ..store.senses import SenseRow
from ..text.keys import recent_key

# English has an order of senses and tag counts of its own.
_LATER_SENSE, _OWN_TAGS = -0.1, 0.45
# Other languages borrow the counts. Their lexicographers put the commonest word of a synset first,
# and common meanings gather many words.
_ENGLISH_TAGS, _LATER_MEMBER, _MEMBERS = 0.45, -0.7, 0.2
_DICTIONARY_ONLY, _CLOSE = -1.0, -0.5
# The partner language has the concept too; a phrase there is often a paraphrase of a rare one.
_HAS_PARTNER, _PARAPHRASED = 0.4, -0.6
# One of the partner's words is what the UW dictionary gives for the word itself, the earlier the better.
_IN_DICTIONARY, _LATER_COUNTERPART = 1.2, 0.15
_COUNTERPARTS = 8
# Tag counts tell more than another wordnet's coverage does, so in English that only settles near ties.
_AGREEMENT_IN_ENGLISH = 0.2


def priors(rows: Sequence[SenseRow], dictionary: Mapping[str, int], english: bool) -> list[float]:
    """`dictionary` counts the entries that translate the word by each key of the partner language."""
    if len(rows) == 1:
        return [0.0]
    trust = _AGREEMENT_IN_ENGLISH if english else 1.0
    return [
        _of_usage(row, rank, english) + trust * _of_agreement(row, dictionary)
        for rank, row in enumerate(rows)
    ]


def _of_usage(row: SenseRow, rank: int, english: bool) -> float:
    score = _OWN_TAGS * log1p(row.occurrences) + _DICTIONARY_ONLY * (row.lemmas is None)
    if english:
        return score + _LATER_SENSE * log1p(rank)
    if row.lemmas:
        members = split(row.lemmas)
        score += _LATER_MEMBER * log1p(members.index(row.lemma)) + _MEMBERS * log1p(len(members))
    # A gap is no commoner for lying under a common word.
    tagged = 0 if row.kind == "gap" else max(row.partner_occurrences().values(), default=0)
    return score + _ENGLISH_TAGS * log1p(tagged) + _CLOSE * (row.kind == "close")


def _of_agreement(row: SenseRow, dictionary: Mapping[str, int]) -> float:
    if not row.partner_lemmas:
        return 0.0
    lemmas = row.partner_lemmas.split(SEPARATOR, _COUNTERPARTS)[:_COUNTERPARTS]
    vouched = 0.0
    if dictionary:
        for at, key in enumerate(map(recent_key, lemmas)):
            if key in dictionary:
                vouched = max(vouched, log1p(dictionary[key]) / (1 + _LATER_COUNTERPART * at))
    shared = 0 if row.kind == "gap" else _HAS_PARTNER + _PARAPHRASED * (" " in recent_key(lemmas[0]))
    return shared + _IN_DICTIONARY * vouched
