from itertools import product

import pytest

from indonet.corpora import read_sentences
from indonet.identification import save_model, train

HEADER = "# global.columns = ID FORM LEMMA UPOS XPOS FEATS HEAD DEPREL DEPS MISC PARSEME:MWE\n"
# Each word is form/tag/head/relation, and perhaps /mark. The starter has none of these expressions.
PATTERNS = (
    "{0}/PRON/2/nsubj switched/VERB/0/root/1:VPC.full the/DET/4/det {1}/NOUN/2/obj off/ADP/2/compound:prt/1",
    "{0}/PRON/2/nsubj took/VERB/0/root/1:LVC.full a/DET/4/det walk/NOUN/2/obj/1",
    "{0}/PRON/2/nsubj took/VERB/0/root the/DET/4/det {1}/NOUN/2/obj",
    "{0}/PRON/2/nsubj fell/VERB/0/root off/ADP/5/case the/DET/5/det {1}/NOUN/2/obl",
)


def as_cupt(*sentences):
    text = HEADER
    for number, sentence in enumerate(sentences, 1):
        words = [[*word.split("/"), "*"] for word in sentence.split()]
        text += f"# source_sent_id = . . {number}\n# text = {' '.join(word[0] for word in words)}\n"
        for id, (form, tag, head, relation, mark, *_) in enumerate(words, 1):
            text += f"{id}\t{form}\t_\t{tag}\t_\t_\t{head}\t{relation}\t_\t_\t{mark}\n"
        text += "\n"
    return text


@pytest.fixture
def cupt(tmp_path):
    def write(name, *sentences):
        (tmp_path / name).write_text(as_cupt(*sentences), encoding="utf-8")
        return tmp_path / name

    return write


@pytest.fixture(scope="session")
def gold_file(tmp_path_factory):
    path = tmp_path_factory.mktemp("gold") / "gold.cupt"
    choices = product(("She", "We", "They"), ("lamp", "radio", "stove"), PATTERNS)
    path.write_text(as_cupt(*(f"{pattern.format(*words)} ./PUNCT/2/punct" for *words, pattern in choices)))
    return path


@pytest.fixture(scope="session")
def model(kb, gold_file):
    return train(kb, read_sentences([gold_file]), "en")


@pytest.fixture
def model_file(model, tmp_path):
    save_model(model, tmp_path / "en.model")
    return tmp_path / "en.model"
