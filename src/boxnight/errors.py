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
