"""Files that are opened as game records, and are something else."""

import io
import sqlite3
import zipfile
from contextlib import closing
from pathlib import Path

import pytest

from boxnight.core.errors import LineError
from boxnight.server.replay import RECORD_BYTES
from tests.support.records import replay

ROOT = Path(__file__).parent.parent
HEADER = b'{"game": "shut-the-box", "players": ["Ann"]}\n'


def word_file():
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("word/document.xml", "<w:document>Friday</w:document>")
    return file.getvalue()


def database():
    with closing(sqlite3.connect(":memory:")) as connection:
        connection.execute("CREATE TABLE games (players)")
        return connection.serialize()


OTHERS = {
    "photo": (ROOT / "docs/boxnight.jpg").read_bytes(),
    "pdf": b"%PDF-1.7\n%\xe2\xe3\xcf\xd3\n1 0 obj\n",
    "word": word_file(),
    "database": database(),
    "video": b"\0\0\0\x18ftypmp42\0\0\0\0",
    "text": b"Friday's game: shut-the-box\nAnn won",
    "wide text": "Milk\nEggs".encode("utf-16"),
    "json": b'{"name": "chess", "game": 3}',
    "indented json": (ROOT / "package.json").read_bytes(),
    "list": b"[]",
}


@pytest.mark.parametrize("data", OTHERS.values(), ids=OTHERS)
def test_another_kind_of_file_is_said_to_be_no_record(data):
    with pytest.raises(LineError, match=r"^This file is not a Boxnight game record\.") as raised:
        replay(data)
    assert raised.value.line == 1


@pytest.mark.parametrize(
    ("data", "status", "words"),
    [
        (OTHERS["photo"], 400, "This file is not a Boxnight game record."),
        (b"", 400, "This file is empty."),
        (b"\xff" * (RECORD_BYTES + 1), 413, "This file is too big to open here: the most is 5 MB."),
        (HEADER + b'{"seat": 0, "do": "ro', 400, "line 2: An action is cut short or mistyped"),
        (HEADER.replace(b"Ann", b"Zo\xeb"), 400, "line 1: This line is not Unicode text."),
    ],
    ids=["photo", "empty", "too big", "cut short", "old encoding"],
)
async def test_the_page_is_told_in_plain_words(client, data, status, words):
    async with client.http.post(f"{client.url}/api/replay", data=io.BytesIO(data)) as response:
        assert response.status == status
        assert (await response.json())["error"].startswith(words)
