"""Players' blocks. Whoever seats people asks for them, and decides where they hold."""

from collections.abc import Collection

from domain.refusals import Fault, Invalid, Refusal
from domain.visibility import Json
from domain.visibility.support import shown_block
from service.app.listener import Listener
from service.app.services import Services
from service.features.support.block_repository import MAX_BLOCKS, BlockRepository
from service.store import keys


class Blocks(Listener):
    def __init__(self, services: Services) -> None:
        self._players, self._store = services.players, services.store
        self._blocks = BlockRepository(services.store.client)

    def add(self, player_id: str, blocked_id: str) -> None:
        if blocked_id == player_id:
            raise Invalid(Fault("/player_id", "Expected another player: you cannot block yourself."))
        self._players.load(blocked_id)
        while not self._blocks.add(player_id, blocked_id, self._store.clock.now()):
            if not self.drop_deleted(player_id):
                raise Refusal(
                    "too_many_blocks", f"You block {MAX_BLOCKS} players already. Unblock one first."
                )

    def remove(self, player_id: str, blocked_id: str) -> None:
        if not keys.is_id(blocked_id):
            raise Refusal("not_found", "There is no such player.")
        self._blocks.remove(player_id, [blocked_id])

    def listed(self, player_id: str) -> list[Json]:
        """Newest first."""
        blocked = self._blocks.of([player_id])[player_id]
        profiles = self._store.players.profiles(blocked)
        return [shown_block(id_, blocked[id_], profiles[id_]) for id_ in reversed(blocked) if id_ in profiles]

    def drop_deleted(self, player_id: str) -> int:
        """Nothing leads from a player to those who block them, so a deleted one's id goes only here."""
        blocked = self._blocks.of([player_id])[player_id].keys()
        there = self._store.players.existing([player_id, *blocked])
        if gone := blocked - there if player_id in there else blocked:
            self._blocks.remove(player_id, gone)
        return len(gone)

    def blocks_of(self, player_ids: Collection[str]) -> dict[str, dict[str, int]]:
        return self._blocks.of(player_ids)

    def export_of(self, player_id: str, by_operator: bool) -> Json:
        return {"blocks": self.listed(player_id)}

    def player_changed(self, player_id: str, deleted: bool) -> None:
        if deleted:
            self._blocks.forget(player_id)
