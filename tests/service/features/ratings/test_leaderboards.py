"""Who is on a leaderboard, and at what rank."""

from unittest.mock import patch

import pytest

from domain.parsing import timestamp
from service.admin.check.inspection import check
from service.features.ratings.leaderboard_repository import Listing
from service.features.ratings.leaderboards import Leaderboards
from service.history.database import DatabaseDown
from service.store import keys
from tests.service.api.scenes import pages, through
from tests.service.history.endings import on_one_database, sql, statistics, win
from tests.support.api import ok, refused

pytestmark = pytest.mark.slow


BOARD = "/v1/leaderboards/spades"
DAY = 86_400


@pytest.fixture
def field(api):
    """Dot leads, Cat and Ben are level, and Ann is last."""
    players = {name: api.sign_up(name) for name in ("Ann", "Ben", "Cat", "Dot")}
    for player, games in zip(players.values(), (10, 11, 11, 12), strict=True):
        win(api, player, games)
    return players


def ranks(caller):
    return {row["name"]: row["rank"] for row in ok(caller.get(BOARD))["items"]}


def own_rank(player):
    """Read from the first row alone, so that the page cannot come upon anyone else who should be off it."""
    you = ok(player.get(BOARD, limit=1))["you"]
    return you and you["rank"]


def ban(api, operator, player, seconds):
    until = timestamp(api.store.clock.now() + seconds * 1000)
    ok(operator.patch(f"/v1/players/{player.id}", {"banned_until": until}))


def keep_house(api):
    while any(each.keep_house(api.store.clock.now()) for each in api.services.listeners):
        pass


def test_equal_ratings_share_a_rank_on_any_page_and_the_caller_has_their_own_row(api, field):
    board = ok(field["Ann"].get(BOARD))
    assert ranks(api) == {"Dot": 1, "Ben": 2, "Cat": 2, "Ann": 4}
    assert board["items"][0] == {
        "rank": 1,
        "player_id": field["Dot"].id,
        "name": "Dot",
        "bot": False,
        "rating": statistics(field["Dot"])["rating"],
        "rated_games": 12,
    }
    assert pages(api, BOARD, limit=1) == [[row] for row in board["items"]]
    assert ok(field["Ann"].get(BOARD, limit=1))["you"] == board["you"] == board["items"][-1]
    assert ok(api.get(BOARD))["you"] is None
    assert ok(field["Ann"].get("/v1/leaderboards/Black Lady")) == {"items": [], "next": None, "you": None}


def test_the_provisional_are_left_out_also_after_a_void(api, operator, ann):
    win(api, ann, 9)
    assert (ranks(api), own_rank(ann)) == ({}, None)
    (tenth,) = win(api, ann, 1)
    assert (ranks(api), own_rank(ann)) == ({"Ann": 1}, 1)
    ok(operator.post(f"/v1/games/{tenth}/void"))
    assert (ranks(api), own_rank(ann)) == ({}, None)


def test_thirty_days_with_no_rated_game_take_a_player_off_whether_or_not_a_worker_has_looked(api, field):
    api.wait(29 * DAY)
    win(api, field["Ann"], 1)
    assert own_rank(field["Ann"]) == 2
    api.wait(DAY + 1)
    assert (ranks(api), own_rank(field["Dot"])) == ({"Ann": 1}, None)
    api.services.recording.start()
    api.hand_over()
    assert (ranks(api), sql(api, "SELECT count(*) FROM leaderboard")) == ({"Ann": 1}, [(1,)])
    win(api, field["Dot"], 1)
    assert ranks(api) == {"Dot": 1, "Ann": 2}


def test_a_banned_player_is_off_until_the_ban_is_lifted_or_runs_out(api, operator, field):
    for name in ("Ben", "Cat"):
        ban(api, operator, field[name], 60)
    win(api, field["Ben"], 1)
    assert own_rank(field["Ann"]) == 2
    ban(api, operator, field["Cat"], -1)
    assert ranks(api) == {"Dot": 1, "Cat": 2, "Ann": 3}
    api.wait(61)
    assert ranks(api) == {"Dot": 1, "Ben": 1, "Cat": 3, "Ann": 4}


def test_a_deleted_player_stays_off_though_a_game_of_theirs_is_recorded_later(api, field):
    field["Ben"].create(rated=True)
    ok(field["Ben"].delete("/v1/players/me"), 204)
    api.hand_over()
    keep_house(api)
    assert sql(api, f"SELECT rated_games FROM ratings WHERE player_id = '{field['Ben'].id}'") == [(12,)]
    assert sql(api, "SELECT sum(players) FROM leaderboard_counts") == [(3,)]
    assert ranks(api) == {"Dot": 1, "Cat": 2, "Ann": 3}


@on_one_database
def test_a_ban_while_the_database_is_down_is_taken_in_by_a_worker(api, operator, field, redis_server):
    with patch.object(api.services.history.database, "write", side_effect=DatabaseDown("down")):
        for name in ("Ben", "Cat"):
            ban(api, operator, field[name], 60)
    keep_house(api)
    assert sql(api, "SELECT count(*) FROM leaderboard") == [(2,)]
    assert not redis_server.client.exists(keys.pending_changes())


@on_one_database
def test_a_deletion_that_was_cut_short_is_taken_in_by_the_first_reader(api, field):
    with patch.object(api.services.of(Leaderboards), "player_changed"):
        ok(field["Dot"].delete("/v1/players/me"), 204)
    assert ranks(api) == {"Ben": 1, "Cat": 1, "Ann": 3}


def test_a_check_mends_the_rows_the_counts_and_the_exclusions(api, field):
    right = ok(field["Ann"].get(BOARD))
    assert not check(api.services, pytest.fail).rebuilt
    for damage in (
        "UPDATE leaderboard_counts SET players = 7",
        "DELETE FROM leaderboard",
        f"INSERT INTO leaderboard VALUES ('{keys.new_id()}', 'spades', 3000, 10, {2**50}, false)",
        "UPDATE leaderboard SET bot = true",
    ):
        sql(api, damage)
        assert check(api.services, pytest.fail).rebuilt["listings"]
        assert sql(api, "SELECT sum(players) FROM leaderboard_counts") == [(4,)]
        assert ok(field["Ann"].get(BOARD)) == right
    api.services.of(Leaderboards)._repository.place({field["Dot"].id: Listing(False, 2**60)}, 0)
    check(api.services, pytest.fail)
    assert ok(field["Ann"].get(BOARD)) == right


@on_one_database
def test_it_needs_a_token_where_nothing_is_anonymous(api_with, ann):
    closed = api_with(anonymous=False)
    refused(closed.get(BOARD), 401, "unauthenticated")
    assert ok(through(closed, ann).get(BOARD))["items"] == []
