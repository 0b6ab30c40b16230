"""Which concept an expression belongs to. It sees the knowledge base only through `KnowledgeBase`."""

from .accepting import link_if_sure
from .aligned_text import AlignedText, align, align_lines
from .discovery import extract_parallel, with_alignments
from .english import suggest_english
from .results import Suggestion
from .suggesting import suggest, suggest_for

__all__ = [
    "AlignedText",
    "Suggestion",
    "align",
    "align_lines",
    "extract_parallel",
    "link_if_sure",
    "suggest",
    "suggest_english",
    "suggest_for",
    "with_alignments",
]
