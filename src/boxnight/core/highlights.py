"""A few true things to say of a finished game."""

from collections.abc import Mapping

from msgspec import Struct


class Highlight(Struct, frozen=True):
    kind: str  # the pages have a sentence for each
    seats: tuple[int, ...]
    count: int


def best(
    kind: str, by_seat: Mapping[int, int], *, at_least: int = 1, fewest: bool = False
) -> list[Highlight]:
    """All who share the best figure, if it is worth a mention."""
    top = (min if fewest else max)(by_seat.values(), default=0)
    seats = tuple(sorted(seat for seat, count in by_seat.items() if count == top))
    return [Highlight(kind, seats, top)] if top >= at_least else []
