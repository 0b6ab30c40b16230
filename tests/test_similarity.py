import json
from itertools import combinations
from math import log

import pytest

import indonet
from indonet.similarity import MEASURES, compare, similarities, similarity

WORDS = ["चाचा", "मामा", "uncle", "dog", "tree", "entity", "अजमेर", "मरना", "eat", "अच्छा", "slowly"]


@pytest.fixture(scope="module")
def ids(kb):
    return [kb.lookup(word)[0].concept for word in WORDS]


@pytest.mark.parametrize("measure", MEASURES)
def test_every_measure_is_symmetric_and_greatest_on_identity(kb, ids, measure):
    for a, b in combinations(ids, 2):
        score = similarity(kb, a, b, measure)
        assert score == similarity(kb, b, a, measure)
        assert 0 <= score <= min(similarity(kb, a, a, measure), similarity(kb, b, b, measure))


@pytest.mark.parametrize("measure", ["path", "wup", "lin", "jcn"])
def test_bounded_measures_are_one_on_identity(kb, ids, measure):
    assert {similarity(kb, id, id, measure) for id in ids} == {1}


def test_two_gaps_under_one_concept_score_by_the_formulas(kb):
    uncle = kb.concept_id("pwn30-10736091-n")
    nouns = [concept.id for concept in kb.concepts() if concept.pos == "n"]

    def depth(id):
        return 1 + max(map(depth, kb.concept(id).broader), default=0)

    content = 1 - log(1 + len(kb.descendants(uncle))) / log(len(nouns))
    expected = {
        "path": 1 / 3,
        "wup": depth(uncle) / (depth(uncle) + 1),
        "lch": log(2 * (max(map(depth, nouns)) - 1) / 3),
        "res": content,
        "lin": content,
        "jcn": content,
    }
    assert {name: similarity(kb, "iwn-4264", "iwn-9783", name) for name in MEASURES} == pytest.approx(
        expected
    )


def test_a_comparison_gives_the_ancestor_and_the_path(kb):
    found = compare(kb, "चाचा", "मामा", "Wu-Palmer")
    assert (found.measure, found.ancestor.label) == ("wup", "uncle")
    assert [step.id for step in found.path] == ["iwn-4264", found.ancestor.id, "iwn-9783"]
    assert [step.id for step in compare(kb, "uncle", "मामा").path] == [found.ancestor.id, "iwn-9783"]
    assert [step.id for step in compare(kb, "चाचा", "चाचा").path] == ["iwn-4264"]


def test_words_of_any_languages_score_as_their_nearest_senses(kb):
    assert similarity(kb, "कुत्तों", "dog", lang_a="hi", lang_b="en") == 1
    assert similarity(kb, "bank", "किनारा") == similarity(kb, "bank", "बैंक") == 1
    assert similarity(kb, "सोना", "sleep", pos="verb") == 1


@pytest.mark.parametrize("pair", [("dog", "eat"), ("eat", "die"), ("good", "cold")])
def test_without_a_common_ancestor_every_score_is_zero(kb, pair):
    assert {similarity(kb, *pair, measure) for measure in MEASURES} == {0}
    assert (compare(kb, *pair).ancestor, compare(kb, *pair).path) == (None, [])


def test_a_close_concept_is_half_a_step_away_and_curation_shows_at_once(own_db):
    with indonet.open(own_db) as kb:
        assert similarity(kb, "iwn-4264", "uncle", "path") == 1 / 2
        kb.curation.correct_link("iwn-4264", "close", "pwn30-10736091-n", author="test")
        assert similarity(kb, "iwn-4264", "uncle", "path") == 1 / 1.5


def test_a_snapshot_that_has_ended_leaves_nothing_broken(starter_db):
    with indonet.open(starter_db) as kb:
        with kb.snapshot() as frozen:
            similarity(frozen, "dog", "bird")
        assert similarity(kb, "चाचा", "मामा", "path") == 1 / 3


def test_unknown_words_and_measures(kb):
    with pytest.raises(indonet.NotFound, match="zzzq"):
        similarity(kb, "dog", "zzzq")
    with pytest.raises(indonet.BadInput, match="not a measure"):
        similarity(kb, "dog", "dog", "cosine")
    assert similarities(kb, [("dog", "dog"), ("dog", ""), ("🙂", "dog")]) == [1, None, None]


def test_the_command_and_the_routes_agree(cli, client):
    body = client.get("/v1/similarity", params={"a": "चाचा", "b": "मामा", "measure": "path"}).json()
    assert body["score"] == 1 / 3
    assert json.loads(cli("similarity", "चाचा", "मामा", "-m", "path", "--json").stdout) == body
    assert "uncle" in cli("similarity", "चाचा", "मामा").stdout
    assert cli("similarity", "dog", "zzzq").exit_code == 1
    batch = {"pairs": [["चाचा", "मामा"], ["dog", "zzzq"]], "measure": "path"}
    assert client.post("/v1/similarity", json=batch).json() == {"scores": [1 / 3, None]}


def test_scores_on_the_real_wordnet_are_those_of_nltk(full_kb):
    """NLTK's own answers for dog.n.01 and cat.n.01."""
    scores = [
        similarity(full_kb, "pwn30-02084071-n", "pwn30-02121620-n", name) for name in ("path", "wup", "lch")
    ]
    assert scores == pytest.approx([0.2, 0.857143, 2.028148])
