"""One game at the terminal: whose move it is, the words that work at any prompt, and leaving."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Any, ClassVar, Generic, TypeVar, cast

from msgspec.structs import replace

from boxnight.core import phrases
from boxnight.core.bot import Level
from boxnight.core.chance import Chance
from boxnight.core.errors import BoxnightError
from boxnight.core.playthrough import Playthrough
from boxnight.games import TABLES
from .record_file import RecordFile
from .screen import Screen

Options = dict[str, object]
StateT = TypeVar("StateT")

_COLOURS = ("cyan", "magenta", "yellow", "green", "blue", "red")
_ANYWHERE = {
    "table": "how the game stands",
    "quit": "leave, and keep the record",
}


class TerminalGame(ABC, Generic[StateT]):
    game: ClassVar[str]
    how_to_play: ClassVar[str]
    commands: ClassVar[dict[str, str]]

    def __init__(
        self,
        screen: Screen,
        people: Sequence[str],
        levels: list[Level],
        rules: Options,
        seed: int | None,
        hints: bool,
    ) -> None:
        levels, rules = self.set_up(len(people), levels, rules)
        self.screen, self.hints, self.people = screen, hints, range(len(people))
        self.levels = dict(enumerate(levels, start=len(people)))
        players = [*people, *(f"{level.title()} bot" for level in levels)]
        play = Playthrough.start(TABLES[self.game], players, rules, Chance.seeded(seed))
        self.play = replace(play, bots=frozenset(self.levels))
        self.names = phrases.names(players)

    @property
    def state(self) -> StateT:
        return cast(StateT, self.play.state)

    @abstractmethod
    def set_up(
        self, people: int, levels: list[Level], rules: Options
    ) -> tuple[list[Level], Options]:
        """The bots and the options, with what suits a terminal wherever none was asked for."""

    @abstractmethod
    def open_round(self) -> None: ...

    @abstractmethod
    def person_moves(self, seat: int) -> None: ...

    @abstractmethod
    def tell(self) -> None:
        """Shows the latest action."""

    @abstractmethod
    def close_round(self) -> None: ...

    @abstractmethod
    def hint(self, seat: int) -> None: ...

    @abstractmethod
    def show_table(self) -> None: ...

    def is_move(self, word: str, seat: int) -> bool:
        """Whether a word that works at any prompt means a move instead, for this seat."""
        return False

    def close_game(self) -> None:
        if (winner := self.play.state.winner) is not None:
            self.screen.say(self.name(winner), (" wins the game!", "bold"))

    def next_round(self) -> None:
        seat = (*self.play.state.waiting_for(), 0)[0]
        self.ask(seat, "Press Enter for the next round", lambda _: {"do": "next_round"})

    def run(self, file: RecordFile) -> bool:
        """False if Ctrl-C ended it."""
        self._file = file
        try:
            file.write(self.play.record())
            self.screen.say((self.play.table.game.title, "bold green"))
            self.screen.show(f"{self.how_to_play} Type help for more.")
            self._play_rounds()
        except (EOFError, KeyboardInterrupt) as stop:
            self.screen.show()
            return isinstance(stop, EOFError)
        finally:
            # Ctrl-C may have come in the middle of a write.
            file.write(self.play.record())
            self.screen.say(file.report())
        return True

    def name(self, seat: int) -> tuple[str, str]:
        return self.names[seat], f"bold {_COLOURS[seat % len(_COLOURS)]}"

    def do(self, seat: int, request: dict[str, Any]) -> None:
        self._advance(self.play.granted(seat, request))

    def ask(
        self,
        seat: int,
        prompt: str,
        understand: Callable[[str], dict[str, Any]],
        *,
        unseen: bool = False,
    ) -> None:
        """Until what is typed makes a move that the rules take."""
        while True:
            line = self.read(seat, prompt, unseen=unseen)
            try:
                return self.do(seat, understand(line))
            except BoxnightError as error:
                self.screen.say((str(error), "red"))

    def read(self, seat: int, prompt: str, *, unseen: bool = False) -> str:
        while True:
            line = self.screen.read(prompt, unseen=unseen)
            match line.lower():
                case "quit":
                    raise EOFError
                case "help":
                    self._help()
                case word if unseen or self.is_move(word, seat):  # a table is a fine thing to hide
                    return line
                case "table":
                    self.show_table()
                case "hint" | "?" if self.play.state.round_over:
                    self.screen.say("There are no hints between rounds.")
                case "hint" | "?":
                    self.hint(seat)
                case _:
                    return line

    def _play_rounds(self) -> None:
        while True:
            self.screen.heading(f"Round {self.play.state.round}")
            self.open_round()
            while not self.play.state.round_over:
                seat = self.play.state.waiting_for()[0]
                if seat in self.people:
                    self.person_moves(seat)
                else:
                    bot = self.play.table.bot(self.levels[seat], self.play.sitting())
                    self._advance(self.play.played_by(bot, seat))
            self.close_round()
            if self.play.state.game_over:
                return self.close_game()
            self.next_round()

    def _advance(self, play: Playthrough) -> None:
        self.play = play
        self._file.write(play.record())
        self.tell()

    def _help(self) -> None:
        advice = "?" if "hint" in self.commands else "hint or ?"
        every = self.commands | {advice: "what the expert would do"} | _ANYWHERE
        width = max(map(len, every))
        for typed, meaning in every.items():
            self.screen.say((f"  {typed:<{width}}  ", "bold"), meaning)
