"""Association measures over arrays of counts. All are finite for any consistent counts."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Floats

Measures = dict[str, Floats]

MEASURES = (
    *("frequency", "pmi", "pmi2", "npmi", "log_likelihood", "dice", "log_dice", "t", "chi_square", "phi"),
    *("salience", "poisson_stirling", "cooccurrence", "significance", "combined"),
)


def association(together: ArrayLike, first: ArrayLike, second: ArrayLike, total: float) -> Measures:
    """The measures of pairs seen `together` times, whose parts occur `first` and `second` times in `total`."""
    return ngram_association(together, (first, second), (first, second), total)


def ngram_association(
    together: ArrayLike, words: tuple[ArrayLike, ArrayLike], parts: tuple[ArrayLike, ArrayLike], total: float
) -> Measures:
    """`words` counts an n-gram's first and last word, and `parts` it without its last and without its first.

    PMI, PMI², NPMI, Dice, logDice and salience set the n-gram against its two parts, as the thesis does. The
    tests take the mean of both directions: the opening against the last word, and the first word against the rest.
    """
    f, first, last, opening, rest = (np.asarray(count, np.float64) for count in (together, *words, *parts))
    pmi = np.log2(f * total / (opening * rest))
    surprise = np.log2(total / f)
    dice = 2 * f / (opening + rest)
    found = {
        "frequency": f,
        "pmi": pmi,
        "pmi2": np.log2(f * f / (opening * rest)),
        "npmi": np.where(surprise > 0, pmi / np.maximum(surprise, 1e-12), 1.0),
        "dice": dice,
        "log_dice": 14 + np.log2(dice),
        "salience": pmi * np.log2(f + 1),
        "cooccurrence": (f / opening + f / rest) / 2,
    }
    forwards = _tests(f, opening, last, total)
    bigram = words[0] is parts[0] and words[1] is parts[1]
    backwards = forwards if bigram else _tests(f, first, rest, total)
    found |= {name: (forwards[name] + backwards[name]) / 2 for name in forwards}
    found["combined"] = combined(found)
    return {name: found[name] for name in MEASURES}


def _tests(f: Floats, first: Floats, second: Floats, total: float) -> Measures:
    # A word beside itself is counted in both margins, which in a tiny corpus can exceed the total.
    size = np.maximum(total, first + second - f)
    cells = (f, first - f, second - f, size - first - second + f)
    margins = (first, second, size - first, size - second)
    expected = first * second / size
    spread = np.sqrt(margins[0] * margins[1] * margins[2] * margins[3])
    phi = (f * size - first * second) / np.where(spread > 0, spread, np.inf)
    entropy = sum(map(_x_log_x, cells)) - sum(map(_x_log_x, margins)) + _x_log_x(size)
    return {
        "log_likelihood": np.maximum(2 * entropy, 0),
        "t": (f - expected) / np.sqrt(f),
        "chi_square": size * phi * phi,
        "phi": phi,
        "poisson_stirling": f * (np.log2(f / expected) - 1),
        # How improbable so many meetings are under a Poisson law, per unit of corpus size (Quasthoff and Wolff).
        "significance": np.sign(f - expected)
        * (expected - f + f * np.log(f / expected) + np.log(2 * np.pi * f) / 2)
        / np.log(np.maximum(size, 2)),
    }


def _x_log_x(x: Floats) -> Floats:
    product: Floats = x * np.log(np.where(x > 0, x, 1))
    return product


def combined(measures: Mapping[str, Floats]) -> Floats:
    """The thesis's combined score, from 0 to 1: the mean of PMI², log-likelihood and Dice, each scaled.

    Log-likelihood and Dice are scaled as logarithms, or a few huge values would flatten all the others.
    """
    attraction = np.log1p(measures["log_likelihood"]) * (measures["t"] > 0)
    return (scaled(measures["pmi2"]) + scaled(attraction) + scaled(measures["log_dice"])) / 3


def scaled(values: Floats) -> Floats:
    """From minimum to maximum, which keeps the order of negative scores too."""
    if not values.size or (width := np.ptp(values)) < 1e-9:
        return np.ones_like(values)
    result: Floats = (values - values.min()) / width
    return result


def strength(measures: Mapping[str, Floats]) -> Floats:
    """The same three measures on a scale that does not depend on the other candidates, from 0 to 1.

    So lists of different types can be merged, and the best of a poor list does not look good.
    """
    bond = np.clip(1 + (measures["pmi2"] / 2 + measures["log_dice"] - 14) / 24, 0, 1)
    evidence = np.log1p(measures["log_likelihood"]) * (measures["t"] > 0)
    result: Floats = np.sqrt(bond * evidence / (evidence + 2.5))
    return result


def t_of_difference(first: ArrayLike, second: ArrayLike, sizes: tuple[float, float] = (1, 1)) -> Floats:
    """The t-test of differences between two counts, in samples of these sizes."""
    a, b = np.asarray(first, np.float64), np.asarray(second, np.float64)
    result: Floats = (a / sizes[0] - b / sizes[1]) / np.sqrt(a / sizes[0] ** 2 + b / sizes[1] ** 2)
    return result


def frequency_ratio(first: ArrayLike, second: ArrayLike, sizes: tuple[float, float]) -> Floats:
    """The ratio of relative frequencies. What was never seen counts as seen half a time."""
    result: Floats = (np.maximum(first, 0.5) / sizes[0]) / (np.maximum(second, 0.5) / sizes[1])
    return result


def merit(measures: Mapping[str, Floats]) -> Floats:
    """Strength, lowered for what is bunched in a few passages, or seen only once or twice."""
    result: Floats = measures["strength"] * measures["dispersion"] ** 0.25
    result *= np.sqrt(1 - 0.6 / measures["frequency"])
    return result
