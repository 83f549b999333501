"""A projection or a game that fails holds up no other, and shows in the metrics and to `check`."""

import sqlite3
from contextlib import closing
from dataclasses import replace

import psycopg
import pytest
from sqlalchemy import BigInteger, Column, MetaData, String, Table, select, update

from service.admin.check.inspection import check
from service.feature import Feature
from service.features import FEATURES
from service.history import history, projections
from service.history.bulk import add
from service.history.projection import Projection
from service.history.tables import results
from service.store import keys
from service.store.errors import Unavailable
from tests.service.api.scenes import finished
from tests.service.features.challenges.entrants import call_off, challenge_by, of
from tests.service.history.endings import called_off, feed, on_one_database, sql, totals
from tests.support.api import ok, refused
from tests.support.serving import eventually
from tests.support.web_processes import Scrape

pytestmark = pytest.mark.slow


def complaints(api):
    check(api.services, (said := []).append)
    return said


def popularity(*counts):
    columns = (Column(name, BigInteger, nullable=False) for name in counts)
    table = Table("popularity", MetaData(), Column("variant", String, primary_key=True), *columns)

    def count(db, entries):
        add(db, table, [{"variant": e.result.variant} | dict.fromkeys(counts, e.sign) for e in entries])

    return Projection("popularity", [table], count)


def test_a_projection_that_is_new_or_has_a_new_count_is_built_at_the_next_start(
    api_with, api, ann, monkeypatch
):
    for variant in ("spades", "hearts", "spades"):
        called_off(ann, variant)
    api.hand_over()
    monkeypatch.setattr(projections, "BATCH", 1)
    for hearts, counts in ((2, ["games"]), (3, ["games", "more"])):
        monkeypatch.setattr(
            "tricklog.wiring.FEATURES", [*FEATURES, Feature(projections=[popularity(*counts)])]
        )
        upgraded = api_with()
        called_off(ann, "hearts")
        upgraded.hand_over()
        rows = [("hearts", *[hearts] * len(counts)), ("spades", *[2] * len(counts))]
        assert sorted(sql(api, "SELECT * FROM popularity")) == rows
    assert totals(api, ann)["games"] == 5


def test_totals_with_other_columns_are_rebuilt_and_not_shown_meanwhile(api_with, api, ann, monkeypatch):
    for _ in range(4):
        called_off(ann)
    finished(api, ann, "whist")
    api.hand_over()
    before = ok(ann.get("/v1/players/me/stats"))
    sql(api, "ALTER TABLE player_totals DROP COLUMN lost")
    monkeypatch.setattr(projections, "BATCH", 2)
    upgraded = api_with()
    refused(ann.get("/v1/players/me/stats"), 503, "unavailable")
    upgraded.hand_over()
    assert ok(ann.get("/v1/players/me/stats")) == before


def test_check_does_not_fault_a_result_from_before_its_variant_had_a_count(api, ann):
    finished(api, ann, "whist")
    api.hand_over()
    database = api.services.history.database
    result = database.read(lambda db: db.scalar(select(results.c.result)))
    for counts, faults in (({}, 0), ({"tricks_taken": 14}, 1)):
        older = result | {"seats": [seat | {"counts": counts} for seat in result["seats"]]}
        database.write(lambda db, older=older: db.execute(update(results).values(result=older)))
        assert len(complaints(api)) == faults


def test_a_start_leaves_alone_a_projection_to_which_a_warehouse_has_added_an_index(api_with, api, ann):
    sql(api, "CREATE INDEX theirs ON player_totals (games)")
    api_with()
    sql(api, "DROP INDEX theirs")
    assert set(api.services.history.lags().values()) == {0}


@pytest.mark.parametrize("fault", ["it raises", "its table is gone"])
def test_a_projection_that_fails_is_left_behind_and_catches_up_alone(
    api, ann, operator, monkeypatch, caplog, fault
):
    monkeypatch.setattr(history, "RETRY_SECONDS", 0)
    with monkeypatch.context() as patch:
        if fault == "it raises":
            broken = [
                replace(p, then=lambda *_: 1 / 0) if p.name == "player_totals" else p
                for p in api.services.history.projections
            ]
            patch.setattr(api.services.history, "projections", broken)
        else:
            sql(api, "ALTER TABLE player_totals RENAME TO elsewhere")
        for _ in range(3):
            called_off(ann)
            assert api.hand_over() == []
        api.services.recording.look()
        assert len(feed(operator, player_id=ann.id)) == 3
        scrape = Scrape(operator)
        assert scrape("projection_lag", projection="player_totals") == scrape("projection_lag") == 3
        assert "The projection player_totals failed" in caplog.text
        if fault == "it raises":
            assert [line.partition(":")[0] for line in complaints(api)] == ["The projection player_totals"]
        else:
            sql(api, "ALTER TABLE elsewhere RENAME TO player_totals")
    api.services.recording.look()
    assert (totals(api, ann)["games"], Scrape(operator)("projection_lag"), complaints(api)) == (3, 0, [])


@pytest.mark.parametrize("fault", ["its log is damaged", "the database refuses it"])
def test_a_game_that_cannot_be_recorded_is_set_aside_and_named(
    api, ann, operator, redis_server, caplog, fault
):
    before, bad, after = (called_off(ann)["id"] for _ in range(3))
    whole = redis_server.client.dump(keys.log(bad))
    if fault == "its log is damaged":
        redis_server.client.xdel(keys.log(bad), "2-0")
    else:
        sql(api, f"INSERT INTO games VALUES ('{bad}', 'c', 1, 1, '')")
    api.wait(601)
    assert api.hand_over() == [bad]
    assert {item["game_id"] for item in feed(operator)} == {before, after}
    assert Scrape(operator)("unrecorded_games") == 1
    assert f"Game {bad} cannot be recorded" in caplog.text
    assert any(line.startswith(f"Game {bad}: it cannot be recorded") for line in complaints(api))
    assert ok(api.get("/readyz"))["database"] == "ok"

    redis_server.client.restore(keys.log(bad), 0, whole, replace=True)
    sql(api, f"DELETE FROM games WHERE game_id = '{bad}'")
    assert api.hand_over() == []
    assert (len(feed(operator)), Scrape(operator)("unrecorded_games")) == (3, 0)


def test_check_counts_a_player_who_is_ranked_but_was_never_entered(api, ann, ben):
    challenge = challenge_by(ann)
    for player in (ann, ben):
        call_off(player, challenge)
    api.hand_over()
    sql(api, f"DELETE FROM player_challenges WHERE player_id = '{ben.id}'")
    sql(api, "UPDATE challenges SET players = 7")
    assert check(api.services, pytest.fail).rebuilt["entrants"] == 2
    assert ok(ben.get(of(challenge)))["players"] == 2
    assert "entrants" not in check(api.services, pytest.fail).rebuilt


def database_is(api):
    return ok(api.get("/readyz"))["database"]


def test_a_locked_database_is_not_ok(api, database_url):
    file = api.services.history.database.file
    with closing(sqlite3.connect(file) if file else psycopg.connect(database_url)) as rival:
        rival.execute("BEGIN IMMEDIATE" if file else "LOCK TABLE games")
        assert database_is(api) == "down"
    eventually(lambda: database_is(api) == "ok")


@on_one_database
@pytest.mark.parametrize("pragma", ["query_only = {on}", "max_page_count = {pages}"])
def test_a_database_that_is_read_only_or_full_is_not_ok_and_no_game_is_blamed(api, ann, pragma):
    database = api.services.history.database

    def set_up(**values):
        database.read(lambda db: db.exec_driver_sql(f"PRAGMA {pragma.format(**values)}").close())

    finished(api, ann)
    database.close()  # So that there is one connection.
    set_up(on=1, pages=1)
    with pytest.raises(Unavailable):
        api.hand_over()
    api.store.schedule.claim("results", keys.PARTITIONS, 10)
    assert api.store.metrics.report().overdue["results"] == 1
    assert (database_is(api), api.store.handover.set_aside()) == ("down", {})
    set_up(on=0, pages=10**6)
    api.wait(6)
    api.hand_over()
    assert database_is(api) == "ok"
