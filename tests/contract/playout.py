"""A game played at random, from nothing but what it declares."""

from random import Random

import pytest
from msgspec import inspect

from boxnight.core import record
from boxnight.core.errors import IllegalError
from boxnight.core.game import Move, Ruling

STEPS = 120
RULING_CHANCE = 0.07
# A game that can only be ended by its host would pass most of these tests, so that is kept rare.
RULING_WEIGHTS = {"end": 0.1, "remove": 0.5}
WORDS = ["Is it red?", "a key", "مفتاح", "🔑", "<b>", "line\u2028break", '"\\']


def any_value(kind, rng, most):
    """A value of a msgspec type, with numbers near the low end of their range."""
    match kind:
        case inspect.Metadata():
            return any_value(kind.type, rng, most)
        case inspect.UnionType():
            return any_value(rng.choice(kind.types), rng, most)
        case inspect.LiteralType():
            return rng.choice(kind.values)
        case inspect.BoolType():
            return rng.random() < 0.5
        case inspect.IntType():
            low = kind.ge or 0
            return rng.randint(low, min(low + most, kind.le or low + most))
        case inspect.StrType():
            return rng.choice(WORDS)
        case inspect.NoneType():
            return None
        case inspect.VarTupleType():
            length = rng.randint(kind.min_length or 0, min(kind.max_length, 3))
            return [any_value(kind.item_type, rng, 6) for _ in range(length)]
        case inspect.StructType():
            chosen = [field for field in kind.fields if field.required or rng.random() < 0.7]
            return {field.encode_name: any_value(field.type, rng, most) for field in chosen}
    raise NotImplementedError(kind)


class Playout:
    """A game with random options, players and actions, made from its declared types alone."""

    def __init__(self, table, seed):
        self.table, self.game, self.rng = table, table.game, Random(seed)
        self.types = {do: inspect.type_info(kind) for do, kind in self.game.actions.items()}
        self.moves, self.rulings = (
            [do for do, kind in self.game.actions.items() if issubclass(kind, base)]
            for base in (Move, Ruling)
        )
        self.states, self.actions = [self._deal()], []
        while len(self.actions) < STEPS and not self.states[-1].game_over:
            action = self._next(self.states[-1])
            self.actions.append(action)
            self.states.append(self.states[-1].apply(action))

    def write(self, steps=None, *, reveal):
        actions = self.actions[:steps]
        return "".join(record.lines(self.table, self.states[0], actions, reveal=reveal)).encode()

    def steps(self):
        """Each state, the action taken in it, and the next state."""
        return zip(self.states, self.actions, self.states[1:], strict=False)

    def any_action(self, state, do, seat=None):
        fields = any_value(self.types[do], self.rng, len(state.players))
        if seat is not None:
            fields["seat"] = seat
        if seat is not None and do in state.legal(seat):
            way = self.rng.choice([*self.table.ways(state, do, seat)])  # some are rare by chance
            fields |= {name: value for name, value in way.items() if name in fields}
        return self.game.read_action({"do": do, **fields})

    def legal_action(self, state, do, seat):
        for _ in range(100):
            if allowed(state, action := self.any_action(state, do, seat)):
                return action
        pytest.fail(f"Seat {seat} may {do}, but every way to is refused.")

    def _deal(self):
        while True:
            self.rules = self.game.read_rules(
                any_value(inspect.type_info(self.game.rules), self.rng, 3)
            )
            count = self.rng.choice([*self.game.seats, *list(self.game.seats[:3]) * 5])
            try:
                return self.game.start(self.rng.choices(WORDS, k=count), self.rules)
            except IllegalError:
                continue

    def _next(self, state):
        if self.rng.random() < RULING_CHANCE * (1 + 7 * state.round_over):
            weights = [RULING_WEIGHTS.get(do, 1) for do in self.rulings]
            for do in self.rng.choices(self.rulings, weights) * len(state.players) * 2:
                if allowed(state, ruling := self.any_action(state, do)):
                    return ruling
        choices = [(do, seat) for seat in seats(state) for do in state.legal(seat)]
        assert choices, "The game is not over, but nobody can act."
        return self.legal_action(state, *self.rng.choice(choices))


def seats(state):
    return range(len(state.players))


def allowed(state, action):
    try:
        state.apply(action)
    except IllegalError:
        return False
    return True
