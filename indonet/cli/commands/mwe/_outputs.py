"""Keeping a command's output off its own inputs."""

from collections.abc import Iterable
from pathlib import Path

from ....errors import BadInput


def refuse_to_overwrite(output: Path, inputs: Iterable[Path]) -> None:
    """A slip such as `-o gold.cupt` would cost somebody their annotation."""
    if output.exists() and any(path.exists() and output.samefile(path) for path in inputs):
        raise BadInput(f"{output} is also an input: name another file to write", code="cannot-write")
