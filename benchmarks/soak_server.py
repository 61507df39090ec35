"""`boxnight`, with bots that hardly stop to think, for `soak.py`."""

from functools import partial

from boxnight.cli import main
from boxnight.server import run

if __name__ == "__main__":
    run.serving = partial(run.serving, haste=1000)
    main()
