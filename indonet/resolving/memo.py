"""What the resolver remembers of the words it has met."""

from typing import TypeVar

from ..text.keys import remembered_key

K = TypeVar("K")
V = TypeVar("V")

_MOST = 100_000

key_of = remembered_key


class Memo(dict[K, V]):
    """Starts afresh when it is full, so that endless new words cannot fill a server's memory."""

    def keep(self, key: K, value: V) -> V:
        if len(self) >= _MOST:
            self.clear()
        self[key] = value
        return value
