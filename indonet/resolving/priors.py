"""How likely each sense of a word is before its sentence is seen, from what the linked sources agree on.

Scores are added up as log odds. docs/translation.md says how the weights were chosen.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from math import log, log1p

from ..store.schema import split
from ..store.senses import SenseRow
from .memo import key_of

# English has an order of senses and tag counts of its own.
_LATER_SENSE, _OWN_TAGS = -0.1, 0.35
# Other languages borrow the counts. Their lexicographers put the commonest word of a synset first,
# and common meanings gather many words.
_ENGLISH_TAGS, _LATER_MEMBER, _MEMBERS = 0.3, -0.6, 0.2
_DICTIONARY_ONLY, _CLOSE = -1.0, -0.5
# The partner language has the concept too; a phrase there is often a paraphrase of a rare one.
_HAS_PARTNER, _PARAPHRASED = 0.7, -0.5
# One of the partner's words is what the UW dictionary gives for the word itself, the earlier the better.
_IN_DICTIONARY, _LATER_COUNTERPART = 1.2, 0.15
# The partner has the same word for other senses too, so that word is the usual counterpart.
_SHARED_COUNTERPART = 0.3
_COUNTERPARTS = 8


def counterparts(row: SenseRow) -> list[str]:
    """The keys of the sense's first words in the partner language."""
    return list(map(key_of, split(row.partner_lemmas or "")[:_COUNTERPARTS]))


def priors(rows: Sequence[SenseRow], dictionary: Mapping[str, int], english: bool) -> list[float]:
    """`dictionary` counts the entries that translate the word by each key of the partner language."""
    if len(rows) == 1:
        return [0.0]
    partners = list(map(counterparts, rows))
    senses_with = Counter(key for keys in partners for key in set(keys))
    scores = []
    for rank, (row, keys) in enumerate(zip(rows, partners, strict=True)):
        score = (
            _LATER_SENSE * log1p(rank) + _OWN_TAGS * log1p(row.occurrences) + _CLOSE * (row.kind == "close")
        )
        if row.lemmas is None:
            score += _DICTIONARY_ONLY
        elif not english:
            members = split(row.lemmas)
            score += _LATER_MEMBER * log1p(members.index(row.lemma)) + _MEMBERS * log1p(len(members))
        if keys:
            score += _HAS_PARTNER + _PARAPHRASED * (" " in keys[0])
            score += _IN_DICTIONARY * _vouched(keys, dictionary)
            score += _SHARED_COUNTERPART * log(senses_with[keys[0]])
            score += 0 if english else _ENGLISH_TAGS * log1p(row.partner_occurrences())
        scores.append(score)
    return scores


def _vouched(keys: list[str], dictionary: Mapping[str, int]) -> float:
    found = [
        log1p(dictionary[key]) / (1 + _LATER_COUNTERPART * at)
        for at, key in enumerate(keys)
        if key in dictionary
    ]
    return max(found, default=0.0)
