"""A real nginx stands in for a club's proxy, and for a tunnel."""

import pytest
import segno
from playwright.async_api import expect

from tests.pages.devices import press, sees
from tests.support.nginx import nginx

pytestmark = pytest.mark.nginx


@pytest.fixture
def outside(night, tmp_path):
    with nginx(tmp_path, night.server) as port:
        yield f"http://club.test:{port}/games/"


async def invites_to(page, link):
    await expect(page.locator(".invite-link a")).to_have_attribute("href", link)
    code = segno.make_qr(link).svg_data_uri(border=2, omitsize=True, light="#fff")
    await expect(page.locator(".qr")).to_have_attribute("src", code)


async def test_pages_socket_and_qr_code_work_under_a_sub_path(night, outside):
    host, code = await night.host("Shut the Box", "Gran", path=outside)
    await invites_to(host, outside + code)
    guest = await night.join(outside + code, "Maya")
    tv = await night.device(f"{outside}{code}/tv")
    await press(host, "Start")
    night.dice.append((4, 5))
    await press(guest, "Roll")
    await press(guest, "Tile 9")
    await expect(tv.locator(".standing").last).to_have_text("1 2 3 4 5 6 7 8")
    assert all(request.url.startswith(outside) for request in night.requests)
    async with night.client.http.get(outside.replace("club.test", "127.0.0.1") + "metrics") as got:
        assert got.status == 404


async def test_a_tunnels_address_is_taken_without_a_restart(night, outside):
    host, code = await night.host("What’s in the Box?", "Gran")
    await sees(host, "Works on this Wi-Fi only.")
    await press(host, "Invite faraway friends")
    await sees(host, f"cloudflared tunnel --url http://localhost:{night.server.port}")
    await host.get_by_label("Paste the address that it prints").fill(outside)
    await press(host, "Use it")
    await invites_to(host, outside + code)
    await sees(host, "Works for anyone who has the link.")
    faraway = await night.join(outside + code, "Maya")
    await press(host, "Start")
    await sees(faraway, "Gran is hiding something")
