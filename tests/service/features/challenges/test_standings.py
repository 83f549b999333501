import json
import random

import pytest

from service.admin.backup.reader import open_backup
from service.admin.backup.restore import restore
from service.admin.backup.save import save
from service.admin.check.inspection import check
from service.features import FEATURES
from service.features.challenges.repository import ChallengeRepository
from service.history.rebuild import rebuild
from tests.service.api.scenes import at, listed, pages, through
from tests.service.features.challenges.entrants import (
    begin,
    board,
    call_off,
    catch_up,
    challenge_by,
    column,
    due,
    of,
    on_both_databases,
    play,
    standings,
)
from tests.service.features.challenges.feed_filler import record
from tests.service.history.endings import sql
from tests.support.api import Api, ok, refused
from tests.support.redis_server import RedisServer

pytestmark = pytest.mark.slow


@on_both_databases
def test_percents_and_ranks_follow_the_leads(api, ann, ben, cat):
    made, dan = challenge_by(ann), api.sign_up("Dan")
    record(api, made, {ann.id: [50, -4.5], ben.id: [10, 3], cat.id: [10, 3], dan.id: [-20]})
    page = standings(ann, made)
    assert column(page, "rank", "boards_played") == [(1, 2), (1, 2), (3, 2), (4, 1)]
    assert column(page, "percent") == [62.5, 62.5, 50, 0]
    assert page["you"] == {"rank": 3, "player_id": ann.id, "name": "Ann", "percent": 50, "boards_played": 2}
    assert standings(api, made) == page | {"you": None}
    assert column(board(ann, made, 2), "lead", "percent") == [(3, 75), (3, 75), (-4.5, 0)]
    assert board(dan, made)["you"] == board(dan, made)["items"][-1]


@on_both_databases
def test_a_large_field_is_read_a_page_at_a_time(api, ann, monkeypatch):
    monkeypatch.setattr("service.features.challenges.standings_repository._AT_ONCE", 100)
    made, rng = challenge_by(ann, boards=1), random.Random(1)
    leads = {api.sign_up().id: [rng.randrange(40)] for _ in range(249)} | {ann.id: [-1]}
    record(api, made, leads)
    for rest in ("/standings", "/boards/1"):
        rows = [row for page in pages(ann, of(made, rest), limit=70) for row in page]
        assert sorted(row["player_id"] for row in rows) == sorted(leads)
        assert [leads[row["player_id"]] for row in rows] == sorted(leads.values(), reverse=True)
        assert ok(ann.get(of(made, rest), cursor=10**14)) == {"items": [], "next": None, "you": rows[-1]}
    assert standings(ann, made, limit=1)["you"]["rank"] == 250


@on_both_databases
def test_only_a_board_that_was_played_out_in_time_scores(api, ann, ben, cat, operator):
    made, dan = challenge_by(ann, boards=1, closes_in_seconds=60), api.sign_up("Dan")
    game, late = play(api, ann, made), begin(cat, made)
    call_off(ben, made)
    ok(operator.post(at(begin(dan, made), "/end"), {"winners": [0]}))
    api.wait(60)
    api.play(late, cat)
    # No worker has run, and yet a closed challenge is exact.
    rows = [row for page in pages(api, of(made, "/boards/1"), limit=1) for row in page]
    assert [(row["percent"], row["counted"]) for row in rows] == [(50, True), *[(0, False)] * 3]
    assert {row["name"] for row in rows[1:]} == {"Ben", "Cat", "Dan"}
    assert rows[0]["lead"] == ok(ann.get(at(game, "/result")))["seats"][0]["lead"]
    assert column(standings(api, made), "rank", "percent") == [(1, 50), *[(2, 0)] * 3]


def test_closed_standings_wait_for_no_recorder(api, ann, ben):
    made = challenge_by(ann, closes_in_seconds=60)
    play(api, ann, made)
    catch_up(api)
    play(api, ben, made)
    play(api, ben, made)
    assert column(standings(api, made), "name") == ["Ann"]
    api.wait(120)
    assert column(standings(api, made), "name", "percent") == [("Ben", 50), ("Ann", 25)]


def test_a_result_makes_the_standings_due_until_a_worker_finds_nothing_new(api, ann, ben):
    made = challenge_by(ann)
    record(api, made, {ben.id: [1]})
    call_off(ann, made)
    api.hand_over()
    assert standings(ann, made)["you"] is None
    catch_up(api)
    assert (standings(ann, made)["you"]["rank"], due(api)) == (2, [made["id"]])
    catch_up(api)
    assert due(api) == []
    call_off(ann, made)
    api.hand_over()
    assert due(api) == [made["id"]]


def test_a_reader_works_out_what_the_workers_have_left_too_long(api, ann):
    made = challenge_by(ann)
    for played, seconds in ((1, 0), (2, 10)):
        call_off(ann, made)
        api.hand_over()
        api.wait(seconds)
        assert standings(ann, made)["you"]["boards_played"] == played


@on_both_databases
def test_a_void_takes_a_game_out_even_after_the_close(api, ann, ben, operator):
    made = challenge_by(ann, boards=1, closes_in_seconds=60)
    games = [play(api, player, made) for player in (ann, ben)]
    ok(operator.post(at(games[1], "/void")))
    catch_up(api)
    assert column(standings(api, made), "name") == column(board(ben, made), "name") == ["Ann"]
    api.wait(200)
    assert column(standings(api, made), "percent") == [50]
    ok(operator.post(at(games[0], "/void")))
    assert standings(api, made)["items"] == board(api, made)["items"] == []
    assert rebuild(api.services.history, lambda *_: None) == []


def everything(player, made):
    return [ok(player.get(of(made, rest))) for rest in ("", "/standings", "/boards/1")]


@on_both_databases
def test_check_rebuilds_the_same_figures(api, ann, ben):
    made = challenge_by(ann)
    play(api, ann, made), play(api, ben, made, style=2), call_off(ben, made)
    catch_up(api)
    before, found = everything(ann, made), check(api.services, pytest.fail)
    assert (found.differed, found.rebuilt["standings"]) == ([], 0)
    sql(api, "UPDATE board_results SET lead = 7")
    sql(api, "DELETE FROM standings_parts WHERE part = 'places:0'")
    ChallengeRepository(api.services.history.database).enter([(made["id"], "0" * 24)])
    found = check(api.services, pytest.fail)
    assert (found.differed, found.rebuilt) == (["board_results"], {"standings": 1, "listings": 1})
    assert everything(ann, made) == before
    sql(api, "UPDATE challenges SET options = '{\"target\": 1}'")
    check(api.services, (complaints := []).append)
    assert len(complaints) == 1 and complaints[0].startswith(f"Challenge {made['id']}: its boards cannot")


@on_both_databases
def test_a_backup_restores_challenges_attempts_and_the_days_own_cards(api, ann, new_database, tmp_path):
    made, lists = challenge_by(ann), listed(ann, "/v1/challenges")
    play(api, ann, made)
    running = begin(ann, made)
    catch_up(api)
    save(api.services, tmp_path / "backup", pytest.fail)
    with RedisServer() as redis, open_backup(tmp_path / "backup", FEATURES) as backup:
        copy = Api(redis.url, database_url=new_database("sqlite"))
        assert not set(listed(copy, "/v1/challenges")) & set(lists)
        restore(copy.services, backup, pytest.fail)
        same = through(copy, ann)
        assert json.dumps(everything(same, made)) == json.dumps(everything(ann, made))
        assert listed(same, "/v1/challenges") == lists
        assert begin(same, made)["id"] == running["id"]
        refused(same.get(of(made, "/boards/2")), 403, "forbidden")
        copy.close()
