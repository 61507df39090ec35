import pytest

from tests.pages.devices import game_night


@pytest.fixture
async def night(tmp_path):
    async with game_night(tmp_path) as running:
        yield running
