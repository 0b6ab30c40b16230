"""The peer of `mwe_speed`: NLTK's three finders on a gzipped corpus, as a process of its own."""

import gzip
import sys

from nltk import collocations

FINDERS = (
    (collocations.BigramCollocationFinder, collocations.BigramAssocMeasures),
    (collocations.TrigramCollocationFinder, collocations.TrigramAssocMeasures),
    (collocations.QuadgramCollocationFinder, collocations.QuadgramAssocMeasures),
)


def main(path: str, min_count: int) -> None:
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        words = [sys.intern(word) for line in lines for word in line.split()]
    # One finder at a time, and PMI, since its log-likelihood fails on repeated words: both favour NLTK.
    for finder_class, measures in FINDERS:
        finder = finder_class.from_words(words)
        finder.apply_freq_filter(min_count)
        print(finder.nbest(measures.pmi, 5000))
        del finder


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]))
