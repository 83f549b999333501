"""Thousands of light clients on one event loop, which must share the machine with the server."""

import asyncio
import json

from service.store import keys


class Listener(asyncio.Protocol):
    """One open stream. `on_data` gets each run of whole messages."""

    def __init__(self, on_data):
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
        if not self.opened.done():
            if data.startswith(b"HTTP/1.1 200"):
                self.opened.set_result(None)
            else:
                self.opened.set_exception(RuntimeError(data.decode()))
        whole, _, self._buffer = (self._buffer + data).rpartition(b"\n\n")
        if whole:
            self._on_data(whole)


class Movers:
    """Kept-alive connections for moves. One more is opened whenever all are busy."""

    def __init__(self, port):
        self._port, self._idle = port, []

    async def move(self, game_id, token, move):
        """Whether it was answered 200."""
        reader, writer = (
            self._idle.pop() if self._idle else await asyncio.open_connection("127.0.0.1", self._port)
        )
        body = json.dumps(move)
        writer.write(
            f"POST /v1/games/{game_id}/moves HTTP/1.1\r\nHost: bench\r\nAuthorization: Bearer {token}\r\n"
            f"Idempotency-Key: {keys.new_id()}\r\nContent-Length: {len(body)}\r\n\r\n{body}".encode()
        )
        head = await reader.readuntil(b"\r\n\r\n")
        await reader.readexactly(int(head.partition(b"Content-Length:")[2].split()[0]))
        self._idle.append((reader, writer))
        return head.startswith(b"HTTP/1.1 200")

    def close(self):
        for _, writer in self._idle:
            writer.close()


async def in_batches(coroutines, size=100):
    coroutines, results = list(coroutines), []
    for start in range(0, len(coroutines), size):
        results += await asyncio.gather(*coroutines[start : start + size])
    return results
