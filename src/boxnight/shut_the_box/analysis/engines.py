"""The choice between NumPy, which is always there, and Numba, which comes with the `fast` extra."""

from importlib import import_module
from typing import Literal

from boxnight.core.errors import MalformedError

Engine = Literal["numpy", "numba"]


def choose_engine(wanted: Engine | None, *, heavy: bool) -> Engine:
    """The engine asked for. Failing that, Numba for heavy work only: it is slow to import."""
    if wanted == "numpy" or not (wanted or heavy):
        return "numpy"
    try:
        import_module("numba")
    except ImportError as error:
        if wanted:
            raise MalformedError(f"Numba needs the extra boxnight[fast]: {error}.") from None
        return "numpy"
    return "numba"
