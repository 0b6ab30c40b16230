"""Seeded damage to valid input. INDONET_FUZZ=100 makes every fuzz test a hundred times as long."""

import os
import re

SCALE = int(os.environ.get("INDONET_FUZZ", "1"))

JUNK = [
    *"\t\n\r ,;:_/\\|\"'#%&@<>()[]{}=+-*.0²०\0\x1c\x85\u2028\ufeff\uffff\u094d\u200dİß",
    *(
        "",
        "((",
        "))",
        "::",
        "&%",
        "&#0;",
        "&amp;",
        "<!--",
        "]]>",
        "null",
        "nan",
        "inf",
        "-1",
        "1e999",
        "9" * 20,
    ),
    *("9" * 5000, "(" * 2000, "[" * 2000, "क" * 1001),
]
_TOKEN = re.compile(r"[\w\u0900-\u0dff]+|.", re.DOTALL)
# Damage inside one of these leaves XML well-formed, and so reaches the code behind the parser.
_VALUE = re.compile(r'(?<==")([^"]*)(?=")')


def damaged(text, chance):
    for _ in range(chance.randint(1, 3)):
        is_xml = text.startswith("<?xml") and _VALUE.search(text)
        kind = chance.choice(
            ["lines", "values", "values", "tokens"] if is_xml else ["lines", "tokens", "tokens"]
        )
        if kind == "values":
            pieces = _VALUE.split(text)
            pieces[chance.randrange(1, len(pieces), 2)] = chance.choice(chance.choice([JUNK, pieces[1::2]]))
        else:
            pieces = (text.splitlines(keepends=True) if kind == "lines" else _TOKEN.findall(text)) or [""]
            at = chance.randrange(len(pieces))
            new = chance.choice(pieces if kind == "lines" or chance.random() < 0.3 else JUNK)
            pieces[at : at + chance.choice([0, 0, 1, 1, 1, 2, 3, len(pieces)])] = [new] * chance.randrange(3)
        text = "".join(pieces)
    return text
