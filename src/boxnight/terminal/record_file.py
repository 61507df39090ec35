"""The record of a game at the terminal. It is written after each move, so any exit keeps it."""

import secrets
import time
from pathlib import Path

from boxnight.core.errors import BoxnightError
from boxnight.core.files import data_folder
from boxnight.core.text import printable


class RecordFile:
    def __init__(self, file: Path | None, game: str) -> None:
        """A file that was asked for must be usable. Trouble with the usual folder stops no game."""
        name = f"{time.strftime('%Y-%m-%d-%H%M')}-{game}-{secrets.token_hex(2)}.jsonl"
        self._file = file or data_folder() / "records" / name
        self._fault: str | None = None
        if file is None:
            return
        try:
            if file.is_file() and file.stat().st_size:
                raise BoxnightError(f"{file} exists already. Give --record a new file.")
        except OSError as error:
            raise BoxnightError(f"Cannot write to {file}: {error.strerror}.") from None
        self.write("")
        if self._fault:
            raise BoxnightError(self._fault)

    def write(self, record: str) -> None:
        try:
            self._file.parent.mkdir(parents=True, exist_ok=True)
            self._file.write_bytes(record.encode())
            self._fault = None
        except OSError as error:
            self._fault = f"Cannot write to {self._file}: {error.strerror}."

    def report(self) -> str:
        return printable(self._fault or f"The record is in {self._file}")
