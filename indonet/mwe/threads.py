"""Work on all cores. Threads will do, since numpy lets go of the interpreter, and they share the vocabulary."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

A = TypeVar("A")
T = TypeVar("T")


def in_order(start: Callable[[A], T], items: Iterable[A], ahead: int) -> Iterator[T]:
    """Work that is begun only a few items ahead of its use, so that results cannot pile up."""
    begun: deque[T] = deque()
    for item in items:
        begun.append(start(item))
        if len(begun) > ahead:
            yield begun.popleft()
    while begun:
        yield begun.popleft()


def in_threads(work: Callable[[A], T], items: Iterable[A], threads: int) -> Iterator[T]:
    pool = ThreadPoolExecutor(threads)
    try:
        for future in in_order(lambda item: pool.submit(work, item), items, threads + 1):
            yield future.result()
    finally:
        pool.shutdown(cancel_futures=True)
