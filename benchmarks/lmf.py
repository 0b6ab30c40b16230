"""WN-LMF import, export and validation on English WordNet beside wn; then the whole export, checked."""

import shutil
import statistics
import sys
from collections.abc import Iterator
from pathlib import Path

from indonet import lmf

from . import wn_lmf
from .harness import INDONET, Bench, Row, process
from .peers import english_wn_lmf

ROUNDS = 3


def run(bench: Bench) -> Iterator[Row]:
    scratch = bench.work / "lmf"
    shutil.rmtree(scratch, ignore_errors=True)
    scratch.mkdir()
    try:
        yield from _english(english_wn_lmf(bench), scratch)
        file = scratch / "everything.xml"
        done = process([INDONET, "export", "--db", bench.full_db, "--format", "wn-lmf", "-o", file])
        yield Row("WN-LMF export of everything", done.seconds, "s")
        yield Row("its peak memory", done.megabytes, "MB")
        yield from _accepted(bench, file, scratch)
    finally:
        shutil.rmtree(scratch)


def _english(file: Path, scratch: Path) -> Iterator[Row]:
    """Whole processes, so that neither side works in memory that the other has left scattered."""
    rounds = [list(_round(file, scratch / "round")) for _ in range(ROUNDS)]
    works = f"validation ({file.stat().st_size / 1e6:.0f} MB of WN-LMF)", "import", "export"
    for work, times in zip(works, zip(*rounds, strict=True), strict=True):
        ours, theirs = map(statistics.median, zip(*times, strict=True))
        yield Row(f"English WordNet, {work}", ours, "s", "wn", theirs)


def _round(file: Path, folder: Path) -> Iterator[tuple[float, float]]:
    """Our seconds and wn's. Each side exports what it has just imported."""
    folder.mkdir()
    db, exported = folder / "english.db", folder / "exported.xml"
    for ours, theirs in (
        (["validate", file], ["validate", file]),
        (["load", file, "--db", db], ["add", file]),
        (["export", "--db", db, "--format", "wn-lmf", "-o", exported], ["export", folder / "wn.xml"]),
    ):
        peer = [sys.executable, "-m", wn_lmf.__name__, folder / "wn", *theirs]
        yield process([INDONET, *ours]).seconds, process(peer).seconds
    shutil.rmtree(folder)


def _accepted(bench: Bench, file: Path, scratch: Path) -> Iterator[Row]:
    import wn
    from lxml import etree

    yield Row("its errors by `indonet validate`", lmf.validate(file).errors, "errors")
    yield Row("its E findings by wn.validate", wn_lmf.errors(file), "findings")

    official = etree.DTD(str(bench.data / "schemas" / "WN-LMF-1.4.dtd"))
    official.validate(etree.parse(str(file)))
    yield Row("its faults against the official 1.4 DTD", len(official.error_log), "faults")

    wn.config.data_directory = scratch / "wn-everything"
    wn.add(file, progress_handler=None)
    hindi = wn.Wordnet("iwn-hi", expand="")
    uncles = [above for synset in hindi.synsets("मामा") for above in synset.hypernyms()]
    for word, synsets in (("tree", hindi.synsets("वृक्ष")), ("uncle", uncles)):
        if not any(word in english.lemmas() for synset in synsets for english in synset.translate(lang="en")):
            raise RuntimeError(f"wn does not reach {word} from Hindi")
    yield Row("its lexicons in wn, which reaches tree and uncle from Hindi", len(wn.lexicons()), "lexicons")
