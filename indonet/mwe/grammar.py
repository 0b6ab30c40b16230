"""What extraction needs to know of a language beyond its profile, read from data/mwe."""

import tomllib
from dataclasses import dataclass, field
from functools import lru_cache
from importlib.resources import files
from typing import Any

from ..text.keys import search_key
from ..text.profiles import profile

_FOLDER = files("indonet.data") / "mwe"


@dataclass(frozen=True, eq=False)
class Grammar:
    settings: dict[str, Any]
    _lists: dict[str, frozenset[str]] = field(default_factory=dict)

    def words(self, name: str) -> frozenset[str]:
        """A list of words, as search keys."""
        if name not in self._lists:
            self._lists[name] = frozenset(map(search_key, self.settings[name].split()))
        return self._lists[name]

    def patterns(self, name: str) -> list[str]:
        return list(self.settings[name])

    def text(self, name: str) -> str:
        return str(self.settings[name])

    def holds(self, name: str) -> bool:
        return bool(self.settings[name])


@lru_cache(maxsize=128)
def grammar(lang: str) -> Grammar:
    """The language's own file, over that for its word order, over the defaults."""
    settings: dict[str, Any] = {}
    for name in ("defaults", "verb-final" if profile(lang).verb_final else "", lang):
        if (file := _FOLDER / f"{name}.toml").is_file():
            settings |= tomllib.loads(file.read_text(encoding="utf-8"))
    return Grammar(settings)
