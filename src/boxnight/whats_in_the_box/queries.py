"""What a page may ask of a What's in the Box? table."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from boxnight.core.errors import IllegalError
from boxnight.core.table import IMPORTING, Query, Reply
from boxnight.core.text import THING, typed
from . import shaking
from .family import LazyResources
from .highlights import highlights
from .view import Secret


def queries_with(resources: LazyResources) -> dict[str, Callable[[Query], Reply]]:
    return {
        "look_up": partial(_look_up, resources),
        "idea_cards": partial(_idea_cards, resources),
        "hint_ideas": partial(_hint_ideas, resources),
        "shake": partial(shaking.shake, resources),
        "preview": partial(shaking.preview, resources),
        "shake_rule": _shake_rule,
        "recap": partial(_recap, resources),
        "highlights": _highlights,
    }


def _look_up(resources: LazyResources, query: Query) -> Reply:
    """What the catalogue has under a name, so that a Keeper is warned before hiding."""
    thing = resources().reader.find_thing(typed(query.fields.get("thing"), *THING))
    return Reply(thing and {"name": thing.name, "idea_card": thing.idea_card, "icon": thing.icon})


def _idea_cards(resources: LazyResources, query: Query) -> Reply:
    with IMPORTING:
        from .catalogue import idea_cards

    return Reply(idea_cards(resources().catalogue))


def _hint_ideas(resources: LazyResources, query: Query) -> Reply:
    """About the thing that the Keeper names: a seat that changed phones may not know the secret."""
    view = query.sitting.state.view(query.seat)
    if query.seat != view.keeper or view.turn is None:
        raise IllegalError.of("hint_ideas_not_now")
    named = Secret(typed(query.fields.get("thing"), *THING), idea_card=False, picture=None)
    return Reply(resources().hint_ideas(resources().with_ids(replace(view, secret=named)), 3))


def _recap(resources: LazyResources, query: Query) -> Reply:
    with IMPORTING:
        from .keeper.recap import recap

    if not query.sitting.state.round_over:
        raise IllegalError.of("recap_too_early")
    view = resources().with_ids(query.sitting.state.view(query.seat))
    return Reply(recap(view, resources().reader.meanings))


def _shake_rule(query: Query) -> Reply:
    with IMPORTING:
        from .language.en.wording import SHAKE_RULE

    return Reply(SHAKE_RULE)


def _highlights(query: Query) -> Reply:
    return Reply(highlights(query.opening, query.actions))
