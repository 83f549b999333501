"""Whole games and players, read out of the store and put into it. Nothing that is there is overwritten."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from service.store import keys
from service.store.admin.scan import GAME_KINDS, scan
from service.store.connection.replies import pairs
from service.store.connection.scripts import Script
from service.store.damage import Unreadable, reading
from service.store.games import codec, idempotency
from service.store.games.codec import Entry
from service.store.games.packing import pack
from service.store.games.snapshots import StoredGame, write_snapshot
from service.store.players.directory import entry_of, keys_of
from service.store.players.records import Player, Token, player_fields
from service.store.store import Store

_PUT_GAME, _PUT_PLAYER = Script("admin/put_game"), Script("admin/put_player")
_RESTORING = keys.restoring()
_DELETIONS = [keys.deletions(f"{partition:02x}") for partition in keys.PARTITIONS]


def is_time(value: object) -> bool:
    """Up to the year 2286: lists sort games by a time of thirteen digits."""
    return type(value) is int and 0 <= value < 10**13


@dataclass(frozen=True)
class FullPlayer:
    player: Player
    external: str | None
    tokens: list[Token]


class Bulk:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._client = store.client

    def game(self, game_id: str) -> list[Entry]:
        """The log up to the end of some append; empty if the game is gone. Raises `Unreadable`."""
        with reading():
            entries = self._store.games.entries(game_id)
        for seq, entry in enumerate(entries, 1):
            if entry.seq != seq:
                raise Unreadable(f"event {seq} is missing")
            if not codec.is_commit(entry.commit) or not is_time(entry.at):
                raise Unreadable(f"event {seq} has a damaged commit id or time")
        return entries

    def has_remains(self, game_id: str) -> bool:
        """Whether a game with no events has left an empty stream or a snapshot behind."""
        return bool(self._client.call("EXISTS", keys.log(game_id), keys.snapshot(game_id)))

    def put_stream(self, game_id: str, entries: Sequence[Entry], stored: StoredGame | None) -> bool:
        """False if the game is there already."""
        flat = [part for e in entries for part in (e.commit, codec.write_event(e.event, e.at))]
        return self._put_game(game_id, ["", write_snapshot(stored) if stored else "", codec.FORMAT, *flat])

    def put_packed(self, entries: Sequence[Entry], stored: StoredGame) -> bool:
        return self._put_game(stored.id, [pack(entries, stored)])

    def player(self, player_id: str) -> FullPlayer | None:
        """Raises `Unreadable`."""
        with reading():
            tokens = self._store.players.tokens(player_id)
            external = self._client.call("HGET", keys.player(player_id), "external")
            player = self._store.players.load([player_id]).get(player_id)
            if player is None:
                if self._client.call("EXISTS", keys.player(player_id)):
                    raise ValueError("The record has no format.")
                return None
            if external and not keys.is_id(external.decode()):
                raise ValueError("The external id is not a digest.")
            return FullPlayer(player, external.decode() if external else None, tokens)

    def put_player(self, full: FullPlayer) -> None:
        fields = [
            *player_fields(full.player),
            *("external", full.external or ""),
            *[part for token in full.tokens for part in token.field],
        ]
        self._client.run(
            _PUT_PLAYER, keys_of(full.player.id), [entry_of(full.player), *fields], replicate=True
        )
        if full.external:
            self._store.identities.claim(full.external, full.player.id)

    def former_players(self, external: str) -> dict[str, int]:
        """Raises `Unreadable`."""
        with reading():
            found = self._store.former_players.of(external)
        if not all(keys.is_id(player_id) and is_time(at) for player_id, at in found.items()):
            raise Unreadable("an id or a time is damaged")
        return found

    def retries(self, names: Sequence[str]) -> Iterator[tuple[str, bytes, int]]:
        """Each of these keys that still exists, with its record and when it expires."""
        now = self._store.clock.now()
        replies = self._client.gather([(command, key) for key in names for command in ("GET", "PTTL")])
        for key, (record, left) in zip(names, pairs(replies), strict=True):
            if record and left > 0:
                yield key, record, now + left

    def put_retries(self, records: Sequence[tuple[str, str, int]]) -> None:
        now = self._store.clock.now()
        self._client.gather(
            [("SET", key, text, "NX", "PX", at - now) for key, text, at in records if at > now]
        )

    def put_keys(self, game_id: str, packed: bytes, version: int) -> None:
        """A game's idempotency records, but none past `version`, whose moves the backup lacks."""
        records = [
            pair
            for pair in idempotency.unpack_records(packed)
            if idempotency.AlreadyDone(pair[1]).version <= version
        ]
        self._client.gather([("HSETNX", keys.retries(game_id), *pair) for pair in records])

    def is_empty(self) -> bool:
        """It has no player and no game. Heartbeats, queues and other programs' keys do not count."""
        return not any(page for kind in ("player", *GAME_KINDS) for page in scan(self._client, kind))

    def store_id(self) -> str | None:
        """It names the store in its backups, and is made now if need be. None if Redis takes no write."""
        key = keys.store_id()
        found = self._client.scatter([("SET", key, keys.new_id(), "NX"), ("GET", key)])[1]
        return found.decode() if isinstance(found, bytes) else None

    def deletions(self) -> tuple[int, int]:
        """How many players were deleted on purpose, and the end of the latest game that was."""
        found = self._client.gather([("HMGET", key, "players", "games_until") for key in _DELETIONS])
        return sum(int(players or 0) for players, _ in found), max(int(until or 0) for _, until in found)

    def take_over(self, store_id: str, players: int, games_until: int) -> None:
        """Become the store that a backup is of, so that this one's backups may replace it."""
        deletions = ("HSET", _DELETIONS[0], "players", players, "games_until", games_until)
        self._client.gather([("SET", keys.store_id(), store_id), deletions])

    def files(self) -> list[str]:
        """The paths at which each primary that will say keeps its data, on its own machine."""
        paths = []
        for node in self._client.answering():
            (reply,) = node.send([("CONFIG", "GET", "dir", "dbfilename", "appenddirname")])
            names = dict(pairs(reply)) if isinstance(reply, list) else {}
            folder = names.pop(b"dir", b"")
            paths += [os.fsdecode(os.path.join(folder, name)) for name in names.values()]
        return paths

    def restoring(self) -> str | None:
        """The checksum of the backup whose restore has begun and not ended."""
        found = self._client.call("GET", _RESTORING)
        return found.decode() if found else None

    def begin_restoring(self, checksum: str) -> None:
        self._client.call("SET", _RESTORING, checksum, "NX")

    def end_restoring(self) -> None:
        self._client.call("DEL", _RESTORING)

    def _put_game(self, game_id: str, arguments: Sequence[str | bytes | int]) -> bool:
        names = [keys.log(game_id), keys.snapshot(game_id), keys.packed_log(game_id)]
        return bool(self._client.run(_PUT_GAME, names, arguments, replicate=True))
