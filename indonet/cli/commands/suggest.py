from typing import Annotated

import typer

from ...text.results import SUGGESTIONS
from ..options import Db, Json, Lang, Limit
from ..output import open_kb, print_results, show, styled

app = typer.Typer()


@app.command()
def suggest(
    word: Annotated[str, typer.Argument(help="A word that may be misspelt, inflected or in Latin letters.")],
    lang: Lang,
    limit: Limit = SUGGESTIONS,
    db: Db = None,
    as_json: Json = False,
) -> None:
    """List the lemmas that a word may have been meant as, the likeliest first."""
    lemmas = open_kb(db).analyser(lang).suggest(word, limit)
    none = f"Nothing in the language {lang} is close to {word}."
    print_results(lemmas, limit, as_json, lambda lemma: show(styled(lemma)), none)
