from typing import Annotated

import typer

from ..options import Db, Json
from ..output import faint, open_kb, print_json, show, strong, styled

app = typer.Typer()


@app.command()
def uw(
    text: Annotated[
        str, typer.Argument(metavar="UW", help="Such as 'uncle(icl>brother(mod>father))', in quotes.")
    ],
    db: Db = None,
    as_json: Json = False,
) -> None:
    """Show a Universal Word with its concepts, lemmas and argument types."""
    kb = open_kb(db)
    found = kb.uw(text)
    if as_json:
        print_json(found)
        return
    show(strong(found.uw))
    for role, types in found.arguments.items():
        show(faint("argument"), styled(f"{role}: {', '.join(types)}"))
    for link, concept in zip(
        found.concepts, kb.summaries([link.concept for link in found.concepts]), strict=True
    ):
        how = faint(f"{link.score:.2f} {link.method}")
        show(faint(link.relation), styled(concept.id, fg="cyan"), styled(concept.label), how)
    for lemma in found.lemmas:
        show(faint(lemma.lang), strong(lemma.lemma), faint(f"{lemma.score:.2f} {','.join(lemma.attributes)}"))
    for name, values in (("same sense", found.same_sense), ("SUMO", found.sumo)):
        for value in values:
            show(faint(name), styled(value))
