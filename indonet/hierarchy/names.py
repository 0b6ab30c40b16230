"""Names: अजमेर under *city* is an instance, not a word that English lacks."""

from ..records import Parent
from .dictionary import Dictionary
from .graph import Graph, Node

# Nodes of IndoWordNet's ontology: Proper Noun, Mythological Character, Mythological Place.
_NAME_CATEGORIES = frozenset({3, 173, 214})


def mark_names(graph: Graph, dictionary: Dictionary, settled: set[str]) -> None:
    for node in graph.nodes.values():
        open_question = node.pos == "n" and node.kind in ("gap", "unlinked") and node.id not in settled
        if open_question and _is_name(node, dictionary):
            node.kind = "instance"
            node.parents = [Parent(edge.id, "instance", edge.source) for edge in node.parents]


def _is_name(node: Node, dictionary: Dictionary) -> bool:
    if not _NAME_CATEGORIES.isdisjoint(node.categories):
        return True
    entries = next(iter(dictionary.entries(node)), [])
    return bool(entries) and all("PROP" in entry.attributes or "iof>" in entry.uw for entry in entries)
