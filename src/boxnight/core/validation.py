"""Turns JSON into typed structs, and msgspec's objections into sentences for a player."""

from collections.abc import Mapping
from typing import Annotated, Any, TypeVar, get_args

import msgspec

from boxnight.core.errors import MalformedError
from boxnight.core.text import quote

_S = TypeVar("_S", bound=msgspec.Struct)

Flag = Annotated[bool, msgspec.Meta(description="true or false")]
Words = Annotated[str | None, msgspec.Meta(description="text")]


def between(low: int, high: int) -> msgspec.Meta:
    return msgspec.Meta(ge=low, le=high, description=f"a whole number from {low} to {high}")


def read_object(text: str | bytes, what: str) -> dict[str, Any]:
    """One JSON object. `what` names it in errors, as in "A message"."""
    try:
        value = msgspec.json.decode(text)
    except (msgspec.DecodeError, UnicodeError):
        raise MalformedError(f"{what} is cut short or mistyped: it must be valid JSON.") from None
    except RecursionError:
        raise MalformedError(f"{what} is nested too deeply.") from None
    if not isinstance(value, dict):
        raise MalformedError(f"{what} must be a JSON object, not {quote(value)}.")
    return value


def read_struct(kind: type[_S], fields: object, what: str) -> _S:
    """`fields` as a `kind`, whose annotations carry a description of each field."""
    if not isinstance(fields, Mapping):
        raise MalformedError(f"{what} must be a JSON object, not {quote(fields)}.")
    try:
        return msgspec.convert(fields, kind)
    except msgspec.ValidationError as error:
        raise MalformedError(_fault(kind, fields, what) or f"{what}: {error}.") from None


def _fault(kind: type[msgspec.Struct], given: Mapping[str, object], what: str) -> str | None:
    fields = {field.encode_name: field for field in msgspec.structs.fields(kind)}
    for name in given:
        if name not in fields and name != kind.__struct_config__.tag_field:
            known = ", ".join(fields) or "nothing more"
            return f"{what} cannot have {quote(name)}. It takes {known}."
    for name, field in fields.items():
        if name in given:
            try:
                msgspec.convert(given[name], field.type)
            except msgspec.ValidationError:
                return f'"{name}" must be {_describe(field.type)}, not {quote(given[name])}.'
        elif field.required:
            return f'{what} needs "{name}": {_describe(field.type)}.'
    return None


def _describe(annotation: object) -> str:
    parts = get_args(annotation)
    for part in parts:
        if isinstance(part, msgspec.Meta) and part.description:
            return part.description
    if parts and all(isinstance(part, str | int) for part in parts):
        return " or ".join(quote(choice) for choice in parts)
    return "of another type"
