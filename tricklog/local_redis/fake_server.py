"""fakeredis's server, for `serve --in-memory`. It keeps nothing once it stops.

It listens on a Unix socket, since any user of the machine could read the hands from a TCP port.
"""

import os
import socket
import sys
from pathlib import Path
from typing import Any

from fakeredis import TcpFakeServer

from tricklog.local_redis.data_folder import PID_FILE


class _Connection(socket.socket):
    def sendall(self, data: Any, flags: int = 0) -> None:
        # fakeredis makes the descriptor non-blocking, and would cut off a reply that fills the buffer.
        self.setblocking(True)
        try:
            super().sendall(data, flags)
        finally:
            os.set_blocking(self.fileno(), False)


class _UnixFakeServer(TcpFakeServer):
    address_family = socket.AF_UNIX
    request_queue_size = 512

    def get_request(self) -> tuple[socket.socket, Any]:
        connection = _Connection(fileno=self.socket.accept()[0].detach())
        # fakeredis tells its clients apart by their addresses, and a Unix socket's clients have none.
        return connection, ("unix", next(self.client_ids))


def _serve(name: str) -> None:
    Path(PID_FILE).write_text(str(os.getpid()))
    Path(name).unlink(missing_ok=True)
    address: Any = name
    _UnixFakeServer(address).serve_forever()


if __name__ == "__main__":
    _serve(sys.argv[1])
