"""Names, links and addresses as people type and paste them."""

import sys
import unicodedata
from urllib.parse import quote, urljoin

import pytest
from hypothesis import given
from hypothesis import strategies as st
from yarl import URL

from boxnight.core.errors import MalformedError
from boxnight.core.text import NAME, typed
from boxnight.rooms.model.address import find_address, read_url
from tests.rooms.playing import SHUT, WHATS, room
from tests.support.records import replay

TUNNEL = "https://some-words.trycloudflare.com"
BANNER_LINE = f"2026-01-01T00:00:00Z INF |  {TUNNEL}   |"
BEFORE_THE_BANNER = """\
2026-01-01T00:00:00Z INF See the Terms of Use (https://www.cloudflare.com/website-terms/), and
follow: https://developers.cloudflare.com/cloudflare-one/connections/connect-apps
2026-01-01T00:00:00Z INF Requesting new quick Tunnel on trycloudflare.com...
"""
BANNER = f"""{BEFORE_THE_BANNER}\
2026-01-01T00:00:00Z INF +------------------------------------------+
{BANNER_LINE}
2026-01-01T00:00:00Z INF Settings: map[protocol:quic url:http://localhost:8420]
2026-01-01T00:00:00Z INF Starting metrics server on 127.0.0.1:20241/metrics
"""


@pytest.mark.parametrize(
    "blank",
    [
        *"\u3164\u115f\u1160\uffa0\u2800\ufe0f\u034f\u180f\u2065\ufff0\u200b\u00ad\u3000",
        *"\U000e0041\U000e0100\U000e0fff\U0001d159\u0301\u20e3\u0903",
        "\u3164 \u2800\u200d\u0301",
    ],
    ids=ascii,
)
def test_a_name_that_draws_nothing_is_refused(blank):
    with pytest.raises(MalformedError, match="cannot be blank"):
        typed(blank, *NAME)


@pytest.mark.parametrize(
    "name",
    [
        *["Zoe\u0308", "\ubbfc\uc900", "\u0930\u093f\u092f\u093e", "\u0639\u0644\u06cc", "?"],
        *["\u2801\u2800\u2803", "1\ufe0f\u20e3", "\U0001f1ec\U0001f1e7", "\u2764\ufe0f"],
        "\U0001f469\u200d\U0001f469\u200d\U0001f467",
        "\U0001f3f4\U000e0067\U000e0062\U000e0077\U000e006c\U000e0073\U000e007f",
    ],
    ids=ascii,
)
def test_names_in_any_script_and_emoji_are_kept(name):
    assert typed(name, *NAME) == name


def test_an_emoji_that_is_newer_than_python_is_a_name():
    later = map(chr, range(ord("\U0001fae0"), sys.maxunicode))
    newest = next(char for char in later if unicodedata.category(char) == "Cn")
    assert typed(newest, *NAME) == newest


async def test_a_table_takes_no_invisible_player_thing_or_question(client):
    code, (ann, bo) = await client.table(WHATS, ["Ann", "Bo"])
    seats = f"{client.url}/api/rooms/{code}/seats"
    async with client.http.post(seats, json={"name": "\u3164"}) as response:
        assert (response.status, await response.json()) == (
            400,
            {"error": "A name cannot be blank.", "code": "blank", "args": {"what": "name"}},
        )
    assert "blank" in await ann.refusal("hide", thing="\u2800")
    await ann.do("hide", thing="corkscrew")
    assert "blank" in await bo.refusal("ask", text="\u3164")


def test_a_record_with_invisible_words_still_opens():
    state = replay(
        b'{"game": "whats-in-the-box", "players": ["\\u3164", "Bo"]}\n'
        b'{"seat": 0, "do": "hide", "thing": "\\u2800"}\n'
        b'{"seat": 1, "do": "ask", "text": "\\u3164"}\n'
        b'{"do": "join", "name": "\\uffa0"}'
    )
    assert state.players == ("\u3164", "Bo", "\uffa0")


async def fetch(client, path):
    url = URL(f"{client.url}/{quote(path)}", encoded=True)
    async with client.http.get(url, allow_redirects=False) as response:
        return response.status, response.headers.get("Location")


async def test_a_link_that_ends_in_punctuation_leads_to_its_room_under_any_sub_path(client):
    code = await client.open_room(SHUT)
    endings = [*".),!]>}\"'_*\u2026\u201d\u200b\u3164\u3002 ", ").", "...", "/.)", "/)", "//"]
    links = {code + ending: code for ending in endings}
    links |= {f"{code}/tv{ending}": f"{code}/tv" for ending in [*endings, "/"]}
    links[f"{code.lower()}/TV"] = f"{code}/tv"
    for given_link, clean in links.items():
        status, location = await fetch(client, given_link)
        assert status == 302, given_link
        # One slash for another, since urljoin merges them and a browser does not.
        behind_a_proxy = "https://club.example/games/" + quote(given_link).replace("//", "/-/")
        assert urljoin(behind_a_proxy, location) == f"https://club.example/games/{clean}"
    for clean in (code, code.lower(), f"{code}/", f"{code}/tv"):
        assert await fetch(client, clean) == (200, None)
    for wrong in ("AAAA.", f"{code}B.", f"{code}/other", "."):
        assert (await fetch(client, wrong))[0] == 404


@pytest.mark.parametrize(
    ("pasted", "address"),
    [
        (BANNER_LINE, TUNNEL),
        (BANNER, TUNNEL),
        (BANNER.replace("\n", " "), TUNNEL),
        (f"Use <{TUNNEL}>, please", TUNNEL),
        (f"({TUNNEL}\u200b).", TUNNEL),
        (f"{TUNNEL}/BCDF", TUNNEL),
        (f"https://{TUNNEL}", TUNNEL),
        (f"{TUNNEL}/bcdf/tv?from=chat", TUNNEL),
        (f"Join us at {TUNNEL}/BCDF tonight", TUNNEL),
        ("|  some-words.trycloudflare.com  |", TUNNEL),
        ("Forwarding  https://ab.example -> http://localhost:8420", "https://ab.example"),
        ("HTTPS://Club.Example/games/BCDF.", "https://club.example/games"),
        ("club.example:8443/games", "https://club.example:8443/games"),
        ("http://192.168.1.5:8420", "http://192.168.1.5:8420"),
        ("http://localhost:8420", "http://localhost:8420"),
        ("http://attic:8420/", "http://attic:8420"),
        ("(http://[2001:db8::1]).", "http://[2001:db8::1]"),
        ("b\u00fccher.example", "https://xn--bcher-kva.example"),
    ],
)
def test_the_address_is_taken_from_what_was_pasted(pasted, address):
    assert str(find_address(pasted)) == f"{address}/"


@pytest.mark.parametrize(
    ("pasted", "why"),
    [
        ("https://my server.example", "space"),
        ("https://my server", "space"),
        ("https:// far.example", "space"),
        ("https://some-words.trycloud flare.com", "space"),
        ("https://club.example/our games", "space"),
        ("club.example/our games", "space"),
        ("some words.trycloudflare.com", "space"),
        *((hostless, "host") for hostless in ("", "https://", "https://.", "https:///BCDF")),
        *((hostless, "host") for hostless in ("hello", "ann@far.example", "ftp://far.example")),
        ("https://far..example", "host"),
        ("https://[]@/", "host"),
        ("https://192.168.1", "host"),
        ("https://far.example:99999", "port"),
        ("https://far.example/" + "a" * 300, "300 characters"),
        ("https://one.example or https://two.example", "more than one"),
        (BEFORE_THE_BANNER, "no address"),
        pytest.param(BANNER * 10, "4,000", id="long"),
    ],
)
def test_an_address_that_would_make_a_broken_link_is_refused_with_a_reason(pasted, why):
    with pytest.raises(MalformedError, match=why):
        find_address(pasted)


@given(st.lists(st.sampled_from(["https://", "a", "B.c", "BCDF", "1", *" ./:[]@%|?#"])))
def test_any_text_gives_a_link_on_a_host_or_a_refusal(parts):
    try:
        address = find_address("".join(parts))
    except MalformedError:
        return
    link = URL(str(address / "BCDF"))
    assert link.raw_host and link.path.endswith("/BCDF") and " " not in str(link)


@pytest.mark.parametrize(
    ("flag", "why"),
    [
        ("https://my server.example", "space"),
        ("https://club.example/our games", "space"),
        ("https://", "host"),
        ("https://...", "host"),
        ("https://https://club.example", "host"),
        ("https://<your-domain>", "host"),
        ("club.example", "must start with https://"),
    ],
)
def test_a_public_url_must_be_exactly_an_address(flag, why):
    with pytest.raises(MalformedError, match=why):
        read_url(flag)


async def test_the_host_pastes_a_tunnels_banner(client):
    _, (ann, _) = await client.table(SHUT, ["Ann", "Bo"], start=False)
    await ann.do("set_address", url=BANNER)
    assert room(ann)["address"] == f"{TUNNEL}/"
