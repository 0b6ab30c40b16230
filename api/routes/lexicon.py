"""Looking words up and translating them."""

from collections.abc import Callable, Coroutine
from dataclasses import dataclass
from typing import Annotated, Any
from urllib.parse import parse_qsl

from fastapi import APIRouter, Query, Request, Response
from fastapi.routing import APIRoute
from pydantic import BaseModel
from starlette.concurrency import run_in_threadpool

from ...bodies import PAGE_SIZE, Page, page
from ...results import Hit, Translation
from ..exchange import Kb, Limit, Offset, json


class _PlainQueryRoute(APIRoute):
    """Validating a query costs more than a lookup, and one with only the known text fields has nothing to refuse."""

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        validated = super().get_route_handler()
        if self.endpoint.__name__ != "lookup":
            return validated

        async def handle(request: Request) -> Response:
            fields = dict(parse_qsl(request.scope["query_string"].decode("latin-1")))
            plain = "q" in fields and fields.keys() <= {"q", "lang", "pos"}
            return await (self.endpoint(request, **fields) if plain else validated(request))

        return handle


router = APIRouter(tags=["words"], route_class=_PlainQueryRoute)


class Words(BaseModel):
    words: list[str]
    lang: str | None = None
    pos: str | None = None


@dataclass
class HitsByWord:
    results: list[list[Hit]]


@router.get("/v1/lookup", response_model=Page[Hit])
async def lookup(
    request: Request,
    q: str,
    lang: str | None = None,
    pos: str | None = None,
    offset: Offset = 0,
    limit: Limit = PAGE_SIZE,
) -> Response:
    """A word's senses, in one language or in all."""
    kb = request.app.state.kb
    # A word as the lexicon has it takes less time than a handover to a thread would.
    hits = kb.indexed_hits(q, lang, pos) or await run_in_threadpool(kb.lookup, q, lang, pos)
    return json(page(hits, offset, limit))


@router.post("/v1/lookup", response_model=HitsByWord)
def lookup_many(kb: Kb, batch: Words) -> Response:
    """The senses of many words: one list for each word, in order."""
    return json(HitsByWord(kb.lookup_many(batch.words, batch.lang, batch.pos)))


@router.get("/v1/translate", response_model=Page[Translation])
def translate(
    kb: Kb,
    q: str,
    target: Annotated[str, Query(alias="to")],
    source: Annotated[str | None, Query(alias="from")] = None,
    pos: str | None = None,
    offset: Offset = 0,
    limit: Limit = PAGE_SIZE,
) -> Response:
    """Translations of a word or concept, best first, each saying how near it is."""
    return json(page(kb.translate(q, source, target, pos), offset, limit))
