"""Python values as JSON would carry them, so that whatever is played can be recorded and sent."""

from collections.abc import Mapping
from typing import Any

import msgspec

from boxnight.core.errors import MalformedError
from boxnight.core.validation import read_object


def as_json_object(fields: Mapping[str, object], what: str) -> dict[str, Any]:
    """Tuples, sets, ranges and NumPy's values become lists and numbers. `what` is for errors."""
    try:
        text = msgspec.json.encode(dict(fields), enc_hook=_builtin)
    except (TypeError, ValueError, RecursionError) as error:
        raise MalformedError(f"{what} must be something that JSON can hold ({error}).") from None
    return read_object(text, what)


def _builtin(value: Any) -> object:
    if hasattr(value, "tolist"):
        return value.tolist()
    if isinstance(value, range):
        return list(value)
    raise TypeError(f"a {type(value).__name__} is not")
