"""The builder and the workers as processes: started afresh, and gone when their parent is."""

import os
import signal
import subprocess
import sys
import threading
from collections.abc import Iterator
from pathlib import Path
from queue import SimpleQueue
from typing import IO

# Lookups come first when the processors are busy.
_NICENESS = 3


def start(module: str, *arguments: object) -> subprocess.Popen[bytes]:
    # -P: a file in the working folder must not stand in for one of our modules.
    command = [sys.executable, "-P", "-m", f"{__package__}.{module}", *map(str, arguments)]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)


def stop(process: subprocess.Popen[bytes]) -> None:
    process.kill()
    process.wait()


def attach() -> tuple[Path, str, SimpleQueue[bytes]]:
    """Call first in the child. Returns its knowledge base, its base IRI and the parent's messages.

    The pipe closes however the parent ends, and pyoxigraph lets other threads run while it works.
    """
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(_NICENESS)
    messages: SimpleQueue[bytes] = SimpleQueue()

    def listen() -> None:
        # Not sys.stdin, whose lock the interpreter needs when it shuts down.
        for message in frames(os.fdopen(os.dup(0), "rb")):
            messages.put(message)
        os._exit(0)

    threading.Thread(target=listen, daemon=True).start()
    return Path(sys.argv[1]), sys.argv[2], messages


def send(pipe: IO[bytes], message: bytes) -> None:
    pipe.write(len(message).to_bytes(8))
    pipe.write(message)
    pipe.flush()


def frames(pipe: IO[bytes]) -> Iterator[bytes]:
    """Each whole message, until the pipe closes."""
    while len(header := pipe.read(8)) == 8:
        message = pipe.read(size := int.from_bytes(header))
        if len(message) < size:
            return
        yield message
