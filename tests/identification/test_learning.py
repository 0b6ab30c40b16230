import indonet
from indonet.mwe import Candidate
from indonet.mwe.learning import learned_scores
from indonet.review import worker
from indonet.review.desk import Desk
from indonet.review.jobs import Jobs
from indonet.review.models import Judgement, Order

NOUNS = ("काम", "मदद", "याद", "फैसला", "बात", "कोशिश", "शादी", "सेवा")


def candidate(noun, verb, score):
    return Candidate(f"{noun} {verb}", [noun, verb], "conjunct-verb", score, 3, {"pmi": 1.0}, [])


def test_ten_decisions_break_ties_but_leave_the_score_its_say(kb):
    examples = [
        (candidate(noun, verb, 0.5), verb == "करना") for noun in NOUNS[:5] for verb in ("करना", "देखना")
    ]
    left = [candidate("सेवा", "करना", 0.5), candidate("सेवा", "देखना", 0.5), candidate("सेवा", "करना", 0.1)]
    scores = learned_scores(kb, "hi", examples, left)
    assert 1 >= scores[0] > max(scores[1:]) >= 0
    assert scores == learned_scores(kb, "hi", examples, left)


def test_one_kind_of_decision_teaches_nothing(kb):
    assert learned_scores(kb, "hi", [(candidate("काम", "करना", 0.9), True)], [candidate("a", "b", 0.3)]) == [
        0.3
    ]


def test_a_rerank_job_reorders_what_is_left(own_db, tmp_path):
    rows = [f"उसने/PRON {noun}/NOUN किया/VERB ।/PUNCT" for noun in NOUNS] * 3
    rows += [f"उसने/PRON {noun}/NOUN {noun}/NOUN देखा/VERB ।/PUNCT" for noun in NOUNS] * 3
    (tmp_path / "corpus.txt").write_text("\n".join(rows), encoding="utf-8")
    with indonet.open(own_db) as kb:
        jobs, desk = Jobs(kb), Desk(kb)
        corpus = jobs.add_corpus(tmp_path / "corpus.txt", "hi", owner="tester")
        job = worker.run(
            kb, jobs.start(Order(corpus.id, types=["conjunct-verb", "reduplication"]), owner="tester").id
        )
        items = desk.items(job.id).results
        assert worker.run(kb, jobs.rerank(job.id, owner="tester").id).state == "failed"
        # The reviewer wants the type that the extractor ranks last.
        wanted = items[-1].candidate.type
        for item in items[::2]:
            verdict = "accept" if item.candidate.type == wanted else "reject"
            desk.decide(job.id, item.number, Judgement(verdict), reviewer="tester")
        assert worker.run(kb, jobs.rerank(job.id, owner="tester").id).state == "done"
        before, after = (
            [item.candidate.type == wanted for item in desk.items(job.id, status="open", order=order).results]
            for order in ("score", "learned")
        )
    assert after == sorted(before, reverse=True) != before
