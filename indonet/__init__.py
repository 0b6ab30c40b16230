"""A multilingual lexical knowledge base for Indian languages.

Importing reads no data and opens no connection; each name below is imported when it is first used.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from .errors import BadFile, BadInput, Conflict, IndoNetError, LimitExceeded, NotFound, Unavailable

if TYPE_CHECKING:
    from .exporting import export
    from .fetching import fetch
    from .knowledge_base import KnowledgeBase
    from .loading import load, remove
    from .opening import open
    from .selection import Selection

__version__ = "0.1.0"

_HOMES = {
    "KnowledgeBase": "knowledge_base",
    "Selection": "selection",
    "export": "exporting",
    "fetch": "fetching",
    "load": "loading",
    "open": "opening",
    "remove": "loading",
}

__all__ = [
    "BadFile",
    "BadInput",
    "Conflict",
    "IndoNetError",
    "KnowledgeBase",
    "LimitExceeded",
    "NotFound",
    "Selection",
    "Unavailable",
    "export",
    "fetch",
    "load",
    "open",
    "remove",
]


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'indonet' has no attribute {name!r}")
    found = globals()[name] = getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
    return found
