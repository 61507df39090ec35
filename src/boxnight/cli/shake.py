"""`boxnight shake`."""

import re
import secrets
import sys
import time
import unicodedata
from collections.abc import Iterator
from difflib import get_close_matches
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from boxnight.core.errors import BoxnightError
from boxnight.core.text import printable, quote
from .output import JsonFlag, print_json
from .things import ThingsFile, catalogue_with

if TYPE_CHECKING:
    from boxnight.whats_in_the_box.catalogue import Thing
    from boxnight.whats_in_the_box.language.en.reader import Reader
    from boxnight.whats_in_the_box.shake.body import Body

_WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt)\d")


def shake(
    names: Annotated[list[str], typer.Argument(metavar="THING...", help="Things to hide.")],
    out: Annotated[Path, typer.Option(metavar="DIR", help="The folder for the WAV files.")],
    seed: Annotated[int | None, typer.Option(help="The same seed gives the same sound.")] = None,
    own: ThingsFile = None,
    as_json: JsonFlag = False,
) -> None:
    """Shake the box for two seconds with each thing in it, and save the sounds.

    Example: boxnight shake spoon socks "paper clips" --out sounds
    """
    from boxnight.whats_in_the_box.language.en.reader import Reader
    from boxnight.whats_in_the_box.shake.body import body_of
    from boxnight.whats_in_the_box.shake.caption import caption_of
    from boxnight.whats_in_the_box.shaking import can_make_sound

    reader = Reader(catalogue_with(own))
    things = [_find(reader, name) for name in names]
    if not (audible := can_make_sound()):
        print("boxnight: This computer lacks pymunk, so no sound is saved.", file=sys.stderr)
    for thing, stem in zip(things, _stems(things), strict=True):
        body = body_of(thing, reader.catalogue.materials)
        caption = caption_of(body).sentence
        file, seconds = None, 0.0
        if audible:
            path = out / f"{stem}.wav"
            file, seconds = str(path), _record(body, seed, path)
        if as_json:
            print_json({"thing": thing.name, "file": file, "caption": caption, "seconds": seconds})
        else:
            print(printable(f"{file or thing.name}: {caption}"))


def _record(body: "Body", seed: int | None, file: Path) -> float:
    """Saves a shake, and gives the seconds that it took to simulate."""
    from boxnight.whats_in_the_box.shake.hold import play_stock, wav

    started = time.perf_counter()
    sound = wav(play_stock(body, secrets.randbits(128) if seed is None else seed))
    seconds = round(time.perf_counter() - started, 4)
    _write(file, sound)
    return seconds


def _find(reader: "Reader", name: str) -> "Thing":
    if thing := reader.find_thing(name):
        return thing
    known = {each.casefold(): each for thing in reader.catalogue.things for each in thing.names}
    close = get_close_matches(name.casefold()[:60], known, n=1, cutoff=0.5)
    hint = f"Did you mean {quote(known[close[0]])}?" if close else "`boxnight things` lists them."
    raise BoxnightError(f"There is no thing called {quote(name)}. {hint}")


def _stems(things: list["Thing"]) -> Iterator[str]:
    """File names that differ from each other and are safe on any system."""
    taken = set()
    for thing in things:
        plain = unicodedata.normalize("NFKD", thing.name).encode("ascii", "ignore").decode()
        base = "-".join(re.findall(r"[a-z0-9]+", plain.lower())) or "thing"
        stems = (base if n == 1 else f"{base}-{n}" for n in count(1))
        stem = next(s for s in stems if s not in taken and not _WINDOWS_DEVICE.fullmatch(s))
        taken.add(stem)
        yield stem


def _write(file: Path, sound: bytes) -> None:
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(sound)
    except OSError as error:
        cause = "that is not a folder" if isinstance(error, FileExistsError) else error.strerror
        raise BoxnightError(f"Cannot write to {error.filename or file}: {cause}.") from None
