from msgspec.structs import replace

from boxnight.core.bot import Bot
from boxnight.core.errors import IllegalError
from boxnight.core.table import Table
from tests.under_the_cup.rules import GAME, Roll


class Caller(Bot):
    def choose(self, view, rng):
        (do,) = view.can
        return {"do": do, "face": rng.randint(1, 6)} if do == "call" else {"do": do}

    def thinking_seconds(self, view, rng):
        return 0


class UnderTheCupTable(Table):
    game = GAME

    def complete(self, sitting, seat, request):
        action = GAME.read_action({**request, "seat": seat})
        if not isinstance(action, Roll) or "roll" not in sitting.state.legal(seat):
            return action
        if "face" in request:
            raise IllegalError.of("cup_table_rolls")
        return Roll(seat, *sitting.chance.throw(1))

    def bot(self, level, sitting=None):
        return Caller()

    def ways(self, state, do, seat):
        return ({"face": face} for face in range(1, 7)) if do == "call" else iter([{}])

    def conceal(self, action):
        return Roll(action.seat) if isinstance(action, Roll) else action

    def veil(self, view):
        return replace(view, face=None)
