"""The baseline of `load.py`: the same sockets and bytes, with no rules and no database."""

import itertools
import json
import sys
from collections import defaultdict

import uvloop
from aiohttp import WSMsgType, web

PLAY = {"can": "roll", "flips": [], "padding": "x" * 1150}  # as long as a view of four players
SEEN = {"seat": 0, "summary": {"game_over": False}, "play": PLAY}
VIEW = json.dumps({"type": "view", "view": SEEN}, separators=(",", ":")).encode()

codes = itertools.count()
tables = defaultdict(list)


async def anything(request):
    return web.json_response({"code": str(next(codes)), "token": ""})


async def relay(request):
    socket, table = web.WebSocketResponse(compress=False), tables[request.match_info["code"]]
    await socket.prepare(request)
    await socket.receive()
    table.append(socket)
    try:
        await socket.send_frame(VIEW, WSMsgType.TEXT)
        async for _ in socket:
            for other in table:
                await other.send_frame(VIEW, WSMsgType.TEXT)
            await socket.send_frame(b'{"type":"ack","id":"move"}', WSMsgType.TEXT)
    except ConnectionError:
        pass
    return socket


if __name__ == "__main__":
    app = web.Application()
    app.add_routes([web.get("/api/rooms/{code}/ws", relay), web.route("*", "/{_:.*}", anything)])
    port, loop = int(sys.argv[1]), uvloop.new_event_loop()
    web.run_app(app, host="127.0.0.1", port=port, loop=loop, print=None, access_log=None)
