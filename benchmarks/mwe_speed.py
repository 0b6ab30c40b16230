"""Extraction from 7.58 million raw Hindi tokens, as whole processes, beside NLTK's three finders."""

import sys
from collections.abc import Iterator
from pathlib import Path

from .harness import INDONET, Bench, Row, process

# What `extract` chooses by itself for a corpus of this size.
MIN_COUNT = 8


def run(bench: Bench) -> Iterator[Row]:
    corpus = bench.data / "corpora" / "hi-literature.txt.gz"
    extract = [
        INDONET,
        "mwe",
        "extract",
        corpus,
        "--lang",
        "hi",
        "--db",
        bench.full_db,
        "-o",
        bench.work / "mwe.jsonl",
    ]
    ours = process([*extract, "--type", "collocation"])
    everything = process(extract)
    yield Row("all types", everything.seconds, "s")
    yield Row("all types, memory", everything.megabytes, "MB")
    theirs = process([sys.executable, Path(__file__).with_name("nltk_collocations.py"), corpus, MIN_COUNT])
    yield Row("collocations, 2- to 5-grams", ours.seconds, "s", "NLTK, 2 to 4", theirs.seconds)
    yield Row("collocations, memory", ours.megabytes, "MB", "NLTK, 2 to 4", theirs.megabytes)
