"""Writes that arrive while one commit is on its way to the disk share the next."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Generic, TypeVar

_Write = TypeVar("_Write")
_Result = TypeVar("_Result")


class GroupCommit(Generic[_Write, _Result]):
    def __init__(self, commit: Callable[[list[_Write]], Awaitable[list[_Result]]]) -> None:
        self._commit = commit
        self._queued: list[tuple[_Write, asyncio.Future[_Result]]] = []
        self._committing: asyncio.Task[None] | None = None

    async def submit(self, write: _Write) -> _Result:
        result: asyncio.Future[_Result] = asyncio.get_running_loop().create_future()
        self._queued.append((write, result))
        if self._committing is None:
            self._committing = asyncio.create_task(self._commit_queued())
        return await result

    async def drain(self) -> None:
        if self._committing:
            await self._committing

    async def _commit_queued(self) -> None:
        while self._queued:
            group, self._queued = self._queued, []
            try:
                results = await self._commit([write for write, _ in group])
            except Exception as error:
                for _, waiter in group:
                    if not waiter.cancelled():
                        waiter.set_exception(error)
            else:
                for (_, waiter), result in zip(group, results, strict=True):
                    if not waiter.cancelled():
                        waiter.set_result(result)
        self._committing = None
