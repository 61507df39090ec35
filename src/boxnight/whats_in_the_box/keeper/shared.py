"""The one reader that a process needs."""

import os
import threading
from pathlib import Path

from platformdirs import user_data_path

from boxnight.whats_in_the_box.catalogue import load

from .minilm import load_model
from .reader import Reader

_building = threading.Lock()
_reader: Reader | None = None


def family_files() -> list[Path]:
    """The family's own things: the file named by BOXNIGHT_THINGS, or the one in the data folder."""
    if named := os.environ.get("BOXNIGHT_THINGS"):
        return [Path(named)]
    usual = user_data_path("boxnight", appauthor=False) / "things.toml"
    return [usual] if usual.exists() else []


def shared_reader() -> Reader:
    """The reader, built on first use. Raises CatalogueError if the family's file is faulty."""
    global _reader
    with _building:
        if _reader is None:
            _reader = Reader(load(family_files()))
        return _reader


def fetch_model() -> bool:
    """Give the shared reader its model, downloading it once. Blocks; says whether it worked."""
    model = load_model(download=True)
    if model:
        shared_reader().use_model(model)
    return model is not None
