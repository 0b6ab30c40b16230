from typing import Annotated

import typer

from ...options import Db, Lang
from ...output import count_of, faint, note, open_kb, print_json, progress_bar, show, strong, styled
from ._options import AsJson, Corpora, MinCount

app = typer.Typer()


@app.command()
def sketch(
    word: Annotated[str, typer.Argument(help="A lemma, or any form of it.")],
    corpora: Corpora,
    lang: Lang,
    window: Annotated[int, typer.Option(help="Words on each side.")] = 5,
    top: Annotated[int, typer.Option(min=1, help="The most collocates.")] = 20,
    min_count: MinCount = None,
    lines: Annotated[int, typer.Option(min=0, help="Concordance lines for each collocate.")] = 2,
    db: Db = None,
    as_json: AsJson = False,
) -> None:
    """Show a word's collocates, with concordance lines."""
    from .... import mwe

    kb = open_kb(db)
    with progress_bar() as progress:
        corpus = mwe.load_corpus(kb, corpora, lang, keep=[word], progress=progress)
    for warning in corpus.warnings:
        note(f"Warning: {warning}")
    found = mwe.sketch(kb, word, corpus, lang, window=window, top=top, min_count=min_count, lines=lines)
    if as_json:
        print_json(found)
        return
    show(strong(word), faint(f"{count_of(found.frequency, 'time')}, as {', '.join(found.forms)}"))
    for one in found.collocates:
        measures = one.measures
        mean, variance = measures["mean_offset"], measures["offset_variance"]
        where = f"mostly at {one.offset:+}, mean {mean:+.1f}, variance {variance:.1f}"
        figures = f"{one.tag}, {count_of(one.frequency, 'time')}, logDice {measures['log_dice']:.1f}, {where}"
        show(styled(one.lemma, fg="cyan"), faint(figures), indent=1)
        for line in one.lines:
            show(styled(line.left), strong(line.word), styled(line.right), indent=3)
