"""The order of a word's senses within one wordnet."""

_POS_STEP = {"n": 0, "v": 1000, "a": 2000, "r": 3000, "x": 4000}
_UNNUMBERED = 5000
RANKS = 6000


def sense_rank(pos: str, number: int, place: int) -> int:
    """The source's own order, by part of speech, where it numbers senses; below RANKS.

    Otherwise the word's place in the synset decides, since lexicographers put the commonest word first.
    """
    return _POS_STEP[pos] + min(number, 999) if number else _UNNUMBERED + min(place, 999)
