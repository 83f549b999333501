"""What follows from a game's log: its places in lists, and when it is next due."""

from collections.abc import Iterator

from service.app.play.games import due_at
from service.app.play.listings import shared_lists
from service.app.services import Services
from service.store import keys
from service.store.admin.repair import Repair
from service.store.damage import Unreadable, reading
from service.store.games.indexes import RUNNING, created_at_in, entry_for, game_id_in, shelf_of
from service.store.games.snapshots import StoredGame

# An entry is written before the append that makes it true, so a young one may be about to be.
_SETTLED_MS = 300_000


class Derived:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._store = services.store
        self._repair = Repair(services.store)

    def enlist(self, stored: StoredGame) -> bool:
        """Put the game on any list that lacks it. Readers drop an entry that has just stopped being true."""
        if lacking := self._repair.lacks(self._lists_of(stored), entry_for(stored.id, stored.game)):
            self._services.listings.relist(stored)
        by_features = [listener.relist(stored) for listener in self._services.listeners]
        return lacking or any(by_features)

    def schedule(self, stored: StoredGame) -> bool:
        game = stored.game
        if not game.ended:
            return self._repair.due(stored, due_at(game))
        packed = self._store.games.is_packed(stored.id)
        # It may only have ended just now, so this is not counted as a repair.
        self._services.retention.offer_to_recorder(stored.id)
        return self._repair.due(stored, self._services.retention.next_visit(game, packed))

    def prune(self, key: str) -> Iterator[str]:
        """Remove a list's entries that are wrong for good, and give each."""
        for entry, written_at, removed in self._repair.entries_of(key):
            if removed:
                yield entry
            elif self._is_stray(key, entry, written_at or created_at_in(entry)):
                if keys.kind_of(key) == f"games:{RUNNING}":
                    self._store.indexes.withdraw(keys.id_in(key), entry, written_at)
                else:
                    self._store.indexes.remove([key], entry)
                yield entry

    def _is_stray(self, key: str, entry: str, written_at: int) -> bool:
        if self._store.clock.now() - written_at < _SETTLED_MS:
            return False
        try:
            with reading():
                stored = self._store.games.load(game_id_in(entry), archived=False)
                if stored is None or entry_for(stored.id, stored.game) != entry:
                    return True
                if stored.game.status == "waiting" and keys.kind_of(key) == "lobby:playing":
                    return False  # It may be starting just now.
                if key in self._lists_of(stored):
                    return False
                self.enlist(stored)  # It may have moved on just now, and must not be left on no list.
                return True
        except Unreadable:
            return False

    def _lists_of(self, stored: StoredGame) -> list[str]:
        game = stored.game
        players = self._store.players.profiles(list(game.listed_for))
        lists = [keys.games_of(player_id, shelf_of(game)) for player_id in players]
        return lists + shared_lists(stored)
