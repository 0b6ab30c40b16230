from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ....errors import BadInput
from ....files import output_file
from ...options import AnyLang, Db
from ...output import note, open_kb, print_json, print_table, progress_bar, show, styled
from ._options import AsJson, MinCount, Types

if TYPE_CHECKING:
    from ....mwe import Evaluation

app = typer.Typer()


@app.command()
def evaluate(
    file: Annotated[
        Path,
        typer.Argument(
            help="Candidates as `extract` wrote them; or, without --gold, a treebank to extract from."
        ),
    ],
    gold: Annotated[
        list[Path] | None,
        typer.Option("--gold", "-g", help="A list of expressions, a CoNLL-U or a .cupt file."),
    ] = None,
    types: Types = None,
    lang: AnyLang = None,
    min_count: MinCount = None,
    at: Annotated[
        list[int] | None, typer.Option("--at", "-k", min=1, help="The ranks to give precision at.")
    ] = None,
    plot: Annotated[
        Path | None, typer.Option(metavar="FILE.svg", help="Plot precision and recall by rank.")
    ] = None,
    db: Db = None,
    as_json: AsJson = False,
) -> None:
    """Score a ranked list against a gold list or a treebank."""
    from ....mwe import evaluation
    from ....mwe.plot import plot as as_svg

    if plot and plot.suffix.lower() != ".svg":
        raise BadInput(f"{plot}: the plot is SVG, so its name must end in .svg")
    cutoffs = at or evaluation.CUTOFFS
    if gold:
        result = evaluation.evaluate_file(file, gold, types, cutoffs)
    elif lang and types:
        with progress_bar() as progress:
            result = evaluation.evaluate_treebank(
                open_kb(db), [file], lang, types, min_count=min_count, cutoffs=cutoffs, progress=progress
            )
    else:
        raise BadInput("give --gold for a list of candidates, or --lang and --type for a treebank")
    if plot:
        with output_file(plot) as stream:
            stream.write(as_svg(result).encode())
        note(f"Wrote {plot}.")
    if as_json:
        print_json(result)
    else:
        _print(result)


def _print(result: "Evaluation") -> None:
    shares = {f"precision at {k:,}": share for k, share in result.precision_at.items()}
    shares |= {
        "precision": result.precision,
        "recall": result.recall,
        "average precision": result.average_precision,
    }
    show(styled(f"{result.correct:,} right of {result.candidates:,} candidates; {result.gold:,} gold"))
    print_table(("measure", "value"), [(name, f"{share:.1%}") for name, share in shares.items()])
