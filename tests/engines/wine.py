"""Boxnight on Windows' Python, under Wine: `python -m tests.engines.wine FOLDER`.

It needs micromamba, and Debian's `wine` and `binutils-mingw-w64-x86-64`. FOLDER keeps what is
installed, so a second run is quicker. Output goes to pipes, which Python there writes in cp1252.
"""

import asyncio
import contextlib
import json
import os
import re
import shutil
import socket
import struct
import subprocess
import sys
import wave
from pathlib import Path

from tests.rooms.playing import SHUT, WHATS, play, play_out
from tests.rooms.test_bots import always_wrong, beside_bots, shut_the_box
from tests.support.client import Client
from tests.support.programs import find_program, free_port

ROOT = Path(__file__).parent.parent.parent
PYTHON = ".venv/Scripts/python.exe"
DATABASE = "evening/Zoë’s club.db"
# Wine 8 lacks this library, which wheels built from Rust need for random bytes.
RANDOM_DLL = "LIBRARY bcryptprimitives.dll\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n"
# Wine neither reserves ports nor fails an accept, so this does both as Windows would.
WITH_FAULTS = """
import asyncio, itertools, socket, sys
from boxnight.cli import main
from boxnight.server import listening

listening.DEFAULT_PORT = reserved = int(sys.argv.pop(1))
bind, accept, turns = socket.socket.bind, asyncio.IocpProactor.accept, itertools.count(1)

def faulty_bind(self, address):
    if address[1] == reserved:
        raise OSError(0, "Forbidden by its access permissions", None, 10013)
    bind(self, address)

def faulty_accept(self, listener):
    if next(turns) % 50:
        return accept(self, listener)
    failure = asyncio.Future()
    failure.set_exception(OSError(0, "The network name is no longer available", None, 64))
    return failure

socket.socket.bind, asyncio.IocpProactor.accept = faulty_bind, faulty_accept
main()
"""


def set_up(folder):
    """Leaves this process in a copy of the checkout, which run.py has installed."""
    prefix, python, copy = folder / "prefix", folder / "python", folder / "game night"
    # NumPy needs more of the C runtime than Wine's own has. conda's Python brings Microsoft's.
    overrides = "mscoree,mshtml,winedbg.exe=;ucrtbase=n,b"
    os.environ.update(WINEPREFIX=str(prefix), WINEDEBUG="-all", WINEDLLOVERRIDES=overrides)
    os.environ["HF_HUB_ETAG_TIMEOUT"] = "300"  # one set for Linux can overflow on Windows
    os.environ["HF_HUB_DISABLE_SYMLINKS"] = "1"  # Wine says that it has made one, and has not
    os.environ.pop("PYTHONPATH", None)
    if not python.exists():  # 3.12 asks Wine 8 for the machine's name in a way that crashes it
        create = [find_program("micromamba"), "create", "--yes", "--quiet", f"--prefix={python}"]
        subprocess.run(
            [*create, "--platform=win-64", "-c", "conda-forge", "python=3.11"], check=True
        )
    wine("winecfg", "-v", "win10")
    (folder / "random.def").write_text(RANDOM_DLL)
    link = [find_program("x86_64-w64-mingw32-ld"), "--shared", "--entry=0", folder / "random.def"]
    subprocess.run([*link, "-o", python / "bcryptprimitives.dll"], check=True)
    for old in ("src", "evening"):
        shutil.rmtree(copy / old, ignore_errors=True)
    shutil.copytree(ROOT / "src", copy / "src")
    for name in ("run.py", "pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, copy)
    os.chdir(copy)
    Path("evening").mkdir()


def wine(*command, typed="", status=0):
    done = subprocess.run(["wine", *command], input=typed.encode(), capture_output=True)
    said = (done.stdout + done.stderr).decode("cp1252", "replace")
    assert done.returncode == status and "Traceback" not in said, (done.returncode, said)
    return said


def boxnight(*arguments, **options):
    return wine("../python/python.exe", "run.py", *arguments, **options)


@contextlib.asynccontextmanager
async def serving(database=DATABASE, reserved=None):
    """A client of a new server, which is killed afterwards."""
    program = ["-c", WITH_FAULTS, str(reserved or free_port())]
    flags = ["serve", "--host=127.0.0.1", f"--db={database}", "--public-url=http://family.lan"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    server = await asyncio.create_subprocess_exec("wine", PYTHON, *program, *flags, **pipes)
    try:
        banner = await server.stdout.readuntil(b"Ctrl-C stops")
        assert banner.isascii() and b"\x1b" not in banner, banner
        async with Client(re.search(r"http://127[\d.:]+", banner.decode())[0]) as client:
            yield client
    finally:
        await (await asyncio.create_subprocess_exec("wineserver", "--kill")).wait()
        print((await server.communicate())[0].partition(b"\n")[2].decode("cp1252"), end="")


async def the_launcher_installs_and_passes_on_the_status():
    assert re.search(r"boxnight \d", said := boxnight("--version")), said
    assert "--nonsense" in boxnight("--nonsense", status=2)


async def the_keeper_answers_with_its_sentence_model():
    fetch = "from boxnight.whats_in_the_box import family; family.resources().load_model()"
    wine(PYTHON, "-c", fetch)
    said = boxnight("ask", typed="spoon: is it glistening\r\nspoon: is it a café ☕\r\n")
    assert "Is it shiny?" in said, said


async def a_shake_is_saved():
    line = json.loads(boxnight("shake", "spoon", "--out=evening", "--json"))
    with wave.open(line["file"].replace("\\", "/")) as sound:
        assert any(sound.readframes(sound.getnframes()))


async def whole_games_are_played_backed_up_and_replayed():
    async with serving() as client:
        _, ann = await beside_bots(client, SHUT, ["expert"], tiles=6, rounds=1, tumble_ms=0)
        await play_out(ann, shut_the_box)
        assert await ann.ask("review_game")
        rules = {"marble": 2, "things_to_win": 1, "first_keeper": 1, "free_shake": True}
        code, [zoe] = await client.table(WHATS, ["Zoë 🎲"], start=False)
        await zoe.do("add_bot", level="normal")
        await zoe.do("set_table", rules=rules)
        await zoe.do("start")
        await zoe.until(lambda: zoe.summary and "ask_to_shake" in play(zoe)["can"])
        await zoe.do("ask_to_shake")
        await zoe.ask("shake", stock="shake")
        await zoe.until(lambda: any(frame["type"] == "show" for frame in zoe.frames))
        await zoe.do("put_down")
        await play_out(zoe, always_wrong)
        record = await client.record(code)
        await asyncio.to_thread(Path("evening/game.jsonl").write_text, record, "utf-8")
        boxnight("backup", "evening/copy.db", f"--db={DATABASE}")
    assert "Zoë" in boxnight("replay", "evening/game.jsonl")
    async with serving(database="evening/copy.db") as client:
        assert await client.record(code) == record


async def a_killed_server_carries_on():
    async with serving() as client:
        code, (ann, _) = await client.table(WHATS, ["Ann", "Bo"])
        await ann.do("hide", thing="corkscrew")
    async with serving() as client:
        back = await client.connect(code, ann.token)
        assert play(back)["secret"]["thing"] == "corkscrew"


async def a_port_or_a_database_that_is_taken_is_named():
    async with serving() as client:
        serve, port = ["serve", "--host=127.0.0.1"], client.url.rpartition(":")[2]
        assert "is in use" in boxnight(*serve, f"--port={port}", "--db=evening/other.db", status=2)
        assert port in boxnight(*serve, "--port=0", f"--db={DATABASE}", status=2)


async def it_listens_past_a_reserved_port_failed_accepts_and_512_sockets():
    async with serving(reserved=(reserved := free_port())) as client:
        port = int(client.url.rpartition(":")[2])
        assert port != reserved
        callers = [await asyncio.open_connection("127.0.0.1", port) for _ in range(600)]
        for reader, writer in callers:
            writer.write(b"GET /healthz HTTP/1.1\r\nHost: here\r\n\r\n")
            assert b"200" in await reader.readline()
        for _, writer in callers:
            reset = (socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
            writer.get_extra_info("socket").setsockopt(*reset)
            writer.close()
        assert await client.open_room(SHUT)


def main(folder):
    set_up(Path(folder).resolve())
    for check in (
        the_launcher_installs_and_passes_on_the_status,
        the_keeper_answers_with_its_sentence_model,
        a_shake_is_saved,
        whole_games_are_played_backed_up_and_replayed,
        a_killed_server_carries_on,
        a_port_or_a_database_that_is_taken_is_named,
        it_listens_past_a_reserved_port_failed_accepts_and_512_sockets,
    ):
        asyncio.run(check())
        print("ok:", check.__name__.replace("_", " "), flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
