"""A host's chat-completions service, from which one word is taken and nothing else.

What it sends may quote the secret or the key, so none of that is ever logged.
"""

import asyncio
import logging
import math
from collections.abc import Collection
from http import HTTPStatus
from typing import Annotated

import aiohttp
import msgspec
from msgspec import Meta, Struct
from yarl import URL

SECONDS = 8.0  # in all, from looking up its address to its last byte
MOST_BYTES = 1 << 18
MOST_AT_ONCE = 32
LEAST_CHANCE = 0.9

_AROUND_A_WORD = " \t\r\n.!*\"'"
_WITH_CHANCES = {"logprobs": True, "top_logprobs": 5}
_log = logging.getLogger(__name__)


class _Token(Struct):
    token: str
    logprob: float
    top_logprobs: "list[_Token] | None" = None


class _Tokens(Struct):
    content: list[_Token] | None = None


class _Message(Struct):
    content: str | None = None


class _Choice(Struct):
    message: _Message
    logprobs: _Tokens | None = None


class _Completion(Struct):
    choices: Annotated[list[_Choice], Meta(min_length=1)]


class ChatService:
    def __init__(self, url: URL, model: str, key: str = "") -> None:
        self._url, self._model = url, model
        self._headers = {"Accept-Encoding": "identity"}
        if key:
            self._headers["Authorization"] = f"Bearer {key}"
        self._places = asyncio.Semaphore(MOST_AT_ONCE)
        self._fault: str | None = None

    async def one_of(self, words: Collection[str], system: str, user: str) -> str | None:
        """Its reply in lower case, if that is just one of `words`, and it is sure. Never raises."""
        if self._places.locked():
            return None
        try:
            async with self._places, asyncio.timeout(SECONDS):
                choice = await self._complete(system, user)
        except Exception as error:
            self._report(_fault(error))
            return None
        word = _bare(choice.message.content or "")
        self._report(None if word in words else "it did not reply with one of the words asked for")
        return word if word in words and _chance(word, choice) >= LEAST_CHANCE else None

    async def _complete(self, system: str, user: str) -> _Choice:
        messages = [{"role": "system", "content": system}, {"role": "user", "content": user}]
        # There is room for more than the word, or "No idea" would be cut down to a No.
        body = {"model": self._model, "messages": messages, "temperature": 0, "max_tokens": 12}
        async with aiohttp.ClientSession(headers=self._headers, auto_decompress=False) as http:
            try:
                return await self._post(http, body | _WITH_CHANCES)
            except aiohttp.ClientResponseError as error:
                if error.status != HTTPStatus.BAD_REQUEST:
                    raise
            return await self._post(http, body)  # some refuse what they cannot give

    async def _post(self, http: aiohttp.ClientSession, body: object) -> _Choice:
        async with http.post(self._url, json=body, allow_redirects=False) as response:
            if response.status != HTTPStatus.OK:
                raise aiohttp.ClientResponseError(response.request_info, (), status=response.status)
            data = bytearray()
            while chunk := await response.content.read(MOST_BYTES - len(data)):
                data += chunk
        return msgspec.json.decode(data, type=_Completion).choices[0]

    def _report(self, fault: str | None) -> None:
        """Once, and not for every question that meets the same fault."""
        if fault and fault != self._fault:
            _log.warning("The Keeper goes without its language model: %s.", fault)
        self._fault = fault


def _fault(error: Exception) -> str:
    match error:
        case TimeoutError():
            return f"it took over {SECONDS:g} seconds"
        case aiohttp.ClientResponseError(status=status):
            return f"it replied with HTTP status {status}"
        case aiohttp.ClientConnectionError():
            return f"it cannot be reached ({type(error).__name__})"
    return "its reply is not a short chat completion"


def _bare(text: str) -> str:
    return text.strip(_AROUND_A_WORD).lower()


def _chance(word: str, choice: _Choice) -> float:
    """That of the word's first token, in any case. A service that gives none is believed."""
    if not (choice.logprobs and choice.logprobs.content):
        return 1
    for said in choice.logprobs.content:
        if (start := _bare(said.token)) and word.startswith(start):
            alike = {each.token: each.logprob for each in (*(said.top_logprobs or ()), said)}
            return sum(math.exp(min(0, alike[each])) for each in alike if _bare(each) == start)
    return 0
