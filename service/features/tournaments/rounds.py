"""Starting and ending rounds.

A round is one transaction, which fixes every seat. Its games follow from that, under ids that everybody works
out alike. So any step may be cut short or done by several at once, and the next to come finishes it.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from sqlalchemy import Connection

from domain.commands import EndGame
from domain.competition.tournaments.games import at_last_whole_deal, table_game, table_id, table_rules
from domain.competition.tournaments.pairing import Seating, seat_round
from domain.competition.tournaments.tournament import (
    MAX_ENTRANTS,
    Tournament,
    shortage,
    with_round_ended,
    with_round_started,
)
from domain.events import GameCreated
from domain.pacing import Pace, unpaced
from domain.refusals import Refusal
from domain.state import Game
from domain.visibility import Viewer
from service.app.play.games import new_secrets
from service.app.services import Services
from service.features.tournaments import repository
from service.features.tournaments.repository import Round, Stored
from service.features.tournaments.standings import Standings, places
from service.game_failures import GameFailed, guarded
from service.store.admin.bulk import Bulk
from service.store.errors import Conflict, Unavailable
from service.store.games.idempotency import IdempotencyKey
from service.store.games.snapshots import StoredGame
from service.time_slicing import paced

_AT_ONCE = 25


class Rounds:
    """Each method raises `Conflict` if the tournament has moved on."""

    def __init__(self, services: Services) -> None:
        self._store, self._games, self._recording = services.store, services.games, services.recording
        self._database = services.history.database
        self._standings = services.of(Standings)

    def start(self, stored: Stored, key: IdempotencyKey | None = None) -> Stored:
        """Its standings are fresh."""
        before, now = stored.tournament, self._store.clock.now()
        dealt = list(self._dealt_before(with_round_started(before)))
        seed = (dealt[0].seed if dealt else new_secrets()[0]) if before.duplicate else None
        fixed = [tuple(seat.player_id for seat in created.seats) for created in dealt]
        drawn = self._database.snapshot(lambda db: _draw(db, before, fixed))(paced)
        pace = unpaced if self._database.file else paced  # SQLite's transactions have a thread of their own.

        def keep(db: Connection) -> Stored:
            latest = repository.load(db, before.id, lock=True)
            tournament = latest.tournament
            has_moved_on = replace(tournament, players=before.players) != before
            if has_moved_on or latest.is_outdated(now) or shortage(tournament):
                raise Conflict()
            # Under the lock, since a crowd that is still entering would spoil every other attempt too.
            tables = drawn if latest.version == stored.version else _draw(db, tournament, fixed)(pace)
            after = with_round_started(tournament)
            round_ = Round(after.round, now, len(tables), seed, **repository.key_columns(key))
            repository.add_round(db, after.id, round_, tables)
            return repository.save(db, latest, tournament=after)

        return self._database.write(keep)

    def deal(self, tournament: Tournament) -> list[str]:
        """Make those of the present round's games that neither store has. Returns the ids with no result.

        A table whose rules fail is left out, so that it holds up no other.
        """
        if Bulk(self._store).restoring():
            raise Unavailable("A restore has not finished, so some tables may be missing.")
        round_ = self._database.read(lambda db: repository.round_of(db, tournament.id, tournament.round))
        game_ids = [table_id(tournament, tournament.round, table) for table in paced(range(round_.tables))]
        # Redis first, since a game leaves it only once it is in the feed.
        made, recorded = set(self._store.games.existing(game_ids)), self._store.archive.recorded(game_ids)
        if missing := [n for n, id_ in enumerate(game_ids) if id_ not in made and id_ not in recorded]:
            size = table_rules(tournament).players
            tables = self._database.read(
                lambda db: repository.seatings(db, tournament.id, size, tournament.round)
            )
            for number in missing:
                with suppress(GameFailed):
                    self._make(tournament, game_ids[number], tables[number], round_.seed or new_secrets()[0])
                    made.add(game_ids[number])
        return [game_id for game_id in game_ids if game_id in made and game_id not in recorded]

    def settle(self, stored: Stored, force: bool = False) -> Stored:
        """See that the present round has its games, and end it if they have all ended.

        `force` ends them first, as does the tournament's being called off.
        """
        tournament = stored.tournament
        if not tournament.in_play:
            return stored
        unrecorded, ended = self.deal(tournament), list[StoredGame]()
        for first in range(0, len(unrecorded), _AT_ONCE):
            game_ids = unrecorded[first : first + _AT_ONCE]
            found = self._store.games.load_many(game_ids).values()
            if None in found:  # It has just been archived, or lost.
                raise Conflict()
            games = list(filter(None, found))
            if not (force or tournament.ended) and sum(each.game.ended for each in games) < len(game_ids):
                return stored
            ended += [each if each.game.ended else self._end(each, tournament.ended) for each in games]
        self._record(ended)

        def end(db: Connection) -> None:
            latest = repository.load(db, tournament.id, lock=True)
            if latest.tournament.in_play and latest.tournament.round == tournament.round:
                after = with_round_ended(latest.tournament, self._store.clock.now())
                repository.save(db, latest, tournament=after, rank_at=0)

        self._database.write(end)
        return self._standings.fresh(tournament.id)

    def _dealt_before(self, tournament: Tournament) -> Iterator[GameCreated]:
        """The tables that this round has already, if the database has gone back to before its start."""
        for table in paced(range(MAX_ENTRANTS)):
            if (stored := self._store.games.load(table_id(tournament, tournament.round, table))) is None:
                return
            yield stored.game.created

    def _make(self, tournament: Tournament, game_id: str, seating: Seating, seed: str) -> None:
        """A bot sits for one who has been banned or deleted since the draw."""
        while True:
            try:
                created = table_game(tournament, tournament.round, seating, seed)
                with suppress(Conflict):  # A rival has made it.
                    self._games.begin(game_id, created)
                return
            except Refusal:
                players, now = self._store.players.load(filter(None, seating)), self._store.clock.now()
                able = tuple(
                    id_ if id_ in players and not players[id_].is_banned(now) else None for id_ in seating
                )
                if able == seating:
                    raise
                seating = able

    def _end(self, stored: StoredGame, is_called_off: bool) -> StoredGame:
        def command(game: Game) -> EndGame:
            with suppress(GameFailed), guarded(stored.id, game.created):
                return EndGame() if is_called_off else at_last_whole_deal(game)
            return EndGame()

        try:
            self._games.execute(stored, Viewer(operator=True), command)
        except Refusal as refusal:
            if refusal.code != "game_over":
                raise
        return self._games.load_visible(stored.id, Viewer(operator=True))

    def _record(self, ended: Sequence[StoredGame]) -> None:
        """The recorder's work, however far behind it is, since the standings are worked out from the feed.

        Only a recorded end is final. One that cannot be recorded at all counts if it ever is.
        """
        for first in range(0, len(ended), _AT_ONCE):
            held, refused = self._recording.record(batch := ended[first : first + _AT_ONCE])
            if any(stored.id not in held and stored.id not in refused for stored in batch):
                raise Unavailable("A failover could still take back the end of a table.")


def _draw(db: Connection, before: Tournament, fixed: Sequence[Seating]) -> Callable[[Pace], list[Seating]]:
    """What works out the next round's tables, with no more reading. The first of them are `fixed`."""
    entries, side_of = repository.entries_of(db, before.id), table_rules(before).side_of
    free = {id_ for id_, entry in entries.items() if entry.status == "entered"}.difference(*fixed)
    playing = [row.player_id for row in places(db, before.id) if row.player_id in free]
    named = {id_: partner_id for id_ in playing if (partner_id := entries[id_].partner_id)}
    past, draw = repository.seatings(db, before.id, len(side_of)), before.derived("draw", before.round + 1)
    return lambda pace: [*fixed, *seat_round(playing, named, past, side_of, before.duplicate, draw, pace)]
