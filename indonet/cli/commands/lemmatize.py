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
    from ...text.tokens import sentence_words

    analyser = open_kb(db).analyser(lang)
    for line in text_lines(text, file):
        lemmas = [
            lemma for words in sentence_words(line, analyser.lang) for lemma in analyser.lemmatize(words)
        ]
        if as_json:
            print_json(Lemmas(lemmas))
        else:
            show(styled(" ".join(lemmas)))
