"""The address at which friends reach a server."""

from yarl import URL

from boxnight.errors import MalformedError
from boxnight.text import quote

_URL_LIMIT = 300


def read_url(text: str) -> URL:
    """A site's address, ending in a slash so that a code can follow it."""
    try:
        url = URL(text.strip())
    except ValueError:
        url = URL()
    if url.scheme not in ("http", "https") or not url.raw_host or len(str(url)) > _URL_LIMIT:
        raise MalformedError(f"{quote(text)} is not a web address such as https://example.org/.")
    return url.origin().with_path(url.path.rstrip("/") + "/")
