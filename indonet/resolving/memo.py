"""What the resolver remembers of the words it has met."""

from functools import lru_cache
from typing import TypeVar

from ..text.keys import search_key

K = TypeVar("K")
V = TypeVar("V")

_MOST = 100_000

key_of = lru_cache(_MOST)(search_key)


class Memo(dict[K, V]):
    """Starts afresh when it is full, so that endless new words cannot fill a server's memory."""

    def keep(self, key: K, value: V) -> V:
        if len(self) >= _MOST:
            self.clear()
        self[key] = value
        return value
