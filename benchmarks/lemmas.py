"""Lemma accuracy against treebanks. docs/words.md gives the method."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import simplemma

import indonet
from indonet.corpora import Sentence, read_sentences

from .harness import Bench, Row

CONTENT_TAGS = {"NOUN", "VERB", "ADJ", "ADV"}


class Gold(NamedTuple):
    lang: str
    file: str
    # The treebank may cite a verb by its stem, where the wordnet adds this.
    infinitive: str = ""
    # The treebank's lemmas for the copula, and the wordnet's.
    copulas: tuple[str, ...] = ()
    copula: str = ""


GOLD = (
    Gold("hi", "ud/hi_hdtb-dev.conllu", "ना", ("है", "था"), "होना"),
    Gold("mr", "ud/mr_cmupan-dev.conllu", "णे", ("आहे",), "असणे"),
    Gold("bn", "lemmas/bn-running-text.tsv"),
    Gold("ur", "ud/ur_udtb-dev.conllu", "نا", ("ہے", "تھا"), "ہونا"),
    Gold("ta", "ud/ta_ttb-train.conllu"),
    Gold("en", "ud/en_ewt-train.conllu.gz"),
    Gold("fr", "ud/fr_gsd-dev.conllu"),
    Gold("de", "ud/de_gsd-dev.conllu"),
    Gold("ro", "ud/ro_rrt-dev.conllu"),
)

Lemmatizer = Callable[[Sequence[str]], Sequence[str]]


def read_gold(data: Path, gold: Gold) -> list[Sentence]:
    path = data / "gold" / gold.file
    if path.suffix != ".tsv":
        return list(read_sentences([path]))
    blocks = re.split(r"\n\s*\n", path.read_text(encoding="utf-8-sig").strip())
    rows = ([line.split("\t") for line in block.splitlines() if "\t" in line] for block in blocks)
    return [Sentence([row[0] for row in block], lemmas=[row[1] for row in block]) for block in rows]


def scored(sentence: Sentence, gold: Gold) -> list[int]:
    """The places that count: content words, or every token where the file has no tags."""
    return [
        place
        for place, lemma in enumerate(sentence.lemmas)
        if (not sentence.tags or sentence.tags[place] in CONTENT_TAGS)
        and not (gold.lang == "mr" and re.search("[A-Za-z]", lemma))
    ]


def is_right(found: str, lemma: str, gold: Gold) -> bool:
    found, lemma = (unicodedata.normalize("NFC", word) for word in (found, lemma))
    return found in (lemma, lemma + gold.infinitive) or (lemma in gold.copulas and found == gold.copula)


def accuracy(lemmatize: Lemmatizer, sentences: Sequence[Sentence], gold: Gold) -> float:
    right = total = 0
    for sentence in sentences:
        found = lemmatize(sentence.forms)
        places = scored(sentence, gold)
        right += sum(is_right(found[place], sentence.lemmas[place], gold) for place in places)
        total += len(places)
    return 100 * right / total


def _simplemma(lang: str) -> Lemmatizer | None:
    try:
        simplemma.lemmatize("a", lang)
    except ValueError:
        return None
    return lambda tokens: [simplemma.lemmatize(token, lang) for token in tokens]


def _lemma_rows(kb: indonet.KnowledgeBase, gold: Gold, sentences: list[Sentence]) -> Iterator[Row]:
    def in_sentences(tokens: Sequence[str]) -> list[str]:
        return kb.lemmatize(tokens, gold.lang)

    def alone(tokens: Sequence[str]) -> list[str]:
        return [kb.lemmatize([token], gold.lang)[0] for token in tokens]

    peer = _simplemma(gold.lang)
    name = "simplemma" if peer else "the word unchanged"
    for work, ours, part in (
        ("whole file", in_sentences, sentences),
        ("second half", in_sentences, sentences[len(sentences) // 2 :]),
        ("each word alone", alone, sentences),
    ):
        theirs = accuracy(peer or list, part, gold)
        yield Row(f"{gold.lang} lemmas, {work}", accuracy(ours, part, gold), "%", name, theirs, True)


def run(bench: Bench) -> Iterator[Row]:
    with indonet.open(bench.full_db) as kb:
        for gold in GOLD:
            yield from _lemma_rows(kb, gold, read_gold(bench.data, gold))
