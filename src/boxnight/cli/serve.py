"""`boxnight serve`."""

import math
import os
import sys
import threading
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from boxnight.rooms.limits import Limits
from .keeper_flags import KeeperModel, KeeperUrl, opinions_from
from .output import print_qr_code

if TYPE_CHECKING:
    from boxnight.server.addresses import Site

_USUAL = Limits()
_PHONE = {"this-wifi": "a phone on this Wi-Fi", "anywhere": "a phone"}


def _option(name: str, text: str, **more: Any) -> Any:
    """A flag, and its twin in the environment."""
    variable = f"BOXNIGHT_{name.upper().replace('-', '_')}"
    return typer.Option(f"--{name}", envvar=variable, help=text, **more)


Database = Annotated[
    str | None, _option("db", "A file or a postgresql:// URL. By default, in your data folder.")
]


def serve(
    host: Annotated[str, _option("host", "The address to listen on.")] = "0.0.0.0",
    port: Annotated[
        int | None, _option("port", "By default 8420, or the next free port.", min=0, max=65535)
    ] = None,
    db: Database = None,
    public_url: Annotated[
        str | None, _option("public-url", "The address to put in links and QR codes.")
    ] = None,
    trusted_proxy: Annotated[
        list[str] | None,
        _option("trusted-proxy", "An address or network whose forwarded headers are believed."),
    ] = None,
    no_rate_limits: Annotated[
        bool, _option("no-rate-limits", "Never limit how fast clients may act.")
    ] = False,
    max_rooms: Annotated[
        int, _option("max-rooms", "The most rooms in the database.", min=1)
    ] = _USUAL.rooms,
    max_sockets: Annotated[
        int, _option("max-sockets", "The most open sockets.", min=1, max=10**6)
    ] = _USUAL.sockets,
    idle_seconds: Annotated[
        float, _option("idle-seconds", "How long an empty room stays in memory.", min=1)
    ] = _USUAL.idle_seconds,
    keep_days: Annotated[
        float, _option("keep-days", "How long a room outlasts its last action. 0: for ever.", min=0)
    ] = _USUAL.keep_days,
    log_level: Annotated[
        Literal["info", "warning", "error"], _option("log-level", "The least that is logged.")
    ] = "info",
    open_browser: Annotated[bool, typer.Option("--open", help="Open the browser too.")] = False,
    keeper_url: KeeperUrl = None,
    keeper_model: KeeperModel = None,
) -> None:
    """Serve both games to the browsers on your network.

    Example: boxnight serve --port 9000 --db club.db
    """
    from boxnight.core.table import Tables
    from boxnight.games import TABLES
    from boxnight.rooms.model.address import read_url
    from boxnight.server import logs
    from boxnight.server.addresses import Site
    from boxnight.server.listening import listen
    from boxnight.server.rates import Rates
    from boxnight.server.run import run
    from boxnight.server.settings import Settings, read_proxies
    from boxnight.whats_in_the_box import family
    from boxnight.whats_in_the_box.table import WhatsInTheBoxTable

    if math.isnan(idle_seconds + keep_days):
        raise typer.BadParameter("--idle-seconds and --keep-days must be numbers.")
    url = None if public_url is None else read_url(public_url)
    tables = Tables(TABLES)
    if opinions := opinions_from(keeper_url, keeper_model, family.resources):
        tables.add(WhatsInTheBoxTable(family.resources, opinions))
    settings = Settings(
        Limits(
            rooms=max_rooms, sockets=max_sockets, idle_seconds=idle_seconds, keep_days=keep_days
        ),
        rates=None if no_rate_limits else Rates(),
        tables=tables,
        proxies=read_proxies(trusted_proxy or []),
    )
    if own := family.files():
        family.catalogue(own)  # a mistake is better found now than in the middle of a game
    logs.set_up(log_level)
    with listen(host, port) as listener:
        site = Site(host, listener.getsockname()[1], url)

        def on_ready() -> None:
            _announce(site)
            if open_browser:
                _open(site.own_url())

        run(listener, site, db, settings, on_ready)


def _announce(site: "Site") -> None:
    from boxnight.server.addresses import reach

    best, *others = site.urls()
    who = reach(best.raw_host or "")
    print("Boxnight is ready.\n")
    if who == "this-computer":
        print(f"It opens only on this computer, so phones cannot join: {best}")
    elif print_qr_code(str(best)):
        print(f"Point {_PHONE[who]} at the code above, or open: {best}")
    else:
        print(f"On {_PHONE[who]}, open: {best}")
    if others:
        print("If a phone cannot reach that, try:", *others)
    if who != "this-computer":
        print("On this computer:", site.own_url())
    print("Every move is saved. Ctrl-C stops the server.", flush=True)


def _open(url: str) -> None:
    import webbrowser

    # With no desktop, the fallback is a text browser that would take over this terminal.
    if sys.platform != "linux" or {"DISPLAY", "WAYLAND_DISPLAY", "BROWSER"} & os.environ.keys():
        threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()
