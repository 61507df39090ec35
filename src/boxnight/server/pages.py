"""Serves the files in `web/`. Every link in them is relative, so any sub-path works."""

import gzip
import hashlib
import json
from functools import lru_cache
from pathlib import Path

from aiohttp import hdrs, web

from boxnight.core.errors import NotFoundError
from boxnight.core.text import NAME, QUESTION, THING
from boxnight.rooms.model import address, events, requests, seating
from .callers import SAME_SITE_COOKIE

_WEB = Path(__file__).parent.parent / "web"
# Not the mimetypes module, which on Windows believes whatever the registry says of ".js".
_TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".json": "application/json",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".webmanifest": "application/manifest+json",
}
_LIMITS = {  # for web/net/limits.js
    "name": NAME[1],
    "thing": THING[1],
    "question": QUESTION[1],
    "paste": address.PASTE_LIMIT,
    "colours": events.COLOURS,
    "idle_seconds": requests.IDLE_SECONDS,
    "standstill_seconds": seating.STANDSTILL_SECONDS,
}


class Pages:
    def __init__(self) -> None:
        page = (_WEB / "index.html").read_text(encoding="utf-8")
        self._page = page.replace("{limits}", json.dumps(_LIMITS))
        self._files = {
            path.relative_to(_WEB).as_posix(): path
            for path in _WEB.rglob("*")
            if path.suffix in _TYPES
        }

    def page(self, request: web.Request, status: int = 200) -> web.Response:
        """The one HTML page. Its script reads the address to see which screen is meant."""
        root = "../" * (request.rel_url.raw_path.count("/") - 1) or "./"
        response = web.Response(
            text=self._page.replace("{root}", root),
            status=status,
            content_type="text/html",
            headers={hdrs.CACHE_CONTROL: "no-cache"},
        )
        response.set_cookie(SAME_SITE_COOKIE, "page", httponly=True, samesite="Strict")
        return response

    async def file(self, request: web.Request) -> web.Response:
        path = self._files.get(request.match_info["name"])
        if path is None:
            raise NotFoundError.of("no_such_file")
        plain, packed, etag = _read(path, path.stat().st_mtime_ns)
        headers = {"ETag": etag, "Cache-Control": "no-cache", "Vary": "Accept-Encoding"}
        if request.headers.get(hdrs.IF_NONE_MATCH) == etag:
            return web.Response(status=304, headers=headers)
        pack = "gzip" in request.headers.get(hdrs.ACCEPT_ENCODING, "")
        return web.Response(
            body=packed if pack else plain,
            content_type=_TYPES[path.suffix],
            headers=headers | ({"Content-Encoding": "gzip"} if pack else {}),
        )


@lru_cache(maxsize=256)
def _read(path: Path, _modified: int) -> tuple[bytes, bytes, str]:
    plain = path.read_bytes()
    return plain, gzip.compress(plain), f'W/"{hashlib.sha256(plain).hexdigest()[:16]}"'
