"""Where Boxnight keeps its files, and how it reads those that people save."""

import codecs
import json
import re
import sys
from collections.abc import Iterator
from pathlib import Path

from platformdirs import user_data_path

from .errors import LineError, MalformedError

# Not str.splitlines, which also breaks at characters that JSON allows inside a string.
_LINE_END = re.compile(r"\r\n|\r|\n")
_NOT_TEXT = "\udfff"  # which no text can hold, unlike the usual replacement character
codecs.register_error("boxnight", lambda error: (_NOT_TEXT, error.end))


def data_folder() -> Path:
    return user_data_path("boxnight", appauthor=False)


def lines(data: bytes) -> Iterator[str]:
    """The lines of a file in any Unicode encoding, up to the first one that is not text."""
    text = data.decode(json.detect_encoding(data), "boxnight")
    for number, line in enumerate(_LINE_END.split(text), 1):
        if _NOT_TEXT in line:
            raise LineError(number, MalformedError.of("not_unicode"))
        yield line


def input_line(most: int = -1) -> str:
    """Empty at the end of input. Files that were joined leave a byte order mark on any line."""
    return sys.stdin.readline(most).removeprefix("\N{BYTE ORDER MARK}") if sys.stdin else ""
