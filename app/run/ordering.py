"""Work on many items at once, and get the results in the items' order."""

from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Future
from threading import Thread
from typing import TypeVar

from pebble import ThreadPool

T = TypeVar("T")
R = TypeVar("R")


def map_in_order(
    work: Callable[[T], R], items: Iterable[T], *, threads: int, ahead: int
) -> Generator[R, None, None]:
    """At most `ahead` items are under way or waiting behind a slow one, which bounds memory.

    Pebble's threads are daemons, so one that is stuck on a socket cannot hold up Ctrl-C.
    """
    pool = ThreadPool(threads)
    waiting: deque[Future[R]] = deque()
    try:
        for item in items:
            waiting.append(pool.schedule(work, [item]))
            while waiting and (len(waiting) >= ahead or waiting[0].done()):
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
    finally:
        for future in waiting:
            future.cancel()
        pool.stop()  # type: ignore[no-untyped-call]
        Thread(target=pool.join, daemon=True).start()
