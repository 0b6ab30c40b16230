"""Meghawry's method for Arabic: all bigrams, a cut by frequency, a cut by PMI, and only then tag patterns."""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np

from ..arrays import Flags
from ..counting import Matches, counted
from ..measures import merit
from ..ngrams import measured
from ..patterns import Patterns, expand
from ..run import Findings, Run
from ..shards import View
from ..vocabulary import Tag

_LEAST_PMI = 3


def stage(type: str) -> Callable[[Run], Iterator[Findings]]:
    return partial(_find, type)


def _find(type: str, run: Run) -> Iterator[Findings]:
    if not (patterns := run.grammar.patterns(f"{type.replace('-', '_')}_after_pmi")):
        return
    vocabulary = run.vocabulary
    eligible = run.is_full_word | vocabulary.tagged(Tag.ADP, Tag.DET)
    shapes = Patterns(vocabulary, [sequence for own in patterns for sequence in expand(own)], eligible)
    article = run.grammar.text("attached_article")
    definite = vocabulary.where(lambda word: word.form.startswith(article) or "Definite=Def" in word.features)
    matcher = partial(_bigrams, shapes, definite)
    with counted(run.corpus, matcher) as everything:
        tally, distinct = everything.at_least(run.min_count)
    run.phase(type, "distinct bigrams", distinct)
    run.phase(type, "frequency", len(tally))
    measures = measured(run.corpus, tally)
    passed = (measures["pmi"] >= _LEAST_PMI) | run.is_tiny
    run.phase(type, "PMI", passed.sum())
    passed &= tally.mean("fits") >= 0.5
    run.phase(type, "patterns", passed.sum())
    # A demonstrative and its noun are in the paper's list, but seldom an expression.
    scores = merit(measures) * np.where(vocabulary.tagged(Tag.DET, Tag.PRON)[tally.words[:, 0]], 0.5, 1)

    def reasons(row: int) -> list[str]:
        tags = " ".join(Tag(tag).name for tag in vocabulary.tags[tally.words[row]])
        return [f"PMI {measures['pmi'][row]:.1f}, then the pattern {tags}"]

    yield Findings(type, run.corpus, matcher, tally, scores, measures, reasons, passed)


def _bigrams(shapes: Patterns, definite: Flags, view: View) -> Matches:
    is_word = view.having(view.vocabulary.is_word)
    starts = np.flatnonzero(is_word[:-1] & is_word[1:])
    first, second = definite[view.words[starts]], definite[view.words[starts + 1]]
    tags = view.tags[starts], view.tags[starts + 1]
    # An adjective agrees with its noun in definiteness, and the first term of an annexation has no article.
    agrees = np.select(
        [tags[1] == Tag.ADJ, (tags[0] == Tag.NOUN) & (tags[1] != Tag.ADP), tags[1] == Tag.NOUN],
        [first == second, ~first, second],
        True,
    )
    return Matches.runs(view.lemmas, starts, 2, fits=shapes.fit(view, starts) & agrees)
