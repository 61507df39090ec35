"""The rules of Shut the Box, as a pure fold of actions into a state."""

from typing import get_args

from msgspec import Struct
from msgspec.structs import replace

from boxnight.core.errors import IllegalError
from boxnight.core.game import (
    Annul,
    End,
    Game,
    Join,
    Remove,
    Skip,
    Traits,
    by_tag,
    check_seat,
    leader,
    seat_after,
)
from . import tiles
from .actions import Action, Flip, NextRound, Roll
from .options import Rules
from .view import Board, Choice, Summary, View

NAME = "shut-the-box"
SEATS = range(1, 9)


class State(Struct, frozen=True):
    players: tuple[str, ...]
    rules: Rules
    boards: tuple[Board, ...]
    wins: tuple[int, ...]
    round: int = 1
    round_over: bool = False
    round_winners: tuple[int, ...] = ()
    annulled: bool = False
    starter: int = 0  # who goes first when the pace is "turns"
    removed: tuple[int, ...] = ()
    game_over: bool = False

    @property
    def solitaire(self) -> bool:
        return len(self.players) == 1

    @property
    def winner(self) -> int | None:
        return leader(self.wins, self.removed) if self.game_over and not self.solitaire else None

    def scores(self) -> tuple[int, ...]:
        return tuple([tiles.score(board.up, self.rules.scoring) for board in self.boards])

    def waiting_for(self) -> tuple[int, ...]:
        """The seats that may roll or flip now."""
        playing = [seat for seat, board in enumerate(self.boards) if not board.done]
        if self.round_over or not playing:
            return ()
        if self.rules.pace == "turns":
            return (min(playing, key=lambda seat: (seat < self.starter, seat)),)
        if self.rules.pace == "together":
            beat = min(self.boards[seat].beats for seat in playing)
            return tuple(seat for seat in playing if self.boards[seat].beats == beat)
        return tuple(playing)

    def choice(self, seat: int) -> Choice | None:
        if self.round_over:
            return None if self.game_over or seat in self.removed else "next_round"
        board = self.boards[seat]
        if board.done or (self.rules.pace != "race" and seat not in self.waiting_for()):
            return None
        return "flip" if board.must_flip else "roll"

    def legal(self, seat: int) -> tuple[str, ...]:
        choice = self.choice(seat)
        return (choice,) if choice else ()

    def moment(self, seat: int) -> str:
        board = self.boards[seat]
        idle = "over" if self.round_over else "done" if board.done else "wait"
        return f"{self.round}.{board.rolls}.{self.choice(seat) or idle}"

    def apply(self, action: Action) -> "State":
        if self.game_over:
            raise IllegalError.of("game_over")
        match action:
            case Roll(seat):
                return self._with(seat, self._roll(self._board_in_play(seat), action))
            case Flip(seat):
                return self._with(seat, self._flip(self._board_in_play(seat), action))
            case NextRound(seat):
                check_seat(seat, self.players, self.removed)
                return self._next_round()
            case Skip(player):
                return self._skip(player)
            case Remove(player):
                return self._remove(player)
            case Join(name):
                return self._join(name)
            case Annul():
                return self._annul()
            case End():
                return replace(self if self.round_over else self._annul(), game_over=True)

    def view(self, seat: int | None) -> View:
        can = None if seat is None else self.choice(seat)
        board = self.boards[seat or 0]
        return View(
            seat=seat,
            rules=self.rules,
            boards=self.boards,
            waiting_for=self.waiting_for(),
            round_winners=self.round_winners,
            annulled=self.annulled,
            can=can,
            dice_counts=tiles.dice_counts(board.up, self.rules.one_die) if can == "roll" else (),
            flips=tiles.flips(board.up, sum(board.dice), self.rules.flip) if can == "flip" else (),
        )

    def summary(self) -> Summary:
        return Summary(
            *(NAME, self.round, self.round_over, self.game_over, self.winner),
            up=tuple([board.up for board in self.boards]),
            dice=tuple([board.dice if board.must_flip else () for board in self.boards]),
            done=tuple([board.done for board in self.boards]),
            scores=self.scores(),
            wins=self.wins,
        )

    def _with(self, seat: int, board: Board) -> "State":
        played = replace(self, boards=(*self.boards[:seat], board, *self.boards[seat + 1 :]))
        # Only a finished board or a finished beat can decide a round.
        ends = (board.done or self.rules.pace == "together") and played._round_is_decided()
        return played._end_round(played._lowest()) if ends else played

    def _board_in_play(self, seat: int) -> Board:
        check_seat(seat, self.players, self.removed)
        if self.round_over:
            raise IllegalError.of("round_over")
        if self.boards[seat].out:
            raise IllegalError.of("sitting_out")
        if self.boards[seat].done:
            raise IllegalError.of("already_done")
        if self.choice(seat) is None:
            if self.rules.pace == "turns":
                raise IllegalError.of("not_your_turn_yet")
            raise IllegalError.of("wait_for_beat")
        return self.boards[seat]

    def _roll(self, board: Board, roll: Roll) -> Board:
        if board.must_flip:
            raise IllegalError.of("flip_first", total=sum(board.dice))
        if len(roll.dice) not in tiles.dice_counts(board.up, self.rules.one_die):
            raise IllegalError.of("roll_two_dice" if len(roll.dice) == 1 else "roll_one_die")
        alive = bool(tiles.flips(board.up, sum(roll.dice), self.rules.flip))
        return replace(
            board, dice=roll.dice, must_flip=alive, done=not alive, rolls=board.rolls + 1
        )

    def _flip(self, board: Board, flip: Flip) -> Board:
        if not board.must_flip:
            raise IllegalError.of("roll_first")
        if len(set(flip.tiles)) < len(flip.tiles):
            raise IllegalError.of("tile_twice")
        for tile in flip.tiles:
            if not 1 <= tile <= self.rules.tiles:
                raise IllegalError.of("no_such_tile", tiles=self.rules.tiles)
            if tile not in board.up:
                raise IllegalError.of("tile_down", tile=tile)
        if self.rules.flip != "any" and len(flip.tiles) > self.rules.flip:
            raise IllegalError.of("more_than_two_tiles")
        if sum(flip.tiles) != sum(board.dice):
            raise IllegalError.of("wrong_total", made=sum(flip.tiles), rolled=sum(board.dice))
        up = tiles.without(board.up, flip.tiles)
        return replace(board, up=up, must_flip=False, done=not up)

    def _round_is_decided(self) -> bool:
        playing = [board for board in self.boards if not board.done]
        shut = [board for board in self.boards if not board.up and not board.out]
        if not playing:
            return True
        if not shut or self.rules.pace == "turns":
            return False
        return self.rules.pace == "race" or all(board.beats >= shut[0].beats for board in playing)

    def _lowest(self) -> tuple[int, ...]:
        scores = {seat: n for seat, n in enumerate(self.scores()) if not self.boards[seat].out}
        best = 0 if self.solitaire else min(scores.values(), default=0)
        return tuple(seat for seat, score in scores.items() if score == best)

    def _end_round(self, winners: tuple[int, ...]) -> "State":
        return replace(
            self,
            boards=tuple(replace(board, must_flip=False) for board in self.boards),
            wins=tuple(won + (seat in winners) for seat, won in enumerate(self.wins)),
            round_over=True,
            round_winners=winners,
        )._end_game_if_decided()

    def _end_game_if_decided(self) -> "State":
        ahead = leader(self.wins, self.removed)
        if ahead is None:
            return replace(self, game_over=len(self.removed) == len(self.players))
        reached = self.round if self.solitaire else self.wins[ahead]
        return replace(self, game_over=reached >= self.rules.rounds)

    def _next_round(self) -> "State":
        if not self.round_over:
            raise IllegalError.of("round_in_play")
        fresh = deal(self.players, self.rules)
        return replace(
            fresh,
            boards=tuple(
                _sat_out(board) if seat in self.removed else board
                for seat, board in enumerate(fresh.boards)
            ),
            wins=self.wins,
            round=self.round + 1,
            starter=seat_after(self.starter, len(self.players), self.removed),
            removed=self.removed,
        )

    def _skip(self, player: int) -> "State":
        check_seat(player, self.players, self.removed)
        if self.round_over or self.boards[player].done:
            raise IllegalError.of("not_waited_for")
        return self._with(player, _sat_out(self.boards[player]))

    def _remove(self, player: int) -> "State":
        check_seat(player, self.players, self.removed)
        left = replace(self, removed=(*self.removed, player))
        if self.round_over:
            # They may have been the only one level with the leader.
            return left._end_game_if_decided()
        return left._with(player, _sat_out(self.boards[player]))

    def _join(self, name: str) -> "State":
        if self.solitaire:
            raise IllegalError.of("solitaire_for_one")
        if len(self.players) == SEATS[-1]:
            raise IllegalError.of("seats_taken", seats=SEATS[-1])
        board = _sat_out(Board(up=tiles.full_row(self.rules.tiles)))
        return replace(
            self, players=(*self.players, name), boards=(*self.boards, board), wins=(*self.wins, 0)
        )

    def _annul(self) -> "State":
        if self.round_over:
            raise IllegalError.of("round_over")
        return replace(self._end_round(()), annulled=True)


def _sat_out(board: Board) -> Board:
    return replace(board, must_flip=False, done=True, out=True)


def deal(players: tuple[str, ...], rules: Rules) -> State:
    board = Board(up=tiles.full_row(rules.tiles))
    return State(players, rules, boards=(board,) * len(players), wins=(0,) * len(players))


GAME = Game(
    name=NAME,
    title="Shut the Box",
    seats=SEATS,
    rules=Rules,
    actions=by_tag(*get_args(Action)),
    deal=deal,
    view=View,
    summary=Summary,
    traits=Traits(thrown={"roll": ("dice",)}),
)
