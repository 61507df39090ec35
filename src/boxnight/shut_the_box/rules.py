"""The rules of Shut the Box, as a pure fold of actions into a state."""

from msgspec import Struct
from msgspec.structs import replace

from boxnight.errors import IllegalError
from boxnight.game import Game, by_tag
from boxnight.shut_the_box import tiles
from boxnight.shut_the_box.actions import Action, Flip, NextRound, Roll
from boxnight.shut_the_box.options import Rules
from boxnight.shut_the_box.view import Board, Choice, Summary, View

NAME = "shut-the-box"


class State(Struct, frozen=True):
    players: tuple[str, ...]
    rules: Rules
    boards: tuple[Board, ...]
    wins: tuple[int, ...]
    round: int = 1
    round_over: bool = False
    round_winners: tuple[int, ...] = ()

    @property
    def solitaire(self) -> bool:
        return len(self.players) == 1

    @property
    def winner(self) -> int | None:
        most = max(self.wins)
        if self.solitaire or most < self.rules.rounds or self.wins.count(most) > 1:
            return None
        return self.wins.index(most)

    @property
    def game_over(self) -> bool:
        if self.solitaire:
            return self.round_over and self.round == self.rules.rounds
        return self.winner is not None

    def scores(self) -> tuple[int, ...]:
        return tuple(tiles.score(board.up, self.rules.scoring) for board in self.boards)

    def waiting_for(self) -> tuple[int, ...]:
        """The seats that may roll or flip now."""
        playing = [seat for seat, board in enumerate(self.boards) if not board.done]
        if self.round_over or not playing:
            return ()
        if self.rules.pace == "turns":
            starter = self.round - 1
            return (min(playing, key=lambda seat: (seat - starter) % len(self.boards)),)
        if self.rules.pace == "together":
            beat = min(self.boards[seat].beats for seat in playing)
            return tuple(seat for seat in playing if self.boards[seat].beats == beat)
        return tuple(playing)

    def choice(self, seat: int) -> Choice | None:
        if self.round_over:
            return None if self.game_over else "next_round"
        if seat not in self.waiting_for():
            return None
        return "flip" if self.boards[seat].must_flip else "roll"

    def moment(self, seat: int) -> str:
        return f"{self.round}.{self.boards[seat].rolls}.{self.choice(seat) or self.round_over}"

    def apply(self, action: Action) -> "State":
        action.check_seat(self.players)
        if self.game_over:
            raise IllegalError("The game is over.")
        if isinstance(action, NextRound):
            return self._next_round()
        board = self._board_in_play(action.seat)
        board = self._roll(board, action) if isinstance(action, Roll) else self._flip(board, action)
        boards = (*self.boards[: action.seat], board, *self.boards[action.seat + 1 :])
        played = replace(self, boards=boards)
        return played._end_round() if played._round_is_decided() else played

    def view(self, seat: int | None) -> View:
        can = None if seat is None else self.choice(seat)
        board = self.boards[seat or 0]
        return View(
            seat=seat,
            rules=self.rules,
            boards=self.boards,
            waiting_for=self.waiting_for(),
            round_winners=self.round_winners,
            can=can,
            dice_counts=tiles.dice_counts(board.up, self.rules.one_die) if can == "roll" else (),
            flips=tiles.flips(board.up, sum(board.dice), self.rules.flip) if can == "flip" else (),
        )

    def summary(self) -> Summary:
        return Summary(
            game=NAME,
            round=self.round,
            round_over=self.round_over,
            game_over=self.game_over,
            winner=self.winner,
            up=tuple(board.up for board in self.boards),
            dice=tuple(board.dice if board.must_flip else () for board in self.boards),
            done=tuple(board.done for board in self.boards),
            scores=self.scores(),
            wins=self.wins,
        )

    def _board_in_play(self, seat: int) -> Board:
        if self.round_over:
            raise IllegalError("The round is over.")
        if self.boards[seat].done:
            raise IllegalError("You are Done for this round.")
        if seat not in self.waiting_for():
            if self.rules.pace == "turns":
                raise IllegalError("It is not your turn yet.")
            raise IllegalError("Wait until everyone has played this roll.")
        return self.boards[seat]

    def _roll(self, board: Board, roll: Roll) -> Board:
        if board.must_flip:
            raise IllegalError(f"Flip tiles for your {sum(board.dice)} before you roll again.")
        if len(roll.dice) not in tiles.dice_counts(board.up, self.rules.one_die):
            raise IllegalError(
                "You must roll two dice."
                if len(roll.dice) == 1
                else "Your tiles total 6 or less, so you must roll one die."
            )
        alive = bool(tiles.flips(board.up, sum(roll.dice), self.rules.flip))
        return replace(
            board, dice=roll.dice, must_flip=alive, done=not alive, rolls=board.rolls + 1
        )

    def _flip(self, board: Board, flip: Flip) -> Board:
        if not board.must_flip:
            raise IllegalError("Roll before you flip.")
        if len(set(flip.tiles)) < len(flip.tiles):
            raise IllegalError("A tile can only be flipped once.")
        for tile in flip.tiles:
            if not 1 <= tile <= self.rules.tiles:
                raise IllegalError(f"The tiles run from 1 to {self.rules.tiles}.")
            if tile not in board.up:
                raise IllegalError(f"The {tile} is already down.")
        if self.rules.flip != "any" and len(flip.tiles) > self.rules.flip:
            raise IllegalError("Flip one tile or two, never more.")
        if sum(flip.tiles) != sum(board.dice):
            raise IllegalError(f"That makes {sum(flip.tiles)}, and you rolled {sum(board.dice)}.")
        up = tiles.without(board.up, flip.tiles)
        return replace(board, up=up, must_flip=False, done=not up)

    def _round_is_decided(self) -> bool:
        playing = [board for board in self.boards if not board.done]
        shut = [board for board in self.boards if not board.up]
        if not playing:
            return True
        if not shut or self.rules.pace == "turns":
            return False
        return self.rules.pace == "race" or all(board.beats >= shut[0].beats for board in playing)

    def _end_round(self) -> "State":
        scores = self.scores()
        best = 0 if self.solitaire else min(scores)
        winners = tuple(seat for seat, score in enumerate(scores) if score == best)
        return replace(
            self,
            boards=tuple(replace(board, must_flip=False) for board in self.boards),
            wins=tuple(wins + (seat in winners) for seat, wins in enumerate(self.wins)),
            round_over=True,
            round_winners=winners,
        )

    def _next_round(self) -> "State":
        if not self.round_over:
            raise IllegalError("This round is still being played.")
        return replace(deal(self.players, self.rules), wins=self.wins, round=self.round + 1)


def deal(players: tuple[str, ...], rules: Rules) -> State:
    board = Board(up=tiles.full_row(rules.tiles))
    return State(players, rules, boards=(board,) * len(players), wins=(0,) * len(players))


GAME = Game(
    name=NAME,
    title="Shut the Box",
    seats=range(1, 9),
    rules=Rules,
    actions=by_tag(Roll, Flip, NextRound),
    deal=deal,
)
