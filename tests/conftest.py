from unittest.mock import patch

import pytest

from boxnight.games import TABLES
from boxnight.whats_in_the_box.language.sentence_model import load_model
from boxnight.whats_in_the_box.table import WhatsInTheBoxTable
from tests.support.client import Client
from tests.support.postgres import Postgres
from tests.support.server import Server
from tests.under_the_cup.table import UnderTheCupTable

TABLES.add(UnderTheCupTable())


@pytest.fixture(autouse=True)
def no_model_download(monkeypatch):
    """The reader is still built when it is first needed."""
    monkeypatch.setattr(WhatsInTheBoxTable, "warm_up", lambda self: None)


@pytest.fixture(scope="session", autouse=True)
def each_word_embedded_once():
    """Every new reader would spend seconds on the same words."""
    vectors = {}

    def load_remembering(**options):
        model = load_model(**options)
        embed = model._embed

        def remembered(text):
            if text not in vectors:
                vectors[text] = embed(text)
            return vectors[text]

        model._embed = remembered
        return model

    with patch("boxnight.whats_in_the_box.resources.load_model", load_remembering):
        yield


@pytest.fixture
def server(tmp_path):
    with Server(tmp_path / "boxnight.db") as running:
        yield running


@pytest.fixture
async def client(server):
    async with Client(server.url) as connected:
        yield connected


@pytest.fixture(scope="session")
def postgres():
    with Postgres() as cluster:
        yield cluster


@pytest.fixture(params=["sqlite", pytest.param("postgres", marks=pytest.mark.postgres)])
def database(request, tmp_path):
    """An empty database of each kind."""
    if request.param == "sqlite":
        return str(tmp_path / "boxnight.db")
    return request.getfixturevalue("postgres").new_database()
