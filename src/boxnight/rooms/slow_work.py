"""Work that changes no game, kept to a share of the server so that play goes on beside it.

Bots and slow actions use the loop's default threads, which nothing here can occupy.
"""

import asyncio
import contextlib
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from boxnight.core.errors import BusyError

_T = TypeVar("_T")

Charge = Callable[[float], None]  # is told the seconds of processor time that some work took

QUERY_THREADS = 3
MOST_QUERIES = 200
MOST_RECORDS = 200
MOST_UPLOADS = 32
_SLICE_SECONDS = 0.002


class Backlog:
    """Counts the jobs in hand, and refuses one too many."""

    def __init__(self, most: int) -> None:
        self._free = most

    @contextlib.contextmanager
    def place(self) -> Iterator[None]:
        if not self._free:
            raise BusyError.of("server_busy")
        self._free -= 1
        try:
            yield
        finally:
            self._free += 1


class SlowWork:
    def __init__(self) -> None:
        self.records = Backlog(MOST_RECORDS)
        self.uploads = Backlog(MOST_UPLOADS)
        self.record_turn = asyncio.Semaphore(2)
        self._queries = Backlog(MOST_QUERIES)
        self._threads = ThreadPoolExecutor(QUERY_THREADS, thread_name_prefix="query")

    async def in_a_thread(self, work: Callable[[], _T], charge: Charge) -> _T:
        seconds = 0.0

        def timed() -> _T:
            nonlocal seconds
            began = time.thread_time()
            try:
                return work()
            finally:
                seconds = time.thread_time() - began

        with self._queries.place():
            try:
                return await asyncio.get_running_loop().run_in_executor(self._threads, timed)
            finally:
                charge(seconds)

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)


async def in_slices(steps: Iterable[object], charge: Charge | None = None) -> None:
    """Runs through `steps` on the event loop, giving way every few milliseconds.

    That delays tables less than a thread would, which holds Python's lock against every callback.
    """
    began = time.perf_counter()
    try:
        for _ in steps:
            if (spent := time.perf_counter() - began) > _SLICE_SECONDS:
                if charge:
                    charge(spent)
                await asyncio.sleep(0)
                began = time.perf_counter()
    finally:
        if charge:
            charge(time.perf_counter() - began)
