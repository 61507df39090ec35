"""One line for each event, on standard error, with nothing in it that a client has sent."""

import asyncio
import logging
from typing import Any

from aiohttp.http import HttpProcessingError

from boxnight.core.text import printable
from boxnight.rooms.bugs import describe

_log = logging.getLogger("boxnight")


class _OneLine(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line = f"{self.formatTime(record, '%Y-%m-%d %H:%M:%S')} {record.levelname} "
        line += record.getMessage()
        if record.exc_info and record.exc_info[1]:
            line += f": {describe(record.exc_info[1])}"
        return printable(line)


def set_up(level: str) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_OneLine())
    handler.addFilter(_is_our_concern)
    logging.basicConfig(handlers=[handler], level=max(logging.WARNING, _number(level)))
    _log.setLevel(_number(level))
    # It warns of nothing but a client's subprotocols, and quotes them.
    logging.getLogger("aiohttp.websocket").setLevel(logging.ERROR)


def on_stray_exception(_loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    """asyncio's own report would quote the exception and the task's arguments."""
    error = context.get("exception")
    _log.error("In the background: %s", describe(error) if error else context["message"])


def _number(level: str) -> int:
    return logging.getLevelNamesMapping()[level.upper()]


def _is_our_concern(record: logging.LogRecord) -> bool:
    """The internet sends a lot that is not HTTP."""
    return not (record.exc_info and isinstance(record.exc_info[1], HttpProcessingError))
