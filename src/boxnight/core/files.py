"""Where Boxnight keeps things on this computer."""

from pathlib import Path

from platformdirs import user_data_path


def data_folder() -> Path:
    return user_data_path("boxnight", appauthor=False)
