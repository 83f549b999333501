"""Finding, changing, banning and deleting players."""

from collections.abc import Mapping, Sequence
from contextlib import suppress

from domain.metadata import MAX_ENTRIES, Metadata
from domain.refusals import Fault, Invalid, Refusal
from service.app.listener import Listener
from service.app.seating.tables import Tables
from service.store.errors import Unavailable
from service.store.games.indexes import game_id_in
from service.store.players.records import Player, write_metadata
from service.store.store import Store

_AT_ONCE = 500


class Players(Listener):
    def __init__(self, store: Store, tables: Tables, listeners: Sequence[Listener]) -> None:
        self._store = store
        self._tables = tables
        self._listeners = listeners

    def load(self, player_id: str) -> Player:
        return _found(self._store.players.load([player_id]).get(player_id))

    def newest(
        self, name: str, banned: bool, cursor: str | None, limit: int
    ) -> tuple[list[Player], str | None]:
        """A page of those whose name begins so, in any case; and the next page's cursor."""
        banned_at = self._store.clock.now() if banned else None
        found = self._store.directory.newest(name, banned_at, cursor, limit + 1)
        players = self._store.directory.readable([position[-24:] for position in found[:limit]])
        return list(players), found[limit - 1] if len(found) > limit else None

    def change(
        self,
        player_id: str,
        name: str | None = None,
        metadata: Metadata | None = None,
        banned_until: int | None = None,
        ban_reason: str | None = None,
        note: str | None = None,
    ) -> Player:
        """`metadata` is merged with what there is. A `banned_until` that has passed lifts a ban."""
        now = self._store.clock.now()
        if banned_until is not None and banned_until <= now:
            banned_until, ban_reason = 0, ""

        def changed(old: Player) -> dict[str, str | int]:
            reason = ban_reason
            if not old.is_banned(now):
                if reason and not banned_until:
                    raise Invalid(Fault("/ban_reason", "This player is not banned. Send banned_until too."))
                reason = reason or ("" if banned_until else None)  # Not that of a ban which has run out.
            merged = write_metadata(_merged(old.metadata, metadata)) if metadata else None
            fields = {"name": name, "metadata": merged, "banned_until": banned_until, "ban_reason": reason}
            return {field: value for field, value in (*fields.items(), ("note", note)) if value is not None}

        player = _found(self._store.players.change(player_id, changed))
        if name is not None:
            self._rename_at_tables(player_id)
        # The ban goes first, so that they take no seat meanwhile. Asking again finishes a call that failed.
        if banned_until:
            self._tables.leave_every_seat(player_id, "left")
        if banned_until is not None:
            self._announce(player_id)
        return player

    def delete(self, player_id: str) -> None:
        # The seats go first, so that a call which fails part-way still has a token to be tried again with.
        self._tables.leave_every_seat(player_id, "deleted")
        if external := self._store.identities.of(player_id):
            self._store.former_players.add(external, {player_id: self._store.clock.now()})
        webhooks = (listener.webhook_of_deletion(player_id) for listener in self._listeners)
        self._store.players.delete(player_id, next(filter(None, webhooks), None))
        self._tables.leave_every_seat(player_id, "deleted")  # Any that another device took meanwhile.
        self._rename_at_tables(player_id)
        self._store.indexes.forget(player_id)
        self._announce(player_id)

    def keep_house(self, now: int) -> bool:
        for player_id in (pending := self._store.pending_changes.some(_AT_ONCE)):
            self._tell(player_id)
        return len(pending) == _AT_ONCE

    def _rename_at_tables(self, player_id: str) -> None:
        with suppress(Unavailable):  # The next event brings the name too.
            self._store.games.wake_followers(map(game_id_in, self._store.indexes.running(player_id)))

    def _announce(self, player_id: str) -> None:
        """If the database is down, a worker does it later."""
        with suppress(Unavailable):  # A full Redis still deletes.
            self._store.pending_changes.add(player_id)
        with suppress(Unavailable):
            self._tell(player_id)

    def _tell(self, player_id: str) -> None:
        told = self._store.players.load([player_id])
        if deleted := not told:
            self._store.archive.forget(player_id)
        for listener in self._listeners:
            listener.player_changed(player_id, deleted)
        self._store.pending_changes.remove(player_id)
        if self._store.players.load([player_id]) != told:  # The entry may have been a later change's too.
            self._store.pending_changes.add(player_id)


def _found(player: Player | None) -> Player:
    if player is None:
        raise Refusal("not_found", "There is no such player.")
    return player


def _merged(metadata: Mapping[str, str], changes: Metadata) -> Metadata:
    merged = {key: value for key, value in {**metadata, **changes}.items() if value}
    if len(merged) > MAX_ENTRIES:
        detail = f"That would make {len(merged)} entries, and {MAX_ENTRIES} is the most."
        raise Invalid(Fault("/metadata", f'{detail} Set a key to "" to remove it.'))
    return merged
