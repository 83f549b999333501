"""After the block, the store is as it was before it."""

import sqlite3
from contextlib import closing, contextmanager


@contextmanager
def going_back(redis_server):
    client = redis_server.client
    copy = {key: client.dump(key) for key in client.scan_iter(count=1000)}
    yield
    client.flushall()
    for key, value in copy.items():
        if value:
            client.restore(key, 0, value)


@contextmanager
def sqlite_going_back(file):
    with closing(sqlite3.connect(file, 60)) as live, closing(sqlite3.connect(":memory:")) as copy:
        live.backup(copy)
        yield
        copy.backup(live)
