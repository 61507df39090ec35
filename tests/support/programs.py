"""What tests need in order to start other programs on loopback."""

import asyncio
import inspect
import shutil
import socket
import time
from pathlib import Path

from tests.support.client import PATIENCE


def find_program(name, *folders):
    """On the PATH, or in a folder where packages put it."""
    unlisted = (path for folder in folders for path in Path("/").glob(f"{folder}/{name}"))
    found = shutil.which(name) or max(unlisted, default=None)
    assert found, f"There is no {name}. `python3 run.py test` installs it."
    return Path(found).resolve()


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def wait_for(condition, process, log):
    """Blocks until a program that is starting meets the condition."""
    deadline = time.monotonic() + PATIENCE
    while not (found := condition()):
        assert process.poll() is None and time.monotonic() < deadline, log.read_text()
        time.sleep(0.02)
    return found


async def eventually(condition):
    """For what no frame announces. `condition` may be a coroutine function."""
    async with asyncio.timeout(PATIENCE):
        while True:
            found = condition()
            if found := await found if inspect.isawaitable(found) else found:
                return found
            await asyncio.sleep(0.02)
