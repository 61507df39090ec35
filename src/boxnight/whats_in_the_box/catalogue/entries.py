"""The files as they are written, and errors that say what is wrong with them."""

import re
from collections.abc import Collection, Iterator
from difflib import get_close_matches
from typing import Annotated, TypeVar, get_args

import msgspec
from msgspec import Meta, Struct

from .keywords import respelt
from .model import CatalogueError, Form, Shape, Value

Amount = Annotated[float, Meta(gt=0, le=1e60)]
Entry = TypeVar("Entry", bound=Struct)

_VALUES = {value.word: value for value in Value}
_CHOICES = {"form": get_args(Form), "shape": get_args(Shape)}
EXAMPLES = {
    "kinds": '"toy"',
    "size": "[12, 4, 3] (length, width and height in cm)",
    "grams": "50",
    "difficulty": "1, 2 or 3",
    "idea_card": "true",
    "form": '"piece", "linked", "loose", "floppy", "soft" or "liquid"',
    "shape": '"ball", "cylinder", "flat", "long" or "block"',
    "pieces": "6",
    "icon": '"🎲"',
}


class FieldError(CatalogueError):
    """A fault in one field of an entry."""

    def __init__(self, field: str, why: str) -> None:
        super().__init__(why)
        self.field = field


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
        for word, value in _VALUES.items():
            listed = [respelt(fact, facts) for fact in split(getattr(self, word))]
            if wrong := [unknown("fact", fact, facts) for fact in listed if fact not in facts]:
                raise FieldError(word, "; ".join(wrong))
            for fact in listed:
                yield fact, value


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


class ThingEntry(Heritable, kw_only=True, rename=lambda field: field.rstrip("_")):
    kinds: str
    size: tuple[Amount, Amount, Amount]
    grams: Amount
    aliases: str = ""
    plain_names: str = ""
    icon: Annotated[str, Meta(max_length=12)] = ""
    difficulty: Annotated[int, Meta(ge=1, le=3)] = 2
    # Its portrait
    like: str = ""
    is_: str = ""
    has: str = ""
    does: str = ""
    eats: str = ""
    you: str = ""
    for_: str = ""
    with_: str = ""
    where: str = ""
    made_with: str = ""
    who: str = ""
    about: str = ""
    ask: str = ""


def split(text: str) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, " ".join(text.split()).split(",")))) if text else ()


def unknown(what: str, name: str, known: Collection[str]) -> str:
    close = " or ".join(map(repr, get_close_matches(name.lower(), known, n=2)))
    return f"unknown {what} {name!r}" + (f" (did you mean {close}?)" if close else "")


def require(what: str, name: str, known: Collection[str], field: str = "") -> str:
    """The known name that is meant."""
    meant = respelt(name, known)
    if meant not in known:
        raise FieldError(field, unknown(what, name, known))
    return meant


def convert(table: object, entry: type[Entry]) -> Entry:
    if not isinstance(table, dict):
        raise CatalogueError('expected a heading such as ["toy car"] with fields under it')
    fields: dict[str, object] = {}
    keys: dict[str, str] = {}
    for key, written in table.items():
        if isinstance(written, dict):
            raise CatalogueError(f"{key!r} is a table; put quotes around a name with a dot in it")
        field = require("field", key, entry.__struct_encode_fields__, key)
        if keys.setdefault(field, key) != key:
            raise FieldError(key, f"{keys[field]!r} and {key!r} are the same field; keep one")
        is_a_choice = field in _CHOICES and isinstance(written, str)
        fields[field] = respelt(written, _CHOICES[field]) if is_a_choice else written
    try:
        return msgspec.convert(fields, entry)
    except msgspec.ValidationError as error:
        cause = str(error).replace("`$.", "`")
        named = [each for each in entry.__struct_encode_fields__ if re.search(rf"`{each}\b", cause)]
        field = named[-1] if named else ""
        example = EXAMPLES.get(field, '"words in quotes, with commas between"')
        raise FieldError(field, f"{cause}; write {field} = {example}") from None
