import json

import pytest

import indonet
from indonet.corpora import MarkedExpression
from indonet.identification import score, score_files

WORDS = "We/PRON/2/nsubj/{} gave/VERB/0/root/{} up/ADP/2/compound:prt/{}"


def marks(*places, category="VID"):
    return [MarkedExpression(category, own) for own in places]


def counts(one):
    return one.correct, one.predicted, one.gold


def test_words_are_paired_as_well_as_can_be():
    # Pairing the largest overlap first would share only three words.
    scores = score([(marks((0, 1, 2, 3, 4), (0, 1)), marks((0, 1, 2), (3, 4)))])
    assert counts(scores.token_based) == (4, 7, 5)
    assert scores.token_based.f1 == pytest.approx(2 / 3)
    assert scores.mwe_based.f1 == 0


def test_categories_matter_only_by_category_and_repeats_count_once():
    scores = score([(marks((0, 2), (0, 2), (5, 6)), marks((0, 2), category="LVC.full")), ([], marks((1,)))])
    assert counts(scores.mwe_based) == (1, 2, 2)
    assert {name: counts(own.mwe_based) for name, own in scores.categories.items()} == {
        "LVC.full": (0, 0, 1),
        "VID": (0, 2, 1),
    }


def test_the_command_scores_two_files(cli, cupt):
    ours, gold = cupt("a.cupt", WORDS.format("1:VID", 1, 1)), cupt("b.cupt", WORDS.format("*", "1:VID", 1))
    scores = json.loads(cli("mwe", "evaluate", ours, "--gold", gold, "--json").stdout)
    assert (scores["mwe_based"]["f1"], scores["token_based"]["f1"]) == (0, 0.8)


@pytest.mark.parametrize(
    ("sentences", "cause"),
    [
        ([WORDS.format(*"***")] * 2, "ends after 1 sentences"),
        (["Go/VERB/0/root"], "line 4: the sentence has 3 words"),
        ([WORDS.format(*"___")], "blank"),
    ],
)
def test_files_that_cannot_be_compared(cupt, sentences, cause):
    with pytest.raises(indonet.BadFile, match=cause):
        score_files(cupt("ours.cupt", WORDS.format(*"***")), cupt("gold.cupt", *sentences))
