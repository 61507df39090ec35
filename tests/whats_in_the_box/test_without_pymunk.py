"""Windows on ARM has no pymunk, so a shake there is its caption alone."""

import json
import os
import subprocess
import sys
from types import SimpleNamespace

import pytest

from boxnight.core.chance import UNPREDICTABLE
from boxnight.core.table import Sitting
from boxnight.whats_in_the_box import shaking
from tests.rooms.playing import WHATS, play, put
from tests.support.client import Client
from tests.support.process import ServerProcess


@pytest.fixture
def no_pymunk(tmp_path):
    """Variables for a Python that cannot import it."""
    (tmp_path / "pymunk.py").write_text("raise ModuleNotFoundError('pymunk')")
    return {"PYTHONPATH": os.pathsep.join([str(tmp_path), *sys.path])}


async def test_players_get_the_caption_and_are_told_why_there_is_no_sound(no_pymunk, tmp_path):
    with ServerProcess(tmp_path / "games.db", **no_pymunk) as server:
        async with Client(server.url) as client:
            _, (ann, bo) = await client.table(WHATS, ["Ann", "Bo"])
            preview = await ann.send(query="preview", thing="spoon")
            await ann.do("hide", thing="spoon")
            await put(bo, ann, "ask_to_shake", True)
            caption = play(bo)["exchanges"][0]["caption"]
            assert preview["error"].startswith(caption) and "lacks pymunk" in preview["error"]
            assert "lacks pymunk" in (await bo.send(query="shake", stock="shake"))["error"]
            await bo.do("put_down")
        assert "ERROR" not in server.log


def test_a_bot_shakes_in_silence(monkeypatch):
    state = SimpleNamespace(secret=SimpleNamespace(real_box=False, idea_card=True))
    assert shaking.shaken_by_a_bot(Sitting(state, UNPREDICTABLE), None)["pcm"]
    monkeypatch.setitem(sys.modules, "pymunk", None)
    assert shaking.shaken_by_a_bot(Sitting(state, UNPREDICTABLE), None) is None


def test_the_command_gives_captions_and_no_files(no_pymunk, tmp_path):
    command = [sys.executable, "-m", "boxnight", "shake", "spoon", "--json", "--out=sounds"]
    done = subprocess.run(
        command, cwd=tmp_path, env=os.environ | no_pymunk, capture_output=True, text=True
    )
    line = json.loads(done.stdout)
    assert (done.returncode, line["file"]) == (0, None) and line["caption"]
    assert "lacks pymunk" in done.stderr and not (tmp_path / "sounds").exists()
