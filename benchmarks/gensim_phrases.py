"""A peer of `mwe_speed`: gensim's Phrases on the bigrams of a gzipped corpus, as a process of its own."""

import gzip
import heapq
import sys

from gensim.models.phrases import Phrases


def main(path: str, min_count: int) -> None:
    # One streamed pass over text that is split at spaces and not tagged; its vocabulary is never pruned.
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        model = Phrases(map(str.split, lines), min_count=min_count, threshold=0, scoring="npmi")
    scores = model.export_phrases()
    print(heapq.nlargest(5000, scores, key=scores.__getitem__))


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]))
