"""The rules of What's in the Box?, as a pure fold of actions into a state."""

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
    Ruling,
    Skip,
    Traits,
    by_tag,
    check_seat,
    leader,
    seat_after,
)
from .actions import (
    Action,
    Answer,
    Ask,
    AskForHint,
    AskToShake,
    Award,
    Clue,
    Guess,
    Hide,
    Hint,
    HostAction,
    NextRound,
    PlayerAction,
    PutDown,
    Strike,
    TakeBack,
    Void,
)
from .options import Rules
from .questioning import HINT_COST, Questioning, begin
from .shake.body import Weight
from .view import Secret, Summary, View, WhyAnnulled

NAME = "whats-in-the-box"
SEATS = range(2, 14)
_PLAYER_ACTIONS = by_tag(*get_args(PlayerAction))


class State(Struct, frozen=True):
    players: tuple[str, ...]
    rules: Rules
    questioning: Questioning
    shelves: tuple[tuple[Secret, ...], ...]
    round: int = 1
    secret: Secret | None = None
    weight: Weight | None = None  # of the box, as last felt
    before_answer: Questioning | None = None  # where taking back returns to
    box_passes: bool = False  # the Keeper is gone, and has no say in the next round
    removed: tuple[int, ...] = ()
    ended: bool = False  # early
    actions: int = 0

    @property
    def keeper(self) -> int:
        return self.questioning.keeper

    @property
    def turn(self) -> int | None:
        return None if self.secret is None or self.round_over else self.questioning.turn

    @property
    def things(self) -> tuple[int, ...]:
        return tuple(len(shelf) for shelf in self.shelves)

    @property
    def round_over(self) -> bool:
        return self.questioning.winner is not None or self.questioning.annulled

    @property
    def game_over(self) -> bool:
        return self.ended or max(self.things) >= self.rules.things_to_win

    @property
    def winner(self) -> int | None:
        return leader(self.things, self.removed) if self.game_over else None

    @property
    def keeper_chooses(self) -> bool:
        won = self.questioning.winner == self.keeper
        return won and self.rules.keeper == "winner" and not self.box_passes

    def has_free_shake(self, seat: int | None) -> bool:
        now = self.questioning
        return self.rules.free_shake and seat in now.guessers and seat not in now.have_shaken

    def waiting_for(self) -> tuple[int, ...]:
        if self.round_over:
            return (self.keeper,) if self.keeper_chooses and not self.game_over else ()
        return (self.keeper,) if self.turn is None or self.questioning.waiting else (self.turn,)

    def legal(self, seat: int) -> tuple[str, ...]:
        return tuple(do for do, kind in _PLAYER_ACTIONS.items() if not _objection(self, seat, kind))

    def moment(self, seat: int) -> str:
        return str(self.actions)

    def apply(self, action: Action) -> "State":
        if isinstance(action, Ruling):
            return replace(_ruled(self, action), actions=self.actions + 1)
        check_seat(action.seat, self.players, self.removed)
        if why := _objection(self, action.seat, type(action)):
            raise IllegalError.of(why)
        return replace(self._play(action), actions=self.actions + 1)

    def view(self, seat: int | None) -> View:
        now = self.questioning
        return View(
            seat=seat,
            rules=self.rules,
            can=() if seat is None else self.legal(seat),
            secret=self.secret if self.round_over or seat == self.keeper else None,
            keeper=self.keeper,
            turn=self.turn,
            marble=now.marble,
            cards=now.cards,
            exchanges=now.exchanges,
            run=now.run,
            holding=now.holding,
            weight=self.weight if now.holding and seat == now.turn else None,
            free_shake=self.has_free_shake(seat),
            out=now.out,
            round_winner=now.winner,
            annulled=now.annulled,
            shelves=self.shelves,
            shake_refused=now.shake_refused,
            why_annulled=now.why_annulled,
            next_keeper=self._next_keeper(True) if now.annulled and not self.game_over else None,
            takes_back=self.before_answer.exchanges[-1].number if self.before_answer else None,
        )

    def summary(self) -> Summary:
        return Summary(
            *(NAME, self.round, self.round_over, self.game_over, self.winner),
            keeper=self.keeper,
            turn=self.turn,
            marble=self.questioning.marble,
            cards=self.questioning.cards,
            things=self.things,
        )

    def settled(self, questioning: Questioning) -> "State":
        """With this questioning, and the thing on its winner's shelf if it has one."""
        assert self.secret
        shelves = tuple(
            (*shelf, self.secret) if seat == questioning.winner else shelf
            for seat, shelf in enumerate(self.shelves)
        )
        return replace(self, questioning=questioning, shelves=shelves)

    def _play(self, action: PlayerAction) -> "State":
        now = self.questioning
        match action:
            case Hide(_, thing, idea_card, picture, real_box, body, known_as):
                secret = Secret(
                    thing, idea_card, picture, real_box, body, known_as, action.unlisted
                )
                return replace(self, secret=secret)
            case Ask():
                return replace(self, questioning=now.put("ask", action.text, action.meaning))
            case Guess():
                return replace(self, questioning=now.put("guess", action.text, action.meaning))
            case AskToShake(seat, clue):
                asked = replace(self, questioning=now.put("shake"))
                return asked._answer_shake(True, clue) if self.has_free_shake(seat) else asked
            case AskForHint():
                return replace(self, questioning=now.put("hint"))
            case Hint(_, text, meaning):
                # A hint cannot be unheard, so nothing before it can be taken back.
                return replace(self, questioning=now.hint(text, meaning), before_answer=None)
            case PutDown():
                return replace(self, questioning=now.pass_turn())
            case Void():
                return self._void(action)
            case Answer():
                return self._answer(action)
            case TakeBack():
                assert self.before_answer
                earlier = self.before_answer.amend(taken_back=True)
                return replace(self, questioning=earlier, before_answer=None)
            case NextRound():
                return self._next_round(action.stay)

    def _void(self, void: Void) -> "State":
        now = self.questioning
        if void.sometimes and now.exchanges[-1].kind != "ask":
            raise IllegalError.of("sometimes_to_question")
        after = now.void().amend(
            why="unsure" if void.sometimes else void.why,
            understood_as=void.understood_as,
            suggestions=void.suggestions,
            offer=void.offer,
            sometimes=void.sometimes,
            opinion=void.opinion,
        )
        before = now if void.sometimes else self.before_answer
        return replace(self, questioning=after, before_answer=before)

    def _answer(self, answer: Answer) -> "State":
        now = self.questioning
        kind = now.exchanges[-1].kind
        if answer.close and (answer.yes or kind != "guess" or not self.rules.hints):
            raise IllegalError.of("close_to_wrong_guess")
        if kind == "shake":
            return self._answer_shake(answer.yes, answer.clue)
        after = now.answer(answer.yes).amend(
            understood_as=answer.understood_as, close=answer.close, opinion=answer.opinion
        )
        if answer.unfair and not after.marble:
            after = after.annul("unknown_thing")
        return replace(self.settled(after), before_answer=now)

    def _answer_shake(self, yes: bool, clue: Clue | None) -> "State":
        after = self.questioning.answer(yes)
        if yes and clue:
            after = after.amend(caption=clue.caption, meaning=clue.meaning)
        weight = clue.weight if clue else None
        return replace(self, questioning=after, weight=weight, before_answer=None)

    def _next_keeper(self, stay: bool) -> int:
        winner = self.questioning.winner
        heir: int | None = None
        if self.rules.keeper == "fixed" and not self.box_passes:
            heir = self.keeper
        elif self.rules.keeper == "winner" and (winner != self.keeper or self.keeper_chooses):
            heir = winner if stay or not self.keeper_chooses else None
        if heir is None or heir in self.removed:
            return seat_after(self.keeper, len(self.players), self.removed)
        return heir

    def _next_round(self, stay: bool) -> "State":
        fresh = begin(len(self.players), self._next_keeper(stay), self.rules.marble, self.removed)
        return State(
            self.players,
            self.rules,
            fresh,
            self.shelves,
            round=self.round + 1,
            removed=self.removed,
        )


def _objection(state: State, seat: int, kind: type) -> str | None:
    """The code of why a player may not act so now. None depends on what is in the box."""
    if state.game_over:
        return "game_over"
    if seat in state.removed:
        return "you_left"
    if kind is NextRound:
        return _to_next_round(state, seat)
    if state.round_over:
        return "round_over"
    if kind in (Hide, Answer, Void, Hint, TakeBack):
        return _to_keeper(state, seat, kind)
    return _to_guesser(state, seat, kind)


def _to_next_round(state: State, seat: int) -> str | None:
    if not state.round_over:
        return "round_in_play"
    if state.keeper_chooses and seat != state.keeper:
        return "keeper_chooses"
    return None


def _to_keeper(state: State, seat: int, kind: type) -> str | None:
    waiting = state.questioning.waiting
    if seat != state.keeper:
        return "keeper_only"
    if kind is Hide:
        return None if state.secret is None else "box_full"
    if kind is TakeBack:
        if state.before_answer is None:
            return "nothing_to_take_back"
        return "answer_guess_first" if waiting and waiting.kind == "guess" else None
    if waiting is None:
        return "nothing_to_answer"
    if kind is Void and waiting.kind == "shake":
        return "cannot_void_shake"
    if kind is Answer and waiting.kind == "hint":
        return "hint_wanted"
    if kind is Hint and waiting.kind != "hint":
        return "no_hint_wanted"
    return None


def _to_guesser(state: State, seat: int, kind: type) -> str | None:
    now = state.questioning
    if seat == state.keeper:
        return "keeper_cannot_ask"
    if seat in now.out:
        return "plays_next_round"
    if state.secret is None:
        return "nothing_hidden"
    if seat != now.turn:
        return "not_your_turn"
    if now.waiting:
        return "wait_for_answer"
    if kind is PutDown:
        return None if now.holding else "not_holding"
    if now.holding:
        return "put_box_down"
    if kind is Guess and not now.cards[seat]:
        return "no_card"
    if kind is AskToShake and now.shake_refused:
        return "shake_refused"
    if kind is AskForHint and not state.rules.hints:
        return "no_hints_here"
    if kind is AskForHint and now.marble <= HINT_COST:
        return "too_late_for_hint"
    return None


def _ruled(state: State, action: HostAction) -> State:
    """After an action of the host or a timer."""
    # A wrong No may be what won the game, so the last round can be awarded too.
    if state.ended or (state.game_over and not isinstance(action, Award | Strike)):
        raise IllegalError.of("game_over")
    if isinstance(action, Skip | Remove | Award):
        check_seat(action.player, state.players, state.removed)
    match action:
        case Skip(player):
            return _skip(state, player)
        case Remove(player):
            return _remove(state, player)
        case Join(name):
            return _join(state, name)
        case Annul():
            return _annul(state, "host")
        case End():
            return _end(state, "host")
        case Award(player):
            return _award(state, player)
        case Strike(number):
            return _strike(state, number)


def _skip(state: State, player: int) -> State:
    if state.keeper_chooses and player == state.keeper:
        return replace(state, box_passes=True)
    if player == state.keeper or state.round_over:
        return _annul(state, "keeper_skipped")
    if player != state.turn:
        raise IllegalError.of("not_their_turn")
    return replace(state, questioning=state.questioning.pass_turn(), before_answer=None)


def _remove(state: State, player: int) -> State:
    left = replace(
        state,
        questioning=state.questioning.without(player),
        removed=tuple(sorted((*state.removed, player))),
        before_answer=None,
        box_passes=state.box_passes or player == state.keeper,
    )
    if len(left.players) - len(left.removed) < SEATS[0]:
        return _end(left, "player_left")
    playable = player != state.keeper and left.questioning.guessers
    return left if playable or left.round_over else _annul(left, "player_left")


def _join(state: State, name: str) -> State:
    if len(state.players) == SEATS[-1]:
        raise IllegalError.of("seats_taken", seats=SEATS[-1])
    return replace(
        state,
        players=(*state.players, name),
        shelves=(*state.shelves, ()),
        questioning=state.questioning.with_latecomer(),
        before_answer=state.before_answer and state.before_answer.with_latecomer(),
    )


def _annul(state: State, why: WhyAnnulled) -> State:
    if state.round_over:
        raise IllegalError.of("round_over")
    return replace(state, questioning=state.questioning.annul(why))


def _end(state: State, why: WhyAnnulled) -> State:
    return replace(state if state.round_over else _annul(state, why), ended=True)


def _award(state: State, player: int) -> State:
    now = state.questioning
    if not state.round_over:
        raise IllegalError.of("award_too_early")
    if player == now.winner:
        raise IllegalError.of("won_already")
    if player not in now.told_no:
        raise IllegalError.of("never_told_no")
    shelves = tuple(
        shelf[:-1] if seat == now.winner else shelf for seat, shelf in enumerate(state.shelves)
    )
    return replace(state, shelves=shelves).settled(replace(now, winner=player, why_annulled=None))


def _strike(state: State, number: int) -> State:
    if not any(said.number == number and said.text for said in state.questioning.exchanges):
        raise IllegalError.of("no_such_line")
    return replace(
        state,
        questioning=state.questioning.strike(number),
        before_answer=state.before_answer and state.before_answer.strike(number),
    )


def deal(players: tuple[str, ...], rules: Rules) -> State:
    if rules.first_keeper >= len(players):
        raise IllegalError.of("no_first_keeper", seat=rules.first_keeper)
    questioning = begin(len(players), rules.first_keeper, rules.marble)
    return State(players, rules, questioning, shelves=((),) * len(players))


GAME = Game(
    name=NAME,
    title="What's in the Box?",
    seats=SEATS,
    rules=Rules,
    actions=by_tag(*get_args(Action)),
    deal=deal,
    view=View,
    summary=Summary,
    traits=Traits(
        secret={
            "hide": ("thing", "idea_card", "picture", "real_box", "body", "known_as", "unlisted")
        },
        private=dict.fromkeys(("answer", "ask_to_shake"), ("clue.weight",)),
    ),
    seat_options=("first_keeper",),
)
