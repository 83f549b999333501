"""Standings through voids, bans and deletions; and tournaments in checks, backups, exports and webhooks."""

import json
from contextlib import closing

import pytest
from sqlalchemy import delete, select, update

from domain.parsing import timestamp
from service.admin.backup.reader import open_backup
from service.admin.backup.restore import restore
from service.admin.backup.save import save
from service.admin.check.inspection import check
from service.features import FEATURES
from service.features.tournaments.tables import entries, seats, tournaments
from service.features.webhooks.outbox import Outbox
from tests.service.api.scenes import at
from tests.service.features.tournaments.club import (
    catch_up,
    enter,
    entrants,
    of,
    play_round,
    read,
    seated,
    standings,
    start,
    tables,
    tournament_by,
)
from tests.service.features.webhooks.receiver import SECRET
from tests.support.api import Api, Client, ok
from tests.support.redis_server import RedisServer


def after_a_round(api, organiser, count=8):
    made = tournament_by(organiser, duplicate=True)
    players = entrants(api, made, count)
    start(organiser, made)
    play_round(api, made, players)
    return made, players


def scores(rows):
    return {id_: (row["percent"], row["lead"]) for id_, row in rows.items()}


def test_a_ban_a_deletion_and_a_void_leave_what_a_rebuild_gives(api, database_url, ann, operator):
    made, players = after_a_round(api, ann)
    before = scores(standings(ann, made))
    first, second = (seated(table, players) for table in tables(ann, made))
    banned, deleted = first[:2]

    ok(
        operator.patch(
            f"/v1/players/{banned.id}", {"banned_until": timestamp(api.store.clock.now() + 60_000)}
        )
    )
    ok(deleted.delete("/v1/players/me"), 204)
    rows = standings(ann, made)
    assert scores(rows) == {id_: score for id_, score in before.items() if id_ not in (banned.id, deleted.id)}
    better = {id_: sum(score > before[id_] for score in scores(rows).values()) for id_ in rows}
    assert {id_: row["rank"] - 1 for id_, row in rows.items()} == better
    assert read(ann, made)["players"] == 6
    api.wait(61)
    assert scores(standings(ann, made))[banned.id] == before[banned.id]

    ok(operator.post(at(tables(ann, made)[0], "/void")))
    rows = standings(ann, made)
    assert {scores(rows)[player.id] for player in first if player is not deleted} == {(0, 0)}
    assert [scores(rows)[player.id] for player in second] == [(50, before[player.id][1]) for player in second]

    assert not check(api.services, pytest.fail).rebuilt["standings"]
    api.services.history.database.write(lambda db: db.execute(update(entries).values(rank=3, percent=7)))
    assert check(api.services, pytest.fail).rebuilt["standings"] == 1
    assert standings(ann, made) == rows


def test_a_check_names_a_tournament_that_has_lost_its_seats(api, ann):
    made, complaints = tournament_by(ann), []
    entrants(api, made, 4)
    start(ann, made)
    api.services.history.database.write(lambda db: db.execute(delete(seats)))
    check(api.services, complaints.append)
    assert complaints == [f"Tournament {made['id']}: some of its rounds or seats are missing"]


def test_a_deleted_organiser_is_forgotten_and_strands_nobody(api, ann, ben):
    waiting, playing = tournament_by(ann), tournament_by(ann)
    enter(ann, waiting)
    enter(ben, waiting, partner_id=ann.id)
    players = entrants(api, playing, 4)
    start(ann, playing)
    exported = ok(ann.get("/v1/players/me/export"))["tournaments"]
    assert {each["id"]: bool(each["entry"]) for each in exported} == {
        waiting["id"]: True,
        playing["id"]: False,
    }
    ok(ann.delete("/v1/players/me"), 204)
    for table in (tournaments, entries):
        assert ann.id not in str(
            api.services.history.database.read(lambda db, t=table: db.execute(select(t)).all())
        )
    assert read(ben, waiting)["status"] == "abandoned"
    play_round(api, playing, players)
    api.wait(121)
    catch_up(api, playing)
    assert read(ben, playing)["round"] == 2


@pytest.mark.slow
def test_a_backup_taken_during_a_round_is_played_on(api, ann, new_database, tmp_path):
    made, players = after_a_round(api, ann, 5)
    start(ann, made)
    save(api.services, tmp_path / "backup", pytest.fail)
    with (
        RedisServer() as redis,
        closing(Api(redis.url, database_url=new_database("postgresql"))) as copy,
        open_backup(tmp_path / "backup", FEATURES) as backup,
    ):
        restore(copy.services, backup, pytest.fail)
        assert not check(copy.services, pytest.fail).rebuilt["standings"]
        again = [Client(copy.http, player.token, player.id) for player in players]
        for rest in ("", "/standings", "/entries", "/rounds/1"):
            assert read(again[0], made, rest) == read(players[0], made, rest)
        play_round(copy, made, again)
        play_round(api, made, players)
        assert (read(copy, made)["status"], standings(copy, made)) == ("finished", standings(api, made))


def test_the_operator_is_told_once_of_each_round_and_of_the_end(api_with):
    wanted = ("round.started", "tournament.ended")
    api = api_with(webhook_url="https://studio.test/", webhook_secret=SECRET, webhook_events=wanted)
    made = tournament_by(organiser := api.sign_up())
    ids = sorted(player.id for player in entrants(api, made, 4))
    for _ in range(3):
        organiser.post(of(made, "/rounds"), {"force": True}).raise_for_status()
        catch_up(api, made)
        catch_up(api, made)
    outbox = Outbox(api.store.client)
    told = [json.loads(outbox.load(id_).body) for id_ in set(outbox.ids())]
    assert sorted((each["type"], each["data"]["round"], each["data"]["status"]) for each in told) == [
        ("round.started", 1, "playing"),
        ("round.started", 2, "playing"),
        ("tournament.ended", 2, "finished"),
    ]
    assert all(
        (sorted(t["data"]["player_ids"]), t["data"]["tournament_id"]) == (ids, made["id"]) for t in told
    )
