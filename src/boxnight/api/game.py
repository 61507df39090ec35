"""What every game offers at the Python prompt."""

import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, ClassVar, Generic, Self, TypeVar, cast

import msgspec
from msgspec.structs import replace

from boxnight.core import phrases
from boxnight.core.bot import Bot, Level
from boxnight.core.chance import Chance
from boxnight.core.errors import IllegalError, LineError, MalformedError
from boxnight.core.game import Ruling, check_seat
from boxnight.core.playthrough import Playthrough
from boxnight.core.text import NAME, quote, typed
from boxnight.core.validation import as_json_object
from boxnight.games import TABLES

ViewT = TypeVar("ViewT")
SummaryT = TypeVar("SummaryT")


class Game(Generic[ViewT, SummaryT]):
    """A game at one moment. It never changes: an action gives a new game.

    Start one with `ShutTheBox` or `WhatsInTheBox`. All the games that follow from it draw on one
    source of chance, so trying a roll again throws new dice, and a seeded program repeats.
    """

    __slots__ = ("_play",)
    name: ClassVar[str]
    _play: Playthrough

    def __init__(self, players: Iterable[str], *, seed: int | None = None, **rules: object) -> None:
        if type(self) is Game:
            raise TypeError("Start a game with ShutTheBox or WhatsInTheBox.")
        if isinstance(players, str) or not isinstance(players, Iterable):
            raise MalformedError(f"The players must be a list of names, not {quote(players)}.")
        names = [typed(name, *NAME) for name in players]
        options = as_json_object(rules, "rule")
        self._play = Playthrough.start(TABLES[self.name], names, options, Chance.seeded(seed))

    @classmethod
    def from_record(cls, record: str | bytes, *, seed: int | None = None) -> Self:
        """The game at the end of a record. Raises LineError for the first bad line.

        >>> boxnight.Game.from_record('{"game": "shut-the-box", "players": ["Ann"]}')
        <ShutTheBox: round 1, waiting for Ann>
        """
        if not isinstance(record, str | bytes):
            raise MalformedError("A record is text. To read a file, use load().")
        # Anything that cannot be UTF-8 becomes a byte that is reported with its line.
        data = record.encode(errors="surrogatepass") if isinstance(record, str) else record
        play = Playthrough.read(data, TABLES, Chance.seeded(seed))
        found = play.table.game
        if cls is Game:
            kind = next((each for each in cls.__subclasses__() if each.name == found.name), cls)
            return kind._of(play)
        if cls.name == found.name:
            return cls._of(play)
        raise LineError(1, f"This is a record of {found.title}, so {cls.__name__} cannot read it.")

    @classmethod
    def load(cls, path: str | os.PathLike[str], *, seed: int | None = None) -> Self:
        """The game at the end of a record file."""
        return cls.from_record(Path(path).read_bytes(), seed=seed)

    @classmethod
    def bot(cls, level: Level) -> Bot:
        """The built-in computer player: "easy", "normal" or "expert"."""
        return TABLES[cls.name].bot(level)

    @property
    def players(self) -> tuple[str, ...]:
        """The names, by seat."""
        return tuple(self._play.state.players)

    @property
    def rules(self) -> dict[str, Any]:
        """Every option, defaults included."""
        return msgspec.structs.asdict(self._play.state.rules)

    @property
    def summary(self) -> SummaryT:
        """Where the game stands, as `boxnight replay --json` gives it."""
        return cast(SummaryT, self._play.state.summary())

    @property
    def waiting_for(self) -> tuple[int, ...]:
        """The seats without which play cannot go on."""
        return tuple(self._play.state.waiting_for())

    def view(self, seat: int | None = None) -> ViewT:
        """All that a seat may know, or a spectator for None."""
        return cast(ViewT, self._play.state.view(None if seat is None else self._seat(seat)))

    def legal_actions(self, seat: int | None = None) -> list[dict[str, Any]]:
        """What a seat may do now, or what anyone may. Each can be given to `apply` as it is.

        >>> boxnight.ShutTheBox(["Ann"]).apply("roll", dice=[1, 2]).legal_actions()
        [{'seat': 0, 'do': 'flip', 'tiles': [3]}, {'seat': 0, 'do': 'flip', 'tiles': [1, 2]}]
        """
        seats = range(len(self.players)) if seat is None else [self._seat(seat)]
        return [
            {"seat": each, "do": do, **fields}
            for each in seats
            for do in self._play.state.legal(each)
            for fields in self._play.table.ways(self._play.state, do, each)
        ]

    def apply(self, action: str | Mapping[str, object], /, **fields: object) -> Self:
        """The game after an action: a line of a record, or its "do" and then its fields.

        The seat may be left out when there is no doubt. So may the dice, which are then thrown.
        Raises MalformedError if the action could never be right, and IllegalError if it is not now.

        >>> game = boxnight.ShutTheBox(["Ann"]).apply("roll", dice=[4, 5])
        >>> game.apply({"seat": 0, "do": "flip", "tiles": [1, 8]}).summary.scores
        (2345679,)
        >>> game.apply("flip", tiles=[1, 2])
        Traceback (most recent call last):
        boxnight.core.errors.IllegalError: That makes 3, and you rolled 9.
        """
        if not isinstance(action, str | Mapping):
            raise MalformedError(f'An action is a dict, or a "do", not {quote(action)}.')
        given = {"do": action} if isinstance(action, str) else action
        request = as_json_object({**given, **fields}, "action")
        game, do = self._play.table.game, request.get("do")
        kind = game.actions.get(do) if isinstance(do, str) else None
        if kind and not issubclass(kind, Ruling) and "seat" not in request:
            request["seat"] = self._only_seat(do)
        if kind and set(game.traits.thrown.get(request["do"], ())) - request.keys():
            seat = self._seat(request.pop("seat"))
            return self._of(self._play.granted(seat, request))
        return self._of(self._play.after(game.read_action(request)))

    def play(self, bot: Bot, seat: int | None = None) -> Self:
        """The game after one move of a bot, by default for the first seat that is waited for.

        >>> game = boxnight.ShutTheBox(["Ann"], seed=1)
        >>> while not game.summary.round_over:
        ...     game = game.play(boxnight.ShutTheBox.bot("expert"))
        >>> game.summary.done
        (True,)
        """
        if not isinstance(bot, Bot):
            raise MalformedError(f'A bot is a Bot, such as {type(self).__name__}.bot("expert").')
        if self._play.state.game_over:
            raise IllegalError("The game is over.")
        if self._play.state.round_over:
            raise IllegalError('The round is over. Apply "next_round" first.')
        seat = self.waiting_for[0] if seat is None else self._seat(seat)
        if seat not in self.waiting_for:
            raise IllegalError(f"Nobody is waiting for seat {seat}.")
        return self._of(self._play.played_by(bot, seat))

    def record(self, *, reveal: bool = False) -> str:
        """The game as JSON Lines. What is still hidden is left out, unless `reveal` is true."""
        return self._play.record(reveal=reveal)

    def save(self, path: str | os.PathLike[str], *, reveal: bool = False) -> None:
        """Write the record to a file."""
        Path(path).write_bytes(self.record(reveal=reveal).encode())

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Game) and self._story() == other._story()

    def __hash__(self) -> int:
        return hash(self._story())

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {phrases.standing(self._play.state)}>"

    def __str__(self) -> str:
        return "\n".join([self._headline(), *self._play.table.text(self._play.state)])

    def _repr_html_(self) -> str | None:
        return self._play.table.html(self._play.state, self._headline())

    def _repr_svg_(self) -> str | None:
        return self._play.table.svg(self._play.state, self._headline())

    @classmethod
    def _of(cls, play: Playthrough) -> Self:
        game = cls.__new__(cls)
        game._play = play
        return game

    def _story(self) -> object:
        """Without meanings, which follow from the words and which `apply` does not work out."""
        bare = (
            replace(a, meaning=None) if hasattr(a, "meaning") else a for a in self._play.actions
        )
        return self._play.opening, *bare

    def _headline(self) -> str:
        return f"{self._play.table.game.title} - {phrases.standing(self._play.state)}"

    def _seat(self, seat: object) -> int:
        seat = as_json_object({"seat": seat}, "seat")["seat"]
        if type(seat) is not int or seat < 0:
            raise MalformedError(f"A seat is a number, counted from 0, not {quote(seat)}.")
        check_seat(seat, self.players, ())
        return seat

    def _only_seat(self, do: object) -> int:
        """With nobody able to act, the seat to which the rules can best explain why not."""
        state = self._play.state
        able = [seat for seat in range(len(self.players)) if do in state.legal(seat)]
        if len(able) > 1 and not state.round_over:
            raise IllegalError(f"Seats {phrases.listed(able)} can {do} now. Say which with seat=.")
        return (*able, *self.waiting_for, 0)[0]
