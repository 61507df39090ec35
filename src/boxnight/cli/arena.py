"""`boxnight arena`."""

from typing import TYPE_CHECKING, Annotated, Literal

import typer

from boxnight.core.bot import Level
from boxnight.core.errors import MalformedError
from boxnight.core.phrases import counted
from boxnight.games import TABLES
from boxnight.shut_the_box.options import Pace, Rules, Scoring
from . import box_flags as flags
from .output import JsonFlag, print_json

if TYPE_CHECKING:
    from boxnight.core.standings import Standings

_FLAGS_OF = {
    "shut-the-box": ("pace", "scoring", "tiles", "flip", "one_die"),
    "whats-in-the-box": ("keeper", "marble"),
}


def arena(
    context: typer.Context,
    bots: Annotated[
        list[str],
        typer.Argument(
            metavar="BOT...",
            help="A bot for each seat: easy, normal, expert, lowest-expected-score, or your own "
            "as module:Class.",
        ),
    ],
    rounds: flags.RoundsFlag,
    game: Annotated[
        Literal["shut-the-box", "whats-in-the-box"], typer.Option(help="The game.")
    ] = "shut-the-box",
    seed: flags.SeedFlag = None,
    workers: flags.WorkersFlag = 1,
    pace: Annotated[Pace, typer.Option(help="In a race, bots take their usual time.")] = "race",
    scoring: Annotated[Scoring, typer.Option(help="How the tiles still up are scored.")] = "digits",
    tiles: flags.TilesFlag = 9,
    flip: flags.FlipFlag = "2",
    one_die: flags.OneDieFlag = "never",
    keeper: Annotated[
        Level, typer.Option(help="In whats-in-the-box, how hard the hidden things are.")
    ] = "normal",
    marble: Annotated[
        int, typer.Option(min=1, max=99, help="In whats-in-the-box, where the marble starts.")
    ] = 20,
    as_json: JsonFlag = False,
) -> None:
    """Let bots play against each other, and count the rounds that each wins.

    In whats-in-the-box they all guess, and the computer keeps the box.

    Example: boxnight arena expert normal easy --rounds 2000 --pace together
    """
    from boxnight.core.standings import Run
    from boxnight.shut_the_box import arena as rolling
    from boxnight.whats_in_the_box import arena as guessing
    from .entrants import entrant

    _refuse_other_flags(context, game)
    table = TABLES[game]
    seated = [entrant(name, table, for_workers=workers > 1) for name in bots]
    seed = flags.seed_or_drawn(seed)
    with flags.progress_bar(rounds) as played:
        how = Run(bots, rounds, seed, workers, played)
        if game == "shut-the-box":
            limit = flags.flip_limit(flip)
            rules = Rules(scoring=scoring, pace=pace, tiles=tiles, flip=limit, one_die=one_die)
            run, setting = rolling.compete(seated, rules, how), str(pace)
            heading = "Boxes shut:" if len(bots) == 1 else "Rounds won, ties included:"
        else:
            run = guessing.compete(table, [*seated, table.bot(keeper)], marble, how)
            setting, heading = f"{keeper} Keeper", "Things named:"
    if as_json:
        print_json(run)
    else:
        _show(run, setting, heading)


def _refuse_other_flags(context: typer.Context, game: str) -> None:
    for other, names in _FLAGS_OF.items():
        for name in names if other != game else ():
            if (source := context.get_parameter_source(name)) and source.name != "DEFAULT":
                raise MalformedError(f"--{name.replace('_', '-')} is for --game {other}.")


def _show(run: "Standings", setting: str, heading: str) -> None:
    print(f"{counted(run.rounds, 'round')} in {run.seconds:.1f} s (seed {run.seed}, {setting})")
    print(heading)
    width = max(map(len, run.bots))
    for bot, rate, interval in zip(run.bots, run.win_rates, run.win_rate_intervals, strict=True):
        print(f"  {bot:<{width}} {rate:>7.1%} (95%: {flags.percent_range(interval, 1)})")
