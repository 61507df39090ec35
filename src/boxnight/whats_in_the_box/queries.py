"""What a page may ask of a What's in the Box? table. The catalogue is loaded at the first need."""

from typing import TYPE_CHECKING

from boxnight.core.errors import IllegalError
from boxnight.core.table import IMPORTING, Query, Reply
from boxnight.core.text import THING, typed
from boxnight.whats_in_the_box import holding
from boxnight.whats_in_the_box.highlights import highlights

if TYPE_CHECKING:
    from boxnight.whats_in_the_box.catalogue import Thing


def known_as(typed_name: str) -> str | None:
    thing = _find(typed_name)
    return thing.name if thing else None


def _find(typed_name: str) -> "Thing | None":
    with IMPORTING:
        from boxnight.whats_in_the_box.keeper import shared_reader

    return shared_reader().find_thing(typed_name)


def _look_up(query: Query) -> Reply:
    """What the catalogue has under a name, so that a Keeper is warned before hiding."""
    thing = _find(typed(query.fields.get("thing"), *THING))
    return Reply(thing and {"name": thing.name, "idea_card": thing.idea_card, "icon": thing.icon})


def _recap(query: Query) -> Reply:
    with IMPORTING:
        from boxnight.whats_in_the_box.keeper.recap import recap

    if not query.sitting.state.round_over:
        raise IllegalError.of("recap_too_early")
    return Reply(recap(query.sitting.state.view(query.seat)))


def _shake_rule(query: Query) -> Reply:
    with IMPORTING:
        from boxnight.whats_in_the_box.bots import SHAKE_RULE

    return Reply(SHAKE_RULE)


def _highlights(query: Query) -> Reply:
    return Reply(highlights(query.opening, query.actions))


QUERIES = {
    "look_up": _look_up,
    "shake": holding.shake,
    "preview": holding.preview,
    "shake_rule": _shake_rule,
    "recap": _recap,
    "highlights": _highlights,
}
