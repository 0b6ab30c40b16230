"""A verb and its particle, next to each other or around the object: give up, call him up, ruft sie an."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ..arrays import Flags, Ints, last_outside
from ..counting import Matches, count
from ..measures import merit
from ..ngrams import measured_pairs
from ..run import Findings, Run
from ..shards import PARTICLE, View
from ..vocabulary import BREAKS, NOMINAL, Tag

TYPE = "verb-particle"

_LONGEST_OBJECT = 3
_LONGEST_CLAUSE = 20
# What the Penn, Brown and Stuttgart-Tübingen sets call a particle.
_OWN_TAGS = ("RP", "PTKVZ")


def find(run: Run) -> Iterator[Findings]:
    if not run.profile.verb_particles:
        return
    vocabulary = run.vocabulary
    particles = vocabulary.spelt(run.profile.verb_particles)
    marked = vocabulary.where(lambda word: word.own_tag.upper() in _OWN_TAGS, particles)
    matcher = _Particles(
        particles,
        marked | (particles & ~run.listed("also_prepositions")),
        vocabulary.tagged(Tag.VERB) & vocabulary.is_word,
        run.listed("after_prepositions"),
        run.grammar.holds("particles_end_clauses"),
    )
    tally = count(run.corpus, matcher, run.min_count_by_rule)
    measures = measured_pairs(run.corpus, tally)
    measures["separated"] = separated = tally.mean("separated")
    run.phase(TYPE, "a verb and a particle", len(tally))

    def reasons(row: int) -> list[str]:
        apart = [f"other words come between in {separated[row]:.0%}"] if separated[row] else []
        return ["a verb and a listed particle", *apart]

    passed = (measures["pmi"] > 0) | run.is_tiny
    yield Findings(TYPE, run.corpus, matcher, tally, merit(measures), measures, reasons, passed)


@dataclass
class _Particles:
    particles: Flags
    # Those that need no further sign that they are not prepositions.
    sure: Flags
    verbs: Flags
    # What makes a preposition of the particle before it: out of.
    spoilers: Flags
    end_clauses: bool

    def __call__(self, view: View) -> Matches:
        places = np.flatnonzero(view.having(self.particles))
        verbs, kept = self._in_clause(view, places) if self.end_clauses else self._nearby(view, places)
        if view.shard.heads is not None and view.shard.relations is not None:
            parsed = view.shard.relations[places] >= 0
            verbs = np.where(parsed, places + view.shard.heads[places], verbs)
            kept = np.where(parsed, view.shard.relations[places] == PARTICLE, kept)
        kept &= self.verbs[view.words[verbs]]
        return Matches.of(view.lemmas, verbs[kept], places[kept], separated=(places - verbs > 1)[kept])

    def _nearby(self, view: View, places: Ints) -> tuple[Ints, Flags]:
        in_object = view.tagged(*NOMINAL, Tag.PRON, Tag.DET, Tag.ADJ, Tag.NUM) & ~view.having(self.particles)
        verbs = last_outside(in_object)[places - 1]
        # With no noun phrase after it, it cannot be a preposition.
        stranded = view.tagged(*BREAKS, Tag.CCONJ, Tag.ADP, Tag.SCONJ, Tag.PART)[places + 1]
        sure = self.sure[view.words[places]]
        kept = np.where(places - verbs == 1, sure | stranded, sure & (stranded | (places - verbs == 2)))
        return verbs, kept & (places - verbs <= _LONGEST_OBJECT + 1) & ~self.spoilers[view.words[places + 1]]

    def _in_clause(self, view: View, places: Ints) -> tuple[Ints, Flags]:
        verbs = last_outside(~view.tagged(*BREAKS, Tag.VERB))[places - 1]
        return verbs, view.tagged(*BREAKS, Tag.CCONJ)[places + 1] & (places - verbs <= _LONGEST_CLAUSE)
