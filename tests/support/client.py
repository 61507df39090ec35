"""Programs that use a server as docs/protocol.md describes, over real sockets."""

import asyncio
import itertools

import aiohttp

PATIENCE = 30
_ids = itertools.count()


class Player:
    """One socket. It keeps every frame that it has been sent."""

    def __init__(self, socket, token):
        self.socket, self.token = socket, token
        self.frames = []
        self.view = None
        self._news = asyncio.Event()
        self._reader = asyncio.create_task(self._read())

    @property
    def summary(self):
        return self.view["summary"]

    async def until(self, condition):
        async with asyncio.timeout(PATIENCE):
            while not (found := condition()):
                assert not self._reader.done(), f"the socket closed after {self.frames[-1:]}"
                self._news.clear()
                await self._news.wait()
        return found

    async def send(self, **message):
        """The ack, reply or refusal that answers the message."""
        message.setdefault("id", f"t{next(_ids)}")
        sent_at = len(self.frames)
        await self.socket.send_json(message)
        return await self.until(
            lambda: next((f for f in self.frames[sent_at:] if f.get("id") == message["id"]), None)
        )

    async def do(self, do, **fields):
        answer = await self.send(do=do, **fields)
        assert answer["type"] == "ack", answer

    async def refusal(self, do, **fields):
        answer = await self.send(do=do, **fields)
        assert answer["type"] == "refused", answer
        return answer["error"]

    async def ask(self, query, **fields):
        answer = await self.send(query=query, **fields)
        assert answer["type"] == "reply", answer
        return answer["reply"]

    async def close(self):
        await self.socket.close()
        await self._reader

    async def _read(self):
        try:
            async for frame in self.socket:
                self.frames.append(message := frame.json())
                if message["type"] == "view":
                    self.view = message["view"]
                self._news.set()
        finally:
            self._news.set()


class Client:
    def __init__(self, url):
        self.url = url
        self.http = aiohttp.ClientSession()
        self._players = []

    async def post(self, path, body):
        async with self.http.post(self.url + path, json=body) as response:
            assert response.status == 200, await response.text()
            return await response.json()

    async def open_room(self, game, **rules):
        return (await self.post("/api/rooms", {"game": game, "rules": rules}))["code"]

    async def connect(self, code, token=None, **hello):
        socket = await self.http.ws_connect(f"{self.url}/api/rooms/{code}/ws")
        await socket.send_json({"token": token, **hello} if token else hello)
        self._players.append(player := Player(socket, token))
        await player.until(lambda: player.frames)
        return player

    async def sit(self, code, name):
        seat = await self.post(f"/api/rooms/{code}/seats", {"name": name})
        return await self.connect(code, seat["token"])

    async def table(self, game, names, *, start=True, **rules):
        """A room's code and its players, the host first."""
        code = await self.open_room(game, **rules)
        players = [await self.sit(code, name) for name in names]
        if start:
            await players[0].do("start")
            for player in players:
                await player.until(lambda player=player: player.summary)
        return code, players

    async def record(self, code, **query):
        async with self.http.get(f"{self.url}/api/rooms/{code}/record", params=query) as response:
            assert response.status == 200, await response.text()
            return await response.text()

    async def __aenter__(self):
        return self

    async def __aexit__(self, *_):
        for player in self._players:
            await player.close()
        await self.http.close()
