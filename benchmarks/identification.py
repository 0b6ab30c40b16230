"""Identification of multiword expressions: PARSEME's scores over five contiguous folds, and speed."""

import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import indonet
from indonet.corpora import Sentence, read_sentences
from indonet.identification import Identifier, Model, Scores, score, train
from indonet.knowledge_base import KnowledgeBase

from .harness import Bench, Row

FILES = {"hi": "hi-train.cupt", "en": "en-train.cupt", "fr": "fr-dev.cupt", "de": "de-dev.cupt"}
FOLDS = 5
INPUTS: dict[str, Callable[[Sentence], Sentence]] = {
    "parsed": lambda sentence: replace(sentence, expressions=None, source_lines=None),
    "tagged": lambda sentence: Sentence(sentence.forms, tags=sentence.tags, lemmas=sentence.lemmas),
    "bare words": lambda sentence: Sentence(sentence.forms),
}

Fold = tuple[Model | None, Sequence[Sentence]]


def trained_folds(kb: KnowledgeBase, sentences: list[Sentence], lang: str) -> Iterator[Fold]:
    for fold in range(FOLDS):
        start, end = len(sentences) * fold // FOLDS, len(sentences) * (fold + 1) // FOLDS
        yield train(kb, sentences[:start] + sentences[end:], lang), sentences[start:end]


def pooled(kb: KnowledgeBase, lang: str, folds: Sequence[Fold], input: str = "parsed") -> Scores:
    pairs = []
    with kb.snapshot() as frozen:
        for model, held_out in folds:
            identifier = Identifier(frozen, lang, model, verbal=True)
            pairs += [(identifier.find(INPUTS[input](one)), one.expressions or ()) for one in held_out]
    return score(pairs)


def measured(kb: KnowledgeBase, lang: str, name: str, folds: Sequence[Fold], input: str) -> Iterator[Row]:
    start = time.process_time()
    scores = pooled(kb, lang, folds, input)
    tokens = sum(len(sentence.forms) for _, held_out in folds for sentence in held_out)
    whole = scores.mwe_based
    detail = f"P {whole.precision:.1%}, R {whole.recall:.1%}, token-based F1 {scores.token_based.f1:.1%}"
    yield Row(f"{lang}, {name}, {input}: MWE-based F1 ({detail})", 100 * whole.f1, "%")
    if input == "parsed":
        yield Row(f"{lang}, {name}: speed", tokens / (time.process_time() - start), "tokens per CPU second")


def language_rows(bench: Bench, lang: str) -> Iterator[Row]:
    sentences = list(read_sentences([bench.data / "gold" / "parseme" / FILES[lang]]))
    with indonet.open(bench.full_db) as kb:
        if lang in kb.languages():
            for input in ("parsed", "bare words"):
                yield from measured(kb, lang, "lexicon alone", [(None, sentences)], input)
        start = time.process_time()
        folds = list(trained_folds(kb, sentences, lang))
        yield Row(f"{lang}: training on four fifths", (time.process_time() - start) / FOLDS, "CPU seconds")
        for input in INPUTS:
            yield from measured(kb, lang, "model", folds, input)


def starter_rows(bench: Bench, lang: str) -> Iterator[Row]:
    sentences = list(read_sentences([bench.data / "gold" / "parseme" / FILES[lang]]))
    with indonet.open(bench.loaded("starter", Path(__file__).parents[1] / "data" / "starter")) as kb:
        yield from measured(
            kb, lang, "model on the starter", list(trained_folds(kb, sentences, lang)), "parsed"
        )


def run(bench: Bench) -> Iterator[Row]:
    for lang in FILES:
        yield from language_rows(bench, lang)
    for lang in ("hi", "en"):
        yield from starter_rows(bench, lang)
