"""Refusing a request body that is too large, before it is held in memory."""

from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from .. import limits
from ..errors import LimitExceeded

_LIMIT = "indonet.body_limit"


def allow_upload(request: Request) -> None:
    """Raise the limit for a route that streams its body to disk. Call it before reading."""
    request.scope[_LIMIT][0] = limits.UPLOAD


class BodyLimit:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)
        limit = scope[_LIMIT] = [limits.REQUEST_BODY]
        size = 0

        async def counted() -> Message:
            nonlocal size
            declared = Headers(scope=scope).get("content-length", "")
            _check(limit[0], int(declared) if declared.isdecimal() else 0)
            message = await receive()
            size += len(message.get("body", b""))
            _check(limit[0], size)
            return message

        return await self.app(scope, counted, send)


def _check(limit: limits.Limit, size: int) -> None:
    try:
        limit.check(size, "the request")
    except LimitExceeded as error:
        # FastAPI turns any other exception met while reading a body into a vague 400.
        raise HTTPException(error.status, str(error)) from error
