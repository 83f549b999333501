"""With no setting, a write is answered only once every replica that could be promoted has it."""

import threading
import time
from contextlib import closing, suppress

import pytest

from service.settings import Settings
from service.store import keys
from service.store.connection import client, cluster, replicas, sentinel
from service.store.connection.durability import durability
from service.store.errors import Unavailable
from service.store.games.idempotency import AlreadyDone, IdempotencyKey
from tests.service.store.changes import (
    begun,
    id_in,
    move_after,
    once_available,
    played,
    played_once_available,
)
from tests.support.api import Api, refused
from tests.support.replicated import REPLICATED
from tests.support.serving import eventually

pytestmark = pytest.mark.slow

PAUSES = ((client, "ADDRESS_PAUSE_SECONDS"), *((m, "WITNESS_PAUSE_SECONDS") for m in (cluster, sentinel)))


@pytest.fixture(autouse=True)
def _patient():
    """These are about what happens when Redis does not answer in the usual time."""


@pytest.fixture
def pause(monkeypatch):
    """Sets for how many seconds a missing replica is waited for."""
    return lambda seconds: [monkeypatch.setattr(module, name, seconds) for module, name in PAUSES]


@pytest.fixture
def store_on(connect):
    def make(redis, **more):
        return connect(Settings(redis.env["REDIS_URL"], redis.env.get("TRICKLOG_QUEUE_URL"), **more))

    return make


def a_game(store, replicas_known):
    eventually(
        lambda: once_available(lambda: store.client.replicas_to_wait_for(keys.log("00"))) == replicas_known
    )
    return once_available(lambda: begun(store, id_in(0)))


def assert_refuses_writes(store, seconds):
    until = time.monotonic() + seconds
    while time.monotonic() < until:
        with pytest.raises(Unavailable):
            begun(store, id_in(0))
        time.sleep(0.05)


@pytest.mark.parametrize("kind", REPLICATED)
def test_no_answered_write_is_lost_when_a_replica_is_promoted_over_a_primary_that_runs_on(
    kind, store_on, pause
):
    pause(600)
    with REPLICATED[kind](replicas=2) as redis:
        a_game(store := store_on(redis), 2)
        answered, stop = [], threading.Event()

        def write():
            while not stop.wait(0.002):
                with suppress(Unavailable):
                    answered.append(begun(store, id_in(0)).id)

        (writer := threading.Thread(target=write)).start()
        try:
            for is_cut_off in (False, True):
                count = len(answered)
                eventually(lambda count=count: len(answered) > count + 5, "writes to be answered")
                chosen = redis.replicas()[-1]
                if is_cut_off:
                    redis.cut_off(chosen)
                    time.sleep(0.3)
                redis.promote(chosen)
                time.sleep(0.3)
                redis.heal()
        finally:
            stop.set()
            writer.join()
        assert [id_ for id_ in answered if not redis.primary.client.exists(keys.log(id_))] == []


@pytest.mark.parametrize("kind", REPLICATED)
def test_play_pauses_for_a_missing_replica_and_goes_on_while_this_is_known_to_be_the_primary(
    kind, store_on, pause
):
    with REPLICATED[kind](replicas=1) as redis:
        stored = a_game(store := store_on(redis), 1)
        pause(600)
        redis.replicas()[0].freeze()  # It stays connected.
        assert_refuses_writes(store, 2)
        assert_refuses_writes(store_on(redis), 0.1)  # A process that starts now knows of it too.

        pause(0)
        stored = played_once_available(store, stored)
        assert "Only 0 of Redis's 1 replicas confirm writes." in durability(store.client).risks
        assert_refuses_writes(store_on(redis, min_replicas=1), 0.1)

        for witness in redis.witnesses[-2:]:
            witness.freeze()
        if redis.witnesses:
            eventually(lambda: store.client.replicas(store.client.node_for(keys.log("00"))).count().required)
            assert_refuses_writes(store, 1)
        for witness in redis.witnesses:
            witness.thaw()
        redis.heal()
        a_game(store, 1)
        assert not any("replicas" in risk for risk in durability(store.client).risks)


def test_sentinels_that_cannot_reach_the_primary_do_not_vouch_for_it(store_on, pause):
    with REPLICATED["sentinel"](replicas=1) as redis:
        a_game(store := store_on(redis), 1)
        for witness in redis.witnesses[1:]:
            witness.ask("SENTINEL", "SET", "games", "rename-command", "PING", "NO-SUCH-COMMAND")
        time.sleep(4)
        pause(0)
        redis.cut_off(redis.replicas()[0])
        assert_refuses_writes(store, 2.5)


def test_a_new_primary_does_not_wait_for_a_replica_that_takes_long_to_copy_it(store_on, pause):
    with REPLICATED["sentinel"](replicas=2) as redis:
        a_game(store := store_on(redis), 2)
        chosen, other = redis.replicas()
        redis.cut_off(other)
        redis.witnesses[0].ask("SENTINEL", "SET", "games", "failover-timeout", 600_000)
        redis.primary.kill()
        redis.promote(chosen)
        pause(0)
        once_available(lambda: begun(store))
        assert b"failover_in_progress" in b"".join(redis.witnesses[0].ask("SENTINEL", "MASTER", "games"))


def test_a_retry_that_finds_its_work_done_is_not_answered_until_a_replica_has_it(monkeypatch):
    with REPLICATED["address"](replicas=1) as redis, closing(Api(redis.env["REDIS_URL"])) as api:
        ann, ben = api.sign_up(), api.sign_up("Ben")
        game = ann.create(seats="me open open open")
        monkeypatch.setattr(api.store.client, "replicas_to_wait_for", lambda key: 1)
        monkeypatch.setattr(replicas, "WAIT_MS", 100)
        redis.cut_off(redis.replicas()[0])
        for _ in range(2):
            refused(ben.post(f"/v1/games/{game['id']}/seats", {"invite": game["invite"]}), 503, "unavailable")


def test_play_waits_for_an_address_that_is_slow_to_follow_a_promotion(store_on, pause, monkeypatch, logged):
    with REPLICATED["address"](replicas=1) as redis:
        a_game(store := store_on(redis), 1)
        redis.replicas()[0].ask("REPLICAOF", "NO", "ONE")
        pause(0)
        for process in (store, store_on(redis)):
            assert_refuses_writes(process, 1.5)
        assert f"The replica at {redis.replicas()[0].address} has been made a primary" in logged()
        monkeypatch.setattr(client, "SLOW_ADDRESS_SECONDS", 0)
        once_available(lambda: begun(store))


def test_once_the_address_leads_elsewhere_the_old_primary_gets_no_more_writes(store_on, pause):
    with REPLICATED["address"](replicas=1) as redis:
        a_game(store := store_on(redis), 1)
        pause(2)
        redis.promote(redis.replicas()[0])
        games = [once_available(lambda: begun(store)) for _ in range(5)]
        assert all(redis.primary.client.exists(keys.log(game.id)) for game in games)


def test_an_append_that_no_replica_confirmed_is_not_answered_until_one_has_it(store_on, pause, monkeypatch):
    retry = IdempotencyKey(keys.new_id(), "body")
    with REPLICATED["address"](replicas=1) as redis:
        before = a_game(store := store_on(redis), 1)
        change, (replica,) = move_after(before, idempotency_key=retry), redis.replicas()
        with monkeypatch.context() as patch:
            patch.setattr(store.client, "replicas_to_wait_for", lambda key: 1)  # Before the loss is noticed.
            patch.setattr(replicas, "WAIT_MS", 100)
            redis.cut_off(replica)
            for ask in (
                store.games.append,
                store.games.append,
                lambda _: store.games.recall(before.id, retry),
            ):
                store.client.node_for(
                    ""
                ).close()  # WAIT speaks for one connection, and a retry is on another.
                with pytest.raises(Unavailable, match="Too few replicas"):
                    ask(change)
            stored = store.games.load(before.id)
            assert (stored.game, store.handover.lasting([stored])) == (change.game, [])
        redis.heal()
        with pytest.raises(AlreadyDone):
            once_available(lambda: store.games.append(change))
        assert replica.client.xlen(keys.log(before.id)) == change.game.version
        assert once_available(lambda: store.handover.lasting([stored])) == [stored]


def test_the_clocks_stand_still_while_moves_wait_and_a_replica_that_stays_away_is_forgotten(
    store_on, pause, monkeypatch
):
    with REPLICATED["address"](replicas=1) as redis:
        redis.primary.ask("ACL", "SETUSER", "default", "-info")  # Replicas are found without it.
        a_game(store := store_on(redis), 1)
        assert once_available(lambda: store.uptime.note("web"))
        pause(600)
        redis.replicas()[0].kill()
        eventually(lambda: store.uptime.note("web") == [], "the heartbeat to stop")
        monkeypatch.setattr(replicas, "FORGOTTEN_MS", 0)
        a_game(store, 0)
        assert not any("replicas" in risk for risk in durability(store.client).risks)


def test_a_redis_with_no_replica_is_never_waited_for_or_written_to_for_this(connect, redis_server):
    redis_server.client.config_resetstat()
    store = connect(Settings(redis_server.url))
    assert store.handover.lasting([stored := played(store, begun(store), 3)]) == [stored]
    assert "cmdstat_wait" not in redis_server.client.info("commandstats")
    assert not redis_server.client.exists(keys.replicas(0))
