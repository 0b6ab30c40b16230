"""Building a store. Run as a process of its own, which prints the cause if it fails."""

import os
import sys
from collections import deque
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

from pyoxigraph import RdfFormat, Store

from ...collector import collector_paused
from ...errors import IndoNetError
from ...knowledge_base import KnowledgeBase
from ..formats import in_batches
from ..mapping import whole
from ..names import Iris
from . import child
from .stores import State, Stores

# Each loader holds about a kilobyte for every triple of its batch.
_BATCH = int(os.environ.get("XB", 500_000))
_LOADERS = min(os.cpu_count() or 1, 4)


def build(kb: KnowledgeBase, iris: Iris) -> None:
    """Does nothing if another process has built the store meanwhile."""
    stores = Stores(kb, iris.base)
    with stores.building():
        stores.sweep()
        if stores.usable():
            return
        with stores.scratch() as draft:
            with kb.snapshot() as frozen, collector_paused():
                state = State.of(frozen)
                _fill(draft, frozen, iris)
            stores.publish(draft, state)


def _fill(path: Path, kb: KnowledgeBase, iris: Iris) -> None:
    store = Store(path)
    loading: deque[Future[None]] = deque()
    with ThreadPoolExecutor(_LOADERS) as loaders:
        for lines in in_batches(whole.triples(kb, iris), _BATCH):
            if len(loading) == _LOADERS:
                loading.popleft().result()
            loading.append(loaders.submit(store.bulk_load, lines, RdfFormat.N_TRIPLES, lenient=True))
    for load in loading:
        load.result()
    # Else every look-up would search the files of every batch.
    store.optimize()


if __name__ == "__main__":
    db, base, _ = child.attach()
    try:
        build(KnowledgeBase(db), Iris(base))
    except (IndoNetError, OSError) as error:
        sys.stdout.buffer.write(str(error).encode(errors="replace"))
        sys.exit(1)
