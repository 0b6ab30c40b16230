"""Learning from review: average precision on candidates that the forest was not trained on."""

import time
from collections.abc import Iterator
from dataclasses import replace
from itertools import cycle, islice

import numpy as np
from sklearn.metrics import average_precision_score
from sklearn.model_selection import StratifiedKFold

import indonet
from indonet.corpora import read_sentences
from indonet.knowledge_base import KnowledgeBase
from indonet.mwe import Candidate, extract, read_gold
from indonet.mwe.gold import without_answers
from indonet.mwe.learning import learned_scores

from .harness import Bench, Row

TASKS = (
    ("hi", "ud/hi_hdtb-dev.conllu", "conjunct-verb"),
    ("hi", "ud/hi_hdtb-dev.conllu", "compound-noun"),
    ("hi", "parseme/hi-train.cupt", "conjunct-verb"),
    ("en", "parseme/en-train.cupt", "verb-particle"),
    ("en", "parseme/en-train.cupt", "compound-noun"),
    ("fr", "parseme/fr-dev.cupt", "verb-noun"),
)
FOLDS, DRAWS, FEW = 5, 10, 10
MANY_CANDIDATES = 100_000

Judged = list[tuple[Candidate, bool]]


def judged_by_gold(kb: KnowledgeBase, path: str, lang: str, type: str) -> Judged:
    gold = read_gold([path], [type])
    found = extract(kb, map(without_answers, read_sentences([path])), lang, types=[type], min_count=1)
    return [(candidate, gold.match(candidate) is not None) for candidate in found]


def precisions(kb: KnowledgeBase, lang: str, judged: Judged, decided: set[int]) -> list[float]:
    """On all that was not decided: the forest's, the combined score's, and the extractor's own score's."""
    left, answers = zip(*(pair for at, pair in enumerate(judged) if at not in decided), strict=True)
    rankings = (
        learned_scores(kb, lang, [judged[at] for at in sorted(decided)], left),
        [candidate.measures["combined"] for candidate in left],
        [candidate.score for candidate in left],
    )
    return [100 * average_precision_score(answers, ranking) for ranking in rankings]


def run(bench: Bench) -> Iterator[Row]:
    with indonet.open(bench.full_db) as kb:
        for lang, file, type in TASKS:
            judged = judged_by_gold(kb, str(bench.data / "gold" / file), lang, type)
            answers, random = [answer for _, answer in judged], np.random.default_rng(0)
            folds = StratifiedKFold(FOLDS, shuffle=True, random_state=0).split(answers, answers)
            splits = {
                "five folds": [known for known, _ in folds],
                f"{FEW} decisions": [random.choice(len(judged), FEW, replace=False) for _ in range(DRAWS)],
            }
            for name, decided in splits.items():
                ours, combined, own = np.mean([precisions(kb, lang, judged, set(d)) for d in decided], axis=0)
                about = f"{sum(answers)} of {len(answers)} right; the extractor's score {own:.1f}"
                yield Row(f"{file}, {type}, {name} ({about})", ours, "% AP", "combined", combined, True)
        yield speed(kb, judged_by_gold(kb, str(bench.data / "gold" / TASKS[4][1]), "en", "compound-noun"))


def speed(kb: KnowledgeBase, judged: Judged) -> Row:
    """On pairs of 20,000 of the lexicon's nouns, so that caches are no warmer than in a real run."""
    nouns = list(dict.fromkeys(w.key for w in kb.words("en") if w.pos == "n" and w.key.isalpha()))[::3][
        :20_000
    ]
    pairs = np.random.default_rng(0).integers(len(nouns), size=(MANY_CANDIDATES, 2))
    many = [
        replace(candidate, lemmas=[nouns[first], nouns[last]])
        for (candidate, _), (first, last) in zip(islice(cycle(judged), len(pairs)), pairs, strict=True)
    ]
    start = time.process_time()
    learned_scores(kb, "en", judged, many)
    return Row(f"re-ranking {len(many):,} candidates", time.process_time() - start, "CPU seconds")
