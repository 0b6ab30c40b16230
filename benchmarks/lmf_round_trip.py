"""The whole knowledge base through the extended LMF and back: same bytes, same answers, and the cost."""

import filecmp
import hashlib
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from pathlib import Path

import indonet
from indonet import KnowledgeBase

from .harness import INDONET, Bench, Row, process

# Lookups, translations and the answers about one term are asked for every so many words and terms.
_EVERY = 200


def answers(kb: KnowledgeBase, every: int = 1) -> Iterator[tuple[str, object]]:
    """All that a knowledge base holds, by kind, but for the list of files that it was loaded from."""
    yield "stats", replace(kb.stats(), sample=False)
    yield from (("sources", replace(source, parts=[])) for source in kb.sources())
    yield from (("lexicons", lexicon) for lexicon in kb.lexicons())
    yield from (("concepts", concept) for concept in kb.concepts())
    yield from (("relations", kb.relations_of([anchor])) for anchor in kb.related_anchors())
    yield from (("categories", category) for category in kb.categories())
    yield from (("SUMO", statement) for statement in kb.sumo_statements())
    yield from (("UWs", fact) for facts in (kb.uw_lemmas(), kb.uw_links()) for fact in facts)
    yield from (("curation", entry) for entry in kb.curation.entries())
    yield "loose records", sorted({repr((source, record)) for source, _, record in kb.loose_records()})
    for lang in kb.languages():
        yield from (("words", word) for word in kb.words(lang))
        yield from (("irregular forms", form) for form in kb.inflections(lang))
        for word in islice(kb.words(lang), 0, None, every):
            yield "lookups", kb.lookup(word.lemma, lang)
            yield "translations", kb.translate(word.lemma, lang, "hi" if lang == "en" else "en")
    for term in sorted({statement.term for statement in kb.sumo_statements()})[::every]:
        yield "SUMO", kb.sumo(term)
    for uw in sorted({link.uw for link in kb.uw_links()})[::every]:
        yield "UWs", kb.uw(uw)


def _digests(db: Path) -> dict[str, str]:
    digests = defaultdict(hashlib.sha256)
    with indonet.open(db) as kb:
        for kind, answer in answers(kb, _EVERY):
            digests[kind].update(repr(answer).encode())
    return {kind: digest.hexdigest() for kind, digest in digests.items()}


def run(bench: Bench) -> Iterator[Row]:
    with tempfile.TemporaryDirectory(dir=bench.work) as folder:
        first, second, copy = (Path(folder, name) for name in ("first.xml", "second.xml", "copy.db"))
        steps = {
            "export everything as extended LMF": [
                "export",
                "--db",
                bench.full_db,
                "--format",
                "lmf",
                "-o",
                first,
            ],
            # It ends with a status other than 0, which stops the benchmark, if it finds an error.
            "validate that file": ["validate", first],
            "load it into an empty database": ["load", "--db", copy, first],
            "export that database": ["export", "--db", copy, "--format", "lmf", "-o", second],
        }
        for work, arguments in steps.items():
            finished = process([INDONET, *arguments])
            yield Row(work, finished.seconds, "s")
            yield Row(f"{work}: peak memory", finished.megabytes, "MB")
        yield Row("the file's size", first.stat().st_size / 2**20, "MB")
        if not filecmp.cmp(first, second, shallow=False):
            raise AssertionError("the two exports differ")
        before, after = _digests(bench.full_db), _digests(copy)
        if differing := [kind for kind in before | after if before.get(kind) != after.get(kind)]:
            raise AssertionError(f"the answers differ in {', '.join(differing)}")
        yield Row("the exports are identical, and so are the answers", len(before), "kinds of answer")
