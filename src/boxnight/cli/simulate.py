"""`boxnight simulate`."""

from boxnight.core.phrases import counted
from boxnight.shut_the_box.analysis.engines import choose_engine
from . import box_flags as flags
from .output import JsonFlag, print_json

_NUMBA_FROM_ROUNDS = 1_000_000


def simulate(
    rounds: flags.RoundsFlag,
    seed: flags.SeedFlag = None,
    workers: flags.WorkersFlag = 1,
    tiles: flags.TilesFlag = 9,
    flip: flags.FlipFlag = "2",
    one_die: flags.OneDieFlag = "never",
    goal: flags.GoalFlag = "shut",
    engine: flags.EngineFlag = None,
    as_json: JsonFlag = False,
) -> None:
    """Play solitaire rounds of Shut the Box with best play, and count how they end.

    Example: boxnight simulate --rounds 10000000 --seed 1
    """
    from boxnight.shut_the_box.analysis import simulator
    from boxnight.shut_the_box.analysis.positions import Box

    box = Box(tiles, flags.flip_limit(flip), one_die)
    engine = choose_engine(engine, heavy=rounds >= _NUMBA_FROM_ROUNDS)
    seed = flags.seed_or_drawn(seed)
    with flags.progress_bar(rounds) as played:
        run = simulator.simulate(
            box, goal, rounds, seed, workers=workers, engine=engine, played=played
        )
    if as_json:
        print_json(run)
        return
    print(f"{counted(rounds, 'round')} in {run.seconds:.2f} s (seed {seed}, {engine})")
    spread = flags.percent_range(run.shut_rate_interval, 3)
    print(f"Shut: {run.shut_rate:.3%} (95%: {spread}; in theory {run.expected_shut_rate:.3%})")
    spread = " to ".join(f"{end:,.3f}" for end in run.mean_score_interval or ()) or "unknown"
    print(
        f"Mean score ({'digits' if goal == 'shut' else goal}): {run.mean_score:,.3f} "
        f"(95%: {spread}; in theory {run.expected_mean_score:,.3f})"
    )
