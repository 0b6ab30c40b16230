from typing import Annotated

import typer

from ...text.results import SUGGESTIONS
from ..options import Db, Json, Lang, Limit
from ..output import open_kb, print_results, show, styled

app = typer.Typer()


@app.command()
def complete(
    prefix: Annotated[
        str, typer.Argument(help="The start of a word, in its own script or in Latin letters.")
    ],
    lang: Lang,
    limit: Limit = SUGGESTIONS,
    db: Db = None,
    as_json: Json = False,
) -> None:
    """List the lemmas that begin with a prefix, the commonest first."""
    lemmas = open_kb(db).analyser(lang).complete(prefix, limit)
    none = f"No lemma of the language {lang} begins with {prefix}."
    print_results(lemmas, limit, as_json, lambda lemma: show(styled(lemma)), none)
