"""`boxnight ask`."""

import re
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import closing
from typing import Annotated

import msgspec
import typer

from boxnight.core.errors import MalformedError
from boxnight.core.files import input_line
from boxnight.core.text import printable
from boxnight.core.validation import Flag, read_object, read_struct
from boxnight.whats_in_the_box.view import KeeperReply
from .keeper_flags import KeeperModel, KeeperUrl, opinions_from
from .output import JsonFlag, print_json
from .things import ThingsFile, catalogue_with

_Text = Annotated[str, msgspec.Meta(description="text")]
_LONGEST_LINE = 1 << 20  # characters
_DOWNLOAD_SECONDS = 20
_SAID = {
    "yes": "Yes.",
    "no": "No.",
    "not_yes_no": "That doesn't count.",
    "unknown_thing": "I don't know that thing. `boxnight things` lists the ones that I do.",
}


class _Line(msgspec.Struct):
    thing: _Text
    text: _Text
    guess: Flag = False


def ask(
    own: ThingsFile = None,
    as_json: JsonFlag = False,
    keeper_url: KeeperUrl = None,
    keeper_model: KeeperModel = None,
) -> None:
    """Put questions and guesses to the computer Box Keeper, one a line on standard input.

    A line is {"thing": "spoon", "text": "is it metal?"}, with "guess": true for a guess.
    Without --json it may also be just: spoon: is it metal?

    Example: echo "spoon: is it metal?" | boxnight ask
    """
    import asyncio

    from boxnight.whats_in_the_box.resources import Resources

    resources = Resources(catalogue_with(own))
    opinions = opinions_from(keeper_url, keeper_model, lambda: resources)
    fetching = threading.Thread(target=resources.load_model, daemon=True)

    def reply_to(line: _Line) -> KeeperReply:
        reply = resources.reply_to(line.thing, line.text, guess=line.guess)
        if reply.did_you_mean and fetching.ident is None:  # nothing else needs the sentence model
            fetching.start()
            fetching.join(_DOWNLOAD_SECONDS)  # a slower download is used once it arrives
            reply = resources.reply_to(line.thing, line.text, guess=line.guess)
        if opinions and reply.reply == "unsure" and not line.guess:
            return runner.run(opinions.reply_to(line.thing, line.text)) or reply
        return reply

    with closing(asyncio.Runner()) as runner:  # which makes no loop until it is needed
        _answer_lines(reply_to, as_json)


def _answer_lines(reply_to: Callable[[_Line], KeeperReply], as_json: bool) -> None:
    if sys.stdin.isatty() and not as_json:
        print("Type a thing and a question, such as  spoon: is it made of metal?", flush=True)
    faults = 0
    for number, data in _lines():
        try:
            line = _read(data, plain=not as_json)
        except MalformedError as error:
            faults += 1
            if as_json:
                print_json({"error": str(error), "line": number})
            else:
                print(printable(f"Line {number}: {error}"), file=sys.stderr, flush=True)
            continue
        if as_json:
            print_json(_fields(reply_to(line)))
        else:
            print(printable(_spoken(reply_to(line))), flush=True)
    if faults:
        raise typer.Exit(1)


def _lines() -> Iterator[tuple[int, str]]:
    """Each line that is not blank, as soon as it ends. One that is too long is cut short."""
    pieces = iter(lambda: input_line(_LONGEST_LINE + 2), "")
    for number, line in enumerate(pieces, 1):
        rest = line
        while len(rest) > _LONGEST_LINE and not rest.endswith("\n"):
            rest = next(pieces, "")
        if line.strip():
            yield number, line


def _read(data: str, *, plain: bool) -> _Line:
    if len(data) > _LONGEST_LINE:
        raise MalformedError("This line is too long.")
    if re.search("[\udc80-\udcff]", data):
        raise MalformedError("This line is not UTF-8 text.")
    text = data.strip()
    if plain and not text.startswith("{"):
        thing, colon, question = text.partition(":")
        if not colon:
            raise MalformedError("Give the thing first, as in  spoon: is it made of metal?")
        return _Line(thing, question)
    fields = read_object(text, "line")
    known = {name: fields[name] for name in _Line.__struct_fields__ if name in fields}
    return read_struct(_Line, known, "line")


def _fields(reply: KeeperReply) -> dict[str, object]:
    applies = {
        "reply": True,
        "understood_as": True,
        "correct": reply.correct is not None,
        "close": reply.correct is False,
        "why": reply.why is not None,
        "did_you_mean": reply.why == "not_understood",
        "opinion": reply.opinion,
    }
    return {name: getattr(reply, name) for name in applies if applies[name]}


def _spoken(reply: KeeperReply) -> str:
    if reply.reply == "guess":
        said = "Right!" if reply.correct else "Wrong. So close!" if reply.close else "Wrong."
    elif reply.why == "sometimes":
        said = "Sometimes."
    elif reply.why == "not_understood":
        said = "I don't understand that."
    else:
        said = _SAID[reply.reply]
    if reply.understood_as:
        said += f"  ({reply.understood_as})"
    if reply.opinion:
        said += "  That is the language model's opinion."
    if reply.did_you_mean:
        said += f"  Did you mean: {' / '.join(reply.did_you_mean)}"
    return said
