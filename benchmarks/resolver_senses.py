"""How often the resolver picks the right concept, on the wordnets' own example sentences.

A translation can be found in a reference though its concept is wrong; here the concept itself is known.
"""

import random
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

import indonet
from indonet import KnowledgeBase
from indonet.resolving.entries import Entries
from indonet.resolving.resolver import Resolver
from indonet.store.connection import Connection
from indonet.store.senses import SenseRow
from indonet.text.keys import search_key

from .harness import Bench, Row
from .resolver import PriorsOnly

SENTENCES = 6000


class WithoutExamples(Entries):
    """The sentences under test are hidden from the resolver."""

    def senses_of(self, db: Connection, key: str, pos: str) -> list[SenseRow]:
        return [replace(row, examples="") for row in super().senses_of(db, key, pos)]


class Example(NamedTuple):
    text: str
    concept: str
    # Each word's key with its weight: its sense's share of running text, as far as tag counts tell.
    weights: dict[str, float]


def run(bench: Bench) -> Iterator[Row]:
    with indonet.open(bench.full_db) as kb:
        for lexicon, source, target in (("iwn-hi", "hi", "en"), ("pwn30", "en", "hi")):
            for what, share in accuracy(kb, examples(kb, lexicon), source, target).items():
                yield Row(f"{source}: right concept for an ambiguous word, {what}", share, "%")


def examples(kb: KnowledgeBase, lexicon: str) -> list[Example]:
    """Where senses have tag counts, only the senses that were met in tagged text."""
    found = [
        Example(
            text, synset.concept, {search_key(s.lemma): s.count / len(synset.examples) for s in synset.senses}
        )
        for synset in kb.synsets(lexicon)
        for text in synset.examples
    ]
    counted = [example for example in found if any(example.weights.values())]
    found = counted or [example._replace(weights=dict.fromkeys(example.weights, 1.0)) for example in found]
    return random.Random(0).sample(found, min(SENTENCES, len(found)))


def accuracy(kb: KnowledgeBase, tests: list[Example], source: str, target: str) -> dict[str, float]:
    right: Counter[str] = Counter()
    total = 0.0
    with kb.reading():
        with_context, priors_only = Resolver(kb, source, target, 1), PriorsOnly(kb, source, target, 1)
        with_context.entries = priors_only.entries = WithoutExamples(source, target, kb.languages())
        for text, concept, weights in tests:
            for span, plain in zip(with_context.resolve(text), priors_only.resolve(text), strict=True):
                key = search_key(span.lemma)
                listed = [word.concept for word in kb.senses(key, source) if word.pos == span.pos]
                if key in weights and concept in listed and len(listed) > 1:
                    # The root keeps a few very common verbs from deciding the figure.
                    weight = weights[key] ** 0.5
                    total += weight
                    right["first sense"] += weight * (listed[0] == concept)
                    right["with priors"] += weight * (plain.concepts[0].id == concept)
                    right["with the surrounding words"] += weight * (span.concepts[0].id == concept)
    return {name: 100 * count / total for name, count in right.items()}
