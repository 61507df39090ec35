"""What a server on the internet must not give away or believe."""

import hashlib

import aiohttp
import pytest

from boxnight.server.rates import Rate, Rates
from boxnight.server.settings import Settings, read_proxies
from tests.rooms.playing import SHUT, WHATS, names
from tests.support.client import Client
from tests.support.command import boxnight
from tests.support.database import log_of
from tests.support.process import ServerProcess
from tests.support.server import Server

HOSTILE = "'); DROP TABLE log;-- <i>%s{0}"


async def test_no_token_is_stored_and_no_players_words_are_logged(database):
    with ServerProcess(None, BOXNIGHT_DB=database, BOXNIGHT_LOG_LEVEL="info") as server:
        async with Client(server.url) as client:
            code, (ann, bo) = await client.table(WHATS, [HOSTILE, "Bo"])
            await ann.do("hide", thing="corkscrew")
            await bo.do("ask", text="Is it \u202esharp?")
            await bo.refusal("\x1b[2Jforged\nline")
            await client.connect(code, "a-wrong-token")
            await client.http.get(f"{server.url}/%0Aforged?token={ann.token}")
            assert names(bo) == [HOSTILE, "Bo"]
        said = server.log
    assert not [w for w in (ann.token, "DROP", "corkscrew", "sharp", "forged") if w in said]
    stored = str(await log_of(database, code))
    assert len(ann.token) == 32 and ann.token not in stored
    assert hashlib.sha256(ann.token.encode()).hexdigest() in stored


@pytest.mark.parametrize(
    ("headers", "welcome"),
    [
        ({}, True),
        ({"Origin": "http://club.test", "Host": "club.test"}, True),
        ({"Origin": "https://club.test:8443", "Host": "club.test"}, True),
        ({"Origin": "https://club.test", "Sec-Fetch-Site": "same-origin"}, True),
        ({"Origin": "http://other.test", "Host": "club.test"}, False),
        ({"Origin": "http://club.test:81", "Host": "club.test:80"}, False),
        ({"Origin": "http://club.test.other.test", "Host": "club.test"}, False),
        ({"Origin": "null"}, False),
        ({"Origin": "http://other.test", "X-Forwarded-Host": "other.test"}, False),
        ({"Origin": "http://a.test", "Sec-Fetch-Site": "same-site", "Cookie": "boxnight=1"}, False),
    ],
)
async def test_another_sites_page_can_neither_post_nor_connect(client, headers, welcome):
    url = f"{client.url}/api/rooms/{await client.open_room(SHUT)}"
    async with client.http.post(f"{url}/seats", json={"name": "Ann"}, headers=headers) as response:
        assert response.status == (200 if welcome else 403)
    if welcome:
        await (await client.http.ws_connect(f"{url}/ws", headers=headers)).close()
    else:
        with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
            await client.http.ws_connect(f"{url}/ws", headers=headers)


async def test_every_reply_forbids_foreign_and_inline_script(client):
    code, _ = await client.table(SHUT, [HOSTILE])
    for path in ("", code, "static/main.js", "<script>", f"api/rooms/{code}/record"):
        async with client.http.get(f"{client.url}/{path}") as response:
            policy = response.headers["Content-Security-Policy"]
            assert "default-src 'self'" in policy and "unsafe" not in policy
            assert response.headers["X-Content-Type-Options"] == "nosniff"
    assert response.headers["Content-Disposition"].startswith("attachment")


@pytest.mark.parametrize(("proxies", "second"), [([], 429), (["127.0.0.1"], 200)])
async def test_a_forwarded_address_counts_only_from_a_named_proxy(tmp_path, proxies, second):
    settings = Settings(rates=Rates(rooms=Rate(1, 0.001)), proxies=read_proxies(proxies))
    with Server(tmp_path / "club.db", settings=settings) as server:
        async with Client(server.url) as client:
            statuses = []
            # A client can put anything first, and the proxy adds the true address last.
            for hops in ("192.0.2.1", "192.0.2.2", "192.0.2.3, 192.0.2.1"):
                response = await client.http.post(
                    f"{server.url}/api/rooms",
                    json={"game": SHUT},
                    headers={"X-Forwarded-For": hops},
                )
                statuses.append(response.status)
    assert statuses == [200, second, 429]


def through_a_tunnel(address, forged="198.51.100.9"):
    """Cloudflare adds the caller's address to whatever list the caller has sent."""
    return {
        "CF-Connecting-IP": address,
        "X-Forwarded-For": f"{forged},{address}",
        "X-Forwarded-Proto": "https",
    }


@pytest.mark.parametrize("proxies", [[], ["127.0.0.1"]])
async def test_metrics_are_given_only_to_those_who_ask_directly(tmp_path, proxies):
    ways = [{}, through_a_tunnel("192.0.2.1"), {"X-Forwarded-For": "::1"}, {"Forwarded": "for=a"}]
    with Server(tmp_path / "club.db", settings=Settings(proxies=read_proxies(proxies))) as server:
        async with Client(server.url) as client:
            got = [await client.http.get(f"{server.url}/metrics", headers=way) for way in ways]
            assert [response.status for response in got] == [200, 404, 404, 404]
            assert ["boxnight_sockets" in await each.text() for each in got[:2]] == [True, False]


@pytest.mark.parametrize(("proxies", "another_home"), [([], 429), (["127.0.0.1"], 200)])
async def test_a_tunnel_neither_escapes_the_rates_nor_spends_the_hosts(
    tmp_path, caplog, proxies, another_home
):
    settings = Settings(rates=Rates(rooms=Rate(1, 0.001)), proxies=read_proxies(proxies))
    ways = [
        through_a_tunnel("192.0.2.1"),
        through_a_tunnel("192.0.2.1", forged="192.0.2.7"),
        through_a_tunnel("192.0.2.2"),
        {},
    ]
    with Server(tmp_path / "club.db", settings=settings) as server:
        async with Client(server.url) as client:
            url, body = f"{server.url}/api/rooms", {"game": SHUT}
            got = [await client.http.post(url, json=body, headers=way) for way in ways]
    assert [response.status for response in got] == [200, 429, another_home, 200]
    assert "--trusted-proxy" not in caplog.text


async def test_any_other_unnamed_proxy_is_pointed_out_once(client, caplog):
    for _ in range(2):
        await client.http.get(client.url, headers={"X-Forwarded-For": "192.0.2.1"})
    assert caplog.text.count("--trusted-proxy") == 1


@pytest.mark.parametrize(
    ("flag", "cause"),
    [
        ("--trusted-proxy nginx", "A proxy is an address"),
        ("--public-url club", "http"),
        ("--keep-days nan", "--keep-days"),
        ("--db mysql://club", '"mysql" database'),
    ],
)
def test_a_bad_setting_is_named_in_one_line(flag, cause):
    with pytest.MonkeyPatch.context() as patch:
        # A real start tunes the whole process.
        for tuning in ("gc.freeze", "gc.set_threshold", "sys.setswitchinterval"):
            patch.setattr(tuning, lambda *_: None)
        patch.setattr("boxnight.server.logs.set_up", lambda level: None)
        ran = boxnight(f"serve --host 127.0.0.1 --port 0 {flag}")
    assert (ran.code, ran.err.count("\n")) == (2, 1) and cause in ran.err


async def test_a_misspelt_field_is_refused_rather_than_dropped(client):
    body = {"game": "shut-the-box", "rule": {"tiles": 12}}
    async with client.http.post(f"{client.url}/api/rooms", json=body) as response:
        assert response.status == 400 and '"rule"' in (await response.json())["error"]
