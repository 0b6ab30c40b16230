"""The resolver on NTREX news: how much it resolves, and how often it is right."""

import gzip
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from pathlib import Path

import indonet
from indonet import KnowledgeBase
from indonet.resolving import Span, resolve_many
from indonet.resolving.resolver import Resolver, Unit, is_content_word
from indonet.text.keys import search_key
from indonet.text.profiles import profile
from indonet.text.tokens import tokenize, words

from .harness import Bench, Row

DIRECTIONS = (("hi", "en"), ("en", "hi"))
# NTREX is in order of its articles, so the halves share next to none.
HALVES = {"development half": slice(0, 998), "held-out half": slice(998, None)}
EVERY_SENSE = 1000


class PriorsOnly(Resolver):
    def gains(self, units: Sequence[Unit]) -> list[None]:
        return [None] * len(units)


def run(bench: Bench) -> Iterator[Row]:
    texts = {lang: lines(bench.data / "parallel" / f"ntrex.{lang}.txt") for lang in ("hi", "en")}
    with indonet.open(bench.full_db) as kb:
        for source, target in DIRECTIONS:
            for name, half in HALVES.items():
                for what, share in accuracy(
                    kb, texts[source][half], texts[target][half], source, target
                ).items():
                    yield Row(f"{source} to {target}, {name}: {what}", share, "%")


def lines(path: Path) -> list[str]:
    content = path.read_bytes()
    return (gzip.decompress(content) if path.suffix == ".gz" else content).decode().splitlines()


def accuracy(
    kb: KnowledgeBase, texts: list[str], references: list[str], source: str, target: str
) -> dict[str, float]:
    """Every way of choosing a translation is scored on the same spans; no translation counts as a miss."""
    resolved = resolve_many(kb, texts, source, target)
    with kb.reading():
        unranked = list(map(PriorsOnly(kb, source, target, EVERY_SENSE).resolve, texts))
    hits: Counter[str] = Counter()
    listed = cache(partial(first_listed, kb, source=source, target=target))
    for spans, plain_spans, reference in zip(resolved, unranked, references, strict=True):
        appears = finder(kb, reference, target)
        for span, plain in zip(spans, plain_spans, strict=True):
            chosen = {
                "first sense, any part of speech": listed(span.lemma, None),
                "first sense in the tagged part of speech": listed(span.lemma, span.pos),
                "the same, with the resolver's choice of words": first_sense(kb, plain, source),
                "with priors": first_translation(plain),
                "with the surrounding words (the resolver)": first_translation(span),
            }
            hits.update({name: appears(word) for name, word in chosen.items()})
    total = sum(map(len, resolved))
    return coverage(kb, texts, resolved, source) | {name: 100 * count / total for name, count in hits.items()}


def coverage(kb: KnowledgeBase, texts: list[str], resolved: list[list[Span]], lang: str) -> dict[str, float]:
    """A word is resolved if it lies in a span whose best sense is a concept, not a bare dictionary entry."""
    content: list[tuple[str, bool]] = []
    for text, spans in zip(texts, resolved, strict=True):
        tokens = tokenize(text, lang)
        parts = [part for span in spans if span.concepts[0].id for part in span.parts]
        for token, tag in zip(tokens, kb.analyser(lang).tag([token.text for token in tokens]), strict=True):
            if is_content_word(token.text, tag, profile(lang)):
                content.append((tag, any(start < token.end <= end for start, end in parts)))
    common = [found for tag, found in content if tag != "PROPN"]
    return {
        "content words resolved, names included": 100 * sum(found for _, found in content) / len(content),
        "content words resolved, without names": 100 * sum(common) / len(common),
    }


def finder(kb: KnowledgeBase, reference: str, lang: str) -> Callable[[str], bool]:
    """Tells whether the reference has a translation's words in a row, each as written or as its lemma."""
    tokens = words(reference.replace("-", " "), lang)
    forms = [
        set(map(search_key, pair)) for pair in zip(tokens, kb.analyser(lang).lemmatize(tokens), strict=True)
    ]

    def appears(translation: str) -> bool:
        keys = search_key(translation).split()
        starts = range(len(forms) - len(keys) + 1 if keys else 0)
        return any(all(key in forms[start + step] for step, key in enumerate(keys)) for start in starts)

    return appears


def first_listed(kb: KnowledgeBase, lemma: str, pos: str | None, source: str, target: str) -> str:
    """The first word for the first sense that has any, all in the lexicon's own order."""
    for hit in kb.lookup(lemma, source, pos, inexact=False):
        found = (
            kb.renderings(hit.concept, target) if hit.concept else kb.translate(lemma, source, target, pos)
        )
        if found:
            return found[0].lemmas[0] if hit.concept else found[0].lemma
    return ""


def first_sense(kb: KnowledgeBase, span: Span, source: str) -> str:
    """The resolver's first word for the lexicon's first sense that has any."""
    order = [word.concept for word in kb.senses(search_key(span.lemma), source)]
    senses = sorted(span.concepts, key=lambda concept: order.index(concept.id))
    return next((concept.translations[0].lemma for concept in senses if concept.translations), "")


def first_translation(span: Span) -> str:
    return next((word.lemma for word in span.concepts[0].translations), "")
