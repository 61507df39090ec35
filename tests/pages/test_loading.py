"""A slow start, a file that does not come, and what a phone or TV needs to stay of use."""

import asyncio

import pytest
from playwright.async_api import expect

from tests.pages.devices import TV, control, press, sees
from tests.pages.scenes import FAMILY, STB


async def test_there_is_something_to_look_at_before_any_other_file_comes(night):
    page = await night.device()
    release = asyncio.Event()

    async def hold(route):
        await release.wait()
        await route.continue_()

    await page.route("**/static/**", hold)
    await page.reload(wait_until="commit")
    await expect(page.get_by_text("Setting the table…")).to_be_visible()
    await page.wait_for_function("performance.getEntriesByName('first-contentful-paint').length")
    release.set()
    await sees(page, "Play now")
    await expect(page.get_by_text("Setting the table…")).to_be_hidden()


@pytest.mark.parametrize("fate", ["one stalls", "all fail"])
async def test_a_start_that_never_ends_offers_a_retry(night, fate):
    page = await night.device()
    await page.clock.install()
    if fate == "one stalls":
        await page.route("**/materials.css", lambda route: None)
    else:
        await page.route("**/static/**", lambda route: route.abort())
    await page.reload(wait_until="commit")
    await page.locator("link[rel=stylesheet]").first.wait_for(state="attached")
    await page.clock.fast_forward(9000)
    await expect(page.get_by_text("Still not loaded")).to_be_visible()
    await page.unroute_all()
    await page.locator("#slow a").click()
    await sees(page, "Play now")


async def test_a_room_shows_that_it_is_waiting_until_its_first_view(night):
    code, _ = await night.client.table(STB, FAMILY[:2])
    page = await night.device()
    await page.route_web_socket("**/ws", lambda socket: None)
    await page.goto(night.url + code)
    await expect(page.get_by_role("link", name="Home")).to_be_visible()
    await sees(page, "Setting the table…")


async def test_a_file_that_fails_gets_a_message_and_a_retry_but_no_reload(night):
    code, players = await night.client.table(STB, FAMILY[:2])
    page = await night.device(code, players=players[:1])
    await page.clock.install()
    for file in [
        "kit/dom.js",
        "style/materials.css",
        "room/lobby.js",
        "shut-the-box/style/table.css",
    ]:
        await page.route(f"**/static/{file}", lambda route: route.abort(), times=1)
        await page.reload()
        await sees(page, "did not load")
        await page.clock.fast_forward(60_000)
        await expect(control(page, "Roll")).to_be_hidden()
        await press(page, "Try again")
        await sees(page, "Your roll")


async def test_a_browser_that_is_too_old_says_so_and_joins_nothing(night):
    code, _ = await night.client.table(STB, FAMILY[:2])
    night.scripts.append("CSS.supports = () => false")
    tv = await night.device(f"{code}/tv", TV)
    await sees(tv, "This browser is too old")
    await tv.wait_for_load_state("networkidle")
    assert not [request for request in night.requests if "/api/" in request.url]


async def test_with_no_wake_lock_a_tv_plays_a_video_and_says_how_to_stay_awake(night):
    code, _ = await night.client.table(STB, FAMILY[:2], start=False)
    tv = await night.device(f"{code}/tv", TV)
    await sees(tv, "goes to sleep")
    await tv.wait_for_function(
        "() => { const v = document.querySelector('video'); return v.videoWidth && !v.paused }"
    )
    await expect(tv.locator("video")).to_be_in_viewport(ratio=1)


async def test_a_wake_lock_is_used_where_there_is_one(night):
    code, _ = await night.client.table(STB, FAMILY[:2], start=False)
    night.scripts.append("navigator.wakeLock = { request: async (kind) => (window.lock = kind) }")
    tv = await night.device(f"{code}/tv", TV)
    await sees(tv, "to start")
    assert await tv.evaluate("window.lock") == "screen"
    await expect(tv.locator("video").or_(tv.get_by_text("goes to sleep"))).to_have_count(0)


@pytest.mark.parametrize(("muted", "kind"), [("false", "playback"), ("true", "ambient")])
async def test_an_iphones_silent_switch_gives_way_to_the_pages_own_mute(night, muted, kind):
    night.scripts.append(f"navigator.audioSession = {{}}; localStorage['boxnight.muted'] = {muted}")
    page = await night.device()
    await page.get_by_role("heading", name="Boxnight").click()
    assert await page.evaluate("navigator.audioSession.type") == kind
