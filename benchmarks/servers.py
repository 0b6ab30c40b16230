"""Real server processes on loopback, for benchmarks and tests."""

import socket
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import httpx

_START_SECONDS = 120


class Server(NamedTuple):
    url: str
    process: subprocess.Popen[bytes]


def serving(db: Path, *options: object) -> AbstractContextManager[Server]:
    return running([sys.executable, "-m", "indonet", "serve", "--db", db, *options])


@contextmanager
def running(command: Sequence[object], **popen: Any) -> Iterator[Server]:
    """Adds `--port` to the command, and waits until /health answers."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    server = Server(
        f"http://127.0.0.1:{port}", subprocess.Popen([*map(str, command), "--port", str(port)], **popen)
    )
    try:
        _wait_for(server)
        yield server
    finally:
        server.process.terminate()
        server.process.wait(30)


def _wait_for(server: Server) -> None:
    deadline = time.monotonic() + _START_SECONDS
    with httpx.Client(trust_env=False) as client:
        while server.process.poll() is None and time.monotonic() < deadline:
            try:
                client.get(f"{server.url}/health").raise_for_status()
                return
            except httpx.TransportError:
                time.sleep(0.05)
    raise RuntimeError(f"{server.process.args!r} did not start")
