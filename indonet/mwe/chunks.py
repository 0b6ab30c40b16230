"""A chunker over tags that pairs each noun with its verb, across modifiers and negation."""

from dataclasses import dataclass

import numpy as np

from .arrays import Flags, Ints, last_outside, next_outside
from .shards import OBJECT, OBLIQUE, PASSIVE_SUBJECT, View
from .vocabulary import Tag

# Five words on each side make Todirascu's window of eleven.
REACH = 5


@dataclass
class Arguments:
    """Nouns with their verbs, by place. 0 stands for a word that is not there."""

    verbs: Ints
    adpositions: Ints
    determiners: Ints
    nouns: Ints
    # Whether an adjective, a number or another noun modifies the noun.
    modified: Flags
    passive: Flags


@dataclass
class Chunker:
    verb_final: bool
    # Each is a property of word types.
    nouns: Flags
    determiners: Flags
    # Negation and emphatic particles, which may stand between a noun and its verb.
    particles: Flags
    passive_auxiliaries: Flags

    def arguments(self, view: View) -> Arguments:
        """By the corpus's dependencies where it has them, and else by tags."""
        nouns = np.flatnonzero(view.having(self.nouns))
        nouns = nouns[view.tags[nouns + 1] != Tag.NOUN]
        modifier = view.tagged(Tag.ADJ, Tag.NUM) | (view.tagged(Tag.NOUN) & (not self.verb_final))
        modifier |= view.tagged(Tag.ADV) & np.roll(view.tagged(Tag.ADJ), -1) & (not self.verb_final)
        before = last_outside(modifier)[nouns - 1]
        is_determiner = view.having(self.determiners)
        determiners = np.where(is_determiner[before], before, 0)
        modified = (before < nouns - 1) | ((view.tags[nouns + 1] == Tag.ADJ) & (not self.verb_final))
        if self.verb_final:
            verbs, adpositions, passive = self._verbs_after(view, nouns)
        else:
            verbs, adpositions, passive = self._verbs_before(view, nouns, last_outside(is_determiner)[before])
        found = (view.tags[verbs] == Tag.VERB) & (np.abs(verbs - nouns) <= REACH)
        if view.shard.heads is not None and view.shard.relations is not None:
            relations = view.shard.relations[nouns]
            parsed = relations >= 0
            verbs = np.where(parsed, nouns + view.shard.heads[nouns], verbs)
            passive = np.where(parsed, relations == PASSIVE_SUBJECT, passive)
            adpositions = np.where(parsed & passive, 0, adpositions)
            governed = np.isin(relations, (OBJECT, OBLIQUE, PASSIVE_SUBJECT)) & (view.tags[verbs] == Tag.VERB)
            found = np.where(parsed, governed, found)
        return Arguments(*(own[found] for own in (verbs, adpositions, determiners, nouns, modified, passive)))

    def _verbs_after(self, view: View, nouns: Ints) -> tuple[Ints, Ints, Flags]:
        adpositions = np.where(view.tags[nouns + 1] == Tag.ADP, nouns + 1, 0)
        verbs = next_outside(view.having(self.particles))[np.maximum(nouns, adpositions) + 1]
        return verbs, adpositions, np.zeros(len(nouns), np.bool_)

    def _verbs_before(self, view: View, nouns: Ints, before: Ints) -> tuple[Ints, Ints, Flags]:
        adpositions = np.where(view.tags[before] == Tag.ADP, before, 0)
        aside = view.tagged(Tag.ADV) | view.having(self.particles)
        verbs = last_outside(aside)[before - (adpositions > 0)]
        # A participle between an article and its noun is a modifier: the dining room.
        attributive = (
            view.tagged(Tag.DET, Tag.ADJ, Tag.NUM)[verbs - 1] | view.having(self.determiners)[verbs - 1]
        )
        verbs[attributive & (verbs == before) & (view.tags[before + 1] != Tag.DET)] = 0
        # A noun that no verb precedes may be the subject of a passive: a decision was never made.
        later = next_outside(aside | view.tagged(Tag.AUX))[nouns + 1]
        helpers = np.cumsum(view.having(self.passive_auxiliaries))
        passive = (view.tags[verbs] != Tag.VERB) & (adpositions == 0) & (helpers[later - 1] > helpers[nouns])
        return np.where(passive, later, verbs), adpositions, passive
