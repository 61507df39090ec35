"""What Boxnight refuses. A refusal is a code and its values, and `refusals.toml` has its English.

Only what is said to whoever runs a command or writes a bot is a bare sentence.
"""

import re
import tomllib
from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Self

SENTENCES: dict[str, str] = {}
TERMS: defaultdict[str, dict[str, str]] = defaultdict(dict)
BLANK = re.compile(r"\{(\w+):?([\w,]*)\}")


class BoxnightError(ValueError):
    """Input that Boxnight refuses. Nothing has changed."""

    code = "refused"
    values: Mapping[str, Any] = {}

    @classmethod
    def of(cls, code: str, /, **values: object) -> Self:
        error = cls(_filled(SENTENCES[code], values))
        error.code, error.values = code, values
        return error

    def fields(self) -> dict[str, object]:
        """As a socket or a route gives it."""
        return {"error": str(self), "code": self.code, "args": self.values}


class MalformedError(BoxnightError):
    """Input that makes no sense at any moment of any game."""


class IllegalError(BoxnightError):
    """A well-formed action that the rules do not allow now."""


class LineError(BoxnightError):
    """A fault in a file, with the line (from 1) where it stands."""

    def __init__(self, line: int, why: str | BoxnightError) -> None:
        super().__init__(line, str(why))
        self.line, self.why = line, str(why)
        if isinstance(why, BoxnightError):
            self.code, self.values = why.code, {**why.values, "line": line}

    def __str__(self) -> str:
        return f"line {self.line}: {self.why}"


class StaleError(IllegalError):
    """An action meant for a moment that has passed, such as the second of two quick taps."""


class NotFoundError(BoxnightError):
    """There is no such room, game or seat."""


class BusyError(BoxnightError):
    """More than a limit allows just now. The same request may succeed later."""


class StoreError(BoxnightError):
    """The database cannot be read or written, so nothing may be acknowledged."""


def add_refusals(module_file: str) -> None:
    """Reads the `refusals.toml` beside a module."""
    tables = tomllib.loads(Path(module_file).with_name("refusals.toml").read_text("utf-8"))
    SENTENCES.update(tables["refusals"])
    for name, terms in tables.get("terms", {}).items():
        TERMS[name].update(terms)


def _filled(sentence: str, values: Mapping[str, Any]) -> str:
    def fill(blank: re.Match[str]) -> str:
        value, style = values[blank[1]], blank[2]
        if terms := TERMS.get(style):
            return _filled(terms.get(str(value)) or terms["other"], values)
        if isinstance(value, list):
            return (f" {style} " if style else ", ").join(value)
        return format(value, style)

    return BLANK.sub(fill, sentence)


add_refusals(__file__)
