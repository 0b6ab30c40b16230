import pytest

from indonet.results import Word
from indonet.text.analyser import Analyser
from indonet.text.keys import search_key


class WordList:
    """A lexicon of a few words, given as `lemma/pos`. A word that is repeated has more senses."""

    def __init__(self, words, folder):
        pairs = (word.replace("_", " ").split("/") for word in words.split())
        self.rows = [Word(search_key(lemma), lemma, pos, "c", "s", 0) for lemma, pos in pairs]
        self.folder = folder

    def words(self, lang, prefix=""):
        return [row for row in self.rows if row.key.startswith(prefix)]

    def senses(self, key, lang):
        return [row for row in self.rows if row.key == key]

    def inflections(self, lang):
        return []

    def companion(self, name):
        return self.folder / name


@pytest.fixture
def analyser_of(tmp_path):
    return lambda lang, words="": Analyser(WordList(words, tmp_path), lang)
