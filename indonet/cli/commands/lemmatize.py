import typer

from ...text.results import Lemmas
from ..options import Db, Json, Lang
from ..output import open_kb, print_json, show, styled
from ..text_input import Text, TextFile, text_lines

app = typer.Typer()


@app.command()
def lemmatize(
    lang: Lang, text: Text = None, file: TextFile = None, db: Db = None, as_json: Json = False
) -> None:
    """Give the lemmas of running text: one line for each line of text."""
    analyser = open_kb(db).analyser(lang)
    for line in text_lines(text, file):
        lemmas = [word.lemma for sentence in analyser.annotate(line) for word in sentence]
        if as_json:
            print_json(Lemmas(lemmas))
        else:
            show(styled(" ".join(lemmas)))
