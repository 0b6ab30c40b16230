"""U++, the Universal Dictionary of Concepts: its list of UWs, its languages' volumes, and its links."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Literal

from .. import uw
from ..errors import BadFile, BadInput
from ..files import InputFile
from ..languages import language_code
from ..records import Part, Record, Remark, Source, UwEntry, UwLink, UwSumoLink
from .format import Format, Siblings

SOURCE = Source(
    "uw-plus",
    "U++ Universal Dictionary of Concepts (V. Dikonov and the U++ Consortium)",
    # Its README says CC BY-SA, but its licence file and its SUMO links say non-commercial.
    licence="GPL-3.0-or-later, or CC BY-NC-SA",
    url="https://github.com/dikonov/Universal-Dictionary-of-Concepts",
    precedence=25,
)

Row = Sequence[str]
Nearness = Literal["equivalent", "broader", "narrower"]

# What the UW is to the target.
_RELATIONS: dict[str, Nearness] = {
    "direct": "equivalent",
    "hypernymy": "broader",
    "=": "equivalent",
    "<": "narrower",
    ">": "broader",
}
_SUMO_MARKS = {"=": "=", "<": "+", "@": "@"}
_PARTS_OF_SPEECH = {"n": "n", "v": "v", "a": "a", "s": "a", "adj": "a", "r": "r", "adv": "r"}
# The last target of a UW's `icl` chain; any other makes it a noun.
_TOPS = {"do": "v", "be": "v", "occur": "v", "adj": "a", "how": "r"}
_VOLUME = re.compile(r"dict-nl-(([a-z]{2,3})(?:-[a-z]+)*)(?![a-z])")
_VERSION = re.compile(r"(?:wn|wordnet ?)(2\.?1|3\.?[01])")
_OTHER_LANGUAGE = re.compile(r"[a-z]{3}:")


def _rows(lines: Iterator[str] | list[str]) -> Iterator[tuple[int, Row]]:
    for number, line in enumerate(lines, 1):
        text = line.strip()
        if text and not text.startswith("#"):
            yield number, [_unquoted(cell.strip()) for cell in text.split("\t")]


def _unquoted(cell: str) -> str:
    return cell[1:-1] if cell.startswith('"') and cell.endswith('"') else cell


def _inside(cell: str, marks: str) -> str:
    if not (cell.startswith(marks[0]) and cell.endswith(marks[1])):
        raise BadInput(f"{cell!r} should stand in {marks}")
    return cell[1:-1].strip()


def _pos(word: str, given: str = "") -> str:
    """The part of speech that a column gives, else the one that the UW's restrictions show."""
    if pos := _PARTS_OF_SPEECH.get(given.lower()):
        return pos
    chains = [
        targets for label, targets, *_ in uw.parse(word).restrictions if label in ("icl", "iof") and targets
    ]
    return _TOPS.get(chains[0][-1].headword, "n") if chains else "x"


def _english(cell: str) -> str:
    """The English one of a list of glosses; those in other languages begin with a code, such as `rus:`."""
    if "|" not in cell:
        return cell
    glosses = [gloss.strip() for gloss in cell.split("|")]
    return next((gloss for gloss in glosses if not _OTHER_LANGUAGE.match(gloss)), glosses[0])


def _relation(cell: str) -> Nearness:
    if cell.lower() not in _RELATIONS:
        raise BadInput(f"{cell!r} is not a relation: expected Direct, Hypernymy, =, < or >")
    return _RELATIONS[cell.lower()]


def _pivot_entry(row: Row) -> list[Record]:
    word = _inside(row[0], "[]")
    return [UwEntry(word, _pos(word), gloss=_english(row[3]), example=_english(row[4]))]


def _volume_entries(lang: str, row: Row) -> list[Record]:
    lemmas, word = _inside(row[0], "[]"), row[2]
    uw.check(word)
    grammar = re.findall(r"[^{}\s,;:|]+", row[5])
    flags = re.findall(r"[^\s,;|]+", row[6]) if len(row) > 6 else []
    grade = int(flags.pop(0)) if flags and re.fullmatch(r"[0-9]{1,9}", flags[0]) else 0
    if grade > 5:
        raise BadInput(f"the score {grade} is not between 0 and 5")
    pos = _pos(word, grammar[0] if grammar else "")
    details = grade / 5 or None, (*grammar[1:], *flags), _english(row[3]), _english(row[4])
    return [
        UwEntry(word, pos, lang, " ".join(lemma.replace("_", " ").split()), *details)
        for lemma in lemmas.split("|")
    ]


def _hindi_link(row: Row) -> list[Record]:
    word, relation, pos, _, number = row[:5]
    uw.check(word)
    if not re.fullmatch(r"[0-9]{1,9}", number):
        raise BadInput(f"{number!r} is not an IndoWordNet id")
    return [UwLink(word, _pos(word, pos), _relation(relation), f"iwn-{int(number)}")]


def _wordnet_link(version: str, row: Row) -> list[Record]:
    word, relation, letter, key = row[:4]
    uw.check(word)
    pos = _pos(word, letter)
    offset = re.match(r"([0-9]{1,8})(?:;|$)", row[4]) if len(row) > 4 else None
    # Offsets come first, for many sense keys are cut short.
    if offset and version:
        target = f"pwn{version}-{offset[1].zfill(8)}-{pos}"
    elif "%" in key:
        target = key.lower()
    else:
        raise BadInput("no sense key, and no offset on a known version of WordNet")
    return [UwLink(word, pos, _relation(relation), target)]


def _sumo_link(row: Row) -> list[Record]:
    word, relation, term = row[:3]
    uw.check(word)
    if relation not in _SUMO_MARKS:
        raise BadInput(f"{relation!r} does not place the UW in SUMO: only =, < and @ do")
    return [UwSumoLink(word, term, _SUMO_MARKS[relation])]


def _kind(row: Row) -> str:
    """Which of U++'s tables a row is from; empty if none."""
    if len(row) >= 5 and row[0].startswith("[") and row[0].endswith("]") and row[1].startswith("{"):
        return "volume" if len(row) > 5 and row[5].startswith("{") else "pivot"
    if len(row) < 3 or not row[0].endswith(")") or uw.headword(row[0]).endswith(")"):
        return ""
    if row[1].lower() in ("direct", "hypernymy"):
        return "hindi"
    if row[1] in ("=", "<", ">", "@"):
        return "wordnet" if row[2].lower() in _PARTS_OF_SPEECH else "sumo"
    return ""


def _table(file: InputFile) -> str:
    kinds = (_kind(row) for _, row in _rows(file.head.splitlines()[:50]))
    return next(filter(None, kinds), "")


def _reader(file: InputFile) -> tuple[str, int, Callable[[Row], list[Record]]]:
    """The part's name, the columns that a row needs, and what turns a row into records."""
    table, name = _table(file), file.name.name.lower()
    if table == "volume":
        volume = _VOLUME.search(name)
        if not volume:
            raise BadFile(
                f"{file.label}: name the file dict-nl-<language>.csv, for only that tells its language"
            )
        return volume[0], 6, partial(_volume_entries, language_code(volume[2]))
    if table == "wordnet":
        stated = _VERSION.search(f"{name} {file.head[:300].lower()}")
        version = stated[1].replace(".", "") if stated else ""
        return f"links-ext-wn{version}", 4, partial(_wordnet_link, version)
    if table == "hindi":
        return "links-ext-hinwn", 5, _hindi_link
    return ("links-ext-sumo", 3, _sumo_link) if table == "sumo" else ("dict-unl", 5, _pivot_entry)


def _read(file: InputFile, siblings: Siblings) -> Iterator[Part]:
    name, columns, records_of = _reader(file)
    part = Part(SOURCE, name, file.label, "uw-plus", [])
    for number, row in _rows(file.lines()):
        try:
            if len(row) < columns:
                raise BadInput(f"expected {columns} tab-separated columns, found {len(row)}")
            part.records += records_of(row)
            part.kept += 1
        except BadInput as error:
            part.rejected.append(Remark(number, str(error)))
    yield part


FORMATS = (Format("uw-plus", lambda file: bool(_table(file)), _read),)
