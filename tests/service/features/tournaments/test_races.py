"""What comes between the steps of a round: other requests, crashes, and stores that go back."""

from contextlib import closing, contextmanager

import pytest

from service.admin.backup import restore as restoring
from service.admin.backup.reader import open_backup
from service.admin.backup.save import save
from service.admin.check.inspection import check
from service.features import FEATURES
from service.features.tournaments import rounds
from service.features.tournaments.entering import Entering
from service.features.tournaments.rounds import Rounds
from service.features.tournaments.standings import Standings
from service.features.tournaments.upkeep import Upkeep
from service.history.history import History
from service.store import keys
from service.store.errors import Unavailable
from tests.service.api.scenes import at, at_once, move_on, through
from tests.service.features.tournaments.club import (
    catch_up,
    enter,
    entrants,
    of,
    play,
    play_round,
    read,
    standings,
    start,
    tables,
    tournament_by,
)
from tests.support.api import Api, ok, refused
from tests.support.cluster import Cluster
from tests.support.going_back import sqlite_going_back
from tests.support.redis_server import RedisServer


@pytest.fixture
def meanwhile(monkeypatch):
    """Within `meanwhile(owner, name, act)`, each call of that function is preceded by `act`."""

    @contextmanager
    def meanwhile(owner, name, act, times=1):
        real, left = getattr(owner, name), iter(range(times))

        def after_it(*given, **more):
            if next(left, None) is not None:
                act()
            return real(*given, **more)

        with monkeypatch.context() as patch:
            patch.setattr(owner, name, after_it)
            yield

    return meanwhile


def dies():
    raise Unavailable("Gone.")


def ids_at(found):
    return sorted(seat["player_id"] for table in found for seat in table["seats"] if seat["player_id"])


def test_many_who_force_one_round_end_only_the_one_before(api, database_url, ann):
    made = tournament_by(ann, rounds=3)
    players = entrants(api, made, 8)
    start(ann, made)
    answers = at_once(*[lambda: ann.post(of(made, "/rounds"), {"force": True, "round": 2})] * 5)
    assert [ok(answer, 201)["round"] for answer in answers] == [2] * 5
    assert [table["status"] for table in tables(ann, made, 2)] == ["playing"] * 2
    assert [len(ok(player.get("/v1/games"))["items"]) for player in players] == [2] * 8


def test_those_who_enter_during_the_draw_are_seated_and_do_not_put_it_off(
    api, database_url, ann, meanwhile, monkeypatch
):
    made, draws, writing = tournament_by(ann), [], []
    players, write = entrants(api, made, 4), api.services.history.database.write

    def noted(work):
        writing.append(work)
        try:
            return write(work)
        finally:
            writing.pop()

    monkeypatch.setattr(api.services.history.database, "write", noted)

    def one_more_enters():
        draws.append(1)
        if not writing:  # Or the entrant would wait for the lock.
            players.extend(entrants(api, made, 1))

    with meanwhile(rounds, "seat_round", one_more_enters, times=100):
        start(ann, made)
    assert (len(draws), ids_at(tables(ann, made))) == (2, sorted(player.id for player in players))


def test_one_who_withdraws_during_the_draw_is_not_seated(api, ann, meanwhile):
    made = tournament_by(ann)
    leaver, *players = entrants(api, made, 5)
    with meanwhile(rounds, "seat_round", lambda: ok(leaver.delete(of(made, "/entries/me")), 204)):
        start(ann, made)
    assert ids_at(tables(ann, made)) == sorted(player.id for player in players)


def test_one_who_is_removed_between_the_draw_and_the_deal_does_not_play(api, ann, meanwhile):
    made = tournament_by(ann)
    removed, *_ = entrants(api, made, 4)
    with meanwhile(Rounds, "deal", lambda: ok(ann.delete(of(made, f"/entries/{removed.id}")), 204)):
        start(ann, made)
    view = removed.view(tables(ann, made)[0])
    assert (view["seats"][view["you"]]["away"], view["hand"]) == ("removed", [])


@pytest.mark.parametrize("deleted", [False, True])
def test_one_who_is_banned_or_deleted_while_entering_is_not_counted(
    api, ann, ben, operator, meanwhile, deleted
):
    made = tournament_by(ann)

    def goes():
        ban = {"banned_until": "2999-01-01T00:00:00Z"}
        assert (
            ben.delete("/v1/players/me") if deleted else operator.patch(f"/v1/players/{ben.id}", ban)
        ).is_success

    with meanwhile(Entering, "_change", goes):
        ben.post(of(made, "/entries"))
    assert (read(ann, made)["players"], standings(ann, made)) == (0, {})


def test_latecomers_take_their_places_with_no_working_out(api, database_url, ann, meanwhile):
    made = tournament_by(ann)
    players = entrants(api, made, 8)
    start(ann, made)
    play_round(api, made, players)
    with meanwhile(Standings, "work_out", dies):
        late = entrants(api, made, 3)
        rows = standings(ann, made)
    assert ([rows[player.id]["rank"] for player in late], read(ann, made)["players"]) == ([5] * 3, 11)
    assert min(row["rank"] for row in rows.values() if row["lead"] < 0) == 8
    assert not check(api.services, pytest.fail).rebuilt["standings"]


def test_a_crowd_of_latecomers_does_not_starve_a_reader(api, ann, operator, meanwhile):
    made, is_entering = tournament_by(ann), []
    players = entrants(api, made, 4)
    start(ann, made)
    (ended,) = play_round(api, made, players)
    ok(operator.post(at(ended, "/void")))

    def one_more_enters():
        if not is_entering:
            is_entering.append(True)
            api.services.of(Entering).enter(made["id"], api.sign_up().id, None)
            is_entering.clear()

    with meanwhile(Standings, "_results", one_more_enters, times=1000):
        assert [row["percent"] for row in standings(ann, made).values()] == [0] * 5


def test_a_void_counts_though_its_request_dies_at_once(api, database_url, ann, operator, meanwhile):
    made = tournament_by(ann)
    players = entrants(api, made, 4)
    start(ann, made)
    (ended,) = play_round(api, made, players)
    with meanwhile(api.store.handover, "announce_results", dies):
        refused(operator.post(at(ended, "/void")), 503, "unavailable")
    assert {row["percent"] for row in standings(ann, made).values()} == {0}


def test_a_result_that_cannot_be_recorded_stalls_nobody_and_counts_once_it_is(api, ann, monkeypatch):
    made = tournament_by(ann)
    players = entrants(api, made, 4)
    start(ann, made)
    play(api, table := tables(ann, made)[0], players)
    with monkeypatch.context() as patch:
        patch.setattr(History, "record", lambda *_: ({}, {table["id"]: "it is too big"}))
        assert start(ann, made)["rounds_scored"] == 1
    assert {row["percent"] for row in standings(ann, made).values()} == {0}
    api.hand_over()
    assert {row["percent"] for row in standings(ann, made).values()} == {0, 100}


def test_a_database_that_goes_back_finds_everyone_at_the_table_that_they_have(api, ann):
    made = tournament_by(ann, duplicate=True)
    players = entrants(api, made, 8)
    with sqlite_going_back(api.services.history.database.file):
        players += entrants(api, made, 4)
        start(ann, made)
        before, promised = tables(ann, made), read(ann, made, "/rounds/1")["seed_sha256"]
    enter(players[-1], made)
    players += entrants(api, made, 1)
    start(ann, made)
    after = tables(ann, made)
    assert (after[:3], ids_at(after)) == (before, sorted(player.id for player in players))
    assert read(ann, made, "/rounds/1")["seed_sha256"] == promised
    assert len({api.store.games.load(table["id"]).game.deal.hands for table in after}) == 1
    for player in (*players[:8], *players[-2:]):
        assert player.view({"id": read(player, made)["game_id"]})["hand"]


@contextmanager
def an_empty_store_and_a_backup(api, folder):
    save(api.services, folder / "backup", pytest.fail)
    with (
        RedisServer() as redis,
        closing(Api(redis.url, database_url=f"sqlite:///{folder}/copy.sqlite")) as copy,
        open_backup(folder / "backup", FEATURES) as backup,
    ):
        yield copy, backup


@pytest.mark.slow
def test_a_worker_does_not_deal_anew_a_table_that_is_being_restored(api, ann, tmp_path, meanwhile):
    made = tournament_by(ann)
    players = entrants(api, made, 4)
    start(ann, made)
    (table,) = tables(ann, made)
    mover = next(player for player in players if player.view(table)["legal"])
    view = move_on(mover, table)
    with an_empty_store_and_a_backup(api, tmp_path) as (copy, backup):

        def a_worker_looks():
            with pytest.raises(Unavailable):
                copy.services.of(Upkeep).run(made["id"])

        with meanwhile(restoring, "_put_game", a_worker_looks):
            restoring.restore(copy.services, backup, pytest.fail)
        catch_up(copy, made)
        assert through(copy, mover).view(table) | {"deadline": None} == view | {"deadline": None}


@pytest.mark.slow
def test_a_round_that_is_played_again_after_a_restore_has_new_cards(api, ann, tmp_path):
    made = tournament_by(ann, duplicate=True)
    entrants(api, made, 5)
    with an_empty_store_and_a_backup(api, tmp_path) as (copy, backup):
        restoring.restore(copy.services, backup, pytest.fail)
        for organiser in (ann, through(copy, ann)):
            start(organiser, made)
        assert read(copy, made, "/rounds/1")["seed_sha256"] != read(api, made, "/rounds/1")["seed_sha256"]


@pytest.mark.slow
def test_on_a_cluster_no_round_ends_while_a_table_is_out_of_reach(new_database):
    with (
        Cluster(node_timeout_ms=300_000) as cluster,
        closing(Api(cluster.url, queue_url=cluster.queue_url, database_url=new_database("sqlite"))) as api,
    ):
        made = tournament_by(organiser := api.sign_up(), duplicate=True)
        players = entrants(api, made, 9)
        start(organiser, made)
        play(api, tables(organiser, made)[0], players)
        start(organiser, made, force=True)
        found = tables(organiser, made, 2)
        assert ids_at(found) == sorted(player.id for player in players)
        cluster.holder(keys.log(found[0]["id"])).kill()
        stored = api.services.of(Standings).fresh(made["id"])
        with pytest.raises(Unavailable):
            api.services.of(Rounds).settle(stored, force=True)
        assert api.services.of(Standings).fresh(made["id"]).tournament.is_sealed(2)
