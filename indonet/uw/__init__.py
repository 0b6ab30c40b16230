"""Universal Words, the vocabulary of UNL: a headword narrowed by restrictions, as in `tree(icl>plant)`."""

from .labels import ARGUMENT_LABELS, LABELS
from .syntax import Restriction, Uw, arguments, canonical, check, headword, parse

__all__ = [
    "ARGUMENT_LABELS",
    "LABELS",
    "Restriction",
    "Uw",
    "arguments",
    "canonical",
    "check",
    "headword",
    "parse",
]
