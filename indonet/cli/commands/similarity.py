from typing import Annotated

import typer

from ...similarity import MEASURES, compare
from ..options import AnyLang, Db, Json, Pos
from ..output import faint, open_kb, print_json, print_summary, show, strong, styled

app = typer.Typer()


@app.command()
def similarity(
    a: Annotated[str, typer.Argument(help="A word, or any id of a concept.")],
    b: Annotated[str, typer.Argument(help="Another, in any language.")],
    measure: Annotated[str, typer.Option("--measure", "-m", help=f"One of {', '.join(MEASURES)}.")] = "wup",
    lang: AnyLang = None,
    lang_b: Annotated[str | None, typer.Option(help="The second word's language, if it is another.")] = None,
    pos: Pos = None,
    db: Db = None,
    as_json: Json = False,
) -> None:
    """How alike two words or concepts are, their lowest common ancestor and the path between them."""
    found = compare(open_kb(db), a, b, measure, lang_a=lang, lang_b=lang_b or lang, pos=pos)
    if as_json:
        print_json(found)
        return
    show(strong(f"{found.score:.4f}"), faint(found.measure))
    if found.ancestor:
        show(
            faint("lowest common ancestor"),
            styled(found.ancestor.id, fg="cyan"),
            styled(found.ancestor.label),
        )
    else:
        show(faint("no common ancestor"))
    for concept in found.path or (found.a, found.b):
        print_summary(concept)
