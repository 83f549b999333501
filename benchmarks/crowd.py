"""Thousands of light clients on one event loop, which must share the machine with the server."""

import asyncio
import json
import time

from websockets.asyncio.client import ClientConnection, connect

from benchmarks.rig import ENDLESS
from service.store import keys
from tests.support.api import OPERATOR_KEY, a_legal_move


class Listener(asyncio.Protocol):
    """One open stream. `on_data` gets each run of whole messages."""

    def __init__(self, on_data):
        self.bytes_read = 0
        self._on_data, self._buffer = on_data, b""
        self.opened = asyncio.get_running_loop().create_future()

    @classmethod
    async def open(cls, port, path, token, on_data):
        transport, listener = await asyncio.get_running_loop().create_connection(
            lambda: cls(on_data), "127.0.0.1", port
        )
        transport.write(
            f"GET {path} HTTP/1.1\r\nHost: bench\r\nAuthorization: Bearer {token}\r\n\r\n".encode()
        )
        await listener.opened
        return transport

    def data_received(self, data):
        self.bytes_read += len(data)
        if not self.opened.done():
            if data.startswith(b"HTTP/1.1 200"):
                self.opened.set_result(None)
            else:
                self.opened.set_exception(RuntimeError(data.decode()))
        whole, _, self._buffer = (self._buffer + data).rpartition(b"\n\n")
        if whole:
            self._on_data(whole)


class Movers:
    """Kept-alive connections for POSTs. One more is opened whenever all are busy."""

    def __init__(self, port):
        self.port, self._idle, self.bytes_read = port, [], 0

    async def post(self, path, token, document):
        """The answer's status and body."""
        reader, writer = (
            self._idle.pop() if self._idle else await asyncio.open_connection("127.0.0.1", self.port)
        )
        if reader.at_eof():  # It was idle for too long.
            writer.close()
            return await self.post(path, token, document)
        body = json.dumps(document)
        writer.write(
            f"POST {path} HTTP/1.1\r\nHost: bench\r\nAuthorization: Bearer {token}\r\n"
            f"Idempotency-Key: {keys.new_id()}\r\nContent-Length: {len(body)}\r\n\r\n{body}".encode()
        )
        head = await reader.readuntil(b"\r\n\r\n")
        answer = await reader.readexactly(int(head.partition(b"Content-Length:")[2].split()[0]))
        self.bytes_read += len(head) + len(answer)
        self._idle.append((reader, writer))
        return int(head[9:12]), answer

    async def made(self, path, token, document):
        status, answer = await self.post(path, token, document)
        assert status < 300, answer
        return json.loads(answer)

    async def sign_up(self):
        """A new player's token."""
        return (await self.made("/v1/players", OPERATOR_KEY, {"name": "Player"}))["token"]

    async def move(self, game_id, token, move):
        """Whether it was answered 200."""
        return (await self.post(f"/v1/games/{game_id}/moves", token, move))[0] == 200

    def close(self):
        for _, writer in self._idle:
            writer.close()


class Table:
    """Humans who each follow a stream with `view=true`, and move when it tells them to."""

    def __init__(self, movers, game_id, tokens):
        self._movers, self._id, self._tokens = movers, game_id, tokens
        self._turns, self._streams = asyncio.Queue(), []

    @classmethod
    async def of(cls, movers, humans):
        """A new game of Spades with `normal` bots in the other seats, made over HTTP."""
        tokens = [await movers.sign_up() for _ in range(humans)]
        seats = [{"kind": kind} for kind in ["me", *["open"] * (humans - 1), *["bot"] * (4 - humans)]]
        plan = {"variant": "spades", "options": ENDLESS, "seats": seats, "turn_seconds": 3600}
        game = await movers.made("/v1/games", tokens[0], plan)
        for token in tokens[1:]:
            await movers.made(f"/v1/games/{game['id']}/seats", token, {"invite": game["invite"]})
        return await cls(movers, game["id"], tokens).sit_down()

    async def sit_down(self):
        path = f"/v1/games/{self._id}/stream?view=true"
        for token in self._tokens:
            self._streams.append(await Listener.open(self._movers.port, path, token, self._heard))
        await self.next_turn()
        return self

    async def next_turn(self):
        """When it was heard of."""
        heard, self._view = await asyncio.wait_for(self._turns.get(), 120)
        return heard

    async def move(self):
        """Whether it was answered 200."""
        return await self._movers.move(self._id, self._tokens[self._view["you"]], a_legal_move(self._view))

    @property
    def bytes_read(self):
        return sum(stream.get_protocol().bytes_read for stream in self._streams)

    def leave(self):
        for stream in self._streams:
            stream.abort()

    def _heard(self, data):
        if b'"legal":{' in data:
            event = json.loads(data.rpartition(b"\ndata: ")[2].split(b"\n")[0])
            self._turns.put_nowait((time.perf_counter(), event["view"]))


class Socket(ClientConnection):
    bytes_read = 0

    @classmethod
    async def following(cls, port, token, game_id):
        """It, and the view."""
        url = f"ws://127.0.0.1:{port}/v1/socket"
        socket = await connect(url, create_connection=cls, proxy=None, ping_interval=None, open_timeout=120)
        await socket.send(json.dumps({"type": "hello", "token": token}))
        await socket.send(json.dumps({"type": "follow", "id": 0, "game_id": game_id}))
        await socket.recv()
        return socket, json.loads(await socket.recv())["view"]

    def data_received(self, data):
        self.bytes_read += len(data)
        super().data_received(data)


class SocketTable(Table):
    """The same humans, each of whom follows and moves on a socket."""

    async def sit_down(self):
        self._sockets, self._readers, self._answers = [], [], asyncio.Queue()
        for token in self._tokens:
            socket, view = await Socket.following(self._movers.port, token, self._id)
            self._sockets.append(socket)
            self._streams.append(socket.transport)
            self._readers.append(asyncio.create_task(self._read(socket, view)))
        await self.next_turn()
        return self

    async def move(self):
        request = {"type": "move", "id": 1, "game_id": self._id, "key": keys.new_id()}
        await self._sockets[self._view["you"]].send(json.dumps(request | {"move": a_legal_move(self._view)}))
        return await self._answers.get() == 200

    def leave(self):
        for reader in self._readers:
            reader.cancel()
        super().leave()

    async def _read(self, socket, view):
        message = {"changes": view}
        while True:
            view = view | message.get("changes", {})
            if view["legal"] and "version" in message.get("changes", ()):
                self._turns.put_nowait((time.perf_counter(), view))
            if "status" in (message := json.loads(await socket.recv())):
                self._answers.put_nowait(message["status"])


async def in_batches(coroutines, size=100):
    coroutines, results = list(coroutines), []
    for start in range(0, len(coroutines), size):
        results += await asyncio.gather(*coroutines[start : start + size])
    return results
