"""Closed-class expressions, which act as one function word: of course, afin que, के बारे में (Sharoff).

No list of known expressions is used. The evidence is frequency, containment, contexts shared with single words,
the word sequence's share of its tag sequence, and the shape of that sequence.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np

from ..arrays import Flags, Floats, Ints, KeyIndex, keys_of
from ..counting import Matches, Tally, count
from ..fixed_model import FixedModel
from ..measures import Measures
from ..ngrams import containment, frequencies, measured
from ..patterns import Patterns, compiled
from ..run import Findings, Run
from ..shards import View
from ..vocabulary import NOMINAL, Tag, tag_table
from ..word_classes import Contexts, induced_classes, spelling_ranks

TYPE = "fixed"

_LENGTHS = (4, 3, 2)
_SHAPES = ("connective", "adposition", "adverbial")
_CLOSED = (Tag.ADP, Tag.SCONJ, Tag.CCONJ, Tag.ADV, Tag.PART)
# With no tags, the commonest words stand for the closed classes.
_COMMONEST = 60
_MOST_EXAMINED = 10_000
_SINGLE_WORDS = 300
_NEAREST = 3
_CONTAINED = 0.9
_LEAST_SCORE = 0.15
# Brings the best probabilities level with the best scores of other types.
_SCALE = 0.85


def find(run: Run) -> Iterator[Findings]:
    vocabulary, corpus = run.vocabulary, run.corpus
    induced = run.options.induce_classes or not (corpus.came_tagged or run.profile.function_words)
    classes = induced_classes(corpus) if induced else vocabulary.tags
    closed = spelling_ranks(corpus) < _COMMONEST if induced else vocabulary.tagged(*_CLOSED)
    eligible = vocabulary.is_word & (induced | ~vocabulary.tagged(Tag.PROPN, Tag.NUM))
    # These expressions do not inflect, but their function words may elide or agree: alors qu', के and की.
    layer = np.where(vocabulary.tagged(Tag.ADP, Tag.SCONJ), vocabulary.lemmas, vocabulary.spellings)
    contexts = Contexts.of(corpus, classes)
    singles = contexts.of_words(_single_words(run, closed & eligible))
    longer: list[Tally] = []
    for length in _LENGTHS:
        tally = count(corpus, _Sequences(layer, eligible, closed, length), run.min_count)
        run.phase(TYPE, "frequency", len(tally))
        measures = measured(corpus, tally, layer)
        evidence = measures["log_likelihood"] * (measures["t"] > 0)
        rows = np.sort(
            np.argsort(-evidence, kind="stable")[: min(_MOST_EXAMINED, np.count_nonzero(evidence))]
        )
        run.phase(TYPE, "association", len(rows))
        measures = {name: values[rows] for name, values in measures.items()}
        matcher = _Sequences(layer, eligible, closed, length, KeyIndex(tally.keys[rows]))
        matcher.shapes = None if induced else _shapes(run, eligible, length)
        matcher.verb_final = run.profile.verb_final
        tally = count(corpus, matcher)
        measures |= _features(run, tally, measures, layer, classes)
        measures["containment"] = containment(layer, tally, longer)
        likeness = contexts.of_matches(matcher, tally.index) @ singles.T
        measures["word_likeness"] = np.sort(likeness, axis=1)[:, -_NEAREST:].sum(axis=1) / _NEAREST
        scores = (run.options.fixed_model or FixedModel()).probabilities(measures)
        longer.append(tally.take(measures["cut_short"] < 0.5))
        passed = measures["containment"] < _CONTAINED
        run.phase(TYPE, "containment", passed.sum())
        passed &= measures["cut_short"] < 0.9
        run.phase(TYPE, "a whole unit in its context", passed.sum())
        # Without tags no shape is known, so all scores are low and only their order tells.
        passed &= (scores >= _LEAST_SCORE) | induced
        run.phase(TYPE, "the logistic model", passed.sum())
        yield Findings(
            TYPE, corpus, matcher, tally, _SCALE * scores, measures, partial(_reasons, measures), passed
        )


@dataclass
class _Sequences:
    layer: Ints
    eligible: Flags
    closed: Flags
    length: int
    # Once the frequent sequences are known, only those are matched, and described.
    wanted: KeyIndex | None = None
    shapes: dict[str, Patterns] | None = None
    verb_final: bool = False

    def __call__(self, view: View) -> Matches:
        fit, closed = view.having(self.eligible), view.having(self.closed)
        steps = range(self.length)
        starts = np.flatnonzero(
            np.all([np.roll(fit, -step) for step in steps], axis=0)
            & np.any([np.roll(closed, -step) for step in steps], axis=0)
        )
        layer = view.having(self.layer)
        if self.wanted is None:
            return Matches.runs(layer, starts, self.length)
        starts = starts[self.wanted.find(keys_of(layer[starts + step] for step in steps)) >= 0]
        return Matches.runs(layer, starts, self.length, **self._described(view, starts))

    def _described(self, view: View, starts: Ints) -> dict[str, Flags]:
        pause = view.tagged(Tag.END, Tag.PUNCT)
        set_off = {"set_off": pause[starts - 1] & pause[starts + self.length]}
        if self.shapes is None:
            nothing = np.zeros(len(starts), np.bool_)
            return (
                dict.fromkeys((*_SHAPES, "cut_short", "opens_with_noun", "ends_in_noun", "has_verb"), nothing)
                | set_off
            )
        found = {name: np.zeros(len(starts), np.bool_) for name in _SHAPES}
        found |= {name: own.fit(view, starts) for name, own in self.shapes.items()}
        places = starts[:, None] + np.arange(self.length)
        found["has_verb"] = view.tagged(Tag.VERB, Tag.AUX)[places].any(axis=1)
        found["ends_in_noun"] = view.tagged(Tag.NOUN)[places[:, -1]]
        found["cut_short"] = _cut_short(view, starts, places[:, -1], self.verb_final)
        found["opens_with_noun"] = view.tagged(Tag.NOUN, Tag.ADJ)[starts]
        return found | set_off


def _cut_short(view: View, first: Ints, last: Ints, verb_final: bool) -> Flags:
    """Whether the word at either end belongs to a phrase that goes on outside the sequence."""

    def are(places: Ints, *tags: Tag) -> Flags:
        return tag_table(*tags)[view.tags[places]]

    at_end = (
        are(last, Tag.DET, Tag.CCONJ, Tag.AUX)
        | (are(last, Tag.ADJ) & are(last + 1, *NOMINAL, Tag.ADJ))
        | (are(last, Tag.ADV) & are(last + 1, Tag.ADJ, Tag.NUM))
        | (are(last, Tag.NOUN) & are(last + 1, *NOMINAL, Tag.ADJ))
        | (are(last, Tag.PRON) & ~are(last - 1, Tag.ADP, Tag.PRON))
    )
    at_start = (
        are(first, Tag.AUX, Tag.CCONJ)
        | (are(first, Tag.NOUN) & are(first - 1, Tag.DET, Tag.ADJ, Tag.NUM, Tag.ADP, Tag.AUX, Tag.VERB))
        | (are(first, Tag.ADJ) & are(first - 1, Tag.DET, Tag.AUX, Tag.ADV, *NOMINAL))
        | (are(first, Tag.ADV) & are(first - 1, Tag.ADP) & (not verb_final))
    )
    if verb_final:
        return (
            at_end
            | at_start
            | (are(first, Tag.ADP) & ~are(last, Tag.ADP, Tag.SCONJ))
            | (are(last + 1, Tag.ADP))
        )
    # A preposition between two nouns mostly ties them: salle de bain.
    return at_end | at_start | (are(first, Tag.ADP) & are(last, Tag.NOUN) & are(first - 1, Tag.NOUN))


def _shapes(run: Run, eligible: Flags, length: int) -> dict[str, Patterns]:
    patterns = {
        name: compiled(run.vocabulary, run.grammar.patterns(f"fixed_{name}s"), eligible) for name in _SHAPES
    }
    return {name: one for name, own in patterns.items() for one in own if one.length == length}


def _single_words(run: Run, closed: Flags) -> Ints:
    """A row for each of the commonest closed-class words, and -1 for other word types."""
    counts = np.where(closed, run.corpus.word_counts, 0)
    commonest = np.argsort(-counts, kind="stable")[: min(_SINGLE_WORDS, np.count_nonzero(counts))]
    rows = np.full(len(counts), -1)
    rows[commonest] = np.arange(len(commonest))
    return rows


def _features(run: Run, tally: Tally, measures: Measures, layer: Ints, classes: Ints) -> Measures:
    found = {name: tally.mean(name) for name in tally.sums if name != "passages"}
    # On a scale that does not grow with the corpus, so that a model carries over from a small treebank.
    found["log_evidence"] = np.log1p(measures["log_likelihood"] * min(1, 50_000 / run.corpus.size) ** 0.75)
    found["boundness"] = tally.counts / run.corpus.counts_by(layer)[tally.words].min(axis=1)
    alike: Floats = np.maximum(frequencies(run.corpus, classes, tally.words), tally.counts)
    found["sequence_ratio"] = np.log(tally.counts / alike)
    found["length"] = np.full(len(tally), float(tally.words.shape[1]))
    return found


def _reasons(measures: Measures, row: int) -> list[str]:
    shapes = [f"shaped like a compound {name}" for name in _SHAPES if measures[name][row] >= 0.5]
    return [
        *shapes,
        f"{np.exp(measures['sequence_ratio'][row]):.0%} of its tag sequence",
        f"{measures['boundness'][row]:.0%} of its rarest word's occurrences",
        f"its contexts overlap those of single function words by {measures['word_likeness'][row]:.0%}",
    ]
