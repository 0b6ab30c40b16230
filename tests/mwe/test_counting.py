import pickle
import random
from collections import Counter
from functools import partial

import numpy as np
import pytest

from indonet import mwe
from indonet.corpora import Sentence
from indonet.mwe.counting import Matches, count, tally_shard
from indonet.mwe.tallies import merge
from indonet.mwe.vocabulary import BOUNDARY
from indonet.text.tokens import sentence_words


@pytest.fixture(scope="module")
def sentences():
    chance, words = random.Random(5), ["river", "bank", "loan", "office", "stone", "bridge"]
    forms = [chance.choices(words, k=chance.randint(1, 9)) for _ in range(300)]
    return [Sentence(own, tags=["NOUN"] * len(own), lemmas=own) for own in forms]


def ngrams(length, view):
    inside = np.lib.stride_tricks.sliding_window_view(view.words != BOUNDARY, length).all(axis=1)
    return Matches.runs(view.lemmas, np.flatnonzero(inside), length)


@pytest.mark.parametrize("length", [2, 3, 4, 5])
def test_counts_are_those_of_a_plain_loop(kb, sentences, length):
    corpus = mwe.load_corpus(kb, sentences, "en", shard_tokens=100)
    tally = count(corpus, partial(ngrams, length))
    ours = {
        tuple(map(corpus.vocabulary.lemma, row)): n for row, n in zip(tally.words, tally.counts, strict=True)
    }
    assert len(corpus.shards) > 10
    assert ours == Counter(
        tuple(s.forms[i : i + length]) for s in sentences for i in range(len(s.forms) - length + 1)
    )


def test_tallies_may_travel_and_be_merged_in_any_grouping(kb, sentences):
    corpus = mwe.load_corpus(kb, sentences, "en", shard_tokens=200)
    parts = [pickle.loads(pickle.dumps(one)) for one in corpus.map(partial(tally_shard, partial(ngrams, 3)))]
    flat, nested = merge(parts), merge([merge(parts[:3]), merge(parts[3:])])
    assert (flat.words.tolist(), flat.counts.tolist()) == (nested.words.tolist(), nested.counts.tolist())


def test_shards_do_not_change_what_is_found(kb, tagged):
    text = tagged(
        "the/DET fresh/ADJ air/NOUN", "bit/NOUN by/ADP bit/NOUN", "give/VERB up/ADP", times=9, filler=300
    )
    whole, sharded = mwe.load_corpus(kb, text, "en"), mwe.load_corpus(kb, text, "en", shard_tokens=400)
    results = [mwe.extract(kb, corpus, "en", window=3) for corpus in (whole, sharded)]
    first, second = (
        [(one.expression, one.frequency, one.score, one.examples) for one in own] for own in results
    )
    assert first == second
    assert {"fresh air", "bit by bit", "give up"} <= {expression for expression, *_ in first}
    assert pickle.loads(pickle.dumps(results[0])).tokens == whole.size


@pytest.mark.parametrize(
    ("lang", "text"),
    [
        ("hi", "उसने काम कर दिया। राम की माँ ने मदद की।\nहम खाना खाने के लिए घर गए"),
        ("en", 'They can call her up. "We gave the book to John F. Kerr," she said.\nIt works'),
    ],
)
def test_raw_text_is_split_and_tagged_as_the_analyser_does_it(kb, text_file, lang, text):
    corpus = mwe.load_corpus(kb, text_file(text), lang)
    ours = [corpus.vocabulary.types[word] for word in corpus.shards[0].words if word != BOUNDARY]
    theirs = [
        (form, reading.tag, reading.lemma)
        for line in text.splitlines()
        for forms in sentence_words(line, lang)
        for form, reading in zip(forms, kb.analyser(lang).analyse(forms), strict=True)
    ]
    assert [(word.form, word.tag.name, word.lemma) for word in ours] == theirs


def test_a_very_long_run_of_ambiguous_words(kb, text_file):
    corpus = mwe.load_corpus(kb, text_file("खाना " * 3000 + "\nघर गया"), "hi")
    assert corpus.size == 3002
