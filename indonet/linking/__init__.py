"""Which concept an expression belongs to. It sees the knowledge base only through `KnowledgeBase`."""

from .results import Suggestion
from .suggesting import suggest, suggest_english, suggest_for

__all__ = ["Suggestion", "suggest", "suggest_english", "suggest_for"]
