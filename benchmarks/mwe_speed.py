"""Extraction from raw Hindi as whole processes: 7.58 million tokens beside NLTK and gensim, and a small text."""

import gzip
import sys
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import indonet
from indonet import mwe

from .harness import INDONET, Bench, Finished, Row, process, seconds

# What `extract` chooses by itself for the large corpus.
MIN_COUNT = 8
SMALL_LINES = 1000


def real_corpus(bench: Bench) -> Path:
    return bench.data / "corpora" / "hi-literature.txt.gz"


def extraction(bench: Bench, corpus: Path, *options: object, output: str = "mwe.jsonl") -> Finished:
    files = "--db", bench.full_db, "-o", bench.work / output
    return process([INDONET, "mwe", "extract", corpus, "--lang", "hi", *files, *options])


def peer(script: str, corpus: Path, min_count: int) -> Finished:
    return process([sys.executable, Path(__file__).with_name(script), corpus, min_count])


def run(bench: Bench) -> Iterator[Row]:
    yield from _small(bench)
    corpus = real_corpus(bench)
    everything = extraction(bench, corpus)
    yield Row("all types", everything.seconds, "s")
    yield Row("all types, memory", everything.megabytes, "MB")
    ours = extraction(bench, corpus, "--type", "collocation")
    for name, script in (("gensim, bigrams", "gensim_phrases.py"), ("NLTK, 2 to 4", "nltk_collocations.py")):
        theirs = peer(script, corpus, MIN_COUNT)
        yield Row("collocations, 2- to 5-grams", ours.seconds, "s", name, theirs.seconds)
        yield Row("collocations, memory", ours.megabytes, "MB", name, theirs.megabytes)


def _small(bench: Bench) -> Iterator[Row]:
    corpus = bench.work / "mwe-small.txt.gz"
    with gzip.open(real_corpus(bench)) as lines:
        corpus.write_bytes(gzip.compress(text := b"".join(islice(lines, SMALL_LINES))))
    size = f"{len(text.split()):,} tokens"
    ours = extraction(bench, corpus, "--type", "collocation")
    for name, script in (("gensim, bigrams", "gensim_phrases.py"), ("NLTK, 2 to 4", "nltk_collocations.py")):
        yield Row(f"{size}: collocations, CLI", ours.seconds, "s", name, peer(script, corpus, 2).seconds)
    yield Row(f"{size}: all types, CLI", extraction(bench, corpus).seconds, "s")
    with indonet.open(bench.full_db) as kb:
        for call in ("first call", "second call"):
            yield Row(
                f"{size}: all types, Python, {call}", seconds(lambda: mwe.extract(kb, corpus, "hi")), "s"
            )
