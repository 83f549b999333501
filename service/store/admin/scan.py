"""Going through all that the store holds, while it serves, in constant memory."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager

from service.admin.progress import Progress
from service.store import keys
from service.store.connection.client import RedisClient, checked
from service.store.connection.pool import Pool
from service.store.connection.replies import pairs
from service.store.errors import Unavailable

# In this order. A game that is packed during a single pass can be missed under both its names, but one
# whose stream went before the first pass ended has its packed form for the whole of the second.
GAME_KINDS = ("log", "packed")

_STEP = 1000
_MOVED = "The store was restarted, failed over or resharded while it was being read. Run this again."


def scan(client: RedisClient, kind: str) -> Iterator[list[str]]:
    """Pages of the keys `tl:{tag}:kind:…`. Each that exists throughout comes once or more."""
    before = _layout(client)
    for node in client.nodes():
        cursor = b"0"
        while True:
            cursor, page = checked(
                node.send([("SCAN", cursor, "MATCH", keys.pattern(kind), "COUNT", _STEP)])[0]
            )
            yield [key.decode(errors="replace") for key in page]
            if cursor == b"0":
                break
    # A cursor means nothing to another server, and a key can move to a node that has been passed.
    if _layout(client) != before:
        raise Unavailable(_MOVED)


def members(client: RedisClient, key: str, command: str) -> Iterator[tuple[bytes, bytes]]:
    """The pairs of a hash (`HSCAN`) or a sorted set (`ZSCAN`), once or more each."""
    cursor = b"0"
    while True:
        cursor, flat = client.call(command, key, cursor, "COUNT", _STEP)
        yield from pairs(flat)
        if cursor == b"0":
            return


class KeySet:
    """Distinct names, each with a number. SQLite keeps them in a private file once they outgrow its cache."""

    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database
        database.executescript(
            "PRAGMA cache_size = -1000; PRAGMA journal_mode = OFF;"
            "CREATE TABLE names (name TEXT PRIMARY KEY) WITHOUT ROWID;"
            "CREATE TABLE notes (name TEXT PRIMARY KEY, number INTEGER) WITHOUT ROWID;"
        )
        self.size = 0

    def add(self, names: list[str]) -> None:
        rows = [(name,) for name in names]
        self.size += self._database.executemany("INSERT OR IGNORE INTO names VALUES (?)", rows).rowcount

    def each(self, stage: str, progress: Progress) -> Iterator[str]:
        for done, (name,) in enumerate(self._database.execute("SELECT name FROM names")):
            progress(stage, done, self.size)
            yield name
        progress(stage, self.size, self.size)

    def note(self, name: str, number: int) -> None:
        self._database.execute("INSERT OR REPLACE INTO notes VALUES (?, ?)", (name, number))

    def noted(self, name: str) -> int:
        """0 if nothing was."""
        row = self._database.execute("SELECT number FROM notes WHERE name = ?", (name,)).fetchone()
        return int(row[0]) if row else 0


@contextmanager
def key_set() -> Iterator[KeySet]:
    try:
        with closing(sqlite3.connect("")) as database:
            yield KeySet(database)
    except sqlite3.Error as error:
        raise OSError(f"Cannot keep a list of keys in the temporary folder: {error}") from None


@contextmanager
def collect_keys(
    client: RedisClient, kinds: tuple[str, ...], progress: Progress, *, ids: bool = True
) -> Iterator[KeySet]:
    """The ids, or else the whole keys, of these kinds."""
    with key_set() as found:
        for kind in kinds:
            for page in scan(client, kind):
                ours = [keys.id_in(key) for key in page if keys.is_id(keys.id_in(key))] if ids else page
                found.add(ours)
                progress("Looking", found.size, None)
        yield found


def _layout(client: RedisClient) -> set[tuple[str | None, bytes]]:
    return {(node.info("server").get("run_id"), _slots(node)) for node in client.nodes()}


def _slots(node: Pool) -> bytes:
    """The epoch and slots of a cluster's node. Empty for any other Redis."""
    (reply,) = node.send([("CLUSTER", "NODES")])
    for line in reply.splitlines() if isinstance(reply, bytes) else ():
        fields = line.split()
        if b"myself" in fields[2]:
            if b"[" in line:
                raise Unavailable("The cluster is being resharded. Run this again when that is done.")
            return b" ".join([fields[6], *fields[8:]])
    return b""
