"""`boxnight arena`."""

from typing import Annotated

import typer

from boxnight.cli import box_flags as flags
from boxnight.cli.output import JsonFlag, print_json
from boxnight.shut_the_box.options import Pace, Rules, Scoring


def arena(
    bots: Annotated[
        list[str],
        typer.Argument(
            metavar="BOT",
            help="A bot for each seat: easy, normal, expert or lowest-expected-score.",
        ),
    ],
    rounds: flags.RoundsFlag,
    seed: flags.SeedFlag = None,
    workers: flags.WorkersFlag = 1,
    pace: Annotated[Pace, typer.Option(help="In a race, bots take their usual time.")] = "race",
    scoring: Annotated[Scoring, typer.Option(help="How the tiles still up are scored.")] = "digits",
    tiles: flags.TilesFlag = 9,
    flip: flags.FlipFlag = "2",
    one_die: flags.OneDieFlag = "never",
    as_json: JsonFlag = False,
) -> None:
    """Let bots play Shut the Box against each other, and count the rounds that each wins.

    Example: boxnight arena expert normal easy --rounds 2000 --pace together
    """
    from boxnight.shut_the_box.arena import compete

    rules = Rules(
        scoring=scoring, pace=pace, tiles=tiles, flip=flags.flip_limit(flip), one_die=one_die
    )
    seed = flags.seed_or_drawn(seed)
    with flags.progress_bar(rounds) as played:
        standings = compete(bots, rules, rounds, seed, workers=workers, played=played)
    if as_json:
        print_json(standings)
        return
    print(f"{flags.counted(rounds)} in {standings.seconds:.1f} s (seed {seed}, {pace})")
    print("Boxes shut:" if len(bots) == 1 else "Rounds won, ties included:")
    width = max(map(len, bots))
    for bot, rate, interval in zip(
        bots, standings.win_rates, standings.win_rate_intervals, strict=True
    ):
        print(f"  {bot:<{width}} {rate:>7.1%} (95%: {flags.percent_range(interval, 1)})")
