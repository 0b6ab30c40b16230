import numpy as np
import pytest
from nltk.metrics import BigramAssocMeasures as Nltk

from indonet.mwe import MEASURES
from indonet.mwe.measures import association, frequency_ratio, ngram_association, scaled, t_of_difference
from indonet.mwe.windows import moments, offset_measures, xtract_strength

PEERS = {
    "pmi": Nltk.pmi,
    "log_likelihood": Nltk.likelihood_ratio,
    "dice": Nltk.dice,
    "t": Nltk.student_t,
    "chi_square": Nltk.chi_sq,
    "poisson_stirling": Nltk.poisson_stirling,
    "pmi2": lambda *counts: np.log2(Nltk.mi_like(*counts, power=2)),
    "phi": lambda f, words, n: np.sqrt(Nltk.phi_sq(f, words, n)) * np.sign(f * n - words[0] * words[1]),
}


@pytest.mark.parametrize("name", PEERS)
def test_measures_agree_with_nltk(name):
    chance = np.random.default_rng(1)
    together = chance.integers(1, 200, 200)
    first, second = together + chance.integers(0, 5000, (2, 200))
    theirs = [
        PEERS[name](int(f), (int(a), int(b)), 10**5) for f, a, b in zip(together, first, second, strict=True)
    ]
    assert association(together, first, second, 10**5)[name] == pytest.approx(theirs, rel=1e-6, abs=1e-6)


def test_worked_values():
    new_companies = association(8, 15828, 4675, 14_307_668)
    assert new_companies["t"] == pytest.approx(0.9999, abs=1e-4)
    assert new_companies["chi_square"] == pytest.approx(1.55, abs=0.01)
    assert association(70, 250 * 7.3, 556 * 7.3, 7.3e6)["pmi"] == pytest.approx(6.1, abs=0.05)
    assert t_of_difference([10, 50, 58], [0, 0, 7]) == pytest.approx([3.1622, 7.0710, 6.3257], abs=1e-3)
    assert frequency_ratio(2, 68, (14_307_668, 11_731_564)) == pytest.approx(0.0241, abs=1e-4)


def test_measures_that_nltk_lacks():
    found = association(4, 8, 16, 1024)
    assert (found["npmi"], found["salience"], found["cooccurrence"]) == pytest.approx(
        (5 / 8, 5 * np.log2(5), 3 / 8)
    )
    assert found["log_dice"] == pytest.approx(14 + np.log2(1 / 3))
    # Minus the log of a Poisson probability, here with a mean of 1/8, over the log of the corpus's size.
    assert found["significance"] == pytest.approx(
        (1 / 8 + 4 * np.log(8) + np.log(24)) / np.log(1024), rel=0.01
    )


def test_an_ngram_is_set_against_its_two_parts_and_tested_both_ways():
    found = ngram_association(5, (100, 40), (10, 6), 1000)
    assert (found["pmi2"], found["dice"]) == pytest.approx((np.log2(25 / 60), 10 / 16))
    both = Nltk.likelihood_ratio(5, (10, 40), 1000), Nltk.likelihood_ratio(5, (100, 6), 1000)
    assert found["log_likelihood"] == pytest.approx(np.mean(both))


@pytest.mark.parametrize("counts", [(3, 4, 4, 4), (1, 1, 1, 2), (5, 5, 5, 5), (1, 9, 9, 10)])
def test_repeated_words_and_tiny_corpora_give_finite_scores(counts):
    found = association(*counts)
    assert list(found) == list(MEASURES)
    assert np.isfinite(list(found.values())).all()


def test_scaling_keeps_the_order_of_negative_scores():
    assert scaled(np.array([-8.0, -2.0, -5.0])).tolist() == [0, 1, 0.5]


def test_offsets_and_xtract_figures():
    offsets = np.array([1, 2, 3, 4, 5])
    found = offset_measures(np.array([[0.0, 0, 2, 0, 2]]), offsets)
    assert (found["mean_offset"], found["offset_variance"], found["spread"]) == pytest.approx(
        (4, 4 / 3, 0.96)
    )
    counts = np.array([1, 3, 5])
    by_node = moments(np.array([7, 7, 9]), counts)[1]
    assert xtract_strength(counts, by_node[:, [0, 0, 1]]) == pytest.approx([-1, 1, 0])
