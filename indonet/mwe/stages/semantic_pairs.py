"""Two words that the wordnet relates: synonyms (धन दौलत), antonyms (दिन रात) or sisters (भाई बहन)."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np

from ...text.profiles import POS_OF_TAG
from ..arrays import Flags, Ints
from ..counting import Matches, count
from ..measures import merit
from ..ngrams import measured
from ..run import Findings, Run
from ..shards import View
from ..vocabulary import CONTENT, Tag

TYPE = "semantic-pair"

_WEIGHTS = {"antonyms": 1.0, "synonyms": 0.97, "sisters": 0.88, "": 0.0}
_MOST_LOOKED_UP = 20_000


def find(run: Run) -> Iterator[Findings]:
    vocabulary, corpus = run.vocabulary, run.unhyphenated
    eligible = vocabulary.tagged(*CONTENT) & vocabulary.is_word & ~vocabulary.is_fragment
    eligible &= ~run.verbs(run.profile.auxiliaries) & ~(
        vocabulary.tagged(Tag.ADJ, Tag.ADV) & run.listed("weak_words") & run.profile.verb_final
    )
    vectors = run.verbs(run.profile.vector_verbs)
    links = vocabulary.spelt(run.grammar.words("pair_links"))
    bare = run.grammar.holds("bare_pairs")
    for length in (2, 3):
        matcher = _Pairs(
            eligible, links, run.is_inflected, run.last_letters, vectors, bare, corpus.came_tagged, length
        )
        tally = count(corpus, matcher, run.min_count_by_rule)
        measures = measured(corpus, tally)
        scores = merit(measures)
        rows = np.flatnonzero((measures["pmi"] > 1) | run.is_tiny)
        rows = rows[np.argsort(-scores[rows], kind="stable")[:_MOST_LOOKED_UP]]
        relations = [""] * len(tally)
        for row in rows.tolist():
            relation = _relation(run, *tally.words[row, [0, -1]].tolist())
            # Sisters are many, so two may meet once by chance; and `front-end` is no pair, whatever its words are.
            lone = (
                relation == "sisters"
                and tally.counts[row] == 1
                and not (tally.sums["joined"][row] or run.is_tiny)
            )
            if not lone and (bare or length == 3 or relation == "antonyms"):
                relations[row] = relation
        weights = np.array([_WEIGHTS[relation] for relation in relations])
        run.phase(TYPE, "two words of one class", len(rows))
        run.phase(TYPE, "related in the wordnet", np.count_nonzero(weights))
        reasons = partial(_reasons, relations)
        yield Findings(TYPE, corpus, matcher, tally, scores * weights, measures, reasons, weights > 0)


@dataclass
class _Pairs:
    eligible: Flags
    links: Flags
    inflected: Flags
    last_letters: Ints
    vector_verbs: Flags
    # Whether the language pairs words with no hyphen or conjunction.
    bare: bool
    trust_tags: bool
    length: int

    def __call__(self, view: View) -> Matches:
        step, fit = self.length - 1, view.having(self.eligible)
        starts = np.flatnonzero(fit[:-step] & fit[step:] & (view.lemmas[:-step] != view.lemmas[step:]))
        first, last = view.words[starts], view.words[starts + step]
        tags = view.tags[starts], view.tags[starts + step]
        if self.length == 3:
            kept = (tags[0] == tags[1]) & self.links[view.words[starts + 1]]
        else:
            # Taggers often take the first of two nouns for an adjective.
            doubted = view.joined_at(starts) | (not self.trust_tags)
            kept = (tags[0] == tags[1]) | ((tags[0] != Tag.VERB) & (tags[1] != Tag.VERB) & doubted)
            kept &= ~self.vector_verbs[last] | self.vector_verbs[first]
            kept &= self.bare | view.joined_at(starts)
            kept &= ~self.inflected[first] | (self.last_letters[first] == self.last_letters[last])
        return Matches.runs(view.lemmas, starts[kept], self.length, joined=view.joined_at(starts[kept]))


def _relation(run: Run, first: int, second: int) -> str:
    found = ""
    tags = (Tag(run.vocabulary.tags[word]) for word in (first, second))
    for pos in dict.fromkeys(POS_OF_TAG[tag.name] for tag in tags):
        one, other = (run.lexicon.neighbours(run.headword(word), pos) for word in (first, second))
        if one.opposites & other.senses or other.opposites & one.senses:
            return "antonyms"
        if one.senses & other.senses:
            found = "synonyms"
        elif one.parents & other.parents:
            found = found or "sisters"
    return found


def _reasons(relations: list[str], row: int) -> list[str]:
    return [f"the words are {relations[row]} in the wordnet"]
