"""The address at which friends reach a server."""

import re
from ipaddress import ip_address

from yarl import URL

from boxnight.core.errors import MalformedError
from boxnight.core.text import is_visible, quote
from .codes import LETTERS

_URL_LIMIT = 300
PASTE_LIMIT = 4000

_HOST_NAME = re.compile(r"(?!https?$)(\w[\w-]*\.)*(?!\d+\.?$)\w[\w-]*\.?")
_IPV6 = r"\[[\da-f]*:[\da-f:]*\]"
_INSIDE_PUNCTUATION = re.compile(rf"(?:{_IPV6}|\w)(?:\W*?(?:{_IPV6}|[\w/]))*")
# A link, and the word after it unless that is another link.
_LINK = re.compile(r'(https?://(?!https?:)[^\s|<>"]*)(?= (?!\S*://)(\S+)|)', re.IGNORECASE)
# With no scheme to vouch for it, a plain word or an email address is not taken for a host.
_BARE_ADDRESS = re.compile(rf"([\w-]+(\.[\w-]+)+|localhost|{_IPV6})(:\d+)?([/?#].*)?")
_REST_OF_AN_ADDRESS = re.compile(r"[\w-]*\.[a-z]{2}|[/:]\w")
_ROOM = re.compile(rf"/([{LETTERS}]{{4,12}}|[{LETTERS.lower()}]{{4}})(/[Tt][Vv])?/$")
_QUICK_TUNNEL = re.compile(r"https://(?!api\.)[\w-]+\.trycloudflare\.com\b")
# A tunnel also prints its makers' pages, and the address on this computer that it leads to.
_BESIDE_A_TUNNEL = re.compile(
    r"https?://((\w+\.|api\.try)?cloudflare\.com|github\.com|localhost|127\.[\d.]+)(?![\w-])"
)


def read_url(text: str) -> URL:
    """A site's address, ending in a slash so that a code can follow it."""
    written = text.strip()
    if any(char.isspace() or not char.isprintable() for char in written):
        raise _refusal(text, "space")
    try:
        url = URL(written)
        length = len(str(url))
    except (ValueError, IndexError):  # yarl raises the second for "https://[]@/"
        raise _refusal(text, "host_or_port") from None
    if url.scheme not in ("http", "https"):
        raise _refusal(text, "scheme")
    if not _is_a_host(url.raw_host or ""):
        raise _refusal(text, "host")
    if length > _URL_LIMIT:
        raise _refusal(text, "length")
    return url.origin().with_path(url.path.rstrip("/") + "/")


def find_address(pasted: str) -> URL:
    """The site in what a host pasted: its address, a room's link, or all that a tunnel printed."""
    if len(pasted) > PASTE_LIMIT:
        raise MalformedError.of("paste_too_long", most=PASTE_LIMIT)
    text = " ".join("".join(filter(is_visible, word)) for word in pasted.split())
    links = _LINK.findall(text)
    if not links:
        bare = _trimmed(text)
        if not _BARE_ADDRESS.fullmatch(bare):
            raise _refusal(text, "space" if " " in bare else "host")
        return _site(f"https://{bare}")
    if " " in text:
        links = [found for found in links if _QUICK_TUNNEL.match(found[0])] or [
            found for found in links if not _BESIDE_A_TUNNEL.match(found[0])
        ]
    for link, next_word in links:
        if _may_be_cut(link, next_word):
            raise _refusal(f"{link} {next_word}", "space")
    sites = {_site(link) for link, _ in links}
    if len(sites) != 1:
        raise MalformedError.of("several_addresses" if sites else "no_public_address")
    return sites.pop()


def _may_be_cut(link: str, next_word: str) -> bool:
    """Whether the two could be halves of one address, with a stray space between them."""
    if _REST_OF_AN_ADDRESS.match(next_word):
        return True
    host, _, path = link.partition("://")[2].partition("/")
    in_its_path = path[-1:].isalnum() and not _ROOM.search(f"/{path}/")
    return next_word[:1].isalnum() and (in_its_path or "." not in host.rstrip("."))


def _site(link: str) -> URL:
    url = read_url(_trimmed(link))
    return url.with_path(_ROOM.sub("/", url.path))


def _trimmed(link: str) -> str:
    """Without the punctuation of a sentence round it."""
    found = _INSIDE_PUNCTUATION.search(link)
    return found[0] if found else link


def _is_a_host(host: str) -> bool:
    try:
        ip_address(host)
    except ValueError:
        return _HOST_NAME.fullmatch(host) is not None
    return True


def _refusal(text: str, fault: str) -> MalformedError:
    return MalformedError.of("bad_address", given=quote(text), fault=fault, most=_URL_LIMIT)
