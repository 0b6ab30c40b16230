"""Princeton WordNet's database files, as wndb(5) and senseidx(5) define them."""

import re
import sys
from collections.abc import Iterator
from itertools import takewhile

from ..errors import BadFile
from ..files import InputFile
from ..records import Lexicon, Member, Part, Record, Relation, Synset
from . import published
from .fields import POS_NAMES, known_pos
from .format import Format, Siblings
from .rows import BadRow, Reading, ShortRow, mostly, quoted, sample, truncated
from .wordnet_companions import NOTICE, SenseOrder, inflections, tag_counts, with_neighbours, without_marker
from .wordnet_names import LEXICOGRAPHER_FILES, POINTERS

DATA_LINE = re.compile(r"([0-9]{8}) [0-9]{2} ([nvasr]) [0-9a-f]{2} ")
_KEY_DIGITS = {"n": "1", "v": "2", "a": "3", "r": "4", "s": "5"}
_FIRST_EXAMPLE = re.compile(r'[;:]\s*(?=")')
_NEXT_EXAMPLE = re.compile(r';\s*(?=")|(?<="),?\s+(?="\w)')

# Debian rebuilds WordNet 3.0 with two corrections, each of which moves a run of synsets:
# part of speech -> (the last offset before the run, the first after it, the shift).
_DEBIAN_SHIFTS = {"v": (612841, 2422967, 18), "a": (1681307, 10**8, 1)}
# Debian's offset of an adjective that all four data files mention, so that each file tells on itself.
_DEBIAN_MARK = re.compile(r"01717902 (?:00 )?[as] ")


class _Anchors(dict[tuple[str, str], str]):
    """(offset, part of speech) -> anchor with the official offset; each is made once."""

    def __init__(self, lexicon: str, debian: bool) -> None:
        self._lexicon, self._shifts = lexicon, _DEBIAN_SHIFTS if debian else {}

    def __missing__(self, key: tuple[str, str]) -> str:
        offset, pos = int(key[0]), "a" if key[1] == "s" else key[1]
        if pos not in POS_NAMES:
            raise ValueError(pos)
        before, after, shift = self._shifts.get(pos, (0, 0, 0))
        official = offset - shift if before < offset < after else offset
        self[key] = anchor = sys.intern(f"{self._lexicon}-{official:08}-{pos}")
        return anchor


class _Words:
    """The words of any synset in the folder: pointers and sense keys name them by offset and position."""

    def __init__(self, siblings: Siblings, pos: str, own_lines: dict[str, str]) -> None:
        self._siblings, self._lines = siblings, {pos: own_lines}

    def at(self, offset: str, pos: str, position: int) -> tuple[str, str]:
        """The word and its lex id; empty where its file is not at hand."""
        pos = "a" if pos == "s" else pos
        if pos not in self._lines:
            file = self._siblings.get(f"data.{POS_NAMES[pos]}")
            self._lines[pos] = _lines_by_offset(file) if file else {}
        fields = self._lines[pos].get(offset, "").split(" ", 4 + 2 * position)
        if len(fields) <= 4 + 2 * position:
            return "", "0"
        return without_marker(fields[-3]), fields[-2]


class _DataFile:
    def __init__(self, file: InputFile, siblings: Siblings) -> None:
        self.file, self.siblings = file, siblings
        self.source = published.princeton(_version(file))
        self.pos = first_pos(sample(file, NOTICE))
        self._lines = _lines_by_offset(file)
        debian = self.source.version == "3.0" and any(
            "01717902" in line and _DEBIAN_MARK.search(line) for line in self._lines.values()
        )
        self._anchors = _Anchors(self.source.id, debian)
        self._words = _Words(siblings, self.pos, self._lines)
        self._order = SenseOrder(siblings.get(f"index.{POS_NAMES[self.pos]}"))
        self._counts = tag_counts(siblings)

    def read(self) -> Part:
        reading = Reading(self.file)
        reading.records.append(Lexicon(self.source.id, "en", self.source.title))
        reading.take(reading.lines(NOTICE), self._parse)
        self._require_whole()
        if exceptions := self.siblings.get(f"{POS_NAMES[self.pos]}.exc"):
            reading.records += inflections(exceptions, self.pos)
        return reading.part(self.source, POS_NAMES[self.pos], "wordnet")

    def _require_whole(self) -> None:
        last = max(filter(str.isdigit, self._lines), default="")
        # A file cut between lines still names what is gone: its index does, and so do its own pointers.
        pointed = (offset for offset, pos in self._anchors if known_pos(pos) == self.pos)
        if (named := max(self._order.last_offset, max(pointed, default=""))) > last:
            raise truncated(self.file, f"it stops at synset {last}, but there should be a synset {named}")

    def _parse(self, line: str) -> list[Record]:
        head, bar, text = line.partition("|")
        if not bar:
            raise ShortRow(f"no gloss in {quoted(line)}")
        try:
            return self._synset_and_relations(head.split(), text.strip())
        except (ValueError, IndexError, KeyError):
            raise BadRow(f"not a WordNet data line: {quoted(line)}") from None

    def _synset_and_relations(self, fields: list[str], text: str) -> list[Record]:
        offset, lexfile, kind = fields[:3]
        end = 4 + 2 * int(fields[3], 16)
        flat = iter(fields[end + 1 : end + 1 + 4 * int(fields[end])])
        pointers = list(zip(flat, flat, flat, flat, strict=True))
        head = self._satellite_head(pointers) if kind == "s" else ":"
        members = []
        for word, lex_id in zip(fields[4:end:2], fields[5:end:2], strict=True):
            written = without_marker(word)
            lowered = written.lower()
            key = f"{lowered}%{_KEY_DIGITS[kind]}:{lexfile}:{int(lex_id, 16):02}:{head}"
            number = self._order.number(lowered, offset)
            members.append(Member(written.replace("_", " "), number, key, self._counts.get(key, 0)))
        anchor = self._anchors[offset, kind]
        gloss, examples = _gloss_and_examples(text)
        lexfile_name = LEXICOGRAPHER_FILES[int(lexfile)]
        records: list[Record] = [
            Synset(anchor, self.source.id, anchor, self.pos, members, gloss, examples, "", lexfile_name)
        ]
        for symbol, target, pos, words in pointers:
            name, subtype = POINTERS[symbol]
            relation = Relation(anchor, name, self._anchors[target, pos], subtype)
            if words != "0000":
                relation.origin_word = members[int(words[:2], 16) - 1].lemma
                relation.target_word = self._words.at(target, pos, int(words[2:], 16))[0].replace("_", " ")
            records.append(relation)
        return records

    def _satellite_head(self, pointers: list[tuple[str, str, str, str]]) -> str:
        for symbol, target, pos, _ in pointers:
            if symbol == "&":
                word, lex_id = self._words.at(target, pos, 1)
                return f"{word.lower()}:{int(lex_id, 16):02}"
        return ":"


def _lines_by_offset(file: InputFile) -> dict[str, str]:
    return {line[:8]: line for line in file.lines()}


def _version(file: InputFile) -> str:
    notice = "".join(takewhile(lambda line: not DATA_LINE.match(line), file.head.split("\n")))
    if "english wordnet" in notice.lower():
        raise BadFile(
            f"{file.label}: Open English WordNet's offsets are not Princeton's; load its WN-LMF file instead",
            code="unknown-version",
        )
    stated = re.search(r"WordNet (\d\.\d)", notice)
    if not stated or stated[1] not in published.PRINCETON_VERSIONS:
        versions = ", ".join(published.PRINCETON_VERSIONS)
        raise BadFile(
            f"{file.label}: the notice at its top names none of the WordNet versions {versions}",
            code="unknown-version",
        )
    return stated[1]


def _gloss_and_examples(text: str) -> tuple[str, tuple[str, ...]]:
    gloss, *rest = _FIRST_EXAMPLE.split(text, maxsplit=1)
    pieces = [piece.strip("; ") for piece in _NEXT_EXAMPLE.split(rest[0])] if rest else []
    # A quotation that is followed by its author keeps its marks.
    examples = (piece[1:-1] if piece.endswith('"') else piece for piece in pieces)
    return gloss.rstrip("; "), tuple(filter(None, examples))


def first_pos(lines: list[str]) -> str:
    """The part of speech of the first data line among these."""
    kind = next(match[2] for match in map(DATA_LINE.match, lines) if match)
    return "a" if kind == "s" else kind


def has_data_lines(file: InputFile) -> bool:
    """True of WordNet's data files and of SUMO's mappings, which are copies with a term on each line."""
    return mostly(sample(file, (NOTICE, ";;")), DATA_LINE.match)


def _recognises(file: InputFile) -> bool:
    return has_data_lines(file) and "&%" not in file.head


def _read(file: InputFile, siblings: Siblings) -> Iterator[Part]:
    yield _DataFile(file, with_neighbours(file, siblings)).read()


FORMATS = (Format("wordnet", _recognises, _read),)
