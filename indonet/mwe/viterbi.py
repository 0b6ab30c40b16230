"""The analyser's choice among each word's readings, made for a whole shard at once."""

from dataclasses import dataclass

import numpy as np

from .arrays import Floats, Ints, last_outside

# A run of ambiguous words is cut after this many, by taking one word's likeliest reading.
_LONGEST_RUN = 200


@dataclass
class Lattice:
    """Each token type's options, one a row and the likeliest first. A missing option costs infinity."""

    costs: Floats
    states: Ints
    # By the states of two neighbours.
    gains: Floats

    def choose(self, tokens: Ints) -> Ints:
        """Each token's option on the cheapest path. The first and last token must have only one.

        Words with one option cut the text into short runs, and all runs advance together a word at a time.
        """
        width, places = len(self.costs), np.arange(len(tokens))
        ambiguous = np.isfinite(self.costs[1])[tokens]
        depths = (places - last_outside(ambiguous)) % _LONGEST_RUN
        closing = np.flatnonzero((depths[1:] == 0) & (depths[:-1] > 0)) + 1
        order = np.argsort(depths.astype(np.uint8), kind="stable")
        levels = np.split(order, np.cumsum(np.bincount(depths))[:-1])[1:]
        totals = np.full((width, len(tokens)), np.inf, np.float32)
        totals[0] = 0
        before = np.zeros((width, len(tokens)), np.int8)
        for level in levels:
            totals[:, level], before[:, level] = self._step(tokens, totals, level, width)
        chosen = np.zeros(len(tokens), np.int8)
        chosen[closing - 1] = self._step(tokens, totals, closing, 1)[1][0]
        for level in reversed(levels[1:]):
            chosen[level - 1] = before[chosen[level], level]
        return chosen

    def _step(self, tokens: Ints, totals: Floats, at: Ints, width: int) -> tuple[Floats, Ints]:
        """The cheapest way to each of the first `width` options at these places, and the option it comes from."""
        here, previous = tokens[at], tokens[at - 1]
        states = self.states[:width].take(here, axis=1)
        least = np.full(states.shape, np.inf, np.float32)
        source = np.zeros(states.shape, np.int8)
        for option, own in enumerate(totals):
            cost = own[at - 1] - self.gains.take(self.states[option][previous] * len(self.gains) + states)
            source += (cost < least) * (option - source)
            np.minimum(least, cost, out=least)
        return least + self.costs[:width].take(here, axis=1), source
