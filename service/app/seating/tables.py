"""Seating a table as a player or the operator asks, and taking a player out of every seat."""

from collections.abc import Sequence
from contextlib import ExitStack, suppress

from domain.commands import CallOff, LeaveSeat, SeatBot, TakeSeat
from domain.creation import Plan, check_aids, check_kept_seats, first_event
from domain.events import GameCreated, Occupant, Recorded
from domain.levels import check_level
from domain.practice.forks import fork
from domain.refusals import Refusal, pointer
from domain.state import Game
from domain.terms import AwayReason
from domain.visibility import Json, Viewer
from domain.visibility.people import seated_players
from service.app.listener import Listener
from service.app.play.absent_hosts import AbsentHosts
from service.app.play.games import CommandResult, Games, new_secrets
from service.app.play.listings import Listings
from service.app.seating.invitations import Invitations
from service.store.errors import Unavailable
from service.store.games.idempotency import IdempotencyKey
from service.store.games.snapshots import StoredGame
from service.store.store import Store


class Tables:
    def __init__(
        self,
        store: Store,
        games: Games,
        listings: Listings,
        invitations: Invitations,
        listeners: Sequence[Listener],
    ) -> None:
        self._store = store
        self._absent_hosts = AbsentHosts(store)
        self._games = games
        self._listings = listings
        self._invitations = invitations
        self._listeners = listeners

    def create(self, plan: Plan, idempotency_key: IdempotencyKey | None = None) -> CommandResult:
        """A plan with no creator is the operator's."""
        created = first_event(plan, *new_secrets())
        with ExitStack() as entered:

            def first() -> GameCreated:
                for listener in self._listeners:
                    entered.enter_context(listener.creating(created))
                return self._checked(created)

            return self._games.create_from(first, idempotency_key)

    def fork(
        self,
        log: Sequence[Recorded],
        game_id: str | None,
        player_id: str,
        at: int,
        seats: tuple[Occupant, ...] | None,
        aids: bool,
        idempotency_key: IdempotencyKey | None,
    ) -> CommandResult:
        """`log` holds only what the player may read with all hands open."""

        def first() -> GameCreated:
            seed, invite = new_secrets()
            shared = None if self._is_sealed(log, game_id) else invite
            return self._checked(fork(log, game_id, at, player_id, seats, seed, shared, aids))

        return self._games.create_from(first, idempotency_key)

    def take_seat(
        self,
        stored: StoredGame,
        viewer: Viewer,
        command: TakeSeat,
        may_host: bool,
        idempotency_key: IdempotencyKey | None,
    ) -> CommandResult:
        def checked(game: Game) -> TakeSeat:
            for listener in self._listeners:
                listener.check_seat(stored.id, game, command, may_host)
            return command

        return self._games.execute(stored, viewer, checked, idempotency_key)

    def seat_bot(
        self,
        stored: StoredGame,
        viewer: Viewer,
        level: str,
        seat: int | None,
        idempotency_key: IdempotencyKey | None,
    ) -> CommandResult:
        host = stored.game.created.creator_id
        deleted = host is not None and host != viewer.player_id and not self._store.players.profiles([host])
        absent_since = self._absent_hosts.since(stored.id, stored.game, viewer.player_id)
        command = SeatBot(viewer.player_id, level, seat, deleted, absent_since)
        return self._games.execute(stored, viewer, lambda _: command, idempotency_key)

    def players(self, game: Game, viewer: Viewer) -> list[Json]:
        players, ratings = self._store.players.load(game.player_ids), dict[str, int]()
        with suppress(Unavailable):  # Play goes on while the database is down.
            for listener in self._listeners:
                ratings.update(listener.ratings_of(game.created.variant, players))
        known = {player.id: (player.profile, player.metadata) for player in players.values()}
        return seated_players(game, viewer.player_id, known, ratings)

    def leave_every_seat(self, player_id: str, reason: AwayReason) -> None:
        """Seats that are kept for the player are declined."""

        def leave(game: Game) -> LeaveSeat | CallOff:
            # Nobody else could call it off, and nobody else has any part in it.
            alone = game.members == {player_id} == {game.created.creator_id}
            if game.status == "waiting" and alone:
                return CallOff(player_id)
            return LeaveSeat(player_id, game.seat_for(player_id) or 0, reason)

        for stored in self._listings.running(player_id):
            with suppress(Refusal):  # They have no seat in it, or it has just ended.
                self._games.execute(stored, Viewer(player_id), leave)

    def _is_sealed(self, log: Sequence[Recorded], game_id: str | None) -> bool:
        """Whether a fork of this log would hold cards that others have yet to play, so nobody may join it."""
        created = log[0].event if log else None
        if not isinstance(created, GameCreated):
            return False
        if any(listener.is_sealed(created) for listener in self._listeners):
            return True
        # A replay's log has no invite, so the stored game is asked whether it is a sealed fork itself.
        stored = self._store.games.load(game_id) if created.forked_from and game_id else None
        return stored is not None and stored.game.created.invite is None

    def _checked(self, created: GameCreated) -> GameCreated:
        check_kept_seats(created.seats)
        check_aids(created)
        for number, seat in enumerate(created.seats):
            if seat.level:
                check_level(created, seat.level, pointer("seats", number, "level"))
        named = {
            pointer("seats", number, field): player_id
            for number, seat in enumerate(created.seats)
            for field, player_id in (("player_id", seat.player_id), ("reserved_for", seat.reserved_for))
            if player_id and player_id != created.creator_id
        }
        self._invitations.check(created.creator_id, named)
        return created
