"""WN-LMF import, export and validation on English WordNet beside wn; then the whole export, checked."""

import shutil
from collections.abc import Iterator
from pathlib import Path

import indonet
from indonet import lmf

from .harness import INDONET, Bench, Row, process, seconds
from .peers import english_wn_lmf


def run(bench: Bench) -> Iterator[Row]:
    scratch = bench.work / "lmf"
    shutil.rmtree(scratch, ignore_errors=True)
    scratch.mkdir()
    try:
        # First, while this process is small: a child's peak memory starts from its parent's.
        file = scratch / "everything.xml"
        done = process([INDONET, "export", "--db", bench.full_db, "--format", "wn-lmf", "-o", file])
        yield from _english(english_wn_lmf(bench), scratch)
        yield Row("WN-LMF export of everything", done.seconds, "s")
        yield Row("its peak memory", done.megabytes, "MB")
        yield from _accepted(bench, file, scratch)
    finally:
        shutil.rmtree(scratch)


def _wn_errors(file: Path) -> int:
    import wn.lmf
    import wn.validate

    lexicons = wn.lmf.load(file, progress_handler=None)["lexicons"]
    reports = [wn.validate.validate(lexicon, progress_handler=None) for lexicon in lexicons]
    return sum(len(check["items"]) for report in reports for code, check in report.items() if code[0] == "E")


def _english(file: Path, scratch: Path) -> Iterator[Row]:
    """Each side exports what it has just imported from the same file."""
    import wn

    wn.config.data_directory = scratch / "wn-english"
    db, size = scratch / "english.db", f"{file.stat().st_size / 1e6:.0f} MB"

    ours, theirs = seconds(lambda: lmf.validate(file)), seconds(lambda: _wn_errors(file))
    yield Row(f"validation of English WordNet ({size} of WN-LMF)", ours, "s", "wn, load and validate", theirs)

    ours, theirs = (
        seconds(lambda: indonet.load(file, db)),
        seconds(lambda: wn.add(file, progress_handler=None)),
    )
    yield Row("its import, hierarchy and database included", ours, "s", "wn.add", theirs)

    with indonet.open(db) as kb:
        ours = seconds(lambda: indonet.export(kb, scratch / "ours.xml", "wn-lmf"))
    theirs = seconds(lambda: wn.export(wn.lexicons(), scratch / "theirs.xml", version="1.4"))
    yield Row("its export", ours, "s", "wn.export", theirs)


def _accepted(bench: Bench, file: Path, scratch: Path) -> Iterator[Row]:
    import wn
    from lxml import etree

    yield Row("its errors by `indonet validate`", lmf.validate(file).errors, "errors")
    yield Row("its E findings by wn.validate", _wn_errors(file), "findings")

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
