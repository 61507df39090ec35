"""Where a request comes from. Forwarded headers are believed only from a named proxy."""

import logging
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

from aiohttp import hdrs, web
from yarl import URL

from boxnight.core.errors import BoxnightError
from .settings import Network

# The page sets it, and a browser sends it back only from pages of the same site.
SAME_SITE_COOKIE = "boxnight"
_CLOUDFLARE = "CF-Connecting-IP"
_FORWARDING = (
    hdrs.FORWARDED,
    hdrs.X_FORWARDED_FOR,
    hdrs.X_FORWARDED_HOST,
    "X-Real-IP",
    _CLOUDFLARE,
)

_log = logging.getLogger(__name__)


class Callers:
    def __init__(self, proxies: tuple[Network, ...], public_url: URL | None) -> None:
        self._proxies = proxies
        self._public_url = public_url
        self._warned = False

    def address(self, request: web.Request) -> str:
        """What rate limits count by. A home has one IPv4 address, or a /64 of IPv6."""
        address = _read_address(request.remote or "")
        is_tunnel = _CLOUDFLARE in request.headers and address and address.is_loopback
        if is_tunnel and not self._is_proxy(address):
            # Its word is not taken, since a plain proxy would pass on a forged header. All who
            # come through it count as one home, apart from the host's own browser.
            return "tunnel"
        hops = ",".join(request.headers.getall(hdrs.X_FORWARDED_FOR, ())).split(",")
        if hops[0] and not self._proxies and not self._warned:
            self._warned = True
            _log.warning(
                "Requests come through %s, so its clients share one set of rate limits. "
                "If it is your proxy, name it with --trusted-proxy.",
                address,
            )
        # From the right, since a client can begin the list with anything.
        while hops and self._is_proxy(address) and (hop := _read_address(hops.pop())):
            address = hop
        if isinstance(address, IPv6Address):
            return str(ip_network((int(address), 64), strict=False))
        return str(address)

    def site(self, request: web.Request) -> URL | None:
        """The address of the home page as the caller knows it, as far as the headers tell."""
        scheme = "https" if self._forwarded(request, hdrs.X_FORWARDED_PROTO) == "https" else "http"
        host = self._forwarded(request, hdrs.X_FORWARDED_HOST) or request.headers.get(hdrs.HOST)
        origin = _read_origin(f"{scheme}://{host or ''}")
        prefix = self._forwarded(request, "X-Forwarded-Prefix").strip("/")
        return origin and origin.with_path(f"/{prefix}/" if prefix else "/")

    def check_origin(self, request: web.Request, room_address: str | None = None) -> None:
        """Refuses a page of another site. A program sends no Origin, and is welcome."""
        if hdrs.ORIGIN not in request.headers:
            return
        origin = _read_origin(request.headers[hdrs.ORIGIN])
        named = (_read_origin(str(url)) for url in (self._public_url, room_address) if url)
        hosts = request.headers.get(hdrs.HOST, ""), self._forwarded(request, hdrs.X_FORWARDED_HOST)
        if origin and (origin in named or any(_serves(host, origin) for host in hosts)):
            return
        # A plain proxy puts its own idea in Host, which leaves only the browser's word.
        word = request.headers.get("Sec-Fetch-Site")
        if not (word == "same-origin" if word else SAME_SITE_COOKIE in request.cookies):
            raise BoxnightError.of("foreign_origin")

    def _forwarded(self, request: web.Request, header: str) -> str:
        if header not in request.headers or not self._is_proxy(_read_address(request.remote or "")):
            return ""
        return request.headers.getall(header)[-1].split(",")[-1].strip()

    def _is_proxy(self, address: IPv4Address | IPv6Address | None) -> bool:
        return address is not None and any(address in proxy for proxy in self._proxies)


def is_forwarded(request: web.Request) -> bool:
    """Whether a proxy or a tunnel has passed the request on. A caller cannot remove the signs."""
    return any(header in request.headers for header in _FORWARDING)


def _read_address(text: str) -> IPv4Address | IPv6Address | None:
    try:
        address = ip_address(text.strip())
    except ValueError:
        return None
    return (address.ipv4_mapped or address) if isinstance(address, IPv6Address) else address


def _read_origin(text: str) -> URL | None:
    try:
        url = URL(text)
        if url.scheme not in ("http", "https") or not url.host:
            return None
        port = None if url.is_default_port() else url.port
        return URL.build(scheme=url.scheme, host=url.host, port=port)
    except ValueError:
        return None


def _serves(host: str, origin: URL) -> bool:
    """Without a port, any will do: nginx's `$host` drops it."""
    same = _read_origin(f"{origin.scheme}://{host}")
    has_port = ":" in host.rpartition("]")[2]
    return same is not None and (same == origin if has_port else same.host == origin.host)
