"""Tag accuracy against treebanks, by rule and with a trained CRF. docs/words.md gives the method."""

import shutil
import tempfile
from collections.abc import Iterator

import indonet
from indonet.corpora import Sentence

from .harness import Bench, Row
from .lemmas import GOLD, Gold, accuracy, read_gold


def _tag_rows(kb: indonet.KnowledgeBase, gold: Gold, sentences: list[Sentence]) -> Iterator[Row]:
    lang = gold.lang
    analyser, middle = kb.analyser(lang), len(sentences) // 2

    def row(work: str) -> Row:
        return Row(f"{lang} tags, {work}", 100 * analyser.evaluate_tagger(sentences[middle:]).accuracy, "%")

    yield row("second half, by rule")
    analyser.train_tagger(sentences[:middle])
    yield row("second half, CRF trained on the first")
    yield Row(
        f"{lang} lemmas, second half, with it", accuracy(analyser.lemmatize, sentences[middle:], gold), "%"
    )
    analyser.remove_tagger()


def run(bench: Bench) -> Iterator[Row]:
    # A tagger is kept beside its knowledge base, so the shared one is left alone.
    with (
        tempfile.TemporaryDirectory(dir=bench.work) as folder,
        indonet.open(shutil.copy(bench.full_db, folder)) as kb,
    ):
        for gold in GOLD:
            sentences = read_gold(bench.data, gold)
            if sentences[0].tags:
                yield from _tag_rows(kb, gold, sentences)
