"""A bot at a live table. Open a room of Shut the Box in the browser, and give its link:

python examples/take_a_seat.py http://localhost:8420/BCDF
"""

import asyncio
import sys

from box_bot import Thrifty

import boxnight

if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    seat, summary = asyncio.run(boxnight.join(sys.argv[1], Thrifty()))
    print("Thrifty won." if summary.winner == seat else "Thrifty did not win.")
