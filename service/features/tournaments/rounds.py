"""Starting and ending rounds.

A round is one transaction, which fixes every seat. Its games follow from that, under ids that everybody works
out alike. So any step may be cut short or done by several at once, and the next to come finishes it.
"""

from collections.abc import Sequence
from contextlib import suppress

from sqlalchemy import Connection

from domain.commands import EndGame
from domain.competition.tournaments.games import at_last_whole_deal, table_game, table_id, table_rules
from domain.competition.tournaments.pairing import Seating, seat_round
from domain.competition.tournaments.tournament import Tournament, with_round_ended, with_round_started
from domain.refusals import Refusal
from domain.state import Game
from domain.visibility import Viewer
from service.app.play.games import new_secrets
from service.app.services import Services
from service.features.tournaments import repository
from service.features.tournaments.repository import Round, Stored
from service.features.tournaments.standings import Standings, places
from service.store.errors import Conflict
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
        before = stored.tournament
        after, side_of = with_round_started(before), table_rules(before).side_of
        entries, ranked, past = self._database.snapshot(
            lambda db: (
                repository.entries_of(db, before.id),
                places(db, before.id),
                repository.seatings(db, before.id, len(side_of)),
            )
        )
        playing = [row.player_id for row in ranked if entries[row.player_id].status == "entered"]
        named = {id_: partner_id for id_ in playing if (partner_id := entries[id_].partner_id)}
        draw = after.derived("draw", after.round)
        tables = seat_round(playing, named, past, side_of, after.duplicate, draw, paced)
        round_ = Round(after.round, self._store.clock.now(), len(tables), **repository.key_columns(key))

        def keep(db: Connection) -> Stored:
            started = repository.save(db, stored, tournament=after)
            repository.add_round(db, after.id, round_, tables)
            return started

        return self._database.write(keep)

    def deal(self, tournament: Tournament) -> list[str]:
        """Make those of the present round's games that neither store has. Returns the ids with no result."""
        count = self._database.read(
            lambda db: repository.round_of(db, tournament.id, tournament.round)
        ).tables
        game_ids = [table_id(tournament, tournament.round, table) for table in paced(range(count))]
        # Redis first, since a game leaves it only once it is in the feed.
        made, recorded = set(self._store.games.existing(game_ids)), self._store.archive.recorded(game_ids)
        if missing := [n for n, id_ in enumerate(game_ids) if id_ not in made and id_ not in recorded]:
            size = table_rules(tournament).players
            tables = self._database.read(
                lambda db: repository.seatings(db, tournament.id, size, tournament.round)
            )
            for number in missing:
                self._make(tournament, game_ids[number], tables[number])
        return [game_id for game_id in game_ids if game_id not in recorded]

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
            games = list(filter(None, self._store.games.load_many(game_ids).values()))
            if not (force or tournament.ended) and sum(each.game.ended for each in games) < len(game_ids):
                return stored
            ended += [each if each.game.ended else self._end(each, tournament.ended) for each in games]
        self._record(ended)
        after = with_round_ended(tournament, self._store.clock.now())
        self._database.write(lambda db: repository.save(db, stored, tournament=after, rank_at=0))
        return self._standings.fresh(tournament.id)

    def _make(self, tournament: Tournament, game_id: str, seating: Seating) -> None:
        """A bot sits for one who has been banned or deleted since the draw."""
        while True:
            try:
                created = table_game(tournament, tournament.round, seating, new_secrets()[0])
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
            return EndGame() if is_called_off else at_last_whole_deal(game)

        try:
            self._games.execute(stored, Viewer(operator=True), command)
        except Refusal as refusal:
            if refusal.code != "game_over":
                raise
        return self._games.load_visible(stored.id, Viewer(operator=True))

    def _record(self, ended: Sequence[StoredGame]) -> None:
        """The recorder's work, however far behind it is, since the standings are worked out from the feed."""
        for first in range(0, len(ended), _AT_ONCE):
            self._recording.record(ended[first : first + _AT_ONCE])
