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
