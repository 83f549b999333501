"""Quick ways to end games, and to look at what the database holds."""

import pytest
from sqlalchemy import text

from domain.variants.declaration import TALLIES
from tests.service.api.scenes import at
from tests.support.api import ok
from tests.support.rated_results import append_results, rated_result

on_one_database = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
"""For a test in which the kind of database plays no part."""


def called_off(player, variant="spades", **more):
    game = player.create(variant, **more)
    ok(player.delete(at(game)), 204)
    return game


def rated_table(operator, *players, **more):
    """A rated game of Spades, with bots in the seats that are left."""
    seats = [{"kind": "human", "player_id": player.id} for player in players] + [{"kind": "bot"}] * 4
    return ok(
        operator.post("/v1/games", {"variant": "spades", "rated": True, "seats": seats[:4], **more}), 201
    )


def win(api, player, games):
    """Rated games of Spades against bots, straight into the feed. Returns their ids."""
    result = rated_result("spades", [player.id, *["normal"] * 3], (1, 0), api.store.clock.now())
    return append_results(api.services.history, [result] * games)


def statistics(player):
    """Of the first variant that they have played, if any."""
    return next(iter(ok(player.get("/v1/players/me/stats"))["items"]), None)


def feed(operator, **query):
    return ok(operator.get("/v1/results", limit=200, **query))["items"]


def sql(api, statement):
    """Its rows, if it gives any."""

    def run(db):
        result = db.execute(text(statement))
        return [tuple(row) for row in result] if result.returns_rows else None

    return api.services.history.database.write(run)


def totals(api, player):
    """Over all variants, without those that are 0."""
    theirs = f"WHERE player_id = '{player.id}'"
    (sums,) = sql(api, f"SELECT {', '.join(f'sum({name})' for name in TALLIES)} FROM player_totals {theirs}")
    counts = sql(api, f"SELECT name, sum(total) FROM player_counts {theirs} GROUP BY name")
    return {name: total for name, total in (*zip(TALLIES, sums, strict=True), *counts) if total}
