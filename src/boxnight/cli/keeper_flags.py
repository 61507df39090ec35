"""The flags that name a language model for the computer Keeper."""

import os
import re
from typing import TYPE_CHECKING, Annotated

import typer

from boxnight.core.errors import MalformedError

if TYPE_CHECKING:
    from yarl import URL

    from boxnight.whats_in_the_box.family import LazyResources
    from boxnight.whats_in_the_box.opinions import Opinions

_KEY = "BOXNIGHT_KEEPER_KEY"

KeeperUrl = Annotated[
    str | None,
    typer.Option(
        "--keeper-url",
        envvar="BOXNIGHT_KEEPER_URL",
        metavar="URL",
        help="A chat-completions service, for questions that the Keeper does not understand."
        f" It is sent the secret. Put any key in {_KEY}.",
    ),
]
KeeperModel = Annotated[
    str | None,
    typer.Option(
        "--keeper-model",
        envvar="BOXNIGHT_KEEPER_MODEL",
        metavar="NAME",
        help="The model to ask at --keeper-url.",
    ),
]


def opinions_from(
    url: str | None, model: str | None, resources: "LazyResources"
) -> "Opinions | None":
    url, model = (url or "").strip(), (model or "").strip()
    if not (url or model):
        return None
    if not model:
        raise MalformedError("--keeper-url needs --keeper-model, the name of the model to ask.")
    if not url:
        raise MalformedError("--keeper-model needs --keeper-url, such as http://localhost:11434.")
    key = os.environ.get(_KEY, "").strip()
    if not (key.isascii() and key.isprintable()):
        raise MalformedError(f"{_KEY} must be one line of ASCII.")

    from boxnight.whats_in_the_box.chat_service import ChatService
    from boxnight.whats_in_the_box.opinions import Opinions

    return Opinions(ChatService(_endpoint(url), model, key), resources)


def _endpoint(text: str) -> "URL":
    from boxnight.rooms.model.address import read_url

    # A refusal quotes the address, so it is not shown the parts that may hold a key.
    address, _, query = text.partition("?")
    if re.match(r"([^/]*//)?[^/]*@", address):
        raise MalformedError(f"--keeper-url takes no name or password. Put the key in {_KEY}.")
    if re.fullmatch(r"[^/]+:\d+(/.*)?", address):
        address = f"http://{address}"
    try:
        url = read_url(address)
    except MalformedError as error:
        raise MalformedError(f"--keeper-url: {error}") from None
    if not url.path.endswith("/chat/completions/"):
        url /= "chat/completions" if re.search(r"/v\d", url.path) else "v1/chat/completions"
    return url.with_path(url.path.rstrip("/")).with_query(query)
