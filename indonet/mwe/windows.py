"""Words that occur near each other: the mean and variance of their offsets, and Xtract's figures."""

import numpy as np

from ..errors import BadInput
from .arrays import Flags, Floats, Ints, totals_by
from .measures import Measures
from .shards import MARGIN, View
from .vocabulary import BREAKS


def check_window(window: int, least: int = 0) -> None:
    if not least <= window <= MARGIN:
        raise BadInput(f"the window must be from {least} to {MARGIN} words")


def neighbours(view: View, nodes: Flags, collocates: Flags, offsets: Ints) -> tuple[Ints, Ints]:
    """The places of each node and of each collocate at one of these offsets, with no punctuation between."""
    clauses, places = np.cumsum(view.tagged(*BREAKS)), np.flatnonzero(view.having(nodes))
    own, near = np.repeat(places, len(offsets)), (places[:, None] + offsets).ravel()
    kept = (
        view.having(collocates)[near]
        & (clauses[own] == clauses[near])
        & (view.lemmas[own] != view.lemmas[near])
    )
    return own[kept], near[kept]


def both_sides(window: int) -> Ints:
    return np.array([offset for offset in range(-window, window + 1) if offset])


def offset_measures(histograms: Floats, offsets: Ints) -> Measures:
    """From each pair's count at each offset: the mean offset, its sample variance, and Xtract's spread."""
    total = histograms.sum(axis=1)
    mean = histograms @ offsets / total
    squares = (histograms * (offsets - mean[:, None]) ** 2).sum(axis=1)
    return {
        "mean_offset": mean,
        "offset_variance": squares / np.maximum(total - 1, 1),
        "spread": histograms.var(axis=1),
    }


def xtract_strength(nodes: Ints, counts: Ints) -> Floats:
    """How many standard deviations each count lies above the mean of its node's collocates."""
    size = totals_by(nodes, np.ones(len(nodes)))
    above = counts - totals_by(nodes, counts) / size
    result: Floats = above / np.maximum(np.sqrt(totals_by(nodes, above**2) / size), 1e-9)
    return result
