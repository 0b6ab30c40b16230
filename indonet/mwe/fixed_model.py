"""The logistic model that ranks closed-class expressions, with weights that need no training."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from .arrays import Floats

_BIAS = -4.8
_WEIGHTS = {
    "log_evidence": 0.6,
    "dispersion": 1.0,
    "boundness": 0.8,
    "sequence_ratio": 0.2,
    "word_likeness": 0.8,
    "containment": -0.4,
    "connective": 2.8,
    "adposition": 2.5,
    "adverbial": 2.5,
    "cut_short": -1.5,
    "set_off": 0.8,
    "opens_with_noun": -0.6,
    "ends_in_noun": -0.5,
    "has_verb": -0.7,
    "length": -0.15,
}
FEATURES = tuple(_WEIGHTS)


@dataclass(frozen=True)
class FixedModel:
    """Numbers only, so it can be sent to another process or stored as JSON."""

    # In the order of `FEATURES`.
    weights: tuple[float, ...] = tuple(_WEIGHTS.values())
    bias: float = _BIAS

    def probabilities(self, measures: Mapping[str, Floats]) -> Floats:
        result: Floats = 0.5 + 0.5 * np.tanh((feature_table(measures) @ self.weights + self.bias) / 2)
        return result


def feature_table(measures: Mapping[str, Floats]) -> Floats:
    return np.stack([measures[name] for name in FEATURES], axis=1)
