"""A short way for the commonest request: routing and validating it cost several times what answering does."""

from contextlib import suppress
from urllib.parse import parse_qsl

from starlette.types import ASGIApp, Receive, Scope, Send

from ..bodies import page
from ..errors import IndoNetError
from ..knowledge_base import KnowledgeBase
from .exchange import json


class QuickLookup:
    """Answers a plain lookup of a word that the index has. All else, errors included, is left to the route."""

    def __init__(self, app: ASGIApp, kb: KnowledgeBase) -> None:
        self.app, self.kb = app, kb

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        answer = self.app
        if scope.get("path") == "/v1/lookup" and scope.get("method") == "GET":
            fields = dict(parse_qsl(scope["query_string"].decode("latin-1")))
            word, lang = fields.pop("q", ""), fields.pop("lang", None)
            with suppress(IndoNetError):
                if not fields and (hits := self.kb.indexed_hits(word, lang)):
                    answer = json(page(hits))
        await answer(scope, receive, send)
