"""Players in Redis: one hash each, and their entries in the directory. Tokens are kept only as digests."""

from collections.abc import Callable, Collection, Iterable, Mapping
from contextlib import suppress
from itertools import compress
from typing import Any, Literal, NamedTuple, cast

from domain.visibility import Profile
from service.store import keys
from service.store.connection.client import Along, Read, RedisClient
from service.store.connection.pool import Command
from service.store.connection.replies import pairs
from service.store.connection.scripts import Script
from service.store.errors import Unavailable
from service.store.jobs.webhook import Webhook
from service.store.players import records
from service.store.players.directory import entry_of, keys_of
from service.store.players.identities import Identities
from service.store.players.records import PLAYER, PROFILE, Ban, Player, Token

_SAVE, _CHANGE, _ADD_TOKEN, _REVOKE, _DELETE = (
    Script("players/save_player"),
    Script("players/change_player"),
    Script("players/add_token"),
    Script("players/revoke"),
    Script("players/delete_player"),
)


Added = Literal["stored", "full", "missing"]


class Holder(NamedTuple):
    """A player, as a request that is made in their name finds them."""

    profile: Profile
    ban: Ban
    token: Token | None


class Lookup(Read[dict[str, Profile]]):
    """The profiles of those players that exist, and whether some tokens are still good: one command a player.

    A token is its player's id and its digest. With no digest, it is good for as long as the player exists.
    """

    def __init__(
        self, client: RedisClient, player_ids: Iterable[str], tokens: Iterable[tuple[str, str | None]] = ()
    ) -> None:
        fields = {player_id: PROFILE for player_id in player_ids if keys.is_id(player_id)}
        named = list(fields)
        for player_id, digest in tokens:
            asked = fields.setdefault(player_id, PROFILE)
            if (wanted := _fields_of(digest))[0] not in asked:
                fields[player_id] = (*asked, *wanted)
        found: dict[str, list[Any]] = {}

        def parse(replies: list[Any]) -> dict[str, Profile]:
            found.update(zip(fields, replies, strict=True))
            return {id_: records.read_profile(found[id_]) for id_ in named if found[id_][0]}

        self._fields, self._found = fields, found
        super().__init__(
            client, [("HMGET", keys.player(id_), *asked) for id_, asked in fields.items()], parse
        )

    def holds(self, player_id: str, digest: str | None, now: int) -> bool:
        """The token has not been revoked, and its player is not banned."""
        self.get()
        asked, found = self._fields[player_id], self._found[player_id]
        return records.read_ban(found).until <= now and any(
            found[asked.index(name)] for name in _fields_of(digest)
        )


class PlayerRepository:
    def __init__(self, client: RedisClient) -> None:
        self._client = client

    def create(self, player_id: str, profile: Profile, token: Token, external: str | None = None) -> str:
        """Returns `player_id`, or the id of whoever already has `external`, a derived id in its partition."""
        names = [*keys_of(player_id), *([keys.external(external)] if external else [])]
        player = Player(player_id, profile, created_at=token.created_at)
        fields = (*records.player_fields(player), "external", external or "", *token.field)
        found: bytes = self._client.run(_SAVE, names, [player_id, entry_of(player), *fields], replicate=True)
        return found.decode()

    def holder(self, player_id: str, digest: str | None, along: Along = None) -> Holder | None:
        """None unless the player exists, and has this token if one is named. It may have expired."""
        names = records.token_fields(digest) if digest else ()
        values = self._client.call("HMGET", keys.player(player_id), *PROFILE, *names, along=along)
        held = zip(names, values[len(PROFILE) :], strict=True)
        token = next((records.read_token(name, value) for name, value in held if value), None)
        if not (token if digest else values[0]):
            return None
        return Holder(records.read_profile(values), records.read_ban(values), token)

    def profiles(self, player_ids: Iterable[str]) -> dict[str, Profile]:
        """Those of these players that exist."""
        return self.read_profiles(player_ids).get()

    def read_profiles(self, player_ids: Iterable[str]) -> Read[dict[str, Profile]]:
        return Lookup(self._client, player_ids)

    def load(self, player_ids: Iterable[str]) -> dict[str, Player]:
        """Those of these players that exist, with their metadata and bans. Any text may be given as an id."""
        wanted = [player_id for player_id in dict.fromkeys(player_ids) if keys.is_id(player_id)]
        replies = self._client.gather([("HMGET", keys.player(id_), *PLAYER) for id_ in wanted])
        found = zip(wanted, replies, strict=True)
        return {id_: records.read_player(id_, values) for id_, values in found if values[0]}

    def change(self, player_id: str, changed: Callable[[Player], Mapping[str, str | int]]) -> Player | None:
        """All or nothing. `changed` gives the fields to set, again if another change came between.

        A ban wakes the player's streams. Returns None if there is no such player.
        """
        if not keys.is_id(player_id):
            return None
        while (values := self._client.call("HMGET", keys.player(player_id), *PLAYER))[0]:
            fields, old = (
                changed(records.read_player(player_id, values)),
                dict(zip(PLAYER, values, strict=True)),
            )
            player = records.read_player(
                player_id, [str(fields[name]).encode() if name in fields else old[name] for name in PLAYER]
            )
            channel = keys.channel("tokens", player_id) if fields.get("banned_until") else ""
            arguments: Command = [channel, old["name"], old["metadata"] or "", entry_of(player)]
            arguments = [*arguments, *(part for field in fields.items() for part in field)]
            if not fields or self._client.run(_CHANGE, keys_of(player_id), arguments, replicate=True):
                return player
        return None

    def add_token(self, player_id: str, token: Token, most: int | None) -> Added:
        """`stored`; `full` if the player has `most` already; or `missing` if there is no such player.

        The player's expired tokens are dropped first.
        """
        arguments: Command = [*token.field, token.created_at, most or 0]
        outcome: bytes = self._client.run(_ADD_TOKEN, [keys.player(player_id)], arguments, replicate=True)
        return cast(Added, outcome.decode())

    def tokens(self, player_id: str) -> list[Token]:
        """Oldest first, with any that have expired."""
        flat = self._client.call("HGETALL", keys.player(player_id))
        fields = ((name.decode(), value) for name, value in pairs(flat))
        tokens = [records.read_token(name, value) for name, value in fields if records.is_token_field(name)]
        return sorted(tokens, key=lambda token: (token.created_at, token.id))

    def revoke(self, player_id: str, token: Token) -> None:
        arguments = [keys.channel("tokens", player_id), token.field[0]]
        self._client.run(_REVOKE, [keys.player(player_id)], arguments, replicate=True)

    def existing(self, player_ids: Collection[str]) -> set[str]:
        """Those who have not been deleted. It reads no record, so a damaged one holds up nothing."""
        ids = list(player_ids)
        return set(compress(ids, self._client.gather([("EXISTS", keys.player(id_)) for id_ in ids])))

    def delete(self, player_id: str, webhook: Webhook | None = None) -> None:
        """`webhook` is in the player's partition. It is stored only by the call that deletes them."""
        names = [*keys_of(player_id), keys.deletions(player_id)]
        arguments: Command = [keys.channel("tokens", player_id)]
        if webhook:
            names += [keys.outbox(player_id), keys.due("webhooks", keys.partition_of(player_id))]
            arguments = [*arguments, webhook.id, webhook.encode(), webhook.not_before]
        if external := self._client.run(_DELETE, names, arguments, replicate=True):
            with suppress(Unavailable):  # The next sign-in, or a check, drops an entry that is left.
                Identities(self._client).release(external.decode(), player_id)


def _fields_of(digest: str | None) -> tuple[str, ...]:
    return records.token_fields(digest) if digest else ("v",)
