"""Quick matches: seating a caller with others who asked for the same game."""

import json
import threading
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from statistics import fmean
from typing import NamedTuple
from weakref import WeakValueDictionary

from domain.commands import TakeSeat
from domain.competition.ratings import FIRST_RATING
from domain.creation import Plan, first_event
from domain.events import GameCreated
from domain.frozen import replace
from domain.refusals import Fault, Invalid, Refusal
from domain.seating.matching import (
    AvoidLists,
    MatchRequest,
    blocks_hold,
    check_company,
    check_seat_by_id,
    is_blocked,
    is_expecting,
    lapsed_seat,
    new_table,
    seat_at,
    usual_table,
    would_clash,
)
from domain.seating.rooms import empty_table, has_terms_of, room_of
from domain.state import Game
from service.app.listener import Listener
from service.app.play.games import ATTEMPTS, TOO_BUSY, CommandResult, new_secrets
from service.app.services import Services
from service.features.matchmaking.pools import KEPT_MS, ROOM_KEPT_MS, UNMADE_MS, Listed, MatchPools, room_pool
from service.features.matchmaking.rooms import Rooms
from service.store import keys
from service.store.connection.fair_semaphore import FairSemaphore
from service.store.connection.pool import QUEUE_SECONDS
from service.store.errors import Conflict, Unavailable
from service.store.games.idempotency import AlreadyDone, IdempotencyKey
from service.store.games.indexes import game_id_in
from service.store.games.repository import skipping
from service.store.games.snapshots import StoredGame

TABLES_SEARCHED = 16
"""The newest of a pool, besides the caller's own. So a call's cost does not grow with the crowd."""


class _Pool(NamedTuple):
    id: str
    table: Plan
    """An empty one, on the terms that the caller is to get."""
    kept_ms: int


class _Place(NamedTuple):
    """Where a caller is to sit. With no `table`, it is theirs to make."""

    game_id: str
    table: StoredGame | None
    command: TakeSeat
    lists: AvoidLists


class QuickMatches(Listener):
    def __init__(self, services: Services) -> None:
        self._services, self._store, self._games = services, services.store, services.games
        self._pools = MatchPools(services.store.client, services.store.clock)
        self._queues = WeakValueDictionary[str, FairSemaphore]()
        self._lock = threading.Lock()

    def match(
        self,
        request: MatchRequest,
        key: IdempotencyKey | None,
        variant: str,
        options: Mapping[str, object] | None = None,
        pool: str = "",
        rated: bool = False,
    ) -> CommandResult:
        table = usual_table(variant, options or {}, pool, rated)
        check_company(table, request, pool)
        ladder = rated and ("bots" if request.bot else "people")
        pool_id = keys.derived_id(json.dumps([variant, table.options, pool, ladder], sort_keys=True))
        try:
            with self._turn(pool_id):
                return self._match(_Pool(pool_id, table, KEPT_MS), request, key)
        except AlreadyDone as done:
            return self._games.answer_again(done, key)

    def enter(
        self, request: MatchRequest, key: IdempotencyKey | None, name: str, by_operator: bool
    ) -> CommandResult:
        try:
            # The room is read after the wait for a turn, in which it may have changed.
            with self._turn(room_pool(name)):
                try:
                    table = empty_table(self._services.of(Rooms).to_enter(name, by_operator))
                    check_company(table, request)
                except Refusal:
                    self._store.games.recall_anywhere(key)  # A retry is answered whatever became of the room.
                    raise
                return self._match(_Pool(room_pool(name), table, ROOM_KEPT_MS), request, key)
        except AlreadyDone as done:
            return self._games.answer_again(done, key)

    def check_seat(self, game_id: str, game: Game, command: TakeSeat, may_host: bool) -> None:
        """To ask for a seat by the table's id must not get round the matching."""
        if not game.created.quick_match or game.status != "waiting":
            return
        check_seat_by_id(game, command, may_host)
        player_id = command.player_id
        if game.seat_of(player_id) is None and (
            would_clash(game, {player_id}, frozenset(), self._pools.read_avoid_lists(game_id).get())
            or is_blocked(game, {player_id}, self._blocks(game.created, {player_id, *game.members}))
        ):
            raise Refusal("seat_unavailable", "No seat at this table is free for you.")

    def relist(self, stored: StoredGame) -> bool:
        """Where no bot fills a room's table, it would otherwise never start."""
        game = stored.game
        if game.status == "waiting" and (room := room_of(game.created)):
            return self._pools.add(room_pool(room), stored.id, game.created_at, ROOM_KEPT_MS)
        return False

    @contextmanager
    def _turn(self, pool_id: str) -> Iterator[None]:
        """A table seats one caller at a time, so they queue, and only the first in each process competes."""
        with self._lock:
            queue = self._queues.setdefault(pool_id, FairSemaphore(1))
        if failure := queue.acquire(time.monotonic() + QUEUE_SECONDS):
            raise Unavailable(*failure.args) from failure
        try:
            yield
        except Unavailable as error:
            queue.dismiss(error)  # Or each in turn would wait for a store that is not answering.
            raise
        finally:
            queue.release()

    def _match(self, pool: _Pool, request: MatchRequest, key: IdempotencyKey | None) -> CommandResult:
        if pool.table.rated:
            self._services.require_database()
        listed, recalled_at, may_invite = self._pools.tables(pool.id), None, False
        # Every conflict is another caller being seated, so a crowd needs more attempts than a game does.
        for _ in range(20 * ATTEMPTS):
            place, closed = self._search(pool, listed, request)
            if request.partner_id and not may_invite and (place is None or place.command.partner_id):
                self._store.games.recall_anywhere(key)  # A retry is no new invitation.
                self._invite(pool.table, request.player_id, request.partner_id)
                may_invite = True
            if place is None:
                listed = self._pools.name_another(pool.id, listed, closed, pool.kept_ms)
                continue
            if recalled_at != place.game_id:
                # Only now, when the same request would choose no other table. At this one, the append
                # looks for the key.
                self._store.games.recall_anywhere(key)
                recalled_at = place.game_id
            try:
                return CommandResult(place.game_id, self._sit(pool, place, request, key).game)
            except Conflict:
                if place.table is None:  # A rival has made it. If there is still none, it has been archived.
                    listed = listed | {place.game_id: 0}
        raise Unavailable(TOO_BUSY)

    def _invite(self, table: Plan, player_id: str, partner_id: str) -> None:
        if partner_id in self._blocks(table, {player_id}).get(player_id, ()):
            raise Invalid(Fault("/partner_id", "You block this player. Unblock them first."))
        self._services.invitations.check(player_id, {"/partner_id": partner_id}, blocks_hold(table))

    def _blocks(self, table: Plan | GameCreated, player_ids: set[str]) -> AvoidLists:
        return self._services.invitations.blocks_of(player_ids) if blocks_hold(table) else {}

    def _search(self, pool: _Pool, listed: Listed, request: MatchRequest) -> tuple[_Place | None, list[str]]:
        """The best place, if any; and the tables that will never have one."""
        now, game_ids = self._store.clock.now(), list(listed)[-TABLES_SEARCHED:]
        if len(listed) > TABLES_SEARCHED:
            own = set(map(game_id_in, self._store.indexes.running(request.player_id)))
            game_ids = [game_id for game_id in listed if game_id in own or game_id in game_ids]
        reads = {
            id_: (self._store.games.read(id_, archived=False), self._pools.read_avoid_lists(id_))
            for id_ in game_ids
        }
        if reads:
            self._store.client.fetch(*(read for pair in reads.values() for read in pair))
        closed = {
            game_id
            for game_id, named_at in listed.items()
            if game_id in reads or now - named_at > pool.kept_ms
        }
        waiting, unmade = [], None
        for game_id, (game, lists) in reads.items():
            with skipping(game_id):
                table = game.get()
                if table is None and now - listed[game_id] < UNMADE_MS:
                    closed.remove(game_id)
                    unmade = _Place(
                        game_id, None, TakeSeat(request.player_id, partner_id=request.partner_id), lists.get()
                    )
                elif table and table.game.status == "waiting":
                    closed.remove(game_id)
                    if self._is_for(table.game, pool, request):
                        waiting.append((table, lists.get()))
        seated = {player_id for table, _ in waiting for player_id in table.game.members}
        comers = {request.player_id, request.partner_id or request.player_id}
        places, lapses, blocks = [], [], self._blocks(pool.table, seated | comers) if waiting else {}
        for table, avoided in waiting:
            with skipping(table.id):
                if command := seat_at(table.game, request, avoided, blocks):
                    places.append((table.game, _Place(table.id, table, command, avoided)))
                elif lapse := lapsed_seat(table.game, now):
                    lapses.append((table, lapse))
        if lapses and not places:
            with suppress(Conflict):
                self._games.apply(*lapses[0])
            return self._search(pool, listed, request)
        return self._best(places, pool, request) if places else unmade, list(closed)

    def _is_for(self, game: Game, pool: _Pool, request: MatchRequest) -> bool:
        """A room's list also has tables from before it was changed, and if it is rated, both ladders'."""
        if not room_of(game.created) or game.seat_of(request.player_id) is not None:
            return True
        if not has_terms_of(game, pool.table):
            return False
        seated = self._store.players.profiles(game.player_ids) if game.created.rated else {}
        return all(profile.bot == request.bot for profile in seated.values())

    def _best(self, places: Sequence[tuple[Game, _Place]], pool: _Pool, request: MatchRequest) -> _Place:
        """Of equals, the one that has waited longest."""
        ratings: dict[str, int] = {}
        if pool.table.rated and len(places) > 1:
            seated = {player_id for game, _ in places for player_id in game.player_ids}
            with suppress(Unavailable):  # Play goes on while the database is down.
                for listener in self._services.listeners:
                    ratings.update(listener.ratings_of(pool.table.variant, seated | {request.player_id}))

        def rank(game: Game) -> tuple[bool, bool, float]:
            theirs = [ratings.get(player_id, FIRST_RATING) for player_id in game.player_ids]
            distance = abs(fmean(theirs) - ratings.get(request.player_id, FIRST_RATING)) if theirs else 0
            return game.seat_of(request.player_id) is None, not is_expecting(game, request), distance

        return min(places, key=lambda found: rank(found[0]))[1]

    def _sit(
        self, pool: _Pool, place: _Place, request: MatchRequest, key: IdempotencyKey | None
    ) -> StoredGame:
        is_seated = place.table is not None and place.table.game.seat_of(request.player_id) is not None
        if not is_seated and request.avoid != place.lists.get(request.player_id, frozenset()):
            self._pools.keep_avoid_list(place.game_id, request.player_id, request.avoid)
        if place.table:
            return self._games.apply(place.table, place.command, key)
        created = replace(first_event(new_table(pool.table, request), *new_secrets()), quick_match=True)
        return self._games.begin(place.game_id, created, key)
