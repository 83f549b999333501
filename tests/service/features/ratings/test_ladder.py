"""Programs are ranked apart from people."""

import pytest

from service.admin.check.inspection import check
from service.features.ratings import leaderboards
from service.history.schema import VERSION_TABLE
from tests.service.api.scenes import pages
from tests.service.features.ratings.test_leaderboards import BOARD, DAY, ban, keep_house
from tests.service.history.endings import on_one_database, sql, win
from tests.support.api import ok
from tricklog.commands.open_database import prepare_database

pytestmark = pytest.mark.slow

PEOPLE, BOTS = [("Ben", 1), ("Ann", 2)], [("R3", 1), ("R2", 2), ("R1", 3)]


@pytest.fixture
def field(api):
    """By rating, the programs and the people alternate."""
    players = {name: api.sign_up(name, bot=name[0] == "R") for name in ("R1", "Ann", "R2", "Ben", "R3")}
    for games, player in enumerate(players.values(), 10):
        win(api, player, games)
    return players


def boards(api):
    """The people's and the bots', read a row at a time."""
    return [
        [(row["name"], row["rank"]) for page in pages(api, BOARD, limit=1, bots=bots) for row in page]
        for bots in (False, True)
    ]


def test_each_board_has_its_own_rows_and_ranks_through_bans_deletions_and_lapses(api, operator, field):
    assert boards(api) == [PEOPLE, BOTS]
    for name, ranks in (("R1", [None, 3]), ("Ann", [2, None])):
        own = [ok(field[name].get(BOARD, limit=1, bots=bots))["you"] for bots in (False, True)]
        assert [you and you["rank"] for you in own] == ranks
    ban(api, operator, field["R2"], 60)
    assert boards(api) == [PEOPLE, [("R3", 1), ("R1", 2)]]
    api.wait(29 * DAY)
    for name in ("R1", "Ann", "R2"):
        win(api, field[name], 1)
    api.wait(DAY + 1)
    assert boards(api) == [[("Ann", 1)], [("R2", 1), ("R1", 2)]]
    ok(field["R2"].delete("/v1/players/me"), 204)
    assert boards(api) == [[("Ann", 1)], [("R1", 1)]]


@on_one_database
def test_a_program_stays_on_the_ladder_through_a_void_and_a_rebuild(api, operator, field):
    newcomer = api.sign_up("R0", bot=True)
    ok(operator.post(f"/v1/games/{win(api, newcomer, 10)[0]}/void"))
    assert boards(api) == [PEOPLE, BOTS]
    win(api, newcomer, 20)
    sql(api, "UPDATE ratings SET rating = 1")
    sql(api, "UPDATE leaderboard SET bot = NOT bot")
    assert check(api.services, pytest.fail).rebuilt["listings"]
    assert boards(api) == [PEOPLE, [("R0", 1), *((name, rank + 1) for name, rank in BOTS)]]


@on_one_database
def test_a_check_places_new_rows_and_finds_nothing_wrong_with_them(api, field):
    assert not check(api.services, pytest.fail).rebuilt
    assert sql(api, "SELECT sum(players) FROM leaderboard_counts GROUP BY bot ORDER BY bot") == [(2,), (3,)]


def test_an_upgrade_parts_the_one_board_and_shows_no_rank_until_it_has(api, field, monkeypatch):
    listed = "SELECT player_id, rating, rated_games, played_at FROM leaderboard ORDER BY 1"
    rows = sql(api, listed)
    # The two tables as the first migration made them, in which the programs stood among the people.
    for statement in (
        "DROP INDEX leaderboard_by_rating",
        "ALTER TABLE leaderboard DROP COLUMN bot",
        "CREATE INDEX leaderboard_by_rating ON leaderboard (variant, rating, player_id)",
        "DROP TABLE leaderboard_counts",
        "CREATE TABLE leaderboard_counts AS SELECT variant, rating, 1 AS players FROM leaderboard",
        *(f"DROP TABLE tournament{rest}" for rest in ("s", "_entries", "_rounds", "_seats")),
        "DROP TABLE reports",
        f"UPDATE {VERSION_TABLE} SET version_num = '0002'",
    ):
        sql(api, statement)
    prepare_database(api.settings)
    monkeypatch.setattr(leaderboards, "_AT_ONCE", 2)
    assert api.get(BOARD).status_code == 503
    keep_house(api)
    assert boards(api) == [PEOPLE, BOTS]
    assert sql(api, listed) == rows
