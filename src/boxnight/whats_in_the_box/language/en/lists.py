"""English's data files, and the shorthand that their lists are written in."""

import re
import tomllib
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import Any

DATA = Path(__file__).parent / "data"

_CHOICE = re.compile(r"\(([^()\[\]]*)\)|\[([^()\[\]]*)\]")


@cache
def table(name: str) -> dict[str, Any]:
    return tomllib.loads((DATA / f"{name}.toml").read_text(encoding="utf-8"))


def phrases(written: str) -> list[str]:
    """Every phrase that a list stands for.

    >>> phrases("[very] (big|large), huge")
    ['very big', 'very large', 'big', 'large', 'huge']
    """
    each = (phrase for item in written.split(",") for phrase in _expand(item))
    return [phrase for phrase in dict.fromkeys(each) if phrase]


def _expand(item: str) -> Iterator[str]:
    choice = _CHOICE.search(item)
    if not choice:
        yield " ".join(item.split())
        return
    for option in (choice[1] or f"{choice[2]}|").split("|"):
        yield from _expand(item[: choice.start()] + option + item[choice.end() :])


@cache
def word_list(name: str, file: str = "words") -> frozenset[str]:
    return frozenset(phrases(table(file)[name]))


@cache
def replacements(name: str) -> dict[str, str]:
    """What replaces each phrase, from one table of words.toml."""
    return {old: new for new, olds in table("words")[name].items() for old in phrases(olds)}


def any_of(options: Iterable[str]) -> str:
    """A regular expression for whole words that prefers the longest option."""
    longest_first = sorted(options, key=lambda option: (-len(option), option))
    return rf"(?<![\w'])(?:{'|'.join(map(re.escape, longest_first))})(?![\w'])"
