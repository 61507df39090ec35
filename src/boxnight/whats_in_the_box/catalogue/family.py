"""Finds the things that a family has added."""

import os
from pathlib import Path

from boxnight.core.files import data_folder


def family_files() -> list[Path]:
    """The family's own things: the file named by BOXNIGHT_THINGS, or the one in the data folder."""
    if named := os.environ.get("BOXNIGHT_THINGS"):
        return [Path(named)]
    usual = data_folder() / "things.toml"
    return [usual] if usual.exists() else []
