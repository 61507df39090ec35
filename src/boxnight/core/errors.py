"""What Boxnight raises for bad input. Each message is a sentence for a player."""


class BoxnightError(ValueError):
    """Input that Boxnight refuses. Nothing has changed."""


class MalformedError(BoxnightError):
    """Input that makes no sense at any moment of any game."""


class IllegalError(BoxnightError):
    """A well-formed action that the rules do not allow now."""


class LineError(BoxnightError):
    """A fault in a file, with the line (from 1) where it stands."""

    def __init__(self, line: int, why: str) -> None:
        super().__init__(line, why)
        self.line = line
        self.why = why

    def __str__(self) -> str:
        return f"line {self.line}: {self.why}"


class StaleError(IllegalError):
    """An action meant for a moment that has passed, such as the second of two quick taps."""


class NotFoundError(BoxnightError):
    """There is no such room, game or seat."""


class StoreError(BoxnightError):
    """The database cannot be read or written, so nothing may be acknowledged."""
