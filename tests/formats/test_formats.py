"""What any release stored opens whole. `make.py` made each folder, which never changes."""

import json
import shutil
from pathlib import Path

import pytest

from boxnight.core import record
from boxnight.rooms.limits import Limits
from boxnight.server.settings import Settings
from boxnight.store.backup import back_up
from boxnight.store.log import SCHEMA_VERSION
from tests.support.client import Client
from tests.support.database import is_postgres, log_of, schema_of
from tests.support.records import replay
from tests.support.server import Server

FOLDERS = sorted(Path(__file__).parent.glob("schema-*"))
FOR_EVER = Settings(Limits(keep_days=0))
every_version = pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)


def test_this_releases_formats_have_their_fixtures():
    assert f"schema-{SCHEMA_VERSION}-record-{record.FORMAT}" in [each.name for each in FOLDERS]


@every_version
def test_records_replay_to_their_ends(folder):
    ends = [replay((folder / f"game-{n}.jsonl").read_bytes()).summary() for n in (1, 2, 3)]
    assert [(end.game_over, end.winner) for end in ends] == [(True, 2), (True, 2), (False, None)]


@every_version
async def test_a_database_opens_and_its_game_goes_on(folder, database, request, tmp_path):
    expected = json.loads((folder / "expected.json").read_text())
    code = expected["code"]
    if is_postgres(database):
        database = request.getfixturevalue("postgres").restore(folder / "postgres.sql")
    else:
        shutil.copy(folder / "sqlite.db", database)
    await back_up(database, str(tmp_path / "copy.db"))
    assert len(await log_of(tmp_path / "copy.db", code)) == expected["rows"]
    assert folder.name.startswith(f"schema-{await schema_of(database)}-")
    with Server(database, settings=FOR_EVER) as server:
        assert await schema_of(database) == SCHEMA_VERSION
        async with Client(server.url) as client:
            for game in (1, 2, 3):
                now = (await client.record(code, game=game)).encode()
                assert replay(now) == replay((folder / f"game-{game}.jsonl").read_bytes())
            keeper, asker, other = [await client.connect(code, t) for t in expected["tokens"]]
            assert other.summary.items() >= expected["summary"].items()
            assert other.view["room"]["tally"] == expected["tally"]
            assert "elephant" in str(keeper.view) and "elephant" not in str(other.view)
            await asker.do("ask", text="Is it grey?", id="last")
            await keeper.do("answer", yes=False, id="new")  # a counted id may be in the log
            assert keeper.summary["marble"] == expected["summary"]["marble"] - 1
