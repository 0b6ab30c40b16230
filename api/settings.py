"""What a server is started with."""

from pathlib import Path

from pydantic import BaseModel


class Settings(BaseModel, frozen=True):
    # None finds the knowledge base as `indonet.open` does.
    db: Path | None = None
    # What IRIs begin with; `indonet serve` falls back on its own address.
    base_iri: str | None = None
    read_only: bool = False
    access_log: bool = False
    # Where the processes of one server leave their counts for each other.
    metrics_folder: Path | None = None
