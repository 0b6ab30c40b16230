"""The example queries in `queries/`. The first line of each is a comment that gives its title."""

from pathlib import Path
from typing import NamedTuple


class Example(NamedTuple):
    title: str
    query: str


def examples() -> dict[str, Example]:
    """By name, in the order in which they are shown."""
    found = {}
    for file in sorted(Path(__file__).with_name("queries").glob("*.rq")):
        query = file.read_text(encoding="utf-8")
        found[file.stem.partition("-")[2]] = Example(query.partition("\n")[0].removeprefix("# "), query)
    return found
