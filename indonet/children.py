"""Worker processes: started afresh, and gone when their parent is, however it ends."""

import os
import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from typing import IO

# Lookups come first when the processors are busy.
_NICENESS = 3


def start(module: str, *arguments: object) -> subprocess.Popen[bytes]:
    # -P: a file in the working folder must not stand in for one of our modules.
    command = [sys.executable, "-P", "-m", module, *map(str, arguments)]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)


def stop(process: subprocess.Popen[bytes]) -> None:
    process.kill()
    process.wait()


def attach(listen: Callable[[IO[bytes]], object] = lambda pipe: pipe.read()) -> None:
    """Call first in the child. `listen` reads the parent's pipe in a thread; when that closes, the child ends."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(_NICENESS)

    def until_the_parent_is_gone() -> None:
        # Not sys.stdin, whose lock the interpreter needs when it shuts down.
        listen(os.fdopen(os.dup(0), "rb"))
        os._exit(0)

    threading.Thread(target=until_the_parent_is_gone, daemon=True).start()
