"""The screen and the keyboard. Words are never read as Rich's markup."""

import contextlib
import getpass
import sys
import time
from collections.abc import Iterable, Iterator
from typing import TypeVar

from rich import box
from rich.console import Console, RenderableType
from rich.live import Live
from rich.rule import Rule
from rich.text import Text

from boxnight.core.files import input_line
from boxnight.core.text import printable

_T = TypeVar("_T")

_FRAME_SECONDS = 0.08


class Screen:
    def __init__(self) -> None:
        self._console = Console(markup=False, emoji=False, highlight=False)
        self._typing = sys.stdin is not None and sys.stdin.isatty()
        self._watched = self._typing and sys.stdout.isatty()
        self._ascii = self._console.options.ascii_only
        self.box = self.either(box.ROUNDED, box.ASCII)
        if self._watched:
            with contextlib.suppress(ImportError):
                import readline  # noqa: F401  # gives input() its arrow keys

    @property
    def width(self) -> int:
        return self._console.width

    @property
    def can_wipe(self) -> bool:
        console = self._console
        return self._watched and not (console.is_dumb_terminal or console.legacy_windows)

    @contextlib.contextmanager
    def wiped(self) -> Iterator[None]:
        """What is shown meanwhile leaves no trace, even in the scrollback."""
        self._console.set_alt_screen(True)
        try:
            yield
        finally:
            self._console.set_alt_screen(False)

    def either(self, fancy: _T, plain: _T) -> _T:
        """Whichever this terminal's encoding can show."""
        return plain if self._ascii else fancy

    def show(self, drawing: RenderableType = "") -> None:
        self._console.print(drawing)

    def say(self, *parts: str | tuple[str, str]) -> None:
        """One line, left for the terminal to wrap. A part may come with its style."""
        self._console.print(Text.assemble(*parts), soft_wrap=True)

    def heading(self, words: str) -> None:
        self.show()
        self.show(Rule(Text(words, "bold"), style="green", align="left"))

    def pause(self, seconds: float) -> None:
        if self._watched:
            time.sleep(seconds)

    def flicker(self, frames: Iterable[RenderableType], seconds: float) -> None:
        if not self._watched or self._console.is_dumb_terminal or not seconds:
            return
        with Live(console=self._console, auto_refresh=False, transient=True) as live:
            for _, frame in zip(range(round(seconds / _FRAME_SECONDS)), frames, strict=False):
                live.update(frame, refresh=True)
                time.sleep(_FRAME_SECONDS)

    def read(self, prompt: str, *, unseen: bool = False) -> str:
        """Raises EOFError at the end of input."""
        prompt = f"{prompt} > ".encode(self._console.encoding, "replace").decode(
            self._console.encoding
        )
        if self._typing and unseen:
            try:
                return getpass.getpass(prompt).strip()
            except UnicodeError:
                self.say("\nThis terminal sent something that is not text. Try again.")
                return self.read(prompt.removesuffix(" > "), unseen=True)
        if self._watched:
            return input(prompt).strip()
        print(prompt, end="", flush=True)
        if not (line := input_line()):
            raise EOFError
        # Nothing else would show what was typed.
        line = line.strip()
        print("" if unseen else printable(line))
        return line
