import pytest

from tests.pages.devices import chromium, game_night


@pytest.fixture(scope="session")
async def browser():
    """Each device has a context of its own, so tests share nothing but the start-up."""
    async with chromium() as running:
        yield running


@pytest.fixture
async def night(tmp_path, browser):
    async with game_night(tmp_path, browser) as running:
        yield running
