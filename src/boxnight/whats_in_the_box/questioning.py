"""The questioning in one round: the turn, the marble and the cards. It never holds the secret."""

from msgspec import Struct
from msgspec.structs import replace

from boxnight.core.game import seat_after
from .view import Exchange, Kind, WhyAnnulled

FULL_HAND = 2
RUN_FOR_A_CARD = 3
HINT_COST = 3
LARGEST_SMALL_TABLE = 6
# A Yes costs nothing, so a round has no natural end; this keeps states and views small.
EXCHANGES_KEPT = 200


class Questioning(Struct, frozen=True):
    keeper: int
    turn: int
    marble: int
    cards: tuple[int, ...]
    out: tuple[int, ...] = ()
    exchanges: tuple[Exchange, ...] = ()
    run: int = 0
    shake_refused: bool = False
    holding: bool = False
    have_shaken: frozenset[int] = frozenset()
    told_no: frozenset[int] = frozenset()
    winner: int | None = None
    why_annulled: WhyAnnulled | None = None

    @property
    def annulled(self) -> bool:
        return self.why_annulled is not None

    @property
    def waiting(self) -> Exchange | None:
        """What the Keeper has yet to answer."""
        return self.exchanges[-1] if self.exchanges and self.exchanges[-1].reply is None else None

    @property
    def guessers(self) -> tuple[int, ...]:
        return tuple(s for s in range(len(self.cards)) if s != self.keeper and s not in self.out)

    def put(self, kind: Kind, text: str | None = None, meaning: str | None = None) -> "Questioning":
        number = self.exchanges[-1].number + 1 if self.exchanges else 1
        said = Exchange(number, self.turn, kind, text, meaning=meaning)
        exchanges = (*self.exchanges, said)[-EXCHANGES_KEPT:]
        asked = replace(self, exchanges=exchanges)
        return asked._give_cards(-1) if kind == "guess" else asked

    def answer(self, yes: bool) -> "Questioning":
        kind = self.exchanges[-1].kind
        answered = self.amend(reply="yes" if yes else "no")
        if kind == "shake" and yes:
            return replace(answered, holding=True, have_shaken=self.have_shaken | {self.turn})
        if kind == "shake":
            return replace(answered, shake_refused=True)
        if not yes:
            return answered._drop_marble()
        if kind == "guess":
            return replace(answered, winner=self.turn)
        return answered._extend_run()

    def hint(self, text: str | None, meaning: str | None) -> "Questioning":
        given = self.amend(reply="yes", text=text, meaning=meaning)
        return replace(given, marble=self.marble - HINT_COST)

    def void(self) -> "Questioning":
        voided = self.amend(reply="void")
        return voided._give_cards(1) if self.exchanges[-1].kind == "guess" else voided

    def pass_turn(self) -> "Questioning":
        """Whatever still waits for an answer is voided."""
        settled = self.void() if self.waiting else self
        turn = seat_after(self.turn, len(self.cards), (self.keeper, *self.out))
        return replace(settled, turn=turn, run=0, shake_refused=False, holding=False)

    def annul(self, why: WhyAnnulled) -> "Questioning":
        return replace(self.pass_turn(), why_annulled=why, winner=None)

    def without(self, seat: int) -> "Questioning":
        passed = self.pass_turn() if seat == self.turn else self
        cards = tuple(held * (other != seat) for other, held in enumerate(passed.cards))
        return replace(passed, cards=cards, out=tuple(sorted({*self.out, seat})))

    def with_latecomer(self) -> "Questioning":
        return replace(self, cards=(*self.cards, 0), out=(*self.out, len(self.cards)))

    def amend(self, **changes: object) -> "Questioning":
        """With the latest exchange changed."""
        *earlier, latest = self.exchanges
        return replace(self, exchanges=(*earlier, replace(latest, **changes)))

    def strike(self, number: int) -> "Questioning":
        exchanges = tuple(
            said.without_words() if said.number == number else said for said in self.exchanges
        )
        return replace(self, exchanges=exchanges)

    def _drop_marble(self) -> "Questioning":
        marble = self.marble - 1
        return replace(
            self.pass_turn(),
            marble=marble,
            told_no=self.told_no | {self.turn},
            winner=None if marble else self.keeper,
        )

    def _extend_run(self) -> "Questioning":
        if self.run + 1 < RUN_FOR_A_CARD:
            return replace(self, run=self.run + 1)
        restarted = replace(self, run=0)
        if self.cards[self.turn] >= FULL_HAND:
            return restarted
        return restarted._give_cards(1).amend(card_won=True)

    def _give_cards(self, count: int) -> "Questioning":
        cards = tuple(held + count * (seat == self.turn) for seat, held in enumerate(self.cards))
        return replace(self, cards=cards)


def begin(seats: int, keeper: int, marble: int, removed: tuple[int, ...] = ()) -> Questioning:
    hand = FULL_HAND if seats - len(removed) <= LARGEST_SMALL_TABLE else 1
    idle = (keeper, *removed)
    cards = tuple(0 if seat in idle else hand for seat in range(seats))
    return Questioning(keeper, seat_after(keeper, seats, idle), marble, cards, out=removed)


def shake_is_due(exchanges: tuple[Exchange, ...]) -> bool:
    """The computer players' custom: no shake before three questions have been answered."""
    return sum(e.kind == "ask" and e.reply in ("yes", "no") for e in exchanges) >= 3
