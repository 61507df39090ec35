"""`boxnight guess`."""

import sys
from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Annotated

import typer

from boxnight.core.errors import BoxnightError, LineError
from boxnight.core.files import input_line, lines
from boxnight.core.text import printable, quote
from .output import JsonFlag, print_json
from .things import catalogue_with

if TYPE_CHECKING:
    from boxnight.whats_in_the_box.guesser.solo import Reply, SoloRound

_WORDS: tuple["Reply", ...] = ("yes", "no", "void")
_REPLIES = {typed: word for word in _WORDS for typed in (word, word[0])}


def guess(
    only: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Ask only the lines of this file.")
    ] = None,
    seed: Annotated[int | None, typer.Option(help="The same seed gives the same play.")] = None,
    as_json: JsonFlag = False,
) -> None:
    """Think of a thing, and the expert guesser tries to name it before the marble runs out.

    Reply yes or no, or void if you cannot say. It plays round after round until input ends.

    Example: boxnight guess --seed 1
    """
    questions = None if only is None else _questions_in(only)

    from boxnight.whats_in_the_box.guesser.levels import STYLES
    from boxnight.whats_in_the_box.guesser.solo import SoloRound
    from boxnight.whats_in_the_box.resources import Resources

    resources = Resources(catalogue_with(None))
    if questions and resources.script_of(questions).unread:
        resources.load_model(download=False)
    script = resources.script_of(questions) if questions else resources.script
    player = resources.reader.read, script, STYLES["expert"], Random(seed)
    replies = _replies(forgiving=not as_json)
    while _play(SoloRound(*player), replies, as_json):
        pass


def _play(game: "SoloRound", replies: Iterator["Reply"], as_json: bool) -> bool:
    """One round. False if the input ended first."""
    if not as_json:
        print("Think of a thing. Reply yes or no, or void if you cannot say.")
    while move := game.move():
        if as_json:
            print_json(move)
        else:
            text = move["text"] if move["do"] == "ask" else f"My guess: {move['text']}. Am I right?"
            print(printable(f"[{game.marble}] {text}"), flush=True)
        reply = next(replies, None)
        if reply is None:
            return False
        game.hear(reply)
    if as_json:
        print_json({"do": "round_over", "won": game.won, "marble": game.marble})
    else:
        print(f"I win, with the marble at {game.marble}.\n" if game.won else "You win.\n")
    return True


def _replies(forgiving: bool) -> Iterator["Reply"]:
    """A person may try again after a slip. A program would wait for ever, so it gets an error."""
    for line in iter(input_line, ""):
        word = line.strip().strip('"')
        if word.lower() in _REPLIES:
            yield _REPLIES[word.lower()]
        elif word:
            why = f"Reply yes, no or void, not {quote(word)}."
            if not forgiving:
                raise BoxnightError(why)
            print(why, file=sys.stderr)


def _questions_in(file: Path) -> list[str]:
    try:
        questions = [line for line in lines(file.read_bytes()) if line.strip()]
    except OSError as error:
        raise BoxnightError(f"Cannot read {file}: {error.strerror}.") from None
    except LineError as error:
        raise BoxnightError(f"{file}, {error}") from None
    if not questions:
        raise BoxnightError(f"{file} has no questions in it. Put one on each line.")
    return questions
