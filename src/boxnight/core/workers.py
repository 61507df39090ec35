"""Numbered blocks of work, shared among processes without changing the result."""

import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from contextlib import contextmanager
from itertools import islice
from typing import TypeVar

from .errors import MalformedError

_Result = TypeVar("_Result")

_MOST_ON_WINDOWS = 61


def in_blocks(
    play: Callable[[range], _Result], rounds: int, block: int, workers: int
) -> Iterator[_Result]:
    """`play` for each block of round numbers, in order. Few blocks are ever waiting at once."""
    if rounds < 1 or workers < 1:
        raise MalformedError("A run needs at least one round and one worker.")
    blocks = (range(start, min(start + block, rounds)) for start in range(0, rounds, block))
    # More processes than processors would add nothing but memory.
    workers = min(workers, -(-rounds // block), os.cpu_count() or 1)
    if sys.platform == "win32":
        workers = min(workers, _MOST_ON_WINDOWS)
    if workers == 1:
        yield from map(play, blocks)
        return
    pool = ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _follow_parent)
    try:
        with _deaf_to_ctrl_c():
            waiting: deque[Future[_Result]] = deque(
                pool.submit(play, numbers) for numbers in islice(blocks, 3 * workers)
            )
        while waiting:
            yield waiting.popleft().result()
            waiting.extend(pool.submit(play, numbers) for numbers in islice(blocks, 1))
    finally:
        with _deaf_to_ctrl_c():
            pool.shutdown(cancel_futures=True)


@contextmanager
def _deaf_to_ctrl_c() -> Iterator[None]:
    """Workers inherit this, so Ctrl-C cannot make one print a traceback while it starts."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)


def _follow_parent() -> None:
    """Leave Ctrl-C to the parent, and do not outlive it if it is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
