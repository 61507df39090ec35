"""The catalogue with any things that a family has added, loaded at the first need."""

import os
import threading
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from boxnight.core.files import data_folder
from boxnight.core.table import IMPORTING

if TYPE_CHECKING:
    from .catalogue import Catalogue
    from .resources import Resources

LazyResources = Callable[[], "Resources"]  # slow the first time, so never for the event loop

_loading = threading.Lock()


def files() -> tuple[Path, ...]:
    """The file named by BOXNIGHT_THINGS, or the one in the data folder."""
    if named := os.environ.get("BOXNIGHT_THINGS"):
        return (Path(named),)
    usual = data_folder() / "things.toml"
    return (usual,) if usual.exists() else ()


@cache
def catalogue(own: tuple[Path, ...]) -> "Catalogue":
    with IMPORTING:
        from .catalogue import load

    return load(own)


def resources() -> "Resources":
    with _loading:
        return _resources()


@cache
def _resources() -> "Resources":
    with IMPORTING:
        from .resources import Resources

    return Resources(catalogue(files()))
