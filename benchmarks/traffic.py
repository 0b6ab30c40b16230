"""A load generator that is lean enough to leave the machine's cores to the server."""

import re
import selectors
import socket
import time
from collections.abc import Sequence
from contextlib import ExitStack
from typing import NamedTuple
from urllib.parse import urlsplit

_LENGTH = re.compile(rb"content-length: (\d+)", re.IGNORECASE)


class Traffic(NamedTuple):
    per_second: float
    p99_ms: float


def ask(url: str, paths: Sequence[str], connections: int) -> Traffic:
    """GETs each path once, over kept-alive connections that each wait for their answer. All must be 200."""
    address = urlsplit(url)
    waiting = iter([f"GET {path} HTTP/1.1\r\nHost: {address.netloc}\r\n\r\n".encode() for path in paths])
    sent: dict[socket.socket, float] = {}
    received: dict[socket.socket, bytes] = {}
    times = []

    def send_next(connection: socket.socket) -> None:
        if request := next(waiting, None):
            sent[connection], received[connection] = time.perf_counter(), b""
            connection.sendall(request)

    with ExitStack() as stack, selectors.DefaultSelector() as selector:
        opened = [
            stack.enter_context(socket.create_connection((address.hostname, address.port)))
            for _ in range(connections)
        ]
        start = time.perf_counter()
        for connection in opened:
            selector.register(connection, selectors.EVENT_READ, connection)
            send_next(connection)
        while len(times) < len(paths):
            for key, _ in selector.select():
                connection = key.data
                if not (more := connection.recv(1 << 20)):
                    raise RuntimeError("the server closed a connection")
                received[connection] += more
                if _is_whole(received[connection]):
                    times.append(time.perf_counter() - sent[connection])
                    send_next(connection)
        elapsed = time.perf_counter() - start
    return Traffic(len(times) / elapsed, 1000 * sorted(times)[len(times) * 99 // 100])


def _is_whole(answer: bytes) -> bool:
    head, ended, body = answer.partition(b"\r\n\r\n")
    if ended and not head.startswith(b"HTTP/1.1 200"):
        raise RuntimeError(repr(answer))
    return bool(ended) and len(body) == int(_LENGTH.search(head)[1])
