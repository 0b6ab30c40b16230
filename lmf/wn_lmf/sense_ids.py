"""What English WordNet's ids spell out: a sense key in a sense's id, a lemma in an entry's."""

import re

# The characters that Open English WordNet writes as `-name-` in ids, under their older and newer names.
_CHARACTERS = {
    name: character
    for character, names in {
        "'": "ap apos",
        "!": "ex excl",
        ",": "cm comma",
        ":": "cn colon",
        "+": "pl plus",
        "/": "sl sol",
        "(": "lb lpar",
        ")": "rb rpar",
        "&": "amp",
        "*": "ast",
        "#": "num",
        "$": "dollar",
        "%": "percnt",
    }.items()
    for name in names.split()
}
_ESCAPED = re.compile(f"-({'|'.join(_CHARACTERS)})-")
_KEY_TAIL = re.compile(r"[1-5]\.\d\d\.\d\d\..*\.\d*")
_ENTRY = re.compile(r"(.+)-([nvasr])(?:-\d+)?")


def sense_key(sense_id: str, lemma: str) -> str:
    """`oewn-tree__1.20.00..` is `tree%1:20:00::`. The word is the lemma, which needs no unescaping."""
    tail = sense_id.rpartition("__")[2]
    if not _KEY_TAIL.fullmatch(tail):
        return ""
    if "-" in tail:
        tail = _unescaped(tail.replace("-sp-", "_"))
    return f"{lemma.replace(' ', '_')}%{tail.replace('.', ':')}".lower()


def entry_word(entry_id: str, bases: list[str]) -> tuple[str, str] | None:
    """The lemma and part of speech in an id such as `ewn-process-n`, for an entry of a base lexicon."""
    for base in bases:
        if entry_id.startswith(f"{base}-") and (found := _ENTRY.fullmatch(entry_id, len(base) + 1)):
            return _unescaped(found[1]).replace("_", " "), found[2].replace("s", "a")
    return None


def _unescaped(text: str) -> str:
    return _ESCAPED.sub(lambda found: _CHARACTERS[found[1]], text)
