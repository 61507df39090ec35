"""`boxnight solve`."""

import time
from fractions import Fraction
from itertools import compress
from typing import TYPE_CHECKING, Annotated

import typer

from boxnight.core.errors import MalformedError
from boxnight.core.phrases import DICE, added, spaced
from boxnight.core.text import quote
from boxnight.shut_the_box.analysis.engines import choose_engine
from boxnight.shut_the_box.tiles import Tiles, can_roll, dice_counts, full_row
from . import box_flags as flags
from .output import JsonFlag, print_json, print_table

if TYPE_CHECKING:
    from boxnight.shut_the_box.analysis.solver import Solution, Value

_NUMBA_FROM_TILES = 12


def solve(
    tiles: flags.TilesFlag = 9,
    flip: flags.FlipFlag = "2",
    one_die: flags.OneDieFlag = "never",
    goal: flags.GoalFlag = "shut",
    up: Annotated[
        str | None, typer.Option(help="The tiles still up, such as 2,5,6. By default, all.")
    ] = None,
    roll: Annotated[
        int | None, typer.Option(min=1, max=12, help="Rank the flips for this total.")
    ] = None,
    exact: Annotated[bool, typer.Option("--exact", help="Give fractions too.")] = False,
    engine: flags.EngineFlag = None,
    as_json: JsonFlag = False,
) -> None:
    """Best play in Shut the Box: what a position is worth, and what to flip.

    Example: boxnight solve --up 1,2,3,5,8 --roll 8
    """
    row = full_row(tiles) if up is None else _read_up(up, tiles)
    if roll is not None and not can_roll(row, roll, one_die):
        dice = DICE[dice_counts(row, one_die)[0]]
        raise MalformedError(f"--roll {roll} is impossible: this position is played with {dice}.")
    if exact and engine == "numba":
        raise MalformedError("Numba cannot work in fractions: leave out --engine or --exact.")
    from boxnight.shut_the_box.analysis import solver
    from boxnight.shut_the_box.analysis.positions import Box

    engine = choose_engine(engine, heavy=row[-1] >= _NUMBA_FROM_TILES and not exact)
    if engine == "numba":
        solver.solve(Box(tiles=1), goal, engine=engine)  # loads the compiled code
    box = Box(row[-1], flags.flip_limit(flip), one_die)
    started = time.perf_counter()
    solution = solver.solve(box, goal, exact=exact, engine=engine)
    seconds = time.perf_counter() - started
    if as_json:
        print_json({**_fields(solution, row, roll), "seconds": seconds, "engine": engine})
    else:
        _show(solution, row, roll, goal)


def _read_up(text: str, tiles: int) -> Tiles:
    words = text.replace(",", " ").split()
    if not words:
        raise MalformedError("--up names no tile. Leave it out for a full row.")
    names = [str(tile) for tile in full_row(12)]
    for word in words:
        if word not in names:
            raise MalformedError(f"--up has {quote(word)}, but the tiles run from 1 to {tiles}.")
        if int(word) > tiles:
            raise MalformedError(
                f"--up has {word}, but the tiles run from 1 to {tiles}. Raise --tiles for more."
            )
        if words.count(word) > 1:
            raise MalformedError(f"--up has the {word} twice.")
    return tuple(sorted(map(int, words)))


def _fields(solution: "Solution", up: Tiles, roll: int | None) -> dict[str, object]:
    if roll is None:
        dice = [{"count": count, **_value_fields(value)} for count, value in solution.dice(up)]
        return {**_value_fields(solution.value(up)), "dice": dice}
    moves = [{"tiles": flip, **_value_fields(value)} for flip, value in solution.moves(up, roll)]
    return {**_value_fields(solution.value_after_roll(up, roll)), "moves": moves}


def _value_fields(value: "Value") -> dict[str, object]:
    if isinstance(value, Fraction):
        return {"value": float(value), "exact": f"{value.numerator}/{value.denominator}"}
    return {"value": value}


def _show(solution: "Solution", up: Tiles, roll: int | None, goal: str) -> None:
    measure = "chance to shut" if goal == "shut" else f"expected score ({goal})"
    print(f"Tiles up: {spaced(up)}")
    if roll is not None:
        value = solution.value_after_roll(up, roll)
        print(f"After a roll of {roll}, {measure}: {_in_full(value, goal)}")
        if moves := solution.moves(up, roll):
            rows = [[added(flip), _rounded(value, goal)] for flip, value in moves]
            _table(["flip", measure], rows, [value for _, value in moves])
        else:
            print("Nothing can be flipped: you are Done.")
        return
    print(f"With best play, {measure}: {_in_full(solution.value(up), goal)}")
    (count, _), *others = solution.dice(up)
    for other, value in others:
        print(f"Roll {DICE[count]}. With {DICE[other]}: {_in_full(value, goal)}")
    if count == 1 and not others:
        print("This position is played with one die.")
    rows, values = [], []
    # The rolls of the best number of dice; --roll ranks the flips for any other.
    for total in range(count, 6 * count + 1):
        best, *rest = [added(flip) for flip, _ in solution.moves(up, total)] or ["Done"]
        values.append(solution.value_after_roll(up, total))
        rows.append([str(total), best, _rounded(values[-1], goal), ", ".join(rest)])
    _table(["roll", "best flip", measure, "other flips, best first"], rows, values)


def _table(headings: list[str], rows: list[list[str]], values: list["Value"]) -> None:
    if isinstance(values[0], Fraction):
        headings = [*headings, "exactly"]
        rows = [[*row, str(value)] for row, value in zip(rows, values, strict=True)]
    used = [any(column) for column in zip(*rows, strict=True)]
    headings, *rows = ([*compress(row, used)] for row in (headings, *rows))
    print()
    print_table(headings, rows, on_the_right=("roll", "chance", "expected"))


def _rounded(value: "Value", goal: str) -> str:
    return f"{float(value):.4%}" if goal == "shut" else f"{float(value):,.3f}"


def _in_full(value: "Value", goal: str) -> str:
    return _rounded(value, goal) + (f" (exactly {value})" if isinstance(value, Fraction) else "")
