"""What a caller reads of tournaments."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, select, true

from domain.competition.tournaments.entries import Entry
from domain.competition.tournaments.games import table_id
from domain.competition.tournaments.tournament import Tournament
from domain.refusals import Refusal
from domain.variants import VARIANTS
from domain.visibility import Json
from domain.visibility.tournaments import (
    shown_entry,
    shown_round,
    shown_standing,
    shown_table,
    shown_tournament,
)
from service.app.auth import Caller
from service.app.services import Services
from service.features.tournaments import repository
from service.features.tournaments.standings import Standings, places
from service.features.tournaments.tables import entries, tournaments
from service.history import feed
from service.store.games.feed_positions import FeedPosition
from service.store.games.indexes import created_at_in, entry_at, game_id_in
from service.time_slicing import paced


class _Part(NamedTuple):
    """A caller's in a tournament."""

    entry: Entry | None
    is_mutual: bool
    game_ids: dict[int, str]
    """By round."""


class Queries:
    def __init__(self, services: Services) -> None:
        self._store, self._games = services.store, services.queries
        self._database, self._standings = services.history.database, services.of(Standings)
        self._playing = lru_cache(256)(self._count_playing)

    def one(self, tournament_id: str, player_id: str | None) -> Json:
        return self._shown([self._standings.fresh(tournament_id).tournament], player_id)[0]

    def page(self, caller: Caller, cursor: str | None, limit: int, mine: bool) -> Json:
        """Newest first. Either key lists all of them."""
        conditions = _theirs(caller.player_id) if caller.player_id else []
        if caller.viewer().operator:
            conditions.append(tournaments.c.organiser_id.is_(None) if mine else true())
        elif not mine:
            conditions.append(tournaments.c.visibility == "public")
        before = (created_at_in(cursor), game_id_in(cursor)) if cursor else None
        found = self._newest(conditions, before, limit + 1)
        following = entry_at(found[limit - 1].created_at, found[limit - 1].id) if len(found) > limit else None
        return {"items": self._shown(found[:limit], caller.player_id), "next": following}

    def all_of(self, player_id: str) -> list[Json]:
        return self._shown(self._newest(_theirs(player_id), None, 2**31 - 1), player_id)

    def entries(self, tournament_id: str, skip: int, limit: int) -> Json:
        """Of those who are in it now, in the order in which they entered."""
        row = entries.c
        query = select(entries).where(
            row.tournament_id == tournament_id, row.status == "entered", row.rank >= 1
        )
        query = query.order_by(row.entered_at, row.player_id).offset(skip).limit(limit + 1)
        self._standings.fresh(tournament_id)
        found = self._database.read(lambda db: [repository.read(each, Entry) for each in db.execute(query)])
        profiles = self._store.players.profiles(
            {id_ for e in found for id_ in (e.player_id, e.partner_id) if id_}
        )
        mutual = self._database.read(lambda db: repository.named_back(db, found))
        items = [
            shown_entry(e, e.player_id in mutual, profiles) for e in found[:limit] if e.player_id in profiles
        ]
        return {"items": items, "next": str(skip + limit) if len(found) > limit else None}

    def round(self, tournament_id: str, number: int, caller: Caller, skip: int, limit: int) -> Json:
        tournament = self._database.read(lambda db: repository.load(db, tournament_id)).tournament
        if not 1 <= number <= tournament.round:
            raise Refusal("not_found", f"Round {number} of this tournament has not started.")
        round_, own, head = self._database.read(
            lambda db: (
                repository.round_of(db, tournament_id, number),
                repository.table_of(db, tournament_id, number, caller.player_id or ""),
                feed.head(db),
            )
        )
        is_open = number == tournament.round and tournament.in_play
        playing = self._playing(tournament_id, number, round_.tables, head) if is_open else 0
        wanted = [table_id(tournament, number, table) for table in range(round_.tables)[skip : skip + limit]]
        own_id = None if own is None else table_id(tournament, number, own)
        needed = [*{*wanted, *filter(None, [own_id])}]
        in_redis = self._store.games.load_many(self._store.games.existing(needed))
        games = [in_redis.get(id_) or self._store.games.load(id_) for id_ in paced(needed)]
        shown = {
            summary["id"]: shown_table(tournament, number, summary, caller.viewer())
            for summary in self._games.summaries(list(filter(None, games)), caller)
        }
        return shown_round(tournament, number, round_.started_at, round_.seed, round_.tables, playing) | {
            "items": [shown[id_] for id_ in wanted if id_ in shown],
            "next": str(skip + limit) if skip + limit < round_.tables else None,
            "you": shown.get(own_id),
        }

    def standings(self, tournament_id: str, player_id: str | None, skip: int, limit: int) -> Json:
        tournament = self._standings.fresh(tournament_id).tournament
        rows, own = self._database.snapshot(
            lambda db: (
                places(db, tournament_id, skip, limit + 1),
                places(db, tournament_id, player_id=player_id) if player_id else [],
            )
        )
        profiles = self._store.players.profiles({row.player_id for row in rows + own})
        shown = {
            r.player_id: shown_standing(r, profiles[r.player_id])
            for r in rows + own
            if r.player_id in profiles
        }
        return {
            "items": [shown[row.player_id] for row in rows[:limit] if row.player_id in shown],
            "next": str(skip + limit) if len(rows) > limit else None,
            "you": shown.get(player_id or ""),
            "rounds_scored": tournament.scored,
        }

    def _count_playing(self, tournament_id: str, number: int, tables: int, _head: FeedPosition) -> int:
        """It asks about every table, so its answer is kept for as long as the feed has this head."""
        tournament = self._database.read(lambda db: repository.load(db, tournament_id)).tournament
        game_ids = [table_id(tournament, number, table) for table in paced(range(tables))]
        return tables - len(self._store.archive.recorded(game_ids))

    def _newest(
        self, conditions: Sequence[ColumnElement[bool]], before: tuple[int, str] | None, limit: int
    ) -> list[Tournament]:
        installed = [each & tournaments.c.variant.in_(list(VARIANTS)) for each in conditions]
        return self._database.read(lambda db: repository.newest(db, installed, before, limit))

    def _shown(self, found: Sequence[Tournament], player_id: str | None) -> list[Json]:
        """A table is named only once its game exists."""

        def part_in(db: Connection, each: Tournament) -> _Part:
            entry = repository.entries_of(db, each.id, [player_id]).get(player_id) if player_id else None
            if entry is None:
                return _Part(None, False, {})
            tables = repository.tables_of(db, each, entry.player_id)
            ids = {number: table_id(each, number, table) for number, table in tables.items()}
            return _Part(entry, bool(repository.named_back(db, [entry])), ids)

        parts = self._database.read(lambda db: [part_in(db, each) for each in found])
        present = {p.game_ids.get(each.round) for each, p in zip(found, parts, strict=True) if each.in_play}
        unmade = set(filter(None, present))
        unmade.difference_update(self._store.games.existing(list(unmade)))
        unmade.difference_update(self._store.archive.recorded(unmade))
        named = {player_id, *(t.organiser_id for t in found), *(p.entry.partner_id for p in parts if p.entry)}
        profiles = self._store.players.profiles({id_ for id_ in named if id_})
        return [
            shown_tournament(
                each,
                shown_entry(entry, is_mutual, profiles) if entry and player_id in profiles else None,
                {number: id_ for number, id_ in game_ids.items() if id_ not in unmade},
                profiles,
            )
            for each, (entry, is_mutual, game_ids) in zip(found, parts, strict=True)
        ]


def _theirs(player_id: str) -> list[ColumnElement[bool]]:
    row = entries.c
    entered = select(row.tournament_id).where(
        row.player_id == player_id, (row.status == "entered") | row.has_played
    )
    return [tournaments.c.organiser_id == player_id, tournaments.c.id.in_(entered)]
