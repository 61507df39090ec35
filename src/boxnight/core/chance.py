"""Where a game's luck comes from. Every table is handed one of these, and has no other source."""

from random import Random, SystemRandom

from msgspec import Struct


class Chance(Struct, frozen=True):
    """The streams are apart, so that a bot's whims never change a throw."""

    dice: Random
    secrets: Random  # what a bot hides
    bots: Random

    @classmethod
    def seeded(cls, seed: object) -> "Chance":
        """It repeats for any seed but None, and can be pickled."""
        dice, bots = (Random(None if seed is None else f"{use} {seed}") for use in ("dice", "bots"))
        return cls(dice, bots, bots)

    def throw(self, count: int) -> tuple[int, ...]:
        return tuple(self.dice.choices(range(1, 7), k=count))


# A seeded stream can be worked out from enough of its throws, so live tables ask the system.
UNPREDICTABLE = Chance(SystemRandom(), SystemRandom(), SystemRandom())
