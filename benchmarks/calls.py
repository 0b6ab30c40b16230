"""Timing one call of Python or HTTP."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median

import httpx

from .harness import seconds
from .servers import serving

_REPEATS = 101
_LONGEST_WAIT = 300


def usual_milliseconds(call: Callable[[], object]) -> float:
    return 1000 * median(seconds(call) for _ in range(_REPEATS))


@contextmanager
def posting(db: Path) -> Iterator[Callable[[str, object], object]]:
    """A function that posts JSON to a path of a server just started, and reads the whole answer."""
    with (
        serving(db) as server,
        httpx.Client(base_url=server.url, trust_env=False, timeout=_LONGEST_WAIT) as client,
    ):
        yield lambda path, body: client.post(path, json=body).raise_for_status()
