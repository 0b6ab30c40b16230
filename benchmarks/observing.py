"""What the metrics and the access log add to a request: the same empty answer, with and without them."""

import asyncio
import logging
import os
import time
from collections.abc import Iterator

from starlette.types import ASGIApp, Message, Receive, Scope, Send

from indonet.api.logs import JsonLines
from indonet.api.metrics import Timings
from indonet.api.observing import Observing

from .harness import Bench, Row

_PATH = "/v1/lookup"
_REQUESTS = 5000


async def _empty(scope: Scope, receive: Receive, send: Send) -> None:
    await send({"type": "http.response.start", "status": 200})
    await send({"type": "http.response.body"})


async def _microseconds(app: ASGIApp) -> float:
    """Of processor time, in the best of nine runs."""

    async def receive() -> Message:
        return {}

    async def send(message: Message) -> None:
        pass

    scope = {"type": "http", "method": "GET", "path": _PATH, "client": ("127.0.0.1", 1)}
    runs = []
    for _ in range(9):
        began = time.process_time()
        for _ in range(_REQUESTS):
            await app(scope, receive, send)
        runs.append(time.process_time() - began)
    return 1e6 * min(runs) / _REQUESTS


def run(bench: Bench) -> Iterator[Row]:
    log, handler = logging.getLogger("indonet.access"), logging.FileHandler(os.devnull)
    handler.setFormatter(JsonLines())
    log.addHandler(handler)
    log.setLevel(logging.INFO)
    bare = asyncio.run(_microseconds(_empty))
    for work, access_log in (("metrics", False), ("metrics and the access log", True)):
        observed = Observing(_empty, Timings(), {_PATH}, access_log)
        yield Row(f"{work}, for each request", asyncio.run(_microseconds(observed)) - bare, "µs")
    log.removeHandler(handler)
