"""Finding players: each partition's by when they signed up, by name, and by the end of their ban.

An entry is `<created_at>-<id> <folded name>`. In the set by name, the name comes first, and then a NUL.
"""

import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice
from typing import Any

from service.store import keys
from service.store.admin.scan import members
from service.store.backfill import Backfill
from service.store.connection.client import RedisClient
from service.store.connection.pool import Command
from service.store.connection.scripts import Script
from service.store.damage import Unreadable, reading
from service.store.errors import Unavailable
from service.store.games.indexes import entry_at
from service.store.players.records import PLAYER, Player, read_player

_INDEX, _COUNT_SIGNUPS = Script("players/index_player"), Script("players/count_signups")
_BY_TIME, _BY_NAME, _BANS = zip(*map(keys.directory, keys.PARTITIONS), strict=True)
_POSITION = 38
"""The length of `<created_at>-<id>`, by which entries are ordered and paged."""
_MOST_AT_ONCE = 100


def entry_of(player: Player) -> str:
    return f"{entry_at(player.created_at or 0, player.id)} {_folded(player.profile.name)}"


def keys_of(player_id: str) -> list[str]:
    """The first keys of a script that includes `indexing.lua`."""
    return [keys.player(player_id), *keys.directory(keys.partition_of(player_id))]


class Directory:
    def __init__(self, client: RedisClient) -> None:
        self._client = client
        self._backfill = Backfill(client, "player", lambda ids: self.index(self.readable(ids)))

    def newest(self, name: str, banned_at: int | None, before: str | None, count: int) -> list[str]:
        """The positions of players whose name begins so and, with `banned_at`, who are banned then."""
        size, prefix, below = self.size(), _folded(name).encode(), (before or "~").encode()

        def positions(entries: Iterable[bytes]) -> Iterator[bytes]:
            return (entry[:_POSITION] for entry in entries if entry.startswith(prefix, _POSITION + 1))

        def page(found: Iterable[bytes]) -> list[str]:
            return [at.decode() for at in sorted((at for at in found if at < below), reverse=True)[:count]]

        if banned_at is not None:
            return page(positions(chain(*self._ask("ZRANGEBYSCORE", _BANS, f"({banned_at}", "+inf"))))
        named = b"[" + prefix, b"(" + prefix + b"\xff"
        matches = sum(self._ask("ZLEXCOUNT", _BY_NAME, *named)) if prefix else size
        # Where many match, a page of them usually comes sooner by going through everybody, newest first.
        if matches * matches > size * count:
            everybody = self._descending(
                below, min(2 * count * size // matches // len(_BY_TIME) + 4, _MOST_AT_ONCE)
            )
            found = list(islice(positions(islice(everybody, matches)), count))
            if len(found) == count or next(everybody, None) is None:
                return page(found)
        return page(entry[-_POSITION:] for entry in chain(*self._ask("ZRANGEBYLEX", _BY_NAME, *named)))

    def size(self) -> int:
        self._backfill.require()
        return sum(self._ask("ZCARD", _BY_TIME))

    def signups(self, times: Sequence[int]) -> list[int]:
        """How many signed up between each of these times and the next, without the deleted."""
        self._backfill.require()
        bounds = [f"{at:013d}" for at in times]
        counts = self._run_all(_COUNT_SIGNUPS, [([key], bounds) for key in _BY_TIME])
        return list(map(sum, zip(*counts, strict=True)))

    def index(self, players: Iterable[Player]) -> int:
        """Returns how many of these were not listed rightly."""
        calls = [(keys_of(player.id), [player.profile.name, entry_of(player)]) for player in players]
        return sum(map(bool, self._run_all(_INDEX, calls)))

    def prune(self, existing: Callable[[Sequence[str]], set[str]]) -> int:
        """Remove the entries of players who are not `existing`. Returns how many there were."""
        removed = 0
        for key in (*_BY_TIME, *_BY_NAME, *_BANS):
            entries = (entry for entry, _ in members(self._client, key, "ZSCAN"))
            place = slice(-24, None) if key in _BY_NAME else slice(_POSITION - 24, _POSITION)
            while batch := {e: e[place].decode(errors="replace") for e in islice(entries, _MOST_AT_ONCE)}:
                there = existing([id_ for id_ in batch.values() if keys.is_id(id_)])
                removed += sum(
                    self._client.gather([("ZREM", key, e) for e in batch if batch[e] not in there])
                )
        return removed

    def readable(self, player_ids: Sequence[str]) -> Iterator[Player]:
        """One whose record is damaged or gone is passed over."""
        replies = self._client.scatter([("HMGET", keys.player(id_), *PLAYER) for id_ in player_ids])
        for player_id, values in zip(player_ids, replies, strict=True):
            if isinstance(values, Unavailable):
                raise values
            with suppress(Unreadable), reading():
                yield read_player(player_id, values)

    def _descending(self, below: bytes, each: int) -> Iterator[bytes]:
        while below:
            lists = self._ask("ZREVRANGEBYLEX", _BY_TIME, b"(" + below, "-", "LIMIT", 0, each)
            # Under the last entry of a list that has more, the others cannot be put in order yet.
            below = max((entries[-1] for entries in lists if len(entries) == each), default=b"")
            yield from sorted((entry for entry in chain(*lists) if entry >= below), reverse=True)

    def _ask(self, command: str, sets: Sequence[str], *arguments: str | bytes | int) -> list[Any]:
        return self._client.gather([(command, key, *arguments) for key in sets])

    def _run_all(self, script: Script, calls: Sequence[tuple[Sequence[str], Command]]) -> list[Any]:
        replies = self._client.run_all(script, calls)
        if len(replies) < len(calls):
            raise Unavailable("Part of the store cannot be reached, or is full.")
        return list(replies.values())


def _folded(name: str) -> str:
    """In one case, and without what cannot be seen."""
    shown = "".join(char for char in name if unicodedata.category(char) not in ("Cf", "Cc"))
    return unicodedata.normalize("NFKC", shown).casefold()
