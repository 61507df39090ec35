"""Load on a server of its own, on loopback, with every move durable. Linux only.

    python benchmarks/load.py race     100 tables of 4 flat out, beside a bare relay
    python benchmarks/load.py frames   the same, beside a server whose frames aiohttp sends
    python benchmarks/load.py human    1,000 tables, each player moving every 1 to 3 seconds
    python benchmarks/load.py growth   ten times the tables, and ten times the length of game
    python benchmarks/load.py keeper   memory with the sentence model, while bots guess and shake

`race --beside FOLDER` also runs the Boxnight in another checkout, by turns with this one.
The server is held to one core, and the players run on the others.
"""

import argparse
import asyncio
import contextlib
import gc
import os
import random
import resource
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

import aiohttp
import uvloop
from load_players import Tally, seat_table, watch_bots_guess

CORES = sorted(os.sched_getaffinity(0))
FLAT_OUT = {"tumble_ms": 0, "rounds": 99}
WARM_UP_SECONDS = 2
MOST_SECONDS = 300
TURNS = 3


class Server:
    def __init__(self, process, port):
        self.url, self._proc = f"http://127.0.0.1:{port}", Path(f"/proc/{process.pid}")

    def cpu_seconds(self):
        threads = self._proc.glob("task/*/schedstat")
        return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e9

    def has_loaded(self, library):
        return library in (self._proc / "maps").read_text()

    def megabytes(self, field="VmHWM"):
        """Resident memory; by default its peak."""
        return int((self._proc / "status").read_text().split(f"{field}:")[1].split()[0]) / 1024


class Run(NamedTuple):
    moves: int
    seconds: float
    cpu_seconds: float
    megabytes: float
    waits: list[float]

    @property
    def ms_a_move(self):
        return 1000 * self.cpu_seconds / self.moves

    def __str__(self):
        return (
            f"{self.moves / self.seconds:,.0f} moves a second, {self.ms_a_move:.3f} ms of CPU a "
            f"move, {self.cpu_seconds / self.seconds:.0%} of a core, peak {self.megabytes:.0f} MB"
        )


@contextlib.asynccontextmanager
async def started(http, database, *flags, relay=False, program=("-m", "boxnight")):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = [*program, "serve", "--host=127.0.0.1", f"--port={port}", f"--db={database}"]
    command += ["--no-rate-limits", "--log-level=warning", *flags]
    if relay:
        command = [str(Path(__file__).with_name("load_relay.py")), str(port)]
    pinned = ["taskset", "--cpu-list", str(CORES[0]), sys.executable, *command]
    process = await asyncio.create_subprocess_exec(*pinned, stdout=subprocess.DEVNULL)
    server = Server(process, port)
    try:
        while process.returncode is None:
            with contextlib.suppress(aiohttp.ClientError):
                await http.get(f"{server.url}/healthz", raise_for_status=True)
                break
            await asyncio.sleep(0.1)
        else:
            sys.exit("The server did not start.")
        yield server
    finally:
        if process.returncode is None:
            process.kill()
            await process.wait()


@contextlib.asynccontextmanager
async def playing(http, server, tables, rules, think=None):
    """Gives the tally, and the first room's code."""
    tally, seated = Tally(), []
    for first in range(0, tables, 20):
        batch = (seat_table(http, server.url, rules, tally) for _ in range(min(20, tables - first)))
        seated += await asyncio.gather(*batch)
    players = [player for _, table in seated for player in table]
    gc.collect()
    gc.disable()  # its pauses here would be counted against the server
    async with asyncio.timeout(MOST_SECONDS + 60), asyncio.TaskGroup() as group:
        tasks = [group.create_task(player.play(think)) for player in players]
        yield tally, seated[0][0]
        for task, player in zip(tasks, players, strict=True):
            task.cancel()
            player.stop()
    gc.enable()


async def measure(server, tally, until):
    first, began, cpu = len(tally.waits), time.perf_counter(), server.cpu_seconds()
    while not until(len(tally.waits) - first, time.perf_counter() - began):  # noqa: ASYNC110
        await asyncio.sleep(0.01)
    waits, seconds = tally.waits[first:], time.perf_counter() - began
    return Run(len(waits), seconds, server.cpu_seconds() - cpu, server.megabytes(), waits)


async def timed(http, database, tables, seconds, rules, think=None, **how):
    async with started(http, database, **how) as server:
        empty = server.megabytes()
        async with playing(http, server, tables, rules, think) as (tally, _):
            await asyncio.sleep(WARM_UP_SECONDS)
            return await measure(server, tally, lambda _, spent: spent >= seconds), empty


def at_human_speed():
    return random.uniform(1, 3)


async def by_turns(http, database, options, servers):
    """Each server's middle run flat out. They take turns, so that a busy spell falls on all."""
    tables, seconds = options.tables or 100, options.seconds or 5
    print(f"{tables} tables of 4 flat out, the middle of {TURNS} runs of {seconds} s")
    runs = {name: [] for name in servers}
    for _ in range(TURNS):
        for name, how in servers.items():
            run, _ = await timed(http, database(), tables, seconds, FLAT_OUT, **how)
            runs[name].append(run)
    middle = {
        name: sorted(each, key=lambda run: run.ms_a_move)[TURNS // 2] for name, each in runs.items()
    }
    for name, run in middle.items():
        print(f"  {name + ':':16}{run}")
    ours = middle.pop("Boxnight")
    for name, run in middle.items():
        cpu, memory = ours.ms_a_move / run.ms_a_move, ours.megabytes / run.megabytes
        print(f"  Against {name}: {cpu:.2f} times the CPU a move, {memory:.2f} times the memory")


async def race(http, database, options):
    servers = {"Boxnight": {}, "a bare relay": {"relay": True}}
    if options.beside:
        there = f"import sys; sys.path.insert(0, {str(options.beside / 'src')!r})"
        servers["the other"] = {"program": ("-c", f"{there}; import boxnight.cli as c; c.main()")}
    await by_turns(http, database, options, servers)


async def frames(http, database, options):
    plain = {"program": (str(Path(__file__).with_name("load_frames.py")),)}
    await by_turns(http, database, options, {"Boxnight": {}, "aiohttp": plain})


async def human(http, database, options):
    tables, seconds = options.tables or 1000, options.seconds or 30
    print(f"{tables} tables of 4 at human speed for {seconds} s")
    run, _ = await timed(http, database(), tables, seconds, {}, at_human_speed)
    cuts = [1000 * cut for cut in statistics.quantiles(run.waits, n=100)]
    prompt = sum(wait <= 0.05 for wait in run.waits) / run.moves
    print(f"  {run}")
    print(f"  acknowledged within 50 ms: {prompt:.2%}")
    print(
        f"  median {cuts[49]:.1f} ms, 99% {cuts[98]:.1f} ms, worst {1000 * max(run.waits):.0f} ms"
    )


async def growth(http, database, options):
    tables, seconds = options.tables or 100, options.seconds or 10
    print("Ten times the tables, at human speed")
    costs = []
    for count in (tables, 10 * tables):
        run, empty = await timed(http, database(), count, seconds, {}, at_human_speed)
        costs.append((run.cpu_seconds / run.seconds, run.megabytes - empty))
        print(f"  {count:,} tables: {run}, {run.megabytes - empty:.1f} MB above an empty server")
    print(
        f"  CPU grew {costs[1][0] / costs[0][0]:.1f} times, memory {costs[1][1] / costs[0][1]:.1f}"
    )
    print("Ten times the length of game, at 10 tables flat out")
    costs = [await _long_games(http, database(), actions) for actions in (1_000, 10_000)]
    cpu, memory, reading = (long / short for short, long in zip(*costs, strict=True))
    print(f"  CPU grew {cpu:.1f} times, memory {memory:.1f}, reading a room back {reading:.1f}")


async def _long_games(http, database, actions):
    async with started(http, database) as server:
        empty = server.megabytes()
        async with playing(http, server, 10, FLAT_OUT) as (tally, code):
            run = await measure(server, tally, lambda moves, _: moves >= 10 * actions)
    async with started(http, database) as server:
        cpu = server.cpu_seconds()
        await http.get(f"{server.url}/api/rooms/{code}", raise_for_status=True)
        reading = server.cpu_seconds() - cpu
    print(
        f"  {actions:,} actions each: {run.ms_a_move:.3f} ms of CPU a move, "
        f"{run.megabytes - empty:.1f} MB above an empty server, read back in {reading:.3f} s"
    )
    return run.cpu_seconds, run.megabytes - empty, reading


async def keeper(http, database, options):
    tables, seconds = options.tables or 10, options.seconds or 45
    print(f"{tables} tables with a computer Keeper and three guessing bots for {seconds} s")
    async with started(http, database()) as server:
        empty = server.megabytes()
        games = (watch_bots_guess(http, server.url, seconds) for _ in range(tables))
        moves, peak = sum(await asyncio.gather(*games)), server.megabytes()
        model = "with" if server.has_loaded("onnxruntime") else "WITHOUT"
    print(f"  {moves} moves {model} the model: peak {peak:.0f} MB, {peak / empty:.1f} times empty")


RUNS = {run.__name__: run for run in (race, frames, human, growth, keeper)}


async def main(options):
    with tempfile.TemporaryDirectory(dir=options.folder) as folder:

        def database():
            return options.db or Path(tempfile.mkdtemp(dir=folder), "load.db")

        async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as http:
            await RUNS[options.run](http, database, options)


def _up_to(most):
    def number(text):
        if not 1 <= int(text) <= most:
            raise argparse.ArgumentTypeError(f"must be from 1 to {most}")
        return int(text)

    return number


if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("run", choices=RUNS)
    parser.add_argument("--tables", type=_up_to(2000))
    parser.add_argument("--seconds", type=_up_to(MOST_SECONDS))
    parser.add_argument("--beside", type=Path, metavar="FOLDER", help="another checkout")
    parser.add_argument("--db", help="the URL of a PostgreSQL database that may be filled")
    parser.add_argument("--folder", default=".", help="for the SQLite file: on a real disk")
    _, files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (files, files))
    os.sched_setaffinity(0, CORES[1:] or CORES)
    uvloop.run(main(parser.parse_args()))
