"""A stand-in for a chat-completions service, on loopback."""

import asyncio
import math

from aiohttp import web
from aiohttp.test_utils import TestServer


def completion(content, chances=None):
    """`chances` are those of the first token, the chosen one first."""
    choice = {"message": {"role": "assistant", "content": content}, "logprobs": None}
    if chances:
        top = [{"token": token, "logprob": math.log(chance)} for token, chance in chances.items()]
        choice["logprobs"] = {"content": [{**top[0], "top_logprobs": top}]}
    return {"choices": [choice]}


class StandIn:
    """`says` is the model's words, a whole body, or a handler."""

    def __init__(self):
        self.says = "Yes"
        self.requests, self.bodies = [], []
        self.asked = asyncio.Event()

    async def _handle(self, request):
        self.requests.append(request)
        self.bodies.append(await request.json())
        self.asked.set()
        if callable(self.says):
            return await self.says(request)
        return web.json_response(completion(self.says) if isinstance(self.says, str) else self.says)

    async def __aenter__(self):
        app = web.Application()
        app.router.add_route("*", "/{path:.*}", self._handle)
        self._server = TestServer(app, host="127.0.0.1")
        await self._server.start_server()
        self.url = f"http://127.0.0.1:{self._server.port}"
        return self

    async def __aexit__(self, *_):
        await self._server.close()
