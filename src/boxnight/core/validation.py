"""JSON from outside as typed structs, or a refusal that names the field at fault.

`what` names the input, and a field's `description` what it must be. Both are terms of
`refusals.toml`.
"""

from collections.abc import Mapping
from typing import Annotated, Any, TypeVar, get_args

import msgspec

from .errors import MalformedError
from .text import quote

_S = TypeVar("_S", bound=msgspec.Struct)

Flag = Annotated[bool, msgspec.Meta(description="flag")]
Words = Annotated[str | None, msgspec.Meta(description="text")]


def between(low: int, high: int) -> msgspec.Meta:
    return msgspec.Meta(ge=low, le=high, description="between", extra={"low": low, "high": high})


def read_object(text: str | bytes, what: str) -> dict[str, Any]:
    try:
        value = msgspec.json.decode(text)
    except (msgspec.DecodeError, UnicodeError):
        raise MalformedError.of("not_json", what=what) from None
    except RecursionError:
        raise MalformedError.of("too_deep", what=what) from None
    if not isinstance(value, dict):
        raise MalformedError.of("not_an_object", what=what, given=quote(value))
    return value


def as_json_object(fields: Mapping[str, object], what: str) -> dict[str, Any]:
    """A program's values as JSON would carry them, so that whatever is played can be recorded."""
    try:
        text = msgspec.json.encode(dict(fields), enc_hook=_builtin)
    except (TypeError, ValueError, RecursionError) as error:
        raise MalformedError.of("not_for_json", what=what, detail=str(error)) from None
    return read_object(text, what)


def read_struct(kind: type[_S], fields: object, what: str, **about: object) -> _S:
    if not isinstance(fields, Mapping):
        raise MalformedError.of("not_an_object", what=what, given=quote(fields), **about)
    try:
        return msgspec.convert(fields, kind)
    except msgspec.ValidationError as error:
        raise _fault(kind, fields, str(error), what=what, **about) from None


def _fault(
    kind: type[msgspec.Struct], given: Mapping[str, object], detail: str, **about: object
) -> MalformedError:
    fields = {field.encode_name: field for field in msgspec.structs.fields(kind)}
    for name in given:
        if name not in fields and name != kind.__struct_config__.tag_field:
            code = "unknown_field" if fields else "takes_no_fields"
            return MalformedError.of(code, given=quote(name), known=[*fields], **about)
    for name, field in fields.items():
        about_it = {"field": name, **_expected(field.type), **about}
        if name in given:
            try:
                msgspec.convert(given[name], field.type)
            except msgspec.ValidationError:
                return MalformedError.of("wrong_value", given=quote(given[name]), **about_it)
        elif field.required:
            return MalformedError.of("missing_field", **about_it)
    return MalformedError.of("invalid", detail=detail, **about)


def _expected(annotation: object) -> dict[str, object]:
    parts = get_args(annotation)
    for part in parts:
        if isinstance(part, msgspec.Meta) and part.description:
            return {"expected": part.description, **(part.extra or {})}
    if parts and all(isinstance(part, str | int) for part in parts):
        return {"expected": "choice", "choices": [*map(quote, parts)]}
    return {"expected": "other"}


def _builtin(value: Any) -> object:
    if hasattr(value, "tolist"):
        return value.tolist()
    if isinstance(value, range):
        return list(value)
    raise TypeError(f"a {type(value).__name__} is not")
