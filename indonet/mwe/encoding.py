"""From corpus files to shards of integers. Strings are looked at once for each distinct token."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain, count, islice, repeat
from typing import NamedTuple

import numpy as np

from ..corpora import CorpusFile, Sentence, corpus_files
from ..corpora.raw import RawText
from ..files import StrPath
from ..text.shapes import ends_sentence
from ..text.tokens import words
from .arrays import Ints, spread_out
from .shards import RELATIONS, Shard, padded, token_counts
from .vocabulary import BOUNDARY

SHARD_TOKENS = 1 << 18
# No text has this, since a file with a NUL in its first lines is refused; later ones end a sentence.
_LINE_END = b"\0"


class Token(NamedTuple):
    """A token as the corpus gives it. What is not given is empty."""

    form: str
    tag: str = ""
    lemma: str = ""
    features: str = ""
    own_tag: str = ""


@dataclass
class Encoded:
    tokens: list[Token]
    # Their words are places in `tokens`.
    shards: list[Shard]

    @cached_property
    def counts(self) -> Ints:
        return token_counts((shard.words for shard in self.shards), len(self.tokens))


@dataclass
class Encoder:
    lang: str
    # Told the tokens read so far.
    report: Callable[[int], None] = lambda tokens: None
    # Tags an untagged sentence, where that cannot be done later by word type.
    tagger: Callable[[list[str]], list[str]] | None = None
    shard_tokens: int = SHARD_TOKENS
    _numbers: dict[tuple[str, ...], int] = field(default_factory=lambda: defaultdict(count().__next__))
    _shards: list[Shard] = field(default_factory=list)
    _read: int = 0

    def __post_init__(self) -> None:
        self._numbers[Token("")]
        self._chunks = _Chunks(self.lang, self._numbers)

    def add_files(self, paths: Iterable[StrPath]) -> None:
        with corpus_files(paths) as files:
            # Raw files share shards with each other, and so do the rest, however small each file is.
            raw: list[CorpusFile] = []
            self.add_sentences(chain.from_iterable(self._annotated(files, raw)))
            self._add_text(
                block
                for file in raw
                if isinstance(file.format, RawText)
                for block in file.format.blocks(file.file)
            )

    def _annotated(self, files: Iterable[CorpusFile], raw: list[CorpusFile]) -> Iterator[Iterable[Sentence]]:
        for file in files:
            if isinstance(file.format, RawText) and not self.tagger:
                raw.append(file)
            else:
                yield file.sentences(self.lang)

    def add_sentences(self, sentences: Iterable[Sentence]) -> None:
        held: list[Sentence] = []
        size = 0
        for sentence in sentences:
            held.append(sentence)
            if (size := size + len(sentence.forms)) >= self.shard_tokens:
                self._add_shard(self._shard_of(held))
                held, size = [], 0
        if held:
            self._add_shard(self._shard_of(held))

    def _shard_of(self, sentences: list[Sentence]) -> Shard:
        numbers: list[int] = []
        for sentence in sentences:
            tags = sentence.tags or (self.tagger and self.tagger(sentence.forms))
            layers = (tags, sentence.lemmas, sentence.features, sentence.own_tags)
            tokens = zip(sentence.forms, *(layer or repeat("") for layer in layers), strict=False)
            numbers += map(self._numbers.__getitem__, tokens)
            numbers.append(BOUNDARY)
        shard = Shard(padded(np.array(numbers, np.int32)))
        if any(sentence.heads for sentence in sentences):
            arcs = np.array([arc for sentence in sentences for arc in _arcs(sentence)], np.int32)
            shard.heads, shard.relations = padded(arcs[:, 0]), padded(arcs[:, 1].astype(np.int8))
        return shard

    def _add_text(self, blocks: Iterator[bytes]) -> None:
        held: list[Ints] = []
        size = 0
        for block in blocks:
            held.append(self._chunks.numbered(block))
            if (size := size + len(held[-1])) >= self.shard_tokens:
                self._add_shard(Shard(padded(self._chunks.tokens(np.concatenate(held)))))
                held, size = [], 0
        if held:
            self._add_shard(Shard(padded(self._chunks.tokens(np.concatenate(held)))))

    def _add_shard(self, shard: Shard) -> None:
        if size := np.count_nonzero(shard.words):
            self._shards.append(shard)
            self._read += int(size)
            self.report(self._read)

    def finish(self) -> Encoded:
        return Encoded(list(map(Token._make, self._numbers)), self._shards)


def _arcs(sentence: Sentence) -> Iterator[tuple[int, int]]:
    if sentence.heads and sentence.relations:
        for place, (head, relation) in enumerate(zip(sentence.heads, sentence.relations, strict=True), 1):
            yield head and head - place, RELATIONS.get(relation, 0)
    else:
        yield from repeat((0, -1), len(sentence.forms))
    yield 0, 0


class _Chunks:
    """Raw text is split at spaces, and the tokeniser sees each distinct piece once."""

    def __init__(self, lang: str, token_numbers: dict[tuple[str, ...], int]) -> None:
        self._lang, self._token_numbers = lang, token_numbers
        self._numbers: dict[bytes, int] = defaultdict(count().__next__)
        # For each piece: how many tokens it has, whether it ends a sentence, and whether it may begin one.
        self._facts = np.zeros((0, 3), np.int32)
        self._tokens = np.zeros(0, np.int32)

    def numbered(self, lines: bytes) -> Ints:
        pieces = lines.replace(b"\n", b" " + _LINE_END + b" ").split()
        return np.fromiter(map(self._numbers.__getitem__, pieces), np.int32, len(pieces))

    def tokens(self, pieces: Ints) -> Ints:
        self._learn()
        sizes, ends, begins = self._facts.T
        origins, rows = spread_out((np.cumsum(sizes) - sizes)[pieces], sizes[pieces])
        breaks = np.flatnonzero(ends[pieces[:-1]] & begins[pieces[1:]]) + 1
        return np.insert(self._tokens[rows], np.searchsorted(origins, breaks), BOUNDARY)

    def _learn(self) -> None:
        facts: list[int] = []
        tokens = []
        for piece in islice(self._numbers, len(self._facts), None):
            text = piece.decode()
            if piece == _LINE_END:
                forms = [""]
            else:
                # A capital follows a full stop, so that the tokeniser takes `F.` for an initial.
                forms = words(f"{text} A", self._lang)[:-1] if text[-1] == "." else words(text, self._lang)
            tokens += [self._token_numbers[form, "", "", "", ""] for form in forms]
            ends = bool(forms) and not forms[-1][:1].isalnum() and any(map(ends_sentence, forms[-2:]))
            facts += len(forms), ends, not text[0].islower() and piece not in (b",", _LINE_END)
        self._facts = np.concatenate((self._facts, np.array(facts, np.int32).reshape(-1, 3)))
        self._tokens = np.concatenate((self._tokens, np.array(tokens, np.int32)))
