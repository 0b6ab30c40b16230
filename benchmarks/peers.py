"""The peers, each set up on the same data as IndoNet and kept inside the work folder."""

import shutil
from pathlib import Path
from typing import Any

import indonet

from .harness import Bench


def english_wn_lmf(bench: Bench) -> Path:
    """English WordNet with its ILIs, as WN-LMF."""
    path = bench.work / "english-wn-lmf.xml"
    if not path.exists():
        with indonet.open(bench.english_db) as kb:
            indonet.export(kb, path, "wn-lmf")
    return path


def wn_folder(bench: Bench) -> Path:
    """A `wn` database with the English and the Hindi wordnet."""
    import wn

    folder = wn.config.data_directory = bench.work / "wn"
    if not wn.lexicons():
        hindi = bench.work / "hindi-wn-lmf.xml"
        with indonet.open(bench.full_db) as kb:
            indonet.export(kb, hindi, "wn-lmf", indonet.Selection(["hi"]))
        for file in (english_wn_lmf(bench), hindi):
            wn.add(file, progress_handler=None)
    return folder


def nltk_wordnet(bench: Bench) -> Any:
    """A new reader, with nothing cached."""
    import nltk
    from nltk.corpus.reader import WordNetCorpusReader

    root = bench.work / "nltk_data"
    folder = root / "corpora" / "wordnet"
    if not folder.exists():
        shutil.copytree(bench.data / "sources" / "wordnet-3.0", folder, copy_function=shutil.copyfile)
    nltk.data.path.insert(0, str(root))
    return WordNetCorpusReader(str(folder), None)


def pyiwn_home(bench: Bench) -> str:
    """pyiwn reads `iwn_data` in the home folder, and starts a download if it is not there."""
    link = bench.work / "pyiwn" / "iwn_data"
    if not link.exists():
        link.parent.mkdir(exist_ok=True)
        link.symlink_to(bench.data / "sources" / "iwn_data")
    return str(link.parent)
