"""`boxnight play`."""

import contextlib
import json
from pathlib import Path
from typing import Annotated, Literal, cast, get_args

import typer

from boxnight.core.bot import Level
from boxnight.core.errors import MalformedError
from boxnight.core.text import NAME, quote, typed


def play(
    game: Annotated[
        Literal["shut-the-box", "whats-in-the-box"], typer.Argument(help="The game.")
    ] = "shut-the-box",
    players: Annotated[
        list[str] | None,
        typer.Option("--player", "-p", metavar="NAME", help="A person at this keyboard."),
    ] = None,
    bots: Annotated[
        list[str] | None,
        typer.Option("--bot", "-b", metavar="LEVEL", help="A bot: easy, normal or expert."),
    ] = None,
    rules: Annotated[
        list[str] | None,
        typer.Option("--rule", "-r", metavar="NAME=VALUE", help="An option, such as rounds=3."),
    ] = None,
    hints: Annotated[bool, typer.Option("--hints", help="Give a hint before each move.")] = False,
    seed: Annotated[int | None, typer.Option(help="The same seed gives the same luck.")] = None,
    record: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="A new file for the record. By default, one is made."),
    ] = None,
) -> None:
    """Play in this terminal: alone, against bots, or passing the keyboard.

    Give --player, --bot and --rule as often as you like. Type help while playing.

    Example: boxnight play shut-the-box --player Ann --bot expert --rule rounds=3
    """
    from boxnight.terminal.record_file import RecordFile
    from boxnight.terminal.screen import Screen
    from boxnight.terminal.shut_the_box import ShutTheBoxTerminal
    from boxnight.terminal.whats_in_the_box import WhatsInTheBoxTerminal

    kind = ShutTheBoxTerminal if game == ShutTheBoxTerminal.game else WhatsInTheBoxTerminal
    people, levels = [*map(_name, players or ["Player"])], [*map(_level, bots or ())]
    played = kind(Screen(), people, levels, dict(map(_rule, rules or ())), seed, hints)
    if not played.run(RecordFile(record, game)):
        raise typer.Exit(130)


def _name(given: str) -> str:
    """Bytes that the locale could not read are most likely UTF-8."""
    text = given.encode(errors="surrogateescape").decode(errors="replace")
    return typed(text, *NAME)


def _level(name: str) -> Level:
    if name not in get_args(Level):
        raise MalformedError(f"There is no bot {quote(name)}. Try {', '.join(get_args(Level))}.")
    return cast(Level, name)


def _rule(setting: str) -> tuple[str, object]:
    name, equals, word = setting.partition("=")
    if not equals:
        raise MalformedError(f"--rule takes NAME=VALUE, such as rounds=3, not {quote(setting)}.")
    value: object = word.strip()
    with contextlib.suppress(ValueError, RecursionError):
        value = json.loads(word)
    return name.strip().replace("-", "_"), value
