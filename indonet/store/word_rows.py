"""The rows of the search index."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from ..hierarchy import Assembly
from ..hierarchy.graph import MergedSynset, Node
from ..hierarchy.homographs import homographs
from ..hierarchy.sense_order import commonness, estimated_rank, numbered_rank
from ..records import Inflection, UwEntry
from ..text.keys import search_key
from ..uw import headword
from .schema import SEPARATOR

Row = tuple[Any, ...]
# A dictionary entry with its source and its concept.
Reading = tuple[str, UwEntry, str | None]


def word_rows(
    built: Assembly, synsets: list[tuple[MergedSynset, Node]], readings: list[Reading]
) -> Iterator[Row]:
    """A word has one row for each of its concepts, best sense first."""
    senses: dict[str, list[Row]] = defaultdict(list)
    places = {id: place for place, id in enumerate(built.lexicons)}
    in_dictionary = {(entry.lemma, concept) for _, entry, concept in readings}
    common: dict[str, float] = {}
    for number, (synset, node) in enumerate(synsets):
        lang, lexicon, size = synset.lang, places[synset.lexicon], len(synset.members)
        for place, member in enumerate(synset.members):
            if member.number:
                rank = numbered_rank(synset.pos, member.number)
            else:
                if node.id not in common:
                    common[node.id] = commonness(node, built.graph)
                rank = estimated_rank(place, size, common[node.id], (member.lemma, node.id) in in_dictionary)
            senses[search_key(member.lemma)].append(
                (lang, lexicon, rank, number, member.lemma, member.count, node.id, True)
            )
    for key, sense in _dictionary_words(built, readings, senses, len(places)):
        senses[key].append(sense)

    forms_of = homographs(
        (synset for synset, _ in synsets), (form for _, form in built.evidence.each(Inflection))
    )
    also = {word: SEPARATOR.join(bases) for word, bases in forms_of.items()}
    for key in sorted(senses):
        found = senses.pop(key)
        found.sort()
        seen = set()
        for order, (lang, _, _, number, lemma, count, meaning, in_synset) in enumerate(found):
            if key and (lang, meaning) not in seen:
                seen.add((lang, meaning))
                synset_number, reading = (number, None) if in_synset else (None, number)
                yield key, lang, order, lemma, count, synset_number, reading, also.get((key, lang))


def _dictionary_words(
    built: Assembly, readings: list[Reading], senses: dict[str, list[Row]], after: int
) -> list[tuple[str, Row]]:
    """The UW dictionaries' words. An unlinked reading is indexed only for a word with no concept at all."""
    found: list[tuple[str, Row]] = []
    for number, (_, entry, concept) in enumerate(readings):
        if not entry.lemma:
            continue
        rank, meaning = -(entry.score or 0), concept or entry.uw
        place = after if concept else after + 1
        found.append(
            (search_key(entry.lemma), (entry.lang, place, rank, number, entry.lemma, 0, meaning, False))
        )
        node = built.graph.nodes[concept] if concept else None
        if node is None or node.kind != "english":
            english = headword(entry.uw)
            key = search_key(english)
            # A headword that WordNet has is reached through WordNet, unless it is also somebody's name.
            if (node and node.kind == "instance") or all(sense[0] != "en" for sense in senses.get(key, ())):
                found.append((key, ("en", place, rank, number, english, 0, meaning, False)))
    linked = {(key, sense[0]) for key, sense in found if sense[1] == after}
    return [
        (key, sense)
        for key, sense in found
        if sense[1] == after
        or not ((key, sense[0]) in linked or any(known[0] == sense[0] for known in senses.get(key, ())))
    ]
