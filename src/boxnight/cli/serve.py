"""`boxnight serve`."""

import os
import sys
import threading
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from boxnight.server.invite import Site

_WHO = {
    "this-computer": "It opens only on this computer, so phones cannot join",
    "this-wifi": "Point a phone on this Wi-Fi at the code above, or open",
    "anywhere": "Point a phone at the code above, or open",
}


def serve(
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "0.0.0.0",
    port: Annotated[
        int | None, typer.Option(min=0, max=65535, help="By default 8420, or the next free port.")
    ] = None,
    db: Annotated[
        str | None, typer.Option(help="The database. By default a file in your data folder.")
    ] = None,
    public_url: Annotated[
        str | None, typer.Option(help="The address to put in links and QR codes.")
    ] = None,
    no_rate_limits: Annotated[
        bool, typer.Option("--no-rate-limits", help="Never limit how fast clients may act.")
    ] = False,
    open_browser: Annotated[bool, typer.Option("--open", help="Open the browser too.")] = False,
) -> None:
    """Serve both games to the browsers on your network.

    Example: boxnight serve --port 9000 --db club.db
    """
    from boxnight.rooms.address import read_url
    from boxnight.server.invite import Site
    from boxnight.server.listening import listen
    from boxnight.server.run import run

    url = None if public_url is None else read_url(public_url)
    with listen(host, port) as listener:
        site = Site(host, listener.getsockname()[1], url)

        def on_ready() -> None:
            _announce(site)
            if open_browser:
                _open(site.own_url())

        run(listener, site, db, on_ready)


def _announce(site: "Site") -> None:
    import segno

    from boxnight.server.addresses import reach

    best, *others = site.urls()
    who = reach(best.raw_host or "")
    print("Boxnight is ready.\n")
    if who != "this-computer":
        unicode = (sys.stdout.encoding or "").lower().startswith("utf")
        segno.make_qr(str(best)).terminal(compact=unicode, border=2)
    print(f"{_WHO[who]}: {best}")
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
