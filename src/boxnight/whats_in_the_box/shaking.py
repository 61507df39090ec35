"""The box in a player's hands at a live table: its clue, and its sound a slice at a time.

Gestures and seeds are never stored or sent. Replay needs only the clue, which is in the action.
"""

from typing import TYPE_CHECKING, Any, get_args

from boxnight.core.errors import IllegalError, MalformedError
from boxnight.core.table import IMPORTING, Query, Reply, Sitting
from boxnight.core.text import THING, quote, typed
from boxnight.core.validation import read_struct
from .actions import Clue
from .family import LazyResources
from .rules import State
from .shake.body import IDEA_CARD, Body, Description, body_of
from .shake.caption import caption_of
from .shake.gesture import POSES_A_SECOND, Gesture, Stock, stock

if TYPE_CHECKING:
    from .shake.hold import Hold


def can_make_sound() -> bool:
    """pymunk is not made for Windows on ARM. A caption needs no physics."""
    try:
        with IMPORTING:
            import pymunk  # noqa: F401
    except ImportError:
        return False
    return True


def clue(state: State, resources: LazyResources) -> Clue | None:
    """None when there is nothing to simulate, and a real box changes hands."""
    body = _hidden_body(state, resources)
    return Clue((said := caption_of(body)).sentence, body.weight, said.id) if body else None


def shake(resources: LazyResources, query: Query) -> Reply:
    """The next slice of the holder's gesture, or a whole ready-made one, for the table to hear."""
    state: State = query.sitting.state
    if query.seat is None or "put_down" not in state.legal(query.seat):
        raise IllegalError.of("not_holding")
    gestures = _gestures(query.fields)
    turn = (state.round, state.questioning.exchanges[-1].number)
    held_on, hold = query.scratch.get("hold", (None, None))
    if held_on != turn:
        body = _hidden_body(state, resources)
        if body is None:
            raise IllegalError.of("real_box")
        if not can_make_sound():
            raise IllegalError.of("no_sound")
        hold = _pick_up(body, query.sitting)
        query.scratch["hold"] = turn, hold
    sound = _play(hold, gestures)
    return Reply({"seconds_left": hold.seconds_left}, sound)


def preview(resources: LazyResources, query: Query) -> Reply:
    """What a thing will sound like, for the Keeper alone and before it is hidden."""
    if query.seat is None or "hide" not in query.sitting.state.legal(query.seat):
        raise IllegalError.of("preview_not_now")
    if "body" in query.fields:
        body: Body | None = read_struct(Description, query.fields["body"], "body").body()
    else:
        body = _catalogue_body(typed(query.fields.get("thing"), *THING), resources)
    if body is None:
        raise IllegalError.of("describe_first")
    caption = caption_of(body).sentence
    if not can_make_sound():
        raise IllegalError.of("no_preview", caption=caption)
    return Reply({**_play(_pick_up(body, query.sitting), stock("shake")), "caption": caption})


def shaken_by_a_bot(sitting: Sitting, resources: LazyResources) -> object:
    body = _hidden_body(sitting.state, resources)
    return _play(_pick_up(body, sitting), stock("shake")) if body and can_make_sound() else None


def _hidden_body(state: State, resources: LazyResources) -> Body | None:
    secret = state.secret
    if secret is None or secret.real_box:
        return None
    if secret.idea_card:
        return IDEA_CARD
    if secret.body:
        return secret.body.body()
    return _catalogue_body(secret.known_as, resources) if secret.known_as else None


def _catalogue_body(name: str, resources: LazyResources) -> Body | None:
    thing = resources().reader.find_thing(name)
    return body_of(thing, resources().catalogue.materials) if thing else None


def _gestures(fields: dict[str, Any]) -> list[Gesture]:
    if "stock" not in fields:
        return [read_struct(Gesture, fields, "gesture")]
    if fields["stock"] not in get_args(Stock):
        raise MalformedError.of("no_such_gesture", given=quote(fields["stock"]))
    return stock(fields["stock"])


def _pick_up(body: Body, sitting: Sitting) -> "Hold":
    with IMPORTING:
        from .shake.hold import Hold

    return Hold(body, sitting.chance.secrets.getrandbits(128))


def _play(hold: "Hold", gestures: list[Gesture]) -> dict[str, object]:
    """The sound, which goes on the wire as base64, and its knocks as (ms, strength)."""
    pcm, knocks, start = [], [], 0
    for gesture in gestures:
        sound = hold.move(gesture)
        pcm.append(sound.pcm)
        knocks += [(start + knock.ms, knock.strength) for knock in sound.knocks]
        start += len(gesture.poses) * 1000 // POSES_A_SECOND
    return {"pcm": b"".join(pcm), "knocks": knocks}
