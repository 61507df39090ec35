"""Portraits: what each thing has, does and is for, in open words, and their review.

A feature is a field and a phrase, written "has:a buckle". docs/catalogue.md gives both formats.
"""

from collections.abc import Iterator, Mapping
from pathlib import Path
from sys import intern
from typing import NamedTuple

from .entries import FieldError, require, split
from .model import Portrait, Review, Value
from .source import Source

FIELDS = (
    *("is", "has", "does", "eats", "you", "for", "with", "where", "made_with", "who", "about"),
    "ask",  # a whole question that fits no other field
)
LONGEST_PHRASE = 60
MOST_PHRASES = 200

_QUALIFIERS = {"sometimes": Value.SOMETIMES, "not": Value.NO}
Table = Mapping[str, str]


def _stated(table: Table) -> Iterator[tuple[str, Value]]:
    yes = Value.YES
    for field in filter(table.get, FIELDS):
        for phrase in split(table[field]):
            first, _, rest = phrase.partition(" ")
            value = _QUALIFIERS.get(first.lower(), yes) if rest else yes
            yield intern(f"{field}:{phrase if value is yes else rest}"), value


def _check(table: Table) -> None:
    """Refuses phrases that could not be shown to a player."""
    for field in FIELDS:
        phrases = split(table.get(field, ""))
        if len(phrases) > MOST_PHRASES:
            raise FieldError(field, f"a field holds at most {MOST_PHRASES} phrases")
        for phrase in phrases:
            readable = phrase.isprintable() and any(map(str.isalpha, phrase))
            if not readable or len(phrase) > LONGEST_PHRASE:
                why = f"a phrase needs a letter and at most {LONGEST_PHRASE} plain characters"
                raise FieldError(field, f"{why}; put commas between phrases")


class _Group(NamedTuple):
    features: dict[str, Value]
    groups: frozenset[str]  # itself, and those that it is like


class Portraits:
    """The groups and the portraits in a folder, and the review of their features."""

    def __init__(self, folder: Path) -> None:
        self.reviews = {
            intern(f"{field}:{phrase}"): Review(*columns)
            for field, path in sorted((path.stem, path) for path in folder.glob("features/*.tsv"))
            for line in path.read_text("utf-8").splitlines()[1:]
            for phrase, *columns in [line.split("\t")]
        }
        self._tables: dict[str, Table] = {}
        self._groups: dict[str, Table] = {}
        for path in sorted(folder.glob("portraits/*.toml")):
            tables = Source(path).tables()
            self._groups |= tables.pop("groups", {})
            self._tables |= tables
        self._resolved: dict[str, _Group] = {}

    def built_in(self, name: str) -> Portrait:
        table = self._tables.get(name, {})
        features, groups = self._inherited(table)
        return Portrait(features, groups, reviewed=bool(table) and "unreviewed" not in table)

    def own(self, name: str, table: Table) -> Portrait:
        """A family's thing may be like one of the catalogue's, as well as like its groups."""
        _check(table)
        known = self._groups.keys() | self._tables.keys()
        like = [require("thing or group", n, known, "like") for n in split(table.get("like", ""))]
        like = like or [name.lower()] * (name.lower() in self._tables)
        things = [each for each in like if each in self._tables]
        if len(things) > 1:
            raise FieldError("like", "it can be like only one thing, and any number of groups")
        features, groups = self._inherited({**table, "like": ",".join(like)})
        return Portrait(features, groups, like=things[0] if things else None)

    def _inherited(self, table: Table) -> _Group:
        """Its own phrases over those of what it is like, the closest on top."""
        features: dict[str, Value] = {}
        groups: frozenset[str] = frozenset()
        for name in reversed(split(table.get("like", ""))):
            if name not in self._resolved:
                found = self._inherited(self._groups.get(name) or self._tables.get(name, {}))
                self._resolved[name] = _Group(found.features, found.groups | {name})
            features |= self._resolved[name].features
            groups |= self._resolved[name].groups
        features.update(_stated(table))
        return _Group(features, groups)
