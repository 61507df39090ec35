import pytest

from tests.support.client import Client
from tests.support.server import Server


@pytest.fixture
def server(tmp_path):
    with Server(tmp_path / "boxnight.db") as running:
        yield running


@pytest.fixture
async def client(server):
    async with Client(server.url) as connected:
        yield connected
