"""The leaderboards of days, weeks and months, and the page around the caller."""

import random
from collections import Counter
from dataclasses import replace
from unittest.mock import patch

import pytest

from domain.events import Origin
from domain.parsing import milliseconds
from service.admin.check.inspection import check
from service.features.ratings.leaderboards import Leaderboards
from tests.service.api.scenes import pages, pointers, through
from tests.service.features.ratings.test_leaderboards import BOARD, ban
from tests.service.history.endings import on_one_database, sql, win
from tests.support.api import ok, refused
from tests.support.rated_results import abandoned, append_results, forfeited, rated_result
from tricklog.commands.open_database import prepare_database

pytestmark = pytest.mark.slow

MAY = {"period": "month", "on": "2026-05-20"}


def result(player, when="2026-05-20T12:00:00Z", won=True, **more):
    seated = [player.id, *["normal"] * 3]
    return replace(rated_result("spades", seated, (1, 0) if won else (0, 1), milliseconds(when)), **more)


def record(api, *results):
    return append_results(api.services.history, results)


def rows(caller, **query):
    return {r["name"]: (r["rank"], r["won"], r["games"]) for r in ok(caller.get(BOARD, **query))["items"]}


def test_a_period_ranks_by_the_rated_games_won_in_it(api, ann, ben, cat):
    record(
        api,
        *(result(ann, when) for when in ("2026-05-17T23:59:59.999Z", "2026-05-18T00:00:00Z")),
        result(ann, "2026-06-01T00:00:00Z"),
        result(ann, rated=False),
        abandoned(result(ann)),
        result(ben, origin=Origin("room", "high")),
        result(ben, origin=Origin("tournament_id", "high")),
        forfeited(result(ben), 0),
        result(cat, won=False, origin=Origin("room", "high")),
    )
    assert rows(api, **MAY) == {"Ann": (1, 2, 2), "Ben": (1, 2, 3), "Cat": (3, 0, 1)}
    assert rows(api, period="week", on="2026-05-24") == {"Ben": (1, 2, 3), "Ann": (2, 1, 1), "Cat": (3, 0, 1)}
    assert rows(api, period="day", on="2026-05-17") == {"Ann": (1, 1, 1)}
    assert rows(api, **MAY, room=" High") == {"Ben": (1, 1, 1), "Cat": (2, 0, 1)}
    assert rows(api, **MAY, room="low") == rows(api, period="day") == {}
    board = ok(cat.get(BOARD, **MAY))
    assert pages(api, BOARD, **MAY, limit=1) == [[row] for row in board["items"]]
    assert ok(cat.get(BOARD, **MAY, limit=1))["you"] == board["items"][-1]
    assert (board["you"]["rating"], board["you"]["rated_games"]) == (1492, 1)
    win(api, cat, 1)
    assert rows(api, period="month") == {"Cat": (1, 1, 1)}


def test_any_run_of_games_voids_and_bans_gives_what_counting_does_and_so_does_a_rebuild(api, operator):
    rng, counted, off = random.Random(1), {}, set()
    players = {f"P{number}": api.sign_up(f"P{number}", bot=number < 2) for number in range(7)}
    for _ in range(25):
        games = [(rng.choice(list(players)), rng.random() < 0.6) for _ in range(rng.randint(1, 3))]
        counted |= zip(record(api, *(result(players[n], won=won) for n, won in games)), games, strict=True)
        if rng.random() < 0.6:
            del counted[game_id := rng.choice(list(counted))]
            ok(operator.post(f"/v1/games/{game_id}/void"))
        if rng.random() < 0.4:
            off ^= {name := rng.choice(list(players))}
            ban(api, operator, players[name], 600 if name in off else -1)
        bots = rng.random() < 0.3
        listed = [(n, won) for n, won in counted.values() if n not in off and (n < "P2") == bots]
        played, wins = Counter(n for n, _ in listed), Counter(n for n, won in listed if won)
        ranks = {n: 1 + sum(other > wins[n] for other in wins.values()) for n in played}
        assert rows(api, **MAY, bots=bots) == {n: (ranks[n], wins[n], played[n]) for n in played}
    assert check(api.services, pytest.fail).differed == []


@on_one_database
def test_a_ban_runs_out_and_a_deletion_does_not_even_if_it_was_cut_short(api, operator, ann, ben, cat):
    record(api, *[result(ann)] * 3, *[result(ben)] * 2, result(cat))
    ban(api, operator, ann, 60)
    assert ok(cat.get(BOARD, **MAY, limit=1))["you"]["rank"] == 2
    with patch.object(api.services.of(Leaderboards), "player_changed"):
        ok(ben.delete("/v1/players/me"), 204)
    assert rows(api, **MAY) == {"Cat": (1, 1, 1)}
    record(api, result(ben))
    api.wait(61)
    assert rows(api, **MAY) == {"Ann": (1, 3, 3), "Cat": (2, 1, 1)}


@on_one_database
def test_a_check_mends_the_figures_and_the_ladders(api, ann, ben):
    record(api, result(ann), result(ben, won=False))
    right = rows(api, **MAY)
    for damage in ("UPDATE season_counts SET players = 7", "UPDATE season_players SET ladder = 'off'"):
        sql(api, damage)
        assert check(api.services, pytest.fail).differed == ["seasons"]
        assert rows(api, **MAY) == right == {"Ann": (1, 1, 1), "Ben": (2, 0, 1)}


@on_one_database
@pytest.mark.parametrize("query", [{}, {"bots": True}, {"period": "month"}], ids=str)
def test_around_me_is_a_full_page_with_the_caller_as_near_its_middle_as_can_be(api, query):
    players = {}
    for number, games in enumerate((13, 12, 11, 11, 11, 11, 10)):
        win(api, player := api.sign_up(f"P{number}", bot="bots" in query), games)
        players[player.id] = player
    everyone = ok(api.get(BOARD, **query))["items"]
    for row, first in zip(everyone, (0, 0, 0, 1, 2, 2, 2), strict=True):
        page = ok((player := players[row["player_id"]]).get(BOARD, **query, around="me", limit=5))
        assert (page["items"], page["you"]) == (everyone[first : first + 5], row)
        rest = page["next"] and ok(player.get(BOARD, **query, around="me", cursor=page["next"]))["items"]
        assert rest == (everyone[first + 5 :] or None)
        assert ok(player.get(BOARD, **query, around="me", limit=1))["items"] == [row]
    assert ok(api.sign_up().get(BOARD, **query, around="me")) == ok(api.get(BOARD, **query))
    refused(api.get(BOARD, **query, around="me"), 401, "unauthenticated")


def test_a_new_zone_moves_past_games_and_a_server_with_the_old_one_says_so(api, api_with, ann):
    record(api, result(ann, "2026-05-31T22:30:00Z"))
    assert rows(api, **MAY) == {"Ann": (1, 1, 1)}
    berlin, june = api_with(time_zone="Europe/Berlin"), {"period": "month", "on": "2026-06-01"}
    assert "TRICKLOG_TIME_ZONE is UTC" in refused(api.get(BOARD, **MAY), 503, "unavailable")["detail"]

    # A worker that still has the old zone records by the new one, and a command leaves the zone alone.
    record(api, result(ann, "2026-05-31T22:00:00Z"))
    prepare_database(api.settings, "inspect")
    assert check(api.services, pytest.fail).differed == []
    assert (rows(berlin, **MAY), rows(berlin, **june)) == ({}, {"Ann": (1, 2, 2)})
    assert ok(through(berlin, ann).get(BOARD, period="week", on="2026-03-29"))["period"] == {
        "first_day": "2026-03-23",
        "last_day": "2026-03-29",
        "time_zone": "Europe/Berlin",
        "starts_at": "2026-03-22T23:00:00.000Z",
        "ends_at": "2026-03-29T22:00:00.000Z",
    }
    assert rows(api_with(), **MAY) == {"Ann": (1, 2, 2)}


@on_one_database
def test_a_bad_query_names_its_field(ann):
    for field, query in (
        ("period", {"period": "year"}),
        ("on", {"on": "2026-05-20"}),
        ("room", {"room": "high"}),
        ("room", {"period": "day", "room": "High stakes"}),
        ("around", {"around": ann.id}),
        *(("on", {"period": "week", "on": day}) for day in ("2026-02-30", "5/6/2026", "9999-12-31")),
    ):
        assert pointers(ann.get(BOARD, **query)) == [f"/{field}"]
