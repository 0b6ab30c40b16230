"""`indonet mwe`: each public module here is one of its commands."""

import typer

from ...discovery import commands_in

app = typer.Typer(cls=commands_in(__name__), no_args_is_help=True)


@app.callback()
def mwe() -> None:
    """Find multiword expressions in a corpus."""
