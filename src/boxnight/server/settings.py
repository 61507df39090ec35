"""What whoever runs a server may choose."""

from dataclasses import dataclass, field
from ipaddress import IPv4Network, IPv6Network, ip_network

from boxnight.core.chance import UNPREDICTABLE, Chance
from boxnight.core.errors import MalformedError
from boxnight.core.table import Tables
from boxnight.core.text import quote
from boxnight.games import TABLES
from boxnight.rooms.limits import Limits
from .rates import Rates

Network = IPv4Network | IPv6Network


@dataclass(frozen=True)
class Settings:
    limits: Limits = field(default_factory=Limits)
    rates: Rates | None = field(default_factory=Rates)  # None for no rate limits
    tables: Tables = field(default_factory=lambda: TABLES)
    chance: Chance = UNPREDICTABLE
    proxies: tuple[Network, ...] = ()  # whose forwarded headers are believed


def read_proxies(given: list[str]) -> tuple[Network, ...]:
    names = " ".join(given).replace(",", " ").split()
    return tuple(map(_read_network, names))


def _read_network(name: str) -> Network:
    try:
        return ip_network(name, strict=False)
    except ValueError:
        raise MalformedError(
            f"A proxy is an address such as 127.0.0.1 or 10.0.0.0/8, not {quote(name)}."
        ) from None
