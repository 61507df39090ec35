"""A TOML file, and the line at which each entry and field stands."""

import re
from functools import cached_property
from pathlib import Path
from typing import Any

import tomli  # tomllib, but compiled: the catalogue loads in a third of the time

from boxnight.core.files import lines
from boxnight.core.text import printable
from .keywords import plain
from .model import CatalogueError

_HEADING = re.compile(r"\s*\[.*\]\s*(#.*)?")
_POSITION = re.compile(r" \(at line (\d+), column \d+\)")
# Advice for a line that is not TOML. The first pattern to match it wins.
_SLIPS = {
    r"[^\S \t]": "retype the spaces on this line, since one is a special kind",
    r"^\s*```": "delete this line of backticks",
    r"[\u201c\u201d\u2018\u2019]": 'use plain quotes ("), not curly ones',
    r"^\s*\[[^\"']*(\w \w|[^\x00-\x7f]|')": 'put quotes around the name, as in ["toy car"]',
    r"^\s*\w+ \w+\s*=": "write _ in place of the space, as in idea_card",
    r"=\s*(True|False|TRUE|FALSE)\b": "write true or false in small letters",
    r"=\s*\[?\s*\d": "write plain numbers without units, as in size = [12, 4.5, 3]",
    r"=\s*\w": 'put quotes around words, as in kinds = "toy"',
    r"^\s*\w+\s*:": "write = in place of the colon",
}


class Source:
    def __init__(self, path: Path) -> None:
        self.path = path
        try:
            self._lines = [*lines(path.read_bytes())]
        except OSError as error:
            raise CatalogueError(self.say(None, f"cannot be read: {error.strerror}")) from None
        except ValueError as error:
            raise CatalogueError(self.say(None, str(error))) from None

    def say(self, line: int | None, why: str) -> str:
        return printable(f"{self.path}: line {line}: {why}" if line else f"{self.path}: {why}")

    def tables(self) -> dict[str, Any]:
        try:
            return tomli.loads("\n".join([*self._lines, ""]))
        except RecursionError:
            raise CatalogueError(self.say(None, "brackets are nested too deeply")) from None
        except ValueError as error:
            raise CatalogueError(self._explain(str(error))) from None

    def _explain(self, why: str) -> str:
        position = _POSITION.search(why)
        if not position:
            return self.say(None, why)
        line, why = int(position[1]), _POSITION.sub("", why)
        if why.startswith("Cannot overwrite"):
            return self.say(line, "this field is given twice; join the two into one line")
        if why.startswith("Cannot declare"):
            return self.say(line, "this heading is given twice")
        written = "".join(self._lines[line - 1 : line])
        advice = [f"; {text}" for slip, text in _SLIPS.items() if re.search(slip, written)]
        return self.say(line, why + "".join(advice[:1]))

    @cached_property
    def _places(self) -> dict[tuple[str, ...], int]:
        """tomli keeps no positions, so they are looked up when something is wrong."""
        places: dict[tuple[str, ...], int] = {}
        heading: tuple[str, ...] = ()
        for number, line in enumerate(self._lines, 1):
            if _HEADING.fullmatch(line) and (keys := _keys(line)):
                heading = keys
                for depth in range(1, len(keys) + 1):
                    places.setdefault(keys[:depth], number)
            elif "=" in line and not line.lstrip().startswith("#"):
                key = line.partition("=")[0].strip()
                places.setdefault((*heading, key), number)
                places.setdefault((*heading, plain(key)), number)
        return places

    def line_of(self, entry: tuple[str, ...], field: str = "") -> int | None:
        places = (*entry, field), (*entry, plain(field)), entry
        return next(filter(None, map(self._places.get, places)), None)


def _keys(heading: str) -> tuple[str, ...]:
    try:
        table: object = tomli.loads(heading)
    except tomli.TOMLDecodeError:
        return ()
    keys = []
    while isinstance(table, dict) and table:
        ((key, table),) = table.items()
        keys.append(key)
    return tuple(keys)
