"""The files as they are written, and errors that say what is wrong with them."""

import tomllib
from collections.abc import Collection, Iterator
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Any, TypeVar

import msgspec
from msgspec import Meta, Struct

from boxnight.text import decode

from .model import CatalogueError, Form, Shape, Value

Amount = Annotated[float, Meta(gt=0, le=1e60)]
Entry = TypeVar("Entry", bound=Struct)

EXAMPLES = {
    "kinds": '"toy"',
    "size": "[12, 4, 3] (length, width and height in cm)",
    "grams": "50",
    "difficulty": "1, 2 or 3",
    "idea_card": "true",
    "form": '"piece", "linked", "loose", "floppy", "soft" or "liquid"',
    "shape": '"ball", "cylinder", "flat", "long" or "block"',
    "pieces": "6",
}


class FactEntry(Struct):
    question: str
    implies: str = ""
    excludes: str = ""
    note: str = ""


class Labels(Struct, kw_only=True):
    yes: str = ""
    usually: str = ""
    sometimes: str = ""
    rarely: str = ""
    no: str = ""

    def stated(self, facts: Collection[str]) -> Iterator[tuple[str, Value]]:
        wrong = []
        for value in Value:
            for fact in split(getattr(self, value.word)):
                if fact in facts:
                    yield fact, value
                else:
                    wrong.append(unknown("fact", fact, facts))
        if wrong:
            raise CatalogueError("; ".join(wrong))


class MaterialEntry(Labels, kw_only=True):
    kind_of: str | None = None


class Heritable(Labels, kw_only=True):
    materials: str | None = None
    colours: str | None = None
    idea_card: bool | None = None
    form: Form | None = None
    shape: Shape | None = None
    pieces: Annotated[int, Meta(ge=1, le=100_000)] | None = None


class KindEntry(Heritable, kw_only=True):
    kinds: str = ""
    names: str = ""


class ThingEntry(Heritable, kw_only=True):
    kinds: str
    size: tuple[Amount, Amount, Amount]
    grams: Amount
    aliases: str = ""
    icon: Annotated[str, Meta(max_length=12)] = ""
    difficulty: Annotated[int, Meta(ge=1, le=3)] = 2


def split(text: str) -> tuple[str, ...]:
    return tuple(" ".join(part.split()) for part in text.split(",") if part.strip())


def unknown(what: str, name: str, known: Collection[str]) -> str:
    close = " or ".join(map(repr, get_close_matches(name.lower(), known, n=2)))
    return f"unknown {what} {name!r}" + (f" (did you mean {close}?)" if close else "")


def require(what: str, name: str, known: Collection[str]) -> str:
    if name not in known:
        raise CatalogueError(unknown(what, name, known))
    return name


def read_toml(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(decode(path.read_bytes()))
    except OSError as error:
        raise CatalogueError(f"{path}: cannot be read: {error.strerror}") from None
    except RecursionError:
        raise CatalogueError(f"{path}: brackets are nested too deeply") from None
    except ValueError as error:
        raise CatalogueError(f"{path}: {error}") from None


def convert(table: object, entry: type[Entry]) -> Entry:
    if not isinstance(table, dict):
        raise CatalogueError('expected a heading such as ["toy car"] with fields under it')
    for field, written in table.items():
        if isinstance(written, dict):
            raise CatalogueError(f"{field!r} is a table; put quotes around a name with a dot in it")
        require("field", field, entry.__struct_fields__)
    try:
        return msgspec.convert(table, entry)
    except msgspec.ValidationError as error:
        cause = str(error).replace("`$.", "`")
        hints = [f"; write {key} = {text}" for key, text in EXAMPLES.items() if f"`{key}" in cause]
        raise CatalogueError(cause + "".join(hints)) from None
