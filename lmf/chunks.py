"""Many small pieces of text as a stream of bytes."""

from collections.abc import Iterable, Iterator
from itertools import islice

_PIECES = 1000


def in_chunks(pieces: Iterable[str]) -> Iterator[bytes]:
    rest = iter(pieces)
    while batch := list(islice(rest, _PIECES)):
        yield "".join(batch).encode()
