"""Tables to test at: set by hand, or reached by playing."""

from msgspec.structs import replace

from boxnight.core.game import Join, Remove, Skip
from boxnight.core.standings import Run
from boxnight.shut_the_box import arena
from boxnight.shut_the_box.actions import Flip, Roll
from boxnight.shut_the_box.bots import BOTS
from boxnight.shut_the_box.options import Rules
from boxnight.shut_the_box.rules import deal
from boxnight.shut_the_box.view import Board


def dealt(seats, **options):
    return deal(tuple(f"P{seat}" for seat in range(seats)), Rules(**options))


def table(*boards, **options):
    return replace(dealt(len(boards), **options), boards=boards)


def holding(up, *dice, rolls=1):
    return Board(up, dice, must_flip=True, rolls=rolls)


def done(*up, rolls=1):
    return Board(up, done=True, rolls=rolls)


def out(*up):
    return Board(up, done=True, out=True)


def any_rules(rng):
    return {
        "scoring": rng.choice(("digits", "sum", "count")),
        "pace": rng.choice(("race", "together", "turns")),
        "tiles": rng.choice((6, 6, 7, 9)),
        "flip": rng.choice((2, "any")),
        "one_die": rng.choice(("never", "may_after_7", "must_at_6")),
    }


def random_round(state, rng, rulings=0.0):
    """Each action of a round played at random, and the state after it."""
    while not state.round_over:
        seat = rng.choice(state.waiting_for())
        view = state.view(seat)
        if rng.random() < rulings:
            seated = [n for n in range(len(state.players)) if n not in state.removed]
            late = [Join("Late")] if 1 < len(state.players) < 8 else []
            action = rng.choice([Skip(seat), Remove(rng.choice(seated)), *late])
        elif view.can == "flip":
            action = Flip(seat, rng.choice(view.flips))
        else:
            action = Roll(seat, tuple(rng.choices(range(1, 7), k=rng.choice(view.dice_counts))))
        state = state.apply(action)
        yield action, state


def compete(bots, rules, rounds, seed, **more):
    """Each bot is a Bot, or a built-in one's name."""
    seated = [BOTS.get(bot, bot) for bot in bots]
    names = [bot if isinstance(bot, str) else type(bot).__name__ for bot in bots]
    return arena.compete(seated, rules, Run(names, rounds, seed, **more))
