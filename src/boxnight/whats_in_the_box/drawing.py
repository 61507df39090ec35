"""The box, the marble, the hands and what has been said, as a spectator sees."""

from collections.abc import Iterator, Sequence

from boxnight.core.phrases import counted, names
from boxnight.core.svg import (
    CHALK,
    GOLD,
    INK,
    SHADE,
    WOOD,
    clipped,
    dot,
    escaped,
    label,
    picture,
    tile,
)
from boxnight.core.text import printable
from .actions import Why
from .rules import State
from .view import Exchange, Secret, View

_VOID: dict[Why | None, str] = {
    None: "Void.",
    "not_yes_no": "That is not a yes/no question.",
    "unsure": "I don't know that one.",
    "repeat": "You know that already.",
    "guess": "That is a guess.",
    "spelling": "No more questions about spelling.",
    "too_broad": "Name one thing.",
}
_LINE = 24


def thing(secret: Secret) -> str:
    name = printable(secret.thing or "something unnamed")
    return f"{name} (an Idea Card)" if secret.idea_card else name


def said(exchange: Exchange) -> str:
    if exchange.kind == "shake":
        return "May I shake the box?"
    if exchange.kind == "hint":
        return "May I have a hint?"
    return f"My guess: {_words(exchange)}" if exchange.kind == "guess" else _words(exchange)


def reply(exchange: Exchange) -> str:
    return _reply(exchange) + " (The language model's opinion.)" * exchange.opinion


def role(view: View, seat: int) -> str:
    if seat == view.keeper:
        return "Keeper"
    return "sitting out" if seat in view.out else counted(view.cards[seat], "card")


def text(state: State) -> list[str]:
    players, view = names(state.players), state.view(None)
    hands = (f"{name}: {_hand(view, seat)}" for seat, name in enumerate(players))
    lines = (f"{each.number}. {_line(players, each)}" for each in view.exchanges)
    return [f"In the box: {_contents(view)}. Marble: {view.marble}.", *hands, *lines]


def svg(state: State, headline: str) -> str:
    players, view = names(state.players), state.view(None)
    shapes = [
        tile(0, 10, 130, 76, "#c79b57"),
        tile(-4, 2, 138, 20, WOOD),
        label(65, 68, "?" if view.secret is None else "!", INK, 38, "middle"),
        label(150, 18, f"In the box: {clipped(_contents(view), 38)}"),
        label(150, 50, f"Marble: {view.marble}"),
        *_track(view),
    ]
    for seat, name in enumerate(players):
        colour = GOLD if seat == view.turn else CHALK
        words = f"{clipped(name, 30)}: {_hand(view, seat)}"
        shapes.append(label(0, 112 + seat * _LINE, words, colour))
    return picture(headline, 96 + len(players) * _LINE, shapes)


def html(state: State, headline: str) -> str:
    players, view = names(state.players), state.view(None)
    lines = "".join(
        f'<li value="{each.number}">{escaped(_line(players, each))}</li>' for each in view.exchanges
    )
    return f"<div>{svg(state, headline)}<ol>{lines}</ol></div>"


def _words(exchange: Exchange) -> str:
    return printable(exchange.text or ("(struck out)" if exchange.struck else "(spoken)"))


def _reply(exchange: Exchange) -> str:
    if exchange.reply is None:
        return "..."
    if exchange.kind == "hint":
        return f"Hint: {_words(exchange)}" if exchange.reply == "yes" else "I have no hint to give."
    if exchange.reply == "void":
        return "Sometimes." if exchange.sometimes else _VOID[exchange.why]
    more = "So close!" if exchange.close else exchange.caption or ""
    return printable(f"{exchange.reply.title()}. {more}".strip())


def _contents(view: View) -> str:
    if view.secret:
        return thing(view.secret)
    return "nothing" if view.turn is None else "a secret"


def _hand(view: View, seat: int) -> str:
    return f"{role(view, seat)}, {counted(len(view.shelves[seat]), 'thing')}"


def _line(players: Sequence[str], exchange: Exchange) -> str:
    return f"{players[exchange.seat]}: {said(exchange)} - {reply(exchange)}"


def _track(view: View) -> Iterator[str]:
    step = 360 / view.rules.marble
    yield tile(150, 62, 378, 18, SHADE)
    for place in range(view.rules.marble + 1):
        yield dot(159 + place * step, 71, 1.2, WOOD)
    yield dot(159 + view.marble * step, 71, 8, GOLD)
