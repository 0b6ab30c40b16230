"""Universal Words' links to concepts: those that sources give, and those that the evidence bears out."""

from collections.abc import Sequence
from dataclasses import dataclass

from .. import records
from ..results import UwLink
from .graph import Graph


@dataclass
class UwLinking:
    links: list[UwLink]
    entry_concepts: list[str | None]
    dangling: list[tuple[str, records.UwLink]]


def link_universal_words(
    graph: Graph,
    entries: Sequence[tuple[str, records.UwEntry]],
    links: Sequence[tuple[str, records.UwLink]],
) -> UwLinking:
    found = {}
    dangling = []
    for source, link in links:
        if node := graph.by_anchor.get(link.target):
            found[link.uw, node.id] = UwLink(link.uw, node.id, link.relation, link.score, link.method, source)
        else:
            dangling.append((source, link))
    meant = {link.uw: link.concept for link in found.values() if link.relation == "equivalent"}
    concepts = [meant.get(entry.uw) if entry.concept is None else entry.concept or None for _, entry in entries]
    return UwLinking([found[key] for key in sorted(found)], concepts, dangling)
