"""Downloads in every export format."""

import threading
from collections.abc import Generator
from itertools import chain
from typing import Annotated

from fastapi import APIRouter, Query, Request
from fastapi.responses import StreamingResponse
from starlette.types import Receive, Scope, Send

from ... import exporting, limits
from ...errors import Unavailable
from ...selection import Selection
from ..exchange import Kb

router = APIRouter(tags=["exports"])

Several = Annotated[list[str], Query(default_factory=list)]

_places = threading.BoundedSemaphore(limits.DOWNLOADS.value)


class _Download(StreamingResponse):
    """Gives up its snapshot and its place as soon as the client is done or gone."""

    def __init__(self, chunks: Generator[bytes, None, None], name: str, media_type: str) -> None:
        self._chunks = chunks
        # The first chunk is made here, while a refusal can still be an error response.
        content = chain([next(chunks, b"")], chunks)
        super().__init__(content, 200, {"Content-Disposition": f'attachment; filename="{name}"'}, media_type)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            await super().__call__(scope, receive, send)
        finally:
            self._chunks.close()


def _in_turn(chunks: Generator[bytes, None, None]) -> Generator[bytes, None, None]:
    if not _places.acquire(blocking=False):
        raise Unavailable(
            f"{limits.DOWNLOADS.value} exports are running already; try again soon", code="busy"
        )
    try:
        yield from chunks
    finally:
        _places.release()


@router.get("/v1/export", response_class=StreamingResponse)
def export(
    request: Request,
    kb: Kb,
    format: str,
    lang: Several,
    source: Several,
    licence: Several,
    subtree: str | None = None,
) -> StreamingResponse:
    """The knowledge base, or a share of it, in one of the formats of `indonet export`."""
    about = exporting.export_format(format)
    selection = Selection(lang, source, licence, subtree)
    chunks = exporting.stream(kb, format, selection, request.app.state.settings.base_iri)
    return _Download(_in_turn(chunks), f"indonet{about.suffix}", about.media_type)
