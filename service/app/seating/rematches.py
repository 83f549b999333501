"""An ended game's rematch. Its log takes no more events, so the link is that every asker works out one id."""

from collections.abc import Collection, Iterator
from contextlib import suppress

from domain.commands import TakeSeat
from domain.creation import first_event
from domain.frozen import replace
from domain.refusals import Refusal
from domain.seating.rematches import check_rematch, rematch_plan, seats_to_offer_again
from domain.state import Game
from domain.visibility import Viewer
from domain.visibility.people import rematch_notice
from service.app.play.games import CommandResult, Games, new_secrets, seat_of
from service.app.seating.invitations import Invitations
from service.limits.definitions import Limited
from service.store import keys
from service.store.errors import Conflict, Unavailable
from service.store.games.idempotency import AlreadyDone, IdempotencyKey
from service.store.games.snapshots import StoredGame
from service.store.store import Store

MAX_OFFERS = 20
"""Of one game's rematch. Each that has ended is read on the way to the latest."""


class Rematches:
    def __init__(self, store: Store, games: Games, invitations: Invitations) -> None:
        self._store = store
        self._games = games
        self._invitations = invitations

    def find(self, stored: StoredGame, player_id: str) -> StoredGame | None:
        """The rematch that is on offer or is being played."""
        seat_of(stored.game, player_id)
        if not stored.game.ended or stored.game.playing_seat(player_id) is None:
            return None
        for rematch_id in _ids(stored):
            if (rematch := self._games.load_derived(rematch_id, stored)) is None or not rematch.game.ended:
                return rematch
        return None

    def join(
        self, stored: StoredGame, player_id: str, idempotency_key: IdempotencyKey | None = None
    ) -> CommandResult:
        """Seat the player in the rematch, which is made if there is none."""
        seat_of(stored.game, player_id)
        check_rematch(stored.game, player_id)
        try:
            for earlier, rematch_id in enumerate(_ids(stored)):
                if (rematch := self._games.load_derived(rematch_id, stored)) is None:
                    with suppress(Conflict):
                        return self._offer(stored, rematch_id, player_id, bool(earlier), idempotency_key)
                    rematch = self._store.games.load(rematch_id)
                if rematch and (result := self._sit(stored, rematch, player_id, idempotency_key)):
                    return result
        except AlreadyDone as done:
            return self._games.answer_again(done, idempotency_key)
        raise Refusal("too_many_games", f"This game has had {MAX_OFFERS} rematches. Make a new game.")

    def _offer(
        self, stored: StoredGame, rematch_id: str, player_id: str, again: bool, key: IdempotencyKey | None
    ) -> CommandResult:
        plan = rematch_plan(stored.game, player_id, self._able(player_id, stored.game.player_ids))
        if again:  # To play a whole game for each invitation is no flood, but to ask and call off would be.
            self._invitations.count(player_id, [s.reserved_for for s in plan.seats or () if s.reserved_for])
        created = replace(first_event(plan, *new_secrets()), rematch_of=stored.id)
        return CommandResult(rematch_id, self._games.begin(rematch_id, created, key).game)

    def _sit(
        self, stored: StoredGame, rematch: StoredGame, player_id: str, key: IdempotencyKey | None
    ) -> CommandResult | None:
        """None if this rematch has ended, and so made way for another."""
        # Having played the first game is as good as an invite.
        viewer = Viewer(player_id, rematch.game.created.invite)
        seat, keep = seat_of(stored.game, player_id), self._invite_again(stored, rematch, player_id, key)

        def take_old_seat(table: Game) -> TakeSeat:
            return TakeSeat(player_id, seat if table.seat_of(player_id) is None else None, keep=keep)

        try:
            result = self._games.execute(rematch, viewer, take_old_seat, key)
        except Refusal as refusal:
            if refusal.code != "game_over":
                raise
            return None
        if keep:
            with suppress(Unavailable):
                self._store.notices.publish(stored.id, rematch_notice(rematch.id, seat))
        return result

    def _invite_again(
        self, stored: StoredGame, rematch: StoredGame, player_id: str, key: IdempotencyKey | None
    ) -> tuple[tuple[int, str], ...]:
        """The seats to keep. Past the limit on invitations there are none, and the asker still sits down."""
        if seats := seats_to_offer_again(stored.game, rematch.game, player_id):
            self._store.games.recall(rematch.id, key)  # A retry is no new invitation.
            able = self._able(player_id, seats.values())
            with suppress(Limited):
                self._invitations.count(player_id, able)
                return tuple((number, id_) for number, id_ in seats.items() if id_ in able)
        return ()

    def _able(self, asker_id: str, player_ids: Collection[str]) -> set[str]:
        """Those for whom the asker may keep a seat."""
        players, now = self._store.players.load(player_ids), self._store.clock.now()
        able = {id_ for id_, player in players.items() if not player.is_banned(now)}
        return able - self._invitations.blockers(asker_id, able)


def _ids(stored: StoredGame) -> Iterator[str]:
    parts = ("rematch", stored.id, stored.game.created.invite or "")
    yield keys.derived_id(*parts)
    yield from (keys.derived_id(*parts, str(offer)) for offer in range(2, MAX_OFFERS + 1))
