"""Shut the Box at the terminal. The dice are thrown unasked, unless there is a choice of them."""

import random
import re
from collections.abc import Sequence
from itertools import count
from typing import Any, ClassVar

from rich.table import Column, Table
from rich.text import Text

from boxnight.core.bot import Level
from boxnight.core.errors import MalformedError
from boxnight.core.phrases import DICE, added, counted, listed, spaced
from boxnight.shut_the_box.actions import Flip, Roll
from boxnight.shut_the_box.drawing import row
from boxnight.shut_the_box.rules import NAME, State
from boxnight.shut_the_box.tiles import Tiles
from .game import Options, TerminalGame
from .tiles_and_dice import board

_BOT_SECONDS = 0.6


class ShutTheBoxTerminal(TerminalGame[State]):
    game = NAME
    how_to_play = "Flip tiles that add up to the dice, and try to flip them all."
    commands: ClassVar = {
        "1 8": "flip the 1 and the 8",
        "Enter": "make the only flip, when there is just one",
    }
    _last_mover: int | None = None

    def set_up(
        self, people: int, levels: list[Level], rules: Options
    ) -> tuple[list[Level], Options]:
        if rules.get("pace") == "race" and people + len(levels) > 1:
            raise MalformedError("A race needs a device each. Use pace=turns or pace=together.")
        return levels, {"pace": "turns"} | rules

    def open_round(self) -> None:
        self._last_mover = None

    def person_moves(self, seat: int) -> None:
        view, name = self.state.view(seat), self.names[seat]
        if self._last_mover not in (seat, None) and view.can == "roll" and len(self.people) > 1:
            self.read(seat, f"{name}, press Enter to take the dice")
        if len(view.dice_counts) == 1:
            return self.do(seat, {"do": "roll"})
        if view.can == "roll":
            self.screen.show(board(self.screen, view.boards[seat].up, view.rules.tiles, ()))
        if self.hints and len(view.flips) != 1:
            self.hint(seat)
        if view.can == "roll":
            return self.ask(seat, f"{name}, roll 1 or 2 dice", _read_roll)
        flips = listed(map(added, view.flips), "or")
        enter = " (Enter)" if len(view.flips) == 1 else ""
        return self.ask(
            seat, f"{name}, flip {flips}{enter}", lambda line: _read_flip(line, view.flips)
        )

    def tell(self) -> None:
        action = self.play.actions[-1]
        if not isinstance(action, Roll | Flip):
            return
        seat, mine = action.seat, self.state.boards[action.seat]
        if seat in self.people and isinstance(action, Roll):
            self._show_roll(action)
        elif seat not in self.people and not mine.must_flip:
            self._show_bot_move(action)
        elif not mine.up:
            self.screen.show(board(self.screen, (), self.state.rules.tiles, ()))
        if not mine.up:
            self.screen.say(self.name(seat), (" shuts the box!", "bold green"))
        elif mine.done:
            score = self.state.scores()[seat]
            self.screen.say(self.name(seat), " is ", ("Done", "bold red"), f", scoring {score}.")
            self.screen.pause(_BOT_SECONDS)
        if mine.done:
            self.screen.show()
        if seat in self.people:
            self._last_mover = seat

    def close_round(self) -> None:
        winners = [self.names[seat] for seat in self.state.round_winners]
        if self.state.solitaire:
            rounds = f"{self.state.round} of {counted(self.state.rules.rounds, 'round')}"
            return self.screen.say(f"{counted(self.state.wins[0], 'point')} after {rounds}.")
        self.show_table()
        verb = "wins" if len(winners) == 1 else "share"
        return self.screen.say((f"{listed(winners)} {verb} the round.", "bold"))

    def close_game(self) -> None:
        if not self.state.solitaire:
            return super().close_game()
        from boxnight.shut_the_box.analysis.solitaire import review_solitaire

        best = review_solitaire(self.state.rules, self.state.round, self.state.wins[0])
        return self.screen.say(f"Game over. Best play averages {best.expected_points:.2f} points.")

    def hint(self, seat: int) -> None:
        from boxnight.shut_the_box.analysis.coach import hints

        found = hints(self.state.view(seat))
        choices = [
            *((each.best, each.chance, f"flip {spaced(each.tiles)}") for each in found.flips),
            *((each.best, each.chance, f"roll {DICE[each.count]}") for each in found.dice),
        ]
        goal = "shut the box" if self.state.solitaire else "win the round"
        self.screen.say((f"Your chance to {goal}:", "dim"))
        for best, chance, move in sorted(choices, key=lambda choice: choice[:2], reverse=True):
            line = f"  {chance:>7.2%}  {move}"
            self.screen.say((f"{line}  (best)", "green") if best else line)

    def show_table(self) -> None:
        state = self.state
        numbers = (Column(h, justify="right", overflow="fold") for h in ("Score", "Won"))
        names = Column("", overflow="fold")
        table = Table(names, Column("Tiles", overflow="fold"), *numbers, box=self.screen.box)
        for seat, score in enumerate(state.scores()):
            won = f"{state.wins[seat]} of {state.rules.rounds}"
            table.add_row(Text(*self.name(seat)), Text(row(state, seat), "yellow"), str(score), won)
        self.screen.show(table)

    def _show_roll(self, roll: Roll) -> None:
        def drawn(dice: Sequence[int]) -> Text:
            return board(self.screen, self.state.boards[roll.seat].up, self.state.rules.tiles, dice)

        tumbling = (drawn([random.randint(1, 6) for _ in roll.dice]) for _ in count())
        self.screen.flicker(tumbling, self.state.rules.tumble_ms / 1000)
        self.screen.show(drawn(roll.dice))
        dead = "" if self.state.boards[roll.seat].must_flip else ", and nothing can be flipped"
        self.screen.say(self.name(roll.seat), " rolls ", (str(sum(roll.dice)), "bold"), f"{dead}.")

    def _show_bot_move(self, action: Roll | Flip) -> None:
        total = sum(self.state.boards[action.seat].dice)
        flips = f", flips {listed(action.tiles)}" if isinstance(action, Flip) else ""
        tiles = row(self.state, action.seat)
        self.screen.pause(_BOT_SECONDS)
        self.screen.say(
            (f" {tiles}   ", "yellow"), self.name(action.seat), f" rolls {total}{flips}."
        )


def _read_roll(line: str) -> dict[str, Any]:
    if line not in ("1", "2"):
        raise MalformedError("Type 1 for one die, or 2 for two.")
    return {"do": "roll", "count": int(line)}


def _read_flip(line: str, flips: Sequence[Tiles]) -> dict[str, Any]:
    parts = re.sub(r"flip|and|[,+]", " ", line.lower()).split()
    if not parts and len(flips) == 1:
        return {"do": "flip", "tiles": flips[0]}
    if not parts or not all(part.isdecimal() and len(part) < 10 for part in parts):
        raise MalformedError(f"Type the tiles to flip, such as {spaced(flips[-1])}, or help.")
    # Tiles typed without a space, where that can mean only one thing.
    run_together = [flip for flip in flips if ["".join(map(str, flip))] == parts]
    return {"do": "flip", "tiles": run_together[0] if run_together else [*map(int, parts)]}
