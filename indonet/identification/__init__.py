"""Marking each occurrence of a multiword expression in running text, as PARSEME defines the task."""

from .cupt import Marking, identify_file
from .identifier import Identifier, Occurrence, identify
from .model import Model, load_model, save_model
from .scoring import Score, Scores, score, score_files
from .training import train

__all__ = [
    "Identifier",
    "Marking",
    "Model",
    "Occurrence",
    "Score",
    "Scores",
    "identify",
    "identify_file",
    "load_model",
    "save_model",
    "score",
    "score_files",
    "train",
]
