"""Lookups over HTTP, from one server process to 16 kept-alive connections."""

import asyncio
import re
import sys
import time
from collections.abc import Iterator
from urllib.parse import quote, urlsplit

import indonet

from . import peers
from .harness import Bench, Row
from .lookup import sample_words
from .servers import running, serving

CONNECTIONS = 16
_LENGTH = re.compile(rb"content-length: (\d+)", re.IGNORECASE)


async def _ask(url: str, paths: list[str]) -> tuple[float, float]:
    """Requests a second, and the 99th percentile of their times in milliseconds."""
    address, waiting, times = urlsplit(url), iter(paths), []

    async def connection() -> None:
        reader, writer = await asyncio.open_connection(address.hostname, address.port)
        for path in waiting:
            start = time.perf_counter()
            writer.write(f"GET {path} HTTP/1.1\r\nHost: {address.netloc}\r\n\r\n".encode())
            head = await reader.readuntil(b"\r\n\r\n")
            if not head.startswith(b"HTTP/1.1 200"):
                raise RuntimeError(f"{path}: {head!r}")
            await reader.readexactly(int(_LENGTH.search(head)[1]))
            times.append(time.perf_counter() - start)
        writer.close()

    start = time.perf_counter()
    await asyncio.gather(*(connection() for _ in range(CONNECTIONS)))
    return len(times) / (time.perf_counter() - start), 1000 * sorted(times)[len(times) * 99 // 100]


def run(bench: Bench) -> Iterator[Row]:
    with indonet.open(bench.full_db) as kb:
        words = [quote(word) for word in sample_words(kb, "en", 25_000, seed=2)]
    lookups = [f"/v1/lookup?q={word}&lang=en" for word in words[:20_000]]
    with running([sys.executable, "-m", "benchmarks.wn_server", peers.wn_folder(bench)]) as peer:
        their_rate, their_p99 = asyncio.run(_ask(peer.url, lookups[:5000]))
    with serving(bench.full_db) as server:
        rate, p99 = asyncio.run(_ask(server.url, lookups))
        yield Row("REST lookup", rate, "requests/s", "wn behind FastAPI", their_rate, True)
        yield Row("REST lookup, 99th percentile", p99, "ms", "wn behind FastAPI", their_p99)
        translations = [f"/v1/translate?q={word}&from=en&to=hi" for word in words[20_000:]]
        yield Row("REST translation", asyncio.run(_ask(server.url, translations))[0], "requests/s")
