"""The knowledge base as linked data. Each name below is imported when it is first used."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .example_queries import examples
    from .graphs import graph, shapes
    from .sparql.endpoint import Endpoint
    from .sparql.messages import QueryLimits

_HOMES = {
    "Endpoint": "sparql.endpoint",
    "QueryLimits": "sparql.messages",
    "examples": "example_queries",
    "graph": "graphs",
    "shapes": "graphs",
}

__all__ = ["Endpoint", "QueryLimits", "examples", "graph", "shapes"]


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    found = globals()[name] = getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
    return found
