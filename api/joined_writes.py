"""Short answers leave together, each in one packet. uvicorn's two writes for each take a quarter of a lookup."""

import asyncio
from typing import Any, cast

from .head_limit import HeadLimit

_MOST_HELD = 16 * 1024


class JoiningTransport:
    """Holds short writes until the event loop's next turn."""

    def __init__(self, transport: asyncio.Transport) -> None:
        self._transport, self._held = transport, b""
        self._soon, self.is_closing = asyncio.get_running_loop().call_soon, transport.is_closing

    def write(self, data: bytes) -> None:
        if len(self._held) + len(data) > _MOST_HELD:
            self._flush()
            self._transport.write(data)
            return
        if not self._held:
            self._soon(self._flush)
        self._held += data

    def close(self) -> None:
        self._flush()
        self._transport.close()

    def _flush(self) -> None:
        held, self._held = self._held, b""
        if held and not self.is_closing():
            self._transport.write(held)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._transport, name)


class Protocol(HeadLimit):
    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(cast("asyncio.Transport", JoiningTransport(transport)))
