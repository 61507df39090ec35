"""The inner loops of the solver and the simulator, compiled by Numba.

Importing this module compiles them or loads them from Numba's cache. That cache notices changes
to this file only, so the loops take what they need as arguments or from the constants here.
"""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numpy.typing import NDArray

from .positions import Floats, Ints

_Loop = TypeVar("_Loop", bound=Callable[..., Any])

_GROUPS = 128
_THROWS = 36
_THROWS_IN_A_WORD = 6
_FRACTION_BITS = 58


def _compiled(signature: str) -> Callable[[_Loop], _Loop]:
    def compile_loop(loop: _Loop) -> _Loop:
        try:
            return cast(_Loop, numba.njit(signature, cache=True)(loop))
        except (RuntimeError, OSError):  # nowhere to write the cache
            return cast(_Loop, numba.njit(signature)(loop))

    return compile_loop


@_compiled("f8[::1](f8[::1], i2[:, ::1], i8[:, ::1], b1[:, ::1])")
def sweep(final: Floats, flips: Ints, ways: Ints, allowed: NDArray[np.bool_]) -> Floats:
    """The worth of every position. A flip lowers the position's number, so counting up will do."""
    size = len(final)
    worth = np.full(size + 1, -np.inf)
    # The low tiles change slowest in this order, so most positions share the list of the flips
    # that might fit with the one before, and the list is short.
    fitting = np.empty(flips.size, dtype=np.uint64)
    totals = np.empty(flips.size, dtype=np.uint64)
    best = np.empty(len(flips))
    for low in range(min(size, _GROUPS)):
        count = 0
        for total in range(len(flips)):
            for flip in flips[total]:
                if flip and flip % _GROUPS & ~low == 0:
                    fitting[count], totals[count] = flip, total
                    count += 1
        for position in range(low, size, _GROUPS):
            here = np.uint64(position)
            best[:] = -np.inf
            for index in range(count):
                bits = fitting[index]
                after = here ^ bits if here & bits == bits else np.uint64(size)
                best[totals[index]] = max(best[totals[index]], worth[after])
            two_dice = one_die = 0.0
            for total in range(len(flips)):
                rolled = final[position] if best[total] == -np.inf else best[total]
                two_dice += ways[total, 0] * rolled
                one_die += ways[total, 1] * rolled
            one = allowed[1, position] and (one_die > two_dice or not allowed[0, position])
            worth[position] = (one_die if one else two_dice) / _THROWS
    return worth


@_compiled("u2[::1](u2[::1], u2[::1], u8[::1], i8[::1])")
def advance(steps: Ints, states: Ints, words: Ints, endings: Ints) -> Ints:
    """As the simulator's NumPy loop, dice for dice."""
    size = np.uint64(len(endings))
    throws, bits = np.uint64(_THROWS), np.uint64(_FRACTION_BITS)
    mask = np.uint64((1 << _FRACTION_BITS) - 1)
    for index in range(len(states)):
        state, word = np.uint64(states[index]), words[index]
        for _ in range(_THROWS_IN_A_WORD):
            word = (word & mask) * throws
            state = np.uint64(steps[state * throws + (word >> bits)])
        states[index] = state
    # A loop apart, and with no branch, so that the processor overlaps the rounds above.
    tally = np.zeros(2 * len(endings), dtype=np.int64)
    playing = np.uint64(0)
    for index in range(len(states)):
        state = np.uint64(states[index])
        tally[state] += 1
        states[playing] = state
        playing += np.uint64(state < size)
    for position in range(len(endings)):
        endings[position] += tally[len(endings) + position]
    return states[:playing]
