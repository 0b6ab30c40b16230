"""Extraction against treebanks and PARSEME corpora, with relations, marks and ExtPos hidden.

The rules were developed on the parts marked "development"; the errors on the others were not looked at.
"""

from collections.abc import Iterator
from typing import Any

import indonet
from indonet import mwe
from indonet.corpora import Sentence, read_sentences
from indonet.mwe.gold import Gold, without_answers

from .harness import Bench, Row


def run(bench: Bench) -> Iterator[Row]:
    kb = indonet.open(bench.full_db)

    def read(name: str) -> list[Sentence]:
        return list(read_sentences([bench.data / "gold" / name]))

    def scored(sentences: list[Sentence], lang: str, type: str, **options: Any) -> mwe.Evaluation:
        gold = Gold()
        gold.add_marked(sentences, [type])
        return mwe.evaluate(
            mwe.extract(kb, map(without_answers, sentences), lang, types=[type], **options), gold
        )

    def whole_list(name: str, result: mwe.Evaluation) -> Iterator[Row]:
        yield Row(f"{name}: precision of {result.candidates}", 100 * result.precision, "%")
        yield Row(f"{name}: recall of {result.gold}", 100 * result.recall, "%")

    def top(name: str, result: mwe.Evaluation) -> Row:
        return Row(
            f"{name}: precision of the top 25", 100 * sum(rank <= 25 for rank in result.hits) / 25, "%"
        )

    for part, sentences in parts(read("ud/hi_hdtb-dev.conllu")):
        yield from whole_list(f"conjunct verbs, hi_hdtb {part}", scored(sentences, "hi", "conjunct-verb"))
    yield from whole_list(
        "conjunct verbs, ur_udtb", scored(read("ud/ur_udtb-dev.conllu"), "ur", "conjunct-verb")
    )

    gsd, sequoia, rrt = (
        read(f"ud/{name}.conllu") for name in ("fr_gsd-dev", "fr_sequoia-train", "ro_rrt-dev")
    )
    yield top("fixed, fr_gsd (development)", scored(gsd, "fr", "fixed"))
    yield top("fixed, fr_sequoia (development)", scored(sequoia, "fr", "fixed"))
    seen = {tuple(sentence.forms) for sentence in gsd + sequoia}
    unseen = [sentence for sentence in read("parseme/fr-dev.cupt") if tuple(sentence.forms) not in seen]
    yield top(f"fixed, the {len(unseen)} other sentences of PARSEME fr", scored(unseen, "fr", "fixed"))
    for part, sentences in parts(rrt):
        yield top(f"fixed, ro_rrt {part}", scored(sentences, "ro", "fixed"))
    halves = [sentences for _, sentences in parts(rrt)]
    for name, lang, training, test in (
        ("the other French sentences, trained on both", "fr", gsd + sequoia, unseen),
        ("ro_rrt second half, trained on the first", "ro", halves[0], halves[1]),
    ):
        for induce in (False, True):
            model = mwe.train_fixed_model(kb, training, lang, induce_classes=induce)
            result = scored(test, lang, "fixed", fixed_model=model, induce_classes=induce)
            yield top(f"fixed, {name}{', induced classes' * induce}", result)
    yield top(
        "fixed, ro_rrt second half, induced classes", scored(halves[1], "ro", "fixed", induce_classes=True)
    )

    for part, sentences in parts(read("parseme/fr-dev.cupt")):
        result = scored(sentences, "fr", "verb-noun")
        yield top(f"verb-noun, PARSEME fr {part}", result)
        yield from whole_list(f"verb-noun, PARSEME fr {part}", result)
    for lang, name in (("en", "en-train"), ("de", "de-dev")):
        result = scored(read(f"parseme/{name}.cupt"), lang, "verb-particle")
        yield from whole_list(f"verb-particle, PARSEME {lang}", result)

    arabic = map(without_answers, read("ud/ar_pud.conllu") + read("ud/ar_padt-dev.conllu"))
    for phase in mwe.extract(kb, arabic, "ar", types=["compound-noun", "verb-particle"]).phases:
        yield Row(f"Arabic {phase.type}: left by {phase.name}", phase.left, "candidates")


def parts(sentences: list[Sentence]) -> list[tuple[str, list[Sentence]]]:
    middle = len(sentences) // 2
    return [
        ("first half (development)", sentences[:middle]),
        ("second half", sentences[middle:]),
        ("whole", sentences),
    ]
