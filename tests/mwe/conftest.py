import random
from itertools import product

import pytest

from indonet import mwe
from indonet.corpora import Sentence


def sentence_of(text):
    """From `form/TAG` or `form/TAG/lemma`."""
    words = [(*word.split("/"), "")[:3] for word in text.split()]
    forms, tags, lemmas = map(list, zip(*words, strict=True))
    return Sentence(
        forms, tags=tags, lemmas=[lemma or form for form, lemma in zip(forms, lemmas, strict=True)]
    )


@pytest.fixture(scope="session")
def tagged():
    """Sentences, each repeated, scattered among made-up ones so that statistics have something to go on."""

    def corpus(*texts, times=1, filler=0):
        chance, words = (
            random.Random(3),
            ["".join(letters) + "ix" for letters in product("bdfgklmn", "aeiou", "rstv")],
        )
        tags = ("PRON", "VERB", "NUM", "NOUN", "PUNCT")
        noise = [" ".join(f"{chance.choice(words)}/{tag}" for tag in tags) for _ in range(filler)]
        lines = [*texts * times, *noise]
        chance.shuffle(lines)
        return [sentence_of(line) for line in lines]

    return corpus


@pytest.fixture
def text_file(tmp_path):
    def write(text, name="corpus.txt"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path / name

    return write


@pytest.fixture
def found(kb):
    """The candidates of one type, by expression."""

    def run(corpus, lang, type, kb=kb, **options):
        return {one.expression: one for one in mwe.extract(kb, corpus, lang, types=[type], **options)}

    return run


@pytest.fixture(scope="session")
def of_every_type(tagged):
    """Corpora by language that have expressions of all types between them. Some sentences are parsed."""
    english = tagged(
        "the/DET fresh/ADJ air/NOUN",
        "a/DET railway/NOUN station/NOUN",
        "bit/NOUN by/ADP bit/NOUN",
        "give/VERB it/PRON up/ADP",
        "gave/VERB/give up/ADP",
        "to/ADP New/PROPN York/PROPN",
        "a/DET well-known/ADJ song/NOUN",
        "yes/INTJ ,/PUNCT of/ADP course/NOUN ,/PUNCT",
        "they/PRON take/VERB a/DET walk/NOUN",
        *["kept/VERB/keep it/PRON quiet/ADJ"] * 2,
        "kept/VERB/keep them/PRON open/ADJ",
        times=9,
        filler=250,
    )
    for sentence in english[::3]:
        sentence.heads, sentence.relations = [2] * len(sentence.forms), ["obj"] * len(sentence.forms)
    hindi = tagged(
        "चाय/NOUN वाय/NOUN",
        "पानी/NOUN जल/NOUN",
        "निकल/VERB/निकलना गया/AUX/जाना",
        "मदद/NOUN की/VERB/करना",
        "मदद/NOUN करेंगे/VERB/करना",
        "वह/PRON धीरे-धीरे/ADV चला/VERB/चलना",
        times=30,
    )
    return {"en": english, "hi": hindi}
