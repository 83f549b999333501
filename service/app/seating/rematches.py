"""An ended game's rematch. Its log takes no more events, so the link is that every asker works out one id."""

from collections.abc import Iterator
from contextlib import suppress

from domain.commands import TakeSeat
from domain.creation import first_event
from domain.frozen import replace
from domain.refusals import Refusal
from domain.seating.rematches import check_rematch, made_way, rematch_plan
from domain.state import Game
from domain.visibility import Viewer
from service.app.play.games import CommandResult, Games, new_secrets, seat_of
from service.app.seating.invitations import Invitations
from service.store import keys
from service.store.errors import Conflict
from service.store.games.idempotency import AlreadyDone, IdempotencyKey
from service.store.games.snapshots import StoredGame
from service.store.store import Store

MAX_OFFERS = 20
"""Of one game's rematch. Each that was called off is read on the way to the latest."""


class Rematches:
    def __init__(self, store: Store, games: Games, invitations: Invitations) -> None:
        self._store = store
        self._games = games
        self._invitations = invitations

    def find(self, stored: StoredGame, player_id: str) -> StoredGame | None:
        """The rematch that is on offer or has started."""
        seat_of(stored.game, player_id)
        if not stored.game.ended or stored.game.playing_seat(player_id) is None:
            return None
        for rematch_id in _ids(stored):
            if (rematch := self._games.load_derived(rematch_id, stored)) is None or not made_way(
                rematch.game
            ):
                return rematch
        return None

    def join(
        self, stored: StoredGame, player_id: str, idempotency_key: IdempotencyKey | None = None
    ) -> CommandResult:
        """Seat the player in the rematch, which is made if there is none."""
        seat = seat_of(stored.game, player_id)
        check_rematch(stored.game, player_id)
        try:
            for earlier, rematch_id in enumerate(_ids(stored)):
                if (rematch := self._games.load_derived(rematch_id, stored)) is None:
                    with suppress(Conflict):
                        return self._offer(stored, rematch_id, player_id, bool(earlier), idempotency_key)
                    rematch = self._store.games.load(rematch_id)
                if rematch and (result := self._sit(rematch, player_id, seat, idempotency_key)):
                    return result
        except AlreadyDone as done:
            return self._games.answer_again(done, idempotency_key)
        raise Refusal(
            "too_many_games", f"{MAX_OFFERS} rematches of this game were called off. Make a new game."
        )

    def _offer(
        self, stored: StoredGame, rematch_id: str, player_id: str, again: bool, key: IdempotencyKey | None
    ) -> CommandResult:
        players, now = self._store.players.load(stored.game.player_ids), self._store.clock.now()
        able = {id_ for id_, player in players.items() if not player.is_banned(now)}
        able -= self._invitations.blockers(player_id, able)
        plan = rematch_plan(stored.game, player_id, able)
        if again:  # To play a whole game for each invitation is no flood, but to ask and call off would be.
            self._invitations.count(player_id, [s.reserved_for for s in plan.seats or () if s.reserved_for])
        created = replace(first_event(plan, *new_secrets()), rematch_of=stored.id)
        return CommandResult(rematch_id, self._games.begin(rematch_id, created, key).game)

    def _sit(
        self, rematch: StoredGame, player_id: str, seat: int, key: IdempotencyKey | None
    ) -> CommandResult | None:
        """None if this rematch has made way for another."""
        # Having played the first game is as good as an invite.
        viewer = Viewer(player_id, rematch.game.created.invite)

        def take_old_seat(table: Game) -> TakeSeat:
            return TakeSeat(player_id, seat if table.seat_of(player_id) is None else None)

        try:
            return self._games.execute(rematch, viewer, take_old_seat, key)
        except Refusal as refusal:
            if refusal.code != "game_over":
                raise
        game = (rematch if rematch.game.ended else self._games.load_visible(rematch.id, viewer)).game
        return None if made_way(game) else CommandResult(rematch.id, game)


def _ids(stored: StoredGame) -> Iterator[str]:
    parts = ("rematch", stored.id, stored.game.created.invite or "")
    yield keys.derived_id(*parts)
    yield from (keys.derived_id(*parts, str(offer)) for offer in range(2, MAX_OFFERS + 1))
