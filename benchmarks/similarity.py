"""Similarity beside NLTK's, on the same pairs of English nouns."""

import random
import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from math import isclose
from typing import Any

import indonet
from indonet.similarity import similarities, similarity

from .calls import posting, usual_milliseconds
from .harness import INDONET, Bench, Row, process, seconds
from .peers import nltk_wordnet

PAIRS = 20_000
WORDS, MANY_SENSES = ("चाचा", "dog"), ("run", "take")
MEASURES = {"wup": "Wu-Palmer", "path": "path", "lch": "Leacock-Chodorow"}


def run(bench: Bench) -> Iterator[Row]:
    with indonet.open(bench.full_db) as kb:
        nouns = [
            (synset.concept, int(synset.id.split("-")[1]))
            for synset in kb.synsets("pwn30")
            if synset.pos == "n"
        ]
    chance = random.Random(0)
    pairs = [(chance.choice(nouns), chance.choice(nouns)) for _ in range(PAIRS)]
    ids = [(a[0], b[0]) for a, b in pairs]
    wordnet = nltk_wordnet(bench)
    synset = wordnet.synset_from_pos_and_offset

    def nltk_scores(measure: str) -> list[float]:
        score = getattr(wordnet, f"{measure}_similarity")
        return [score(synset("n", a[1]), synset("n", b[1])) for a, b in pairs]

    with indonet.open(bench.full_db) as kb:
        for which in ("first pass", "second pass"):
            ours = rate(lambda: [similarity(kb, a, b) for a, b in ids])
            theirs = rate(lambda: nltk_scores("wup"))
            yield Row(f"Wu-Palmer, one call a pair, {which}", ours, "pairs/s", "NLTK", theirs, True)
        yield Row(
            "Wu-Palmer, one batch", rate(lambda: similarities(kb, ids)), "pairs/s", "NLTK", theirs, True
        )
        for measure, name in MEASURES.items():
            both = zip(similarities(kb, ids, measure), nltk_scores(measure), strict=True)
            same = sum(isclose(mine or 0, other) for mine, other in both)
            yield Row(f"{name}: pairs with NLTK's score", 100 * same / PAIRS, "%")
        yield Row("Python, two words", usual_milliseconds(partial(similarity, kb, *WORDS)), "ms")
    for measure in ("wup", "lin"):
        for what, words in (("two words", WORDS), ("two words of about 50 senses each", MANY_SENSES)):
            command = [INDONET, "similarity", *words, "--measure", measure, "--db", bench.full_db]
            yield Row(f"`indonet similarity --measure {measure}`, {what}", process(command).seconds, "s")
    with posting(bench.full_db) as post:
        yield Row(
            "HTTP, two words", usual_milliseconds(partial(post, "/v1/similarity", {"pairs": [WORDS]})), "ms"
        )
        for which in ("first pass", "second pass"):
            taken = seconds(partial(post, "/v1/similarity", {"pairs": ids}))
            yield Row(f"HTTP, {PAIRS:,} pairs in one request, {which}", PAIRS / taken, "pairs/s")


def rate(work: Callable[[], Sequence[Any]]) -> float:
    start = time.process_time()
    return len(work()) / (time.process_time() - start)
