"""Smadja's Xtract: pairs that keep their distance, grown into the phrase around them and given a label."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np

from ..arrays import Flags, Floats, Ints, KeyIndex, keys_of
from ..counting import Matcher, Matches, count, counted
from ..measures import Measures, merit
from ..ngrams import measured_pairs
from ..run import Findings, Run
from ..shards import MARGIN, View
from ..tallies import Tally, joined, tally_rows
from ..vocabulary import BOUNDARY, BREAKS, CONTENT, Tag
from ..windows import both_sides, moments, neighbours, offset_measures, xtract_strength

TYPE = "collocation"

# The paper's k0, k1 and T. Its U0 of 10 was set for ten million words, and is scaled here to the corpus.
_STRENGTH, _PEAK, _GROWTH = 1, 1, 0.75
_SPREAD_PER_TOKEN = 1e-6
# Words on each side that a phrase may grow by.
_GROWN = 3
_LABELS = {
    "verb-object": {(Tag.VERB, Tag.NOUN)},
    "noun-verb": {(Tag.NOUN, Tag.VERB)},
    "adjective-noun": {(Tag.ADJ, Tag.NOUN), (Tag.NOUN, Tag.ADJ)},
    "noun-noun": {(Tag.NOUN, Tag.NOUN)},
    "verb-adverb": {(Tag.VERB, Tag.ADV), (Tag.ADV, Tag.VERB)},
    "verb-adjective": {(Tag.VERB, Tag.ADJ), (Tag.ADJ, Tag.VERB)},
}


def find(run: Run) -> Iterator[Findings]:
    if (window := run.options.window) < 2:
        return
    eligible = run.is_full_word & run.vocabulary.tagged(*CONTENT)
    eligible &= run.corpus.lemma_counts >= run.min_count
    pairs, measures, distances = _rigid_pairs(run, eligible, window)
    run.phase(TYPE, "Xtract: strength, spread and a peak", len(pairs))
    at_peak = _AtPeak(
        eligible, pairs.index, distances, np.zeros((len(pairs), window + 1 + 2 * _GROWN), np.int32)
    )
    at_peak.phrases = _grown(run, at_peak, len(pairs))
    tally = count(run.corpus, at_peak)
    shares = np.stack([tally.mean(label) for label in _LABELS])
    passed = (shares.max(axis=0) >= _GROWTH) & (tally.counts >= run.min_count)
    run.phase(TYPE, "Xtract: one syntactic label", passed.sum())
    measures = measured_pairs(run.corpus, tally) | measures

    def reasons(row: int) -> list[str]:
        label = list(_LABELS)[shares[:, row].argmax()]
        return [f"Xtract: {label}, mostly {distances[row]} words apart"]

    yield Findings(TYPE, run.corpus, at_peak, tally, 0.85 * merit(measures), measures, reasons, passed)


def _rigid_pairs(run: Run, eligible: Flags, window: int) -> tuple[Tally, Measures, Ints]:
    """Stage one. Pairs whose peak is at distance 1 are left to the tag patterns."""
    offsets = both_sides(window)
    pairs, strength = _strong_pairs(run, partial(_in_window, eligible, offsets))
    # Only now are the offsets counted, which for all pairs would take ten times the memory.
    placed = count(run.corpus, partial(_with_offsets, eligible, offsets, pairs.index))
    histograms = np.stack([placed.sums[str(offset)] for offset in offsets], axis=1)
    measures = offset_measures(histograms, offsets) | {"xtract_strength": strength}
    peaks = offsets[histograms.argmax(axis=1)]
    rigid = (measures["spread"] >= _SPREAD_PER_TOKEN * run.corpus.size) & (peaks > 1)
    rigid &= histograms.max(axis=1) >= histograms.mean(axis=1) + _PEAK * np.sqrt(measures["spread"])
    return pairs.take(rigid), {name: values[rigid] for name, values in measures.items()}, peaks[rigid]


def _strong_pairs(run: Run, matcher: Matcher) -> tuple[Tally, Floats]:
    """The frequent pairs that stand out among all those of their first word, and how far."""
    lemmas, frequent = run.vocabulary.lemmas, []
    by_lemma = np.zeros((3, len(run.vocabulary.keys)))
    with counted(run.corpus, matcher) as everything:
        for pairs, (nodes, own) in everything.parts.merged(partial(_summary, lemmas, run.min_count)):
            frequent.append(pairs)
            by_lemma[:, nodes] += own
    pairs = joined(frequent)
    strength = xtract_strength(pairs.counts, by_lemma[:, lemmas[pairs.words[:, 0]]])
    return pairs.take(strength >= _STRENGTH), strength[strength >= _STRENGTH]


def _summary(lemmas: Ints, min_count: int, pairs: Tally) -> tuple[Tally, tuple[Ints, Floats]]:
    return pairs.at_least(min_count), moments(lemmas[pairs.words[:, 0]], pairs.counts)


def _in_window(eligible: Flags, offsets: Ints, view: View) -> Matches:
    return Matches.of(view.lemmas, *neighbours(view, eligible, eligible, offsets))


def _with_offsets(eligible: Flags, offsets: Ints, wanted: KeyIndex, view: View) -> Matches:
    matches = _in_window(eligible, offsets, view)
    own, near = matches.places[wanted.find(matches.keys) >= 0].T
    return Matches.of(view.lemmas, own, near, **{str(offset): near - own == offset for offset in offsets})


@dataclass
class _AtPeak:
    """The occurrences of each pair at its usual distance."""

    eligible: Flags
    pairs: KeyIndex
    distances: Ints
    # For each pair, the lemma that belongs to its phrase at each place from `_GROWN` before it; else BOUNDARY.
    phrases: Ints

    def located(self, view: View) -> tuple[Ints, Ints, Ints]:
        """Each occurrence's row, its first word's place, and the places around it."""
        own, near = neighbours(view, self.eligible, self.eligible, np.arange(2, MARGIN + 1))
        rows = self.pairs.find(keys_of((view.lemmas[own], view.lemmas[near])))
        kept = np.append(self.distances, 0)[rows] == near - own
        around = own[kept, None] + np.arange(self.phrases.shape[1]) - _GROWN
        return rows[kept], own[kept], np.minimum(around, len(view.words) - 1)

    def __call__(self, view: View) -> Matches:
        rows, first, around = self.located(view)
        last = first + self.distances[rows]
        tags = view.tags[first] * np.int64(len(Tag)) + view.tags[last]
        labels = {name: np.isin(tags, [a * len(Tag) + b for a, b in own]) for name, own in _LABELS.items()}
        matches = Matches.of(view.lemmas, first, last, **labels)
        between = (around >= first[:, None]) & (around <= last[:, None])
        matches.shown = np.where(between | (view.lemmas[around] == self.phrases[rows]), around, 0)
        return matches


def _fillers(at_peak: _AtPeak, view: View) -> Tally:
    """A tally of (row, place, the lemma in that place)."""
    rows, _, around = at_peak.located(view)
    lemmas = np.where(view.tagged(*BREAKS)[around], BOUNDARY, view.lemmas[around])
    columns = np.broadcast_arrays(rows[:, None], np.arange(around.shape[1]), lemmas)
    table = np.stack(columns, axis=2, dtype=np.int32).reshape(-1, 3)
    return tally_rows(table, keys_of(table.T))


def _usual_fillers(occurrences: Ints, fillers: Tally) -> Ints:
    return fillers.words[fillers.counts >= _GROWTH * occurrences[fillers.words[:, 0]]].T


def _grown(run: Run, at_peak: _AtPeak, size: int) -> Ints:
    """Stage two: the words that fill a place in most occurrences, outwards from the pair until one does not."""
    width, lemmas = at_peak.phrases.shape[1], len(run.vocabulary.keys)
    usual = partial(_usual_fillers, count(run.corpus, at_peak).counts)
    phrases = np.zeros((size, width), np.int32)
    with run.corpus.tallied(partial(_fillers, at_peak)) as parts:
        for rows, places, fillers in parts.merged(usual):
            phrases[rows, places] = fillers
    inside = np.arange(width) - _GROWN <= at_peak.distances[:, None]
    phrases[:, :_GROWN] *= np.cumprod(phrases[:, _GROWN - 1 :: -1] > 0, axis=1, dtype=np.int32)[:, ::-1]
    phrases[:, _GROWN:] *= np.cumprod(((phrases > 0) | inside)[:, _GROWN:], axis=1, dtype=np.int32)
    # A phrase grows only as far as its last content word.
    is_content = np.bincount(run.vocabulary.lemmas, run.corpus.word_counts * at_peak.eligible, lemmas) > 0
    anchors = np.where(inside & (np.arange(width) >= _GROWN), True, is_content[phrases])
    phrases *= (
        np.maximum.accumulate(anchors, axis=1) & np.maximum.accumulate(anchors[:, ::-1], axis=1)[:, ::-1]
    )
    return phrases
