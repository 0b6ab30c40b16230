"""Options that several `mwe` commands share."""

from pathlib import Path
from typing import Annotated

import typer

Corpora = Annotated[
    list[Path],
    typer.Argument(
        metavar="CORPUS...", help="Files, folders or archives of raw or tagged text, in any format."
    ),
]
Types = Annotated[
    list[str] | None,
    typer.Option(
        "--type", "-t", help="Only these types, such as conjunct-verb or collocation; all by default."
    ),
]
MinCount = Annotated[
    int | None,
    typer.Option("--min-count", min=1, help="The fewest occurrences; by default set by the corpus's size."),
]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]
