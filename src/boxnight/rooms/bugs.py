"""Our own mistakes, told to the log without their words, which could name what is in the box."""

import logging
import traceback
from pathlib import PurePath

from boxnight.core.errors import BoxnightError

_FRAMES = 6
_log = logging.getLogger(__name__)


class BugError(BoxnightError):
    """A mistake of our own."""


def describe(error: BaseException) -> str:
    """The kind of exception and where it arose, innermost first."""
    places = [
        f"{'/'.join(PurePath(frame.f_code.co_filename).parts[-2:])}:{line}"
        for frame, line in traceback.walk_tb(error.__traceback__)
    ]
    return f"{type(error).__name__} at {' < '.join(places[::-1][:_FRAMES])}"


def for_a_player(error: Exception, doing: str) -> BoxnightError:
    """`error` itself if it was meant for players. Any other is logged."""
    if isinstance(error, BoxnightError):
        return error
    _log.error("%s failed: %s", doing, describe(error))
    return BugError.of("server_fault")
