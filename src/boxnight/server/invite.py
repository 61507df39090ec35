"""The link and QR code that bring a friend to a room."""

from dataclasses import dataclass

import segno
from yarl import URL

from boxnight.server import addresses


@dataclass(frozen=True)
class Site:
    """Where the server listens, and the address it has been told to give out."""

    host: str
    port: int
    public_url: URL | None = None

    def own_url(self) -> str:
        """The address for a browser on this computer."""
        host = "localhost" if self.host in addresses.EVERY_ADDRESS else self.host
        return addresses.urls(host, self.port)[0]

    def urls(self, page: URL | None = None) -> list[URL]:
        """Addresses for friends, best first. `page` is where the asker found the home page."""
        if self.public_url:
            return [self.public_url]
        if page and not self._is_own_loopback(page):
            return [page]  # it worked for the asker, through whatever proxy lies between
        # Looked up each time, since a laptop changes networks.
        return [URL(url) for url in addresses.urls(self.host, self.port)]

    def invite(self, code: str, page: URL | None, address: str | None) -> dict[str, object]:
        """`address` is the one that the room's host has given, if any."""
        best, *others = (url / code for url in ([URL(address)] if address else self.urls(page)))
        return {
            "url": str(best),
            "reach": addresses.reach(best.raw_host or ""),
            "others": [str(url) for url in others],
            "port": self.port,
            "qr": segno.make_qr(str(best)).svg_data_uri(border=2, omitsize=True, light="#fff"),
        }

    def _is_own_loopback(self, page: URL) -> bool:
        local = addresses.reach(page.raw_host or "") == "this-computer"
        return local and page.port == self.port and page.path == "/"
