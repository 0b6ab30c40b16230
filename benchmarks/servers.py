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

_PATIENCE_SECONDS = 120


class Server(NamedTuple):
    url: str
    process: subprocess.Popen[bytes]


def serving(db: Path, *options: object) -> AbstractContextManager[Server]:
    return running([sys.executable, "-m", "indonet", "serve", "--db", db, *options])


@contextmanager
def running(command: Sequence[object], **popen: Any) -> Iterator[Server]:
    """Adds `--port` to the command, and waits until /health answers."""
    with _reserved_port() as port:
        process = subprocess.Popen([*map(str, command), "--port", str(port)], **popen)
        server = Server(f"http://127.0.0.1:{port}", process)
        try:
            _wait_for(server)
            yield server
        finally:
            process.terminate()
            try:
                process.wait(_PATIENCE_SECONDS)
            finally:
                process.kill()


@contextmanager
def _reserved_port() -> Iterator[int]:
    """Linux lets a server listen on a port that is merely bound, and gives it to no one who asks for any port."""
    with socket.socket() as held:
        held.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        held.bind(("127.0.0.1", 0))
        port = held.getsockname()[1]
        if sys.platform != "linux":
            held.close()
        yield port


def _wait_for(server: Server) -> None:
    deadline = time.monotonic() + _PATIENCE_SECONDS
    with httpx.Client(trust_env=False) as client:
        while server.process.poll() is None and time.monotonic() < deadline:
            try:
                client.get(f"{server.url}/health").raise_for_status()
                return
            except httpx.TransportError:
                time.sleep(0.05)
    raise RuntimeError(f"{server.process.args!r} did not start")
