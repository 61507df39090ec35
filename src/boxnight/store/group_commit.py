"""Writes that arrive while one commit is on its way to the disk share the next."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from typing import Generic, TypeVar

from boxnight.core.errors import StoreError

_Write = TypeVar("_Write")
_log = logging.getLogger(__name__)


class GroupCommit(Generic[_Write]):
    def __init__(
        self, commit: Callable[[list[_Write]], Awaitable[list[bool | Exception]]], largest: int
    ) -> None:
        self.made = 0
        self.failed = 0
        self._commit = commit
        self._largest = largest
        self._queued: list[tuple[_Write, asyncio.Future[bool]]] = []
        self._committing: asyncio.Task[None] | None = None
        self._fault: str | None = None

    def submit(self, write: _Write) -> asyncio.Future[bool]:
        result: asyncio.Future[bool] = asyncio.get_running_loop().create_future()
        self._queued.append((write, result))
        if self._committing is None:
            self._committing = asyncio.create_task(self._commit_queued())
        return result

    async def drain(self) -> None:
        if self._committing:
            await self._committing

    async def _commit_queued(self) -> None:
        while self._queued:
            group, self._queued = self._queued[: self._largest], self._queued[self._largest :]
            try:
                results = await self._commit([write for write, _ in group])
            except Exception as error:
                results = [error] * len(group)
                self.failed += 1
                self._report(str(error) if isinstance(error, StoreError) else type(error).__name__)
            else:
                self.made += 1
                self._report(None)
            for (_, waiter), result in zip(group, results, strict=True):
                if waiter.cancelled():
                    continue
                if isinstance(result, Exception):
                    waiter.set_exception(result)
                else:
                    waiter.set_result(result)
        self._committing = None

    def _report(self, fault: str | None) -> None:
        """Once for each change, since a fault meets every action."""
        if fault != self._fault:
            self._fault = fault
            if fault:
                _log.error("Players are being told: %s", fault)
            else:
                _log.info("Games are being saved again.")
