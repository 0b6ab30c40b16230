import io
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from ... import limits, resolving
from ...errors import BadInput
from ...files import input_files
from ..options import Db
from ..output import note, open_kb, print_json

app = typer.Typer()


@app.command()
def resolve(
    source: Annotated[str, typer.Option("--from", help="The text's language.")],
    target: Annotated[str, typer.Option("--to", help="The language to translate into.")],
    file: Annotated[Path | None, typer.Argument(help="UTF-8 text; standard input by default.")] = None,
    text: Annotated[str | None, typer.Option(help="The text itself, in place of a file.")] = None,
    concepts: Annotated[
        int, typer.Option(min=1, help="The most concepts for each span.")
    ] = resolving.CONCEPTS,
    constraints: Annotated[
        bool, typer.Option("--constraints", help="Give each sentence's terminology constraints instead.")
    ] = False,
    relation: Annotated[
        list[str] | None, typer.Option(help="Constraints: the relations to accept; equivalent by default.")
    ] = None,
    min_score: Annotated[float, typer.Option(help="Constraints: the least score of a span's concept.")] = 0.0,
    db: Db = None,
    as_json: Annotated[bool, typer.Option("--json", hidden=True)] = True,
) -> None:
    """Find the words and idioms of running text as concepts: one line of JSON for each line of text."""
    if file and text is not None:
        raise BadInput("give a file or --text, not both")
    if (relation or min_score) and not constraints:
        raise BadInput("--relation and --min-score apply only with --constraints")
    kb = open_kb(db)

    def answer(line: str) -> tuple[dict[str, object], bool]:
        if not constraints:
            spans = resolving.resolve(kb, line, source, target, concepts=concepts)
            return {"spans": spans}, bool(spans)
        wanted = relation or resolving.EQUIVALENTS
        sentences = resolving.constraints(kb, line, source, target, relations=wanted, min_score=min_score)
        return {"sentences": sentences}, any(sentence.constraints for sentence in sentences)

    # Bad options are refused before any input is waited for.
    found = answer("")[1]
    for number, ended in enumerate(_lines(file) if text is None else [text], 1):
        line = ended.removesuffix("\n")
        limits.TEXT.check(len(line), f"line {number}")
        body, matched = answer(line)
        print_json({"line": number, "text": line, **body})
        found |= matched
    if not found:
        note("Nothing in the text was resolved.")
        raise typer.Exit(1)


def _lines(file: Path | None) -> Iterator[str]:
    if file is None or str(file) == "-":
        piped = io.TextIOWrapper(typer.get_binary_stream("stdin"), encoding="utf-8-sig")
        yield from iter(partial(piped.readline, limits.TEXT.value + 1), "")
        return
    with input_files([file]) as files:
        for one in files:
            yield from one.lines(limits.TEXT)
