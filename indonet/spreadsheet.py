"""Cells and tables for files that people open in a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from itertools import islice

# Apostrophes that the text itself begins with count too, so that `from_text` can give it back exactly.
_FORMULA = re.compile(r"'*(?:[\t\r]|\s*[=+\-@＝＋－＠])")
_ROWS_AT_ONCE = 1000


def as_text(cell: str) -> str:
    """An apostrophe goes before a cell that a spreadsheet would take for a formula."""
    return f"'{cell}" if _FORMULA.match(cell) else cell


def from_text(cell: str) -> str:
    """The cell as it was before `as_text`."""
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def table(rows: Iterable[Iterable[object]], delimiter: str) -> Iterator[bytes]:
    """TSV or CSV. Excel reads a CSV file as UTF-8 only after a byte order mark."""
    remaining, start = iter(rows), "\ufeff" if delimiter == "," else ""
    while batch := list(islice(remaining, _ROWS_AT_ONCE)):
        text = io.StringIO()
        writer = csv.writer(text, delimiter=delimiter, lineterminator="\n")
        writer.writerows([as_text(cell) if isinstance(cell, str) else cell for cell in row] for row in batch)
        yield (start + text.getvalue()).encode()
        start = ""
