"""Where a phone can reach this computer, and the link and QR code that bring it to a room."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv4Network, ip_address
from typing import Literal, NamedTuple

import ifaddr
import segno
from yarl import URL

Reach = Literal["this-computer", "this-wifi", "anywhere"]

EVERY_ADDRESS = ("", "0.0.0.0", "::")
_VIRTUAL = re.compile(
    r"^(br-|veth|virbr|lx[cd]|cni|podman|vmnet|vbox|u?tun|tap|wg|zt|ppp|ipsec|bridge\d)"
    r"|docker|tailscale|zerotier|wireguard|nordlynx|vpn|virtual|vmware|hyper-v|wsl",
    re.IGNORECASE,
)
_OVERLAY = IPv4Network("100.64.0.0/10")
# Home routers favour the first of these, and container networks the last.
_LIKELY = [IPv4Network(net) for net in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")]
_HOME_NAMES = (".local", ".lan", ".home", ".home.arpa", ".internal")


class Interface(NamedTuple):
    name: str
    address: IPv4Address
    prefix: int


def interfaces() -> list[Interface]:
    return [
        Interface(adapter.nice_name, IPv4Address(ip.ip), ip.network_prefix)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    ]


def best_first(found: Iterable[Interface]) -> list[str]:
    """Addresses in the order that a phone on the same Wi-Fi is likely to reach them."""

    def doubt(interface: Interface) -> tuple[bool, int]:
        name, address, prefix = interface
        virtual = bool(_VIRTUAL.search(name)) or address in _OVERLAY or prefix >= 31
        return virtual, next((n for n, net in enumerate(_LIKELY) if address in net), len(_LIKELY))

    usable = [i for i in found if not (i.address.is_loopback or i.address.is_link_local)]
    return [str(interface.address) for interface in sorted(usable, key=doubt)]


def urls(host: str, port: int) -> list[str]:
    """The addresses of a server that listens on `host`, best first."""
    hosts = [host]
    if host in EVERY_ADDRESS:
        hosts = best_first(interfaces()) or ["localhost"]
    return [f"http://{f'[{name}]' if ':' in name else name}:{port}/" for name in hosts]


def reach(host: str) -> Reach:
    """Who can open a link to `host`."""
    try:
        address = ip_address(host)
    except ValueError:
        if host == "localhost" or host.endswith(".localhost"):
            return "this-computer"
        return "this-wifi" if "." not in host or host.endswith(_HOME_NAMES) else "anywhere"
    if address.is_loopback or address.is_unspecified:
        return "this-computer"
    return "anywhere" if address.is_global else "this-wifi"


@dataclass(frozen=True)
class Site:
    """Where the server listens, and the address it has been told to give out."""

    host: str
    port: int
    public_url: URL | None = None

    def own_url(self) -> str:
        """The address for a browser on this computer."""
        host = "localhost" if self.host in EVERY_ADDRESS else self.host
        return urls(host, self.port)[0]

    def urls(self, page: URL | None = None) -> list[URL]:
        """Addresses for friends, best first. `page` is where the asker found the home page."""
        if self.public_url:
            return [self.public_url]
        if page and not self._is_own_loopback(page):
            return [page]  # it worked for the asker, through whatever proxy lies between
        # Looked up each time, since a laptop changes networks.
        return [URL(url) for url in urls(self.host, self.port)]

    def invite(self, code: str, page: URL | None, address: str | None) -> dict[str, object]:
        """`address` is the one that the room's host has given, if any."""
        best, *others = (url / code for url in ([URL(address)] if address else self.urls(page)))
        return {
            "url": str(best),
            "reach": reach(best.raw_host or ""),
            "others": [str(url) for url in others],
            "port": self.port,
            "qr": segno.make_qr(str(best)).svg_data_uri(border=2, omitsize=True, light="#fff"),
        }

    def _is_own_loopback(self, page: URL) -> bool:
        local = reach(page.raw_host or "") == "this-computer"
        return local and page.port == self.port and page.path == "/"
