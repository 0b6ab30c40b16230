"""Each question through Python, HTTP and the command line, on the starter and on the full data.

The arguments are drawn by chance from the knowledge base, and none is used twice. Python and HTTP give the median
call; the command line gives the median whole process. Running text, MWEs and whole exports have modules of their own.
"""

import random
import statistics
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple
from urllib.parse import quote

import httpx

import indonet
from indonet import lmf

from .harness import INDONET, Bench, Row, process, seconds
from .servers import serving
from .traffic import ask

CALLS, PROCESSES = 40, 3


class Question(NamedTuple):
    command: str
    # Which pool of arguments it draws from.
    takes: str
    python: Callable[[indonet.KnowledgeBase, str], object]
    route: str
    options: tuple[str, ...] = ()


HINDI = ("--lang", "hi")
QUESTIONS = (
    Question("lookup", "word", lambda kb, word: kb.lookup(word, "hi"), "lookup?lang=hi&q={}", HINDI),
    Question(
        "translate",
        "word",
        lambda kb, word: kb.translate(word, "hi", "en"),
        "translate?from=hi&to=en&q={}",
        ("--from", "hi", "--to", "en"),
    ),
    Question("concept", "id", indonet.KnowledgeBase.concept, "concepts/{}"),
    Question("ancestors", "id", indonet.KnowledgeBase.ancestors, "concepts/{}/ancestors"),
    Question("descendants", "parent", indonet.KnowledgeBase.descendants, "concepts/{}/descendants"),
    Question("relations", "id", indonet.KnowledgeBase.relations, "concepts/{}/relations"),
    Question("sumo", "term", indonet.KnowledgeBase.sumo, "sumo/{}"),
    Question("uw", "uw", indonet.KnowledgeBase.uw, "uw?q={}"),
    Question("stem", "word", lambda kb, word: kb.stem(word, "hi"), "stem?lang=hi&q={}", HINDI),
    Question("complete", "prefix", lambda kb, text: kb.complete(text, "hi"), "complete?lang=hi&q={}", HINDI),
    Question("suggest", "typo", lambda kb, word: kb.suggest(word, "hi"), "suggest?lang=hi&q={}", HINDI),
)


def _pools(kb: indonet.KnowledgeBase) -> dict[str, list[str]]:
    words = {word.lemma for word in kb.words("hi") if word.synset and len(word.lemma) > 3}
    edges = kb.hierarchy()
    pools = {
        "word": words,
        "prefix": {word[:3] for word in words},
        "typo": {word[:1] + word[2:] for word in words},
        "id": {child for child, _, _ in edges},
        "parent": {parent for _, parent, _ in edges},
        "term": {statement.term for statement in kb.sumo_statements() if statement.term.isalnum()},
        "uw": {link.uw for link in kb.uw_links()},
    }
    chance = random.Random(9)
    return {name: chance.sample(sorted(pool), min(CALLS, len(pool))) for name, pool in pools.items()}


def run(bench: Bench) -> Iterator[Row]:
    starter = bench.loaded("starter", Path(__file__).resolve().parents[1] / "data" / "starter")
    for size, db in (("starter", starter), ("full data", bench.full_db)):
        with indonet.open(db) as kb, serving(db) as server:
            pools = _pools(kb)
            for question in QUESTIONS:
                arguments, name = pools[question.takes], f"{question.command}, {size}"
                calls = [seconds(partial(question.python, kb, each)) for each in arguments]
                yield Row(f"{name}, Python", 1000 * statistics.median(calls), "ms")
                paths = [f"/v1/{question.route.format(quote(each, safe=''))}" for each in arguments]
                waits = [ask(server.url, [path], 1).p99_ms for path in paths]
                yield Row(f"{name}, HTTP", statistics.median(waits), "ms")
                command = [INDONET, question.command, *question.options, "--db", db, "--json", "--"]
                runs = [process([*command, each], may_find_nothing=True) for each in arguments[:PROCESSES]]
                yield Row(f"{name}, command", 1000 * statistics.median(run.seconds for run in runs), "ms")
            yield from _shares(bench, kb, server.url, size)


def _shares(bench: Bench, kb: indonet.KnowledgeBase, url: str, size: str) -> Iterator[Row]:
    """The subtree of *relative*, exported and validated."""
    top = "pwn30-10235549-n"
    with TemporaryDirectory(dir=bench.work) as folder, httpx.Client(trust_env=False, timeout=60) as http:
        for format in ("turtle", "lmf", "wn-lmf"):
            file, name = Path(folder) / "share", f"{format} export of a subtree, {size}"
            share = indonet.Selection(subtree=top)
            yield Row(
                f"{name}, Python", 1000 * seconds(partial(indonet.export, kb, file, format, share)), "ms"
            )
            address = f"{url}/v1/export?format={format}&subtree={top}"
            yield Row(f"{name}, HTTP", 1000 * seconds(partial(_download, http, address)), "ms")
            options = ["--format", format, "--subtree", top, "-o", file, "--db", kb.path]
            yield Row(f"{name}, command", 1000 * process([INDONET, "export", *options]).seconds, "ms")
        name, body = f"validation of that WN-LMF file, {size}", file.read_bytes()
        yield Row(f"{name}, Python", 1000 * seconds(lambda: lmf.validate(file)), "ms")
        posting = seconds(lambda: http.post(f"{url}/v1/validate", content=body).raise_for_status())
        yield Row(f"{name}, HTTP", 1000 * posting, "ms")
        yield Row(f"{name}, command", 1000 * process([INDONET, "validate", file]).seconds, "ms")


def _download(http: httpx.Client, address: str) -> None:
    http.get(address).raise_for_status()
