"""CFILT's UW dictionaries: `[word] {} "UW" (attributes) <H,0,0>;example (gloss)`."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache

from .. import uw
from ..errors import BadFile, BadInput
from ..files import InputFile
from ..records import Part, Remark, Source, UwEntry
from .format import Format, Siblings

SOURCE = Source(
    "uw-cfilt",
    "Universal Word dictionary (CFILT, IIT Bombay)",
    licence="not stated in its files; reported as GFDL",
    url="https://www.cfilt.iitb.ac.in/~hdict/webinterface_user/",
    precedence=30,
)

_START = r'\s*+\[(?P<lemma>[^\]]*+)\] *+(?:\{[^}]*+\} *+)?["“”]'
_FLAGS = r"<? *+(?P<lang>[A-Za-z]) *+, *+\d++ *+, *+\d++ *+>"
_RECORD = re.compile(
    rf'{_START}(?P<uw>[^"“”]*+(?:["“”][^"“”]*+)*?)["“”]\s*+\(?(?P<attributes>[^"“”<]*+)(?=<){_FLAGS};?(?P<rest>.*)'
)
# The function-word file has records whose UW is never closed.
_UNCLOSED = re.compile(rf'{_START}(?P<uw>[^"“”]*)\((?P<attributes>[^"“”()]*+\))\s*+{_FLAGS};?(?P<rest>.*)')
_ENDING = re.compile(_FLAGS)
_GLOSS = re.compile(r"(?P<example>[^(]*+)(?:\((?P<gloss>.*)\))?")
_LANGUAGES = {"H": "hi", "M": "mr", "E": "en"}
_PARTS_OF_SPEECH = {"N": "n", "V": "v", "ADJ": "a", "ADV": "r"}
_FORM = '[word] {} "UW" (attributes) <H,0,0>;'


def _language_flags(file: InputFile) -> Counter[str]:
    records = map(_RECORD.match, file.head.splitlines()[:200])
    return Counter(record["lang"].upper() for record in records if record)


def _recognises(file: InputFile) -> bool:
    # The readmes quote a record or two among their prose.
    lines = [line for line in file.head.splitlines()[:200] if line.strip()]
    return "]" in file.head and 3 * _language_flags(file).total() >= len(lines) > 0


def _read(file: InputFile, siblings: Siblings) -> Iterator[Part]:
    # A few Hindi records carry a stray flag, so the file's commonest one decides.
    [(flag, _)] = _language_flags(file).most_common(1)
    if flag not in _LANGUAGES:
        known = ", ".join(_LANGUAGES)
        raise BadFile(f"{file.label}: the language flag <{flag},...> is not one of {known}")
    # Without its date, so that a newer release replaces an older one.
    name = "-".join(re.findall(r"[^\W\d_]+", file.name.stem.lower()))
    part = Part(SOURCE, name, file.label, "uw-cfilt", [])
    for number, text, mended in _records(file):
        try:
            part.records.append(_entry(text, _LANGUAGES[flag]))
        except BadInput as error:
            part.rejected.append(Remark(number, str(error)))
            continue
        part.kept += 1
        if mended:
            part.warnings.append(Remark(number, "a record broken across two lines was joined"))
    yield part


def _records(file: InputFile) -> Iterator[tuple[int, str, bool]]:
    """Each record with its line, and whether it was joined from two."""
    half, half_number = "", 0
    for number, line in enumerate(file.lines(), 1):
        text = line.strip()
        if not text or text.startswith(("//", "#")):
            continue
        if half and not text.startswith("["):
            yield half_number, half + text, True
            half = ""
            continue
        if half:
            yield half_number, half, False
            half = ""
        if text.endswith(">;") or not text.startswith("[") or _ENDING.search(text):
            yield number, text, False
        else:
            half, half_number = text, number
    if half:
        yield half_number, half, False


def _entry(text: str, lang: str) -> UwEntry:
    record = _RECORD.match(text) or _UNCLOSED.match(text)
    if not record:
        raise BadInput(f"not a record of the form {_FORM}")
    lemma, word, listed, _, rest = record.groups()
    word = word.strip()
    uw.check(word)
    pos, attributes = _attributes(listed)
    entry = UwEntry(word, pos, lang, " ".join(lemma.replace("_", " ").split()), None, attributes)
    if rest := rest.strip():
        note = _GLOSS.fullmatch(rest)
        entry.example, entry.gloss = (note["example"].strip(), note["gloss"] or "") if note else (rest, "")
    return entry


@lru_cache(maxsize=16_384)
def _attributes(listed: str) -> tuple[str, tuple[str, ...]]:
    """The part of speech and the attributes. `ADV-PHRASE` and `V.VINT` name a part of speech too."""
    attributes = tuple(filter(None, map(str.strip, listed.strip().removesuffix(")").split(","))))
    first = re.split(r"\W", attributes[0].upper())[0] if attributes else ""
    named = [_PARTS_OF_SPEECH[name] for name in (first, *attributes) if name in _PARTS_OF_SPEECH]
    return named[0] if named else "x", attributes


FORMATS = (Format("uw-cfilt", _recognises, _read),)
