from typing import Annotated

import typer

from ..options import Db, Json, Lang
from ..output import note, open_kb, print_json, show, strong, styled

app = typer.Typer()


@app.command()
def stem(
    word: Annotated[str, typer.Argument(help="A word, inflected or not.")],
    lang: Lang,
    backtrack: Annotated[
        int, typer.Option(min=0, help="Show more: shorten the stem by this many letters.")
    ] = 0,
    db: Db = None,
    as_json: Json = False,
) -> None:
    """Show a word's stem, and under it the lemmas that it may belong to, the likeliest first."""
    found = open_kb(db).stem(word, lang, backtrack)
    if as_json:
        print_json(found)
    elif found.lemmas:
        show(strong(found.stem))
        for lemma in found.lemmas:
            show(styled(lemma), indent=1)
    else:
        note(f"No lemma of the language {lang} begins as {word} does.")
    if not found.lemmas:
        raise typer.Exit(1)
