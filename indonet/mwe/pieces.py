"""Raw text to tokens. It is split at spaces in bulk, and the tokeniser sees each distinct piece once."""

import re
from array import array
from collections.abc import Callable, Iterable, Iterator
from hashlib import blake2b
from typing import NamedTuple

import numpy as np

from ..text.shapes import SENTENCE_ENDS, ends_sentence
from ..text.tokens import words
from .arrays import Ints, Keys, distinct, mixed, spread_out
from .vocabulary import BOUNDARY

# No text has this, since a file with a NUL in its first lines is refused; later ones end a sentence.
_LINE_END = b"\0"
_NO_BREAK_SPACE = "\u00a0".encode()
_BATCH_BYTES = 1 << 20
# Longer pieces are rare, and are hashed one by one.
_LONGEST_IN_BULK = 64
_LOW_BYTES = np.array([(1 << 8 * size) - 1 for size in range(9)], np.uint64)
_STOP = re.compile(b"(?:%b)[ \n]" % b"|".join(re.escape(end.encode()) for end in SENTENCE_ENDS))
_SPACE = re.compile(rb"\s")


class Split(NamedTuple):
    """A batch of text as pieces."""

    text: bytes
    # The hashes of the distinct pieces in order, and the start and end of each one's first occurrence.
    keys: Keys
    spans: Ints
    # Every piece, as a place in `keys`.
    pieces: Ints
    # Where in `pieces` each block ends.
    block_ends: Ints


def batches(blocks: Iterable[bytes]) -> Iterator[list[bytes]]:
    held: list[bytes] = []
    size = 0
    for block in blocks:
        for part in _cut(block):
            held.append(part)
            if (size := size + len(part)) >= _BATCH_BYTES:
                yield held
                held, size = [], 0
    if held:
        yield held


def _cut(block: bytes) -> Iterator[bytes]:
    """A text that is all one line is cut at the ends of sentences, or else at spaces."""
    start = 0
    while len(block) - start > 2 * _BATCH_BYTES:
        least = start + _BATCH_BYTES
        if not (found := _STOP.search(block, least, least + _BATCH_BYTES) or _SPACE.search(block, least)):
            break
        yield block[start : found.end()] + b"\n"
        start = found.end()
    yield block[start:]


def split(blocks: list[bytes]) -> Split:
    """As `bytes.split`, with a piece for each line's end, but by numpy, so that threads can do it together."""
    blocks = [
        block.replace(_NO_BREAK_SPACE, b" ").replace(b"\n", b" " + _LINE_END + b" ") for block in blocks
    ]
    text = b"".join((b" ", *blocks, b" " * 8))
    codes = np.frombuffer(text, np.uint8)
    is_space = (codes == ord(" ")) | (codes - np.uint8(ord("\t")) < 5)
    spans = (np.flatnonzero(is_space[1:] != is_space[:-1]) + 1).reshape(-1, 2)
    keys = _hashes(text, *spans.T)
    first, pieces = distinct(keys)
    block_ends = spans[:, 0].searchsorted(1 + np.cumsum([*map(len, blocks)]))
    return Split(text, keys[first], spans[first], pieces, block_ends)


def _hashes(text: bytes, starts: Ints, ends: Ints) -> Keys:
    eights: Keys = np.ndarray(len(text) - 7, "<u8", text, strides=(1,))
    sizes = ends - starts
    keys = mixed(mixed(sizes.astype(np.uint64)) + (eights[starts] & _LOW_BYTES.take(sizes, mode="clip")))
    longer = np.flatnonzero(sizes > 8)
    for done in range(8, _LONGEST_IN_BULK, 8):
        left = sizes[longer] - done
        keys[longer] = mixed(
            keys[longer] + (eights[starts[longer] + done] & _LOW_BYTES.take(left, mode="clip"))
        )
        longer = longer[left > 8]
    for piece in longer.tolist():
        keys[piece] = int.from_bytes(blake2b(text[starts[piece] : ends[piece]], digest_size=8).digest())
    return keys


class _Numbers(NamedTuple):
    """A number for each of some keys, which are in order."""

    keys: Keys
    numbers: Ints

    @classmethod
    def none(cls) -> "_Numbers":
        return cls(np.zeros(0, np.uint64), np.zeros(0, np.int32))

    def find(self, keys: Keys) -> Ints:
        """-1 for a key that is not here."""
        if not len(self.keys):
            return np.full(len(keys), -1, np.int32)
        places = self.keys[:-1].searchsorted(keys)
        return np.where(self.keys[places] == keys, self.numbers[places], -1)

    def plus(self, new: "_Numbers") -> "_Numbers":
        places = self.keys.searchsorted(new.keys)
        return _Numbers(np.insert(self.keys, places, new.keys), np.insert(self.numbers, places, new.numbers))


class Pieces:
    """The distinct pieces seen so far, numbered as they came, and their tokens."""

    def __init__(self, lang: str, number_of: Callable[[str], int]) -> None:
        self._lang, self._number_of = lang, number_of
        # Adding to a table copies it, so new pieces wait in a small one.
        self._earlier = self._recent = _Numbers.none()
        # Four for each piece: where its tokens begin, how many they are, whether it ends a sentence, and
        # whether it may begin one.
        self._facts, self._tokens = array("i"), array("i")

    def numbered(self, batch: Split) -> list[Ints]:
        """The pieces of each block."""
        numbers = np.maximum(self._earlier.find(batch.keys), self._recent.find(batch.keys))
        new = np.flatnonzero(numbers < 0)
        as_they_came = new[np.argsort(batch.spans[new, 0])]
        numbers[as_they_came] = np.arange(len(new)) + len(self._facts) // 4
        self._learn([batch.text[start:end] for start, end in batch.spans[as_they_came].tolist()])
        self._recent = self._recent.plus(_Numbers(batch.keys[new], numbers[new]))
        if 16 * len(self._recent.keys) > len(self._earlier.keys):
            self._earlier, self._recent = self._earlier.plus(self._recent), _Numbers.none()
        return np.split(numbers.take(batch.pieces), batch.block_ends[:-1])

    def tokens(self, pieces: Ints) -> Ints:
        starts, sizes, ends, begins = np.asarray(self._facts).reshape(-1, 4).take(pieces, axis=0).T
        breaks = np.append(ends[:-1] & begins[1:], 0)
        # Nearly every piece is one token, so each begins as its first token repeated, and the others are mended.
        known, widths = np.asarray(self._tokens), sizes + breaks
        tokens = np.repeat(known.take(starts, mode="clip"), widths)
        places, longer = np.cumsum(widths) - widths, np.flatnonzero(sizes > 1)
        _, sources = spread_out(starts[longer], sizes[longer])
        tokens[spread_out(places[longer], sizes[longer])[1]] = known[sources]
        tokens[(places + sizes)[breaks > 0]] = BOUNDARY
        return tokens

    def _learn(self, pieces: list[bytes]) -> None:
        for piece in pieces:
            text = piece.decode()
            if piece == _LINE_END:
                forms = [""]
            else:
                # A capital follows a full stop, so that the tokeniser takes `F.` for an initial.
                forms = words(f"{text} A", self._lang)[:-1] if text[-1] == "." else words(text, self._lang)
            ends = bool(forms) and not forms[-1][:1].isalnum() and any(map(ends_sentence, forms[-2:]))
            begins = not text[0].islower() and piece not in (b",", _LINE_END)
            self._facts.extend((len(self._tokens), len(forms), ends, begins))
            self._tokens.extend(map(self._number_of, forms))
