"""Each player's rating in each variant, and what each rated game did to it."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection, delete, insert, select, update

from domain.competition.ratings import rated_seats
from service.features.ratings import leaderboard_repository as leaderboards
from service.features.ratings.model import Skill, model_for, rate
from service.features.ratings.tables import rating_changes, ratings
from service.history.feed import FeedEntry
from service.history.projection import Projection


@dataclass(frozen=True)
class _Rated:
    skill: Skill
    rated_games: int
    played_at: int


def rate_games(db: Connection, entries: Sequence[FeedEntry]) -> None:
    entries = [entry for entry in entries if rated_seats(entry.result)]
    if not entries:
        return
    batch = _Batch(db, _players_in(entries))
    for entry in entries:
        if entry.voided:
            batch.give_back(entry)
        else:
            batch.rate(entry)
    batch.store()


def _relist(db: Connection, entries: Sequence[FeedEntry]) -> None:
    if player_ids := _players_in(entries):
        leaderboards.refresh(db, player_ids)


def _players_in(entries: Sequence[FeedEntry]) -> set[str]:
    """Those who sat in the rated games."""
    return {s.player_id for e in entries if e.result.rated for s in e.result.seats if s.player_id}


class _Batch:
    """Some players' ratings are read once, changed in memory and written once."""

    def __init__(self, db: Connection, player_ids: Collection[str]) -> None:
        self._db = db
        self._theirs = ratings.c.player_id.in_(player_ids)
        self._players = {
            (row.player_id, row.variant): _Rated(Skill(row.mu, row.sigma), row.rated_games, row.played_at)
            for row in db.execute(select(ratings).where(self._theirs))
        }
        self._changes: list[dict[str, Any]] = []

    def rate(self, entry: FeedEntry) -> None:
        result = entry.result
        known = {
            seat.player_id: rated
            for seat in result.seats
            if seat.player_id and (rated := self._players.get((seat.player_id, result.variant)))
        }
        skills = {player_id: rated.skill for player_id, rated in known.items()}
        for seat, (before, after) in rate(result, skills, model_for(result)).items():
            player_id = str(result.seats[seat].player_id)
            games = known[player_id].rated_games if player_id in known else 0
            self._players[player_id, result.variant] = _Rated(after, games + 1, result.ended_at)
            self._changes.append(
                {
                    "player_id": player_id,
                    "variant": result.variant,
                    "number": entry.number,
                    "game_id": entry.game_id,
                    "commit_id": entry.commit_id,
                    "ended_at": result.ended_at,
                    "rating_before": before.rating,
                    "rating_after": after.rating,
                    "sigma_change": round(after.sigma - before.sigma, 3),
                    "rating": after.rating,
                }
            )

    def give_back(self, void: FeedEntry) -> None:
        """Later games are not rated again: each keeps the change that its players were told."""
        self._store_changes()
        db, column = self._db, rating_changes.c
        of_game = select(rating_changes).where(
            column.game_id == void.game_id, column.commit_id == void.commit_id
        )
        for change in db.execute(of_game).all():
            key, points = (change.player_id, change.variant), change.rating_after - change.rating_before
            theirs = column.player_id == change.player_id, column.variant == change.variant
            db.execute(
                update(rating_changes).where(*theirs, column.number == change.number).values(rating=None)
            )
            counted = select(column.ended_at).where(*theirs, column.rating.is_not(None))
            rated = self._players.pop(key)
            if latest := db.execute(counted.order_by(column.number.desc()).limit(1)).first():
                skill = rated.skill.moved(-points, -change.sigma_change)
                self._players[key] = _Rated(skill, rated.rated_games - 1, latest.ended_at)

    def store(self) -> None:
        self._store_changes()
        self._db.execute(delete(ratings).where(self._theirs))
        rows = [
            {
                "player_id": player_id,
                "variant": variant,
                "rating": rated.skill.rating,
                "mu": rated.skill.mu,
                "sigma": rated.skill.sigma,
                "rated_games": rated.rated_games,
                "played_at": rated.played_at,
            }
            for (player_id, variant), rated in self._players.items()
        ]
        if rows:
            self._db.execute(insert(ratings), rows)

    def _store_changes(self) -> None:
        if self._changes:
            self._db.execute(insert(rating_changes), self._changes)
            self._changes = []


PROJECTION = Projection("ratings", [ratings, rating_changes], rate_games, then=_relist)
