import random

from indonet import mwe
from indonet.mwe import pieces


def test_splitting_in_bulk_is_splitting_at_spaces():
    chance = random.Random(4)
    # Some differ only in their last byte or in their length, on both sides of each step of the hash.
    words = [b"a" * size + end for size in range(80) for end in (b"b", b"c", b"\0", "ह".encode())]
    spaces = (b" ", b"  ", b"\t", b"\n", b"\r", b"\v", b"\f")
    blocks = [
        b"".join(chance.choice(words) + chance.choice(spaces) for _ in range(size)) + b"\n"
        for size in (900, 0, 1, 900)
    ]
    found = pieces.split(blocks)
    distinct = [found.text[start:end] for start, end in found.spans]
    expected = [block.replace(b"\n", b" \0 ").split() for block in blocks]
    assert [distinct[piece] for piece in found.pieces] == [piece for block in expected for piece in block]
    assert len(set(distinct)) == len(distinct)
    assert found.block_ends[1] == len(expected[0]) + 1


def test_a_text_on_one_line_is_sharded_at_its_sentences(kb, text_file, monkeypatch):
    monkeypatch.setattr(pieces, "_BATCH_BYTES", 500)
    corpus = mwe.load_corpus(
        kb, text_file("वह कल शाम को घर की ओर धीरे धीरे चला। " * 100), "hi", shard_tokens=100
    )
    [found] = mwe.extract(kb, corpus, "hi", types=["reduplication"])
    assert (found.frequency, corpus.size) == (100, 1100)
    assert len(corpus.shards) > 5


def test_a_sentence_ends_before_a_no_break_space(found, text_file):
    candidate = found(text_file("उसने मदद की।\u00a0हम मदद करेंगे।"), "hi", "conjunct-verb")
    assert [len(one.examples) for one in candidate.values()] == [2]


def test_batches_do_not_change_the_words(kb, text_file, monkeypatch):
    chance = random.Random(6)
    file = text_file("\n".join(" ".join(map(str, chance.choices(range(900), k=9))) for _ in range(400)))
    monkeypatch.setattr(pieces, "_BATCH_BYTES", 200)
    monkeypatch.setattr("indonet.corpora.raw._BLOCK_BYTES", 100)
    corpus = mwe.load_corpus(kb, file, "en")
    assert [
        corpus.vocabulary.forms[word] for word in corpus.shards[0].words if word
    ] == file.read_text().split()
