"""The peer of `lmf`: wn validates, adds or exports a file, as a process of its own."""

import sys
from pathlib import Path

import wn
import wn.lmf
import wn.validate


def errors(file: Path | str) -> int:
    lexicons = wn.lmf.load(file, progress_handler=None)["lexicons"]
    reports = [wn.validate.validate(lexicon, progress_handler=None) for lexicon in lexicons]
    return sum(len(check["items"]) for report in reports for code, check in report.items() if code[0] == "E")


if __name__ == "__main__":
    wn.config.data_directory, work, path = sys.argv[1:]
    if work == "validate":
        print(errors(path))
    elif work == "add":
        wn.add(path, progress_handler=None)
    else:
        wn.export(wn.lexicons(), path, version="1.4")
