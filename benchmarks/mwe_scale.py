"""All types from generated corpora of up to 75 million tokens, with the default budget of 2 GB.

Extraction is one process, so its memory is that process's peak resident set, mapped files included.
"""

import filecmp
from collections.abc import Iterator

from .harness import Bench, Row
from .mwe_generated import generate
from .mwe_speed import extraction, real_corpus

SIZES = (7_500_000, 25_000_000, 75_000_000)


def run(bench: Bench) -> Iterator[Row]:
    for tokens in SIZES:
        corpus, name = bench.work / f"generated-{tokens}.txt", f"{tokens / 1e6:g} million tokens"
        if not corpus.exists():
            generate(real_corpus(bench), tokens, corpus)
        done = extraction(bench, corpus, output="spilled.jsonl")
        yield Row(name, done.seconds, "s")
        yield Row(f"{name}, for each million", done.seconds / tokens * 1e6, "s")
        yield Row(f"{name}, peak memory", done.megabytes, "MB")
        if tokens == max(SIZES):
            unspilled = extraction(bench, corpus, "--memory", "1TB", output="in-memory.jsonl")
            if not filecmp.cmp(bench.work / "spilled.jsonl", bench.work / "in-memory.jsonl", shallow=False):
                raise SystemExit(f"{name}: spilling changed the result")
            yield Row(f"{name}, all in memory: the same output", unspilled.seconds, "s")
            yield Row(f"{name}, all in memory, peak memory", unspilled.megabytes, "MB")
