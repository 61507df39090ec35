"""The port, and the address that phones are given. The interfaces here are made up."""

import socket
from ipaddress import IPv4Address

import pytest
import segno
from yarl import URL

from boxnight.core.errors import BoxnightError
from boxnight.server import addresses, listening
from boxnight.server.addresses import Site
from tests.rooms.playing import SHUT

LOOPBACK = "127.0.0.1"


@pytest.fixture
def taken():
    with socket.create_server((LOOPBACK, 0)) as ours:
        yield ours.getsockname()[1]


def test_a_taken_port_is_named_with_another_to_try(taken):
    with pytest.raises(BoxnightError, match=f"Port {taken} is in use. Try --port") as refused:
        listening.listen(LOOPBACK, taken)
    assert int(str(refused.value).split()[-1].rstrip(".")) != taken


def test_without_a_choice_of_port_a_free_one_is_taken(taken, monkeypatch):
    monkeypatch.setattr(listening, "DEFAULT_PORT", taken)
    with listening.listen(LOOPBACK, None) as listener:
        assert listener.getsockname()[1] != taken


def invitation(monkeypatch, *found):
    made_up = [addresses.Interface(name, IPv4Address(ip), prefix) for name, ip, prefix in found]
    monkeypatch.setattr(addresses, "interfaces", lambda: made_up)
    return Site("0.0.0.0", 8420).invite("BCDF", URL("http://localhost:8420/"), None)


@pytest.mark.parametrize("wifi", ["192.168.1.23", "10.0.0.23", "172.20.10.2"])
def test_the_qr_code_has_the_wifi_address_and_the_others_are_listed(monkeypatch, wifi):
    others = [
        ("docker0", "172.17.0.1", 16),
        ("tun0", "10.8.0.2", 24),
        ("tailscale0", "100.101.102.103", 32),
        ("VirtualBox Host-Only Adapter", "192.168.56.1", 24),
    ]
    invite = invitation(monkeypatch, ("lo", LOOPBACK, 8), *others, ("wlan0", wifi, 24))
    assert (invite["url"], invite["reach"]) == (f"http://{wifi}:8420/BCDF", "this-wifi")
    assert set(invite["others"]) == {f"http://{ip}:8420/BCDF" for _, ip, _ in others}
    drawn = segno.make_qr(invite["url"]).svg_data_uri(border=2, omitsize=True, light="#fff")
    assert invite["qr"] == drawn


def test_with_no_network_the_link_says_that_it_works_only_here(monkeypatch):
    invite = invitation(monkeypatch, ("lo", LOOPBACK, 8), ("eth0", "169.254.7.7", 16))
    assert (invite["url"], invite["reach"]) == ("http://localhost:8420/BCDF", "this-computer")


async def test_the_link_follows_the_page_and_then_the_hosts_own_address(client):
    code, (ann, bo) = await client.table(SHUT, ["Ann", "Bo"], start=False)

    async def link():
        page = {"page": "https://club.example/games/"}
        async with client.http.get(f"{client.url}/api/rooms/{code}/invite", params=page) as reply:
            return (await reply.json())["url"]

    assert await link() == f"https://club.example/games/{code}"
    assert "host" in await bo.refusal("set_address", url="https://far.example")
    assert "not a web address" in await ann.refusal("set_address", url="javascript:alert(1)")
    await ann.do("set_address", url="https://far.example")
    assert await link() == f"https://far.example/{code}"
