"""The lists of games: each player's, the lobby's, and each partition's running ones.

The first two lie outside their games' partitions, so they cannot change in the same step. An entry is written
before the append that makes it true, and every entry is checked against its game when it is read.
An entry is `<created_at>-<game id>`, so its order as text is the order of creation.
"""

import re
from collections.abc import Iterable, Sequence

from domain.state import Game
from domain.variants import VARIANTS
from service.store import keys
from service.store.connection.client import RedisClient
from service.store.connection.pool import Command
from service.store.connection.replies import scores
from service.store.connection.scripts import Script

RUNNING = "running"
ENDED = ("finished", "abandoned")
ALL_RUNNING = [keys.running_games(partition) for partition in keys.PARTITIONS]

_ENTRY = re.compile(r"[0-9]{13}-[0-9a-f]{24}")
_ADMIT, _UNLIST = Script("games/admit"), Script("games/unlist")


def entry_at(created_at: int, id_: str) -> str:
    """Also the cursor of any other list that goes by the time of creation."""
    return f"{created_at:013d}-{id_}"


def entry_for(game_id: str, game: Game) -> str:
    return entry_at(game.created_at, game_id)


def shelf_of(game: Game) -> str:
    """Which of its players' lists it belongs in."""
    return f"{game.status}:{game.created.variant}" if game.ended else RUNNING


def shelves(statuses: Iterable[str], variant: str | None = None) -> list[str]:
    """All that could hold such ended games.

    Stores also have a mixed shelf for each status. It comes first, so a game that moves off it is not missed.
    """
    variants = [variant] if variant else list(VARIANTS)
    return [shelf for status in statuses for shelf in (status, *(f"{status}:{name}" for name in variants))]


def is_entry(text: str) -> bool:
    return _ENTRY.fullmatch(text) is not None


def game_id_in(entry: str) -> str:
    return entry[14:]


def created_at_in(entry: str) -> int:
    return int(entry[:13])


class Indexes:
    def __init__(self, client: RedisClient) -> None:
        self._client = client

    def enrol(self, player_ids: Iterable[str], entry: str, now: int) -> None:
        self._client.gather(
            [("ZADD", keys.games_of(player_id, RUNNING), now, entry) for player_id in player_ids]
        )

    def withdraw(self, player_id: str, entry: str, written_at: int) -> None:
        self._client.run(_UNLIST, [keys.games_of(player_id, RUNNING)], [entry, written_at])

    def enrol_last(self, player_id: str, entry: str, now: int) -> tuple[int, int]:
        """The time that the entry was given, which is later than any other's, and how many there are."""
        written_at, count = self._client.run(_ADMIT, [keys.games_of(player_id, RUNNING)], [entry, now])
        return int(written_at), count

    def running(self, player_id: str) -> dict[str, int]:
        """Each entry, and when it was written."""
        flat = self._client.call("ZRANGE", keys.games_of(player_id, RUNNING), 0, -1, "WITHSCORES")
        return scores(flat)

    def shelve(self, player_ids: Iterable[str], entry: str, game: Game) -> None:
        """Move an ended game out of these players' running ones."""
        player_ids = list(player_ids)
        self.add([keys.games_of(player_id, shelf_of(game)) for player_id in player_ids], entry)
        self.remove([keys.games_of(player_id, RUNNING) for player_id in player_ids], entry)

    def add(self, lists: Iterable[str], entry: str) -> None:
        self.add_all((key, entry) for key in lists)

    def add_all(self, entries: Iterable[tuple[str, str]]) -> None:
        """Each is a list's key and an entry."""
        self._client.gather([("ZADD", key, 0, entry) for key, entry in entries])

    def remove(self, lists: Iterable[str], entry: str) -> None:
        self.remove_all((key, entry) for key in lists)

    def remove_all(self, entries: Iterable[tuple[str, str]]) -> None:
        """Each is a list's key and an entry."""
        self._client.gather([("ZREM", key, entry) for key, entry in entries])

    def newest(self, lists: Sequence[str], before: str | None, count: int) -> list[tuple[str, str]]:
        """The `count` newest entries of these lists together, each with its list's key."""
        below = f"({before}" if before else "+"
        commands: list[Command] = [("ZREVRANGEBYLEX", key, below, "-", "LIMIT", 0, count) for key in lists]
        replies = zip(lists, self._client.gather(commands), strict=True)
        found = ((entry.decode(), key) for key, entries in replies for entry in entries)
        return sorted(found, reverse=True)[:count]

    def size(self, lists: Iterable[str]) -> int:
        return sum(self._client.gather([("ZCARD", key) for key in lists]))

    def forget(self, player_id: str) -> None:
        self._client.call(
            "UNLINK", *(keys.games_of(player_id, shelf) for shelf in (RUNNING, *shelves(ENDED)))
        )
