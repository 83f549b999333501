"""What only a Cluster does: slots that move, and nodes that fail alone."""

import pytest

from domain.evolve import fold
from service.settings import Settings
from service.store import keys
from service.store.connection.durability import durability
from service.store.errors import Unavailable
from tests.service.store.changes import (
    begun,
    due_at,
    id_in,
    move_after,
    once_available,
    played,
    played_once_available,
    woken,
)
from tests.service.store.timeouts import be_patient
from tests.support.cluster import Cluster
from tests.support.redis_server import SAFE
from tests.support.serving import eventually

pytestmark = pytest.mark.slow


MOVING = 10
"""A partition that no other test expects on a particular node."""


def settings_of(cluster, **more):
    return Settings(cluster.url, cluster.queue_url, **more)


def test_while_its_slot_moves_a_game_can_be_read_and_an_append_is_whole_or_refused(
    shared_cluster, connect, monkeypatch
):
    shared_cluster.flush()
    store, bystander = connect(settings_of(shared_cluster)), connect(settings_of(shared_cluster))
    games, refusals = [played(store, begun(store, id_in(MOVING)), 2) for _ in range(3)], []
    assert bystander.games.load(games[0].id) == games[0]
    monkeypatch.setattr("service.store.connection.cluster._PATIENCE_SECONDS", 0.02)

    def midway():
        for index, stored in enumerate(games):
            assert once_available(lambda: store.games.load_many([stored.id])) == {stored.id: stored}  # noqa: B023
            assert fold(once_available(lambda: store.games.entries(stored.id))) == stored.game  # noqa: B023
            try:
                games[index] = store.games.append(move_after(stored, due_at=5))
            except Unavailable:
                refusals.append(stored.id)

    channel, source = keys.channel("game", games[0].id), shared_cluster.holder(keys.log(games[0].id))
    with bystander.pubsub.watch(channel) as watch:
        shared_cluster.move_slot(keys.log(games[0].id), midway)
        be_patient(monkeypatch)
        assert refusals
        assert not source.client.keys(f"*{games[0].id}")
        for stored in games:
            assert bystander.games.load(stored.id) == stored
        eventually(lambda: not watch.wait(0.3), "earlier wake-ups to pass")
        played(store, games[0], 1)
        woken(watch)


def test_a_process_with_an_old_map_is_redirected_with_its_script_and_its_sweep(shared_cluster, connect):
    shared_cluster.flush()
    writer, sweeper = connect(settings_of(shared_cluster)), connect(settings_of(shared_cluster))
    stored = begun(writer, id_in(MOVING), due_at=5)
    assert due_at(sweeper, stored.id) == 5
    for store in (writer, sweeper):
        topology = store.client._topology
        watch, topology.watch = topology.watch, lambda addresses: None
        watch([])  # Or it would learn of the move by itself.
    shared_cluster.move_slot(keys.log(stored.id))
    for node in shared_cluster.nodes:
        node.client.script_flush()
    assert sweeper.schedule.earliest([("games", 0), ("games", MOVING)]) == [None, 5]
    assert played(writer, stored, 1) == sweeper.games.load(stored.id)


def test_one_address_is_enough_to_find_every_node(shared_cluster, connect):
    store = connect(Settings(f"redis+cluster://{shared_cluster.nodes[1].address}", shared_cluster.queue_url))
    for partition in (0, 30, 63):
        played(store, begun(store, id_in(partition)), 1)
    assert len(store.client.nodes()) == 3


def test_a_node_that_is_down_costs_only_its_own_games_until_it_is_back(connect):
    with Cluster(*SAFE, password="for-tests", node_timeout_ms=300_000) as cluster:
        store = connect(settings_of(cluster))
        # The first node also has the shared partition, and with it the heartbeats and the clock.
        stranded, well = begun(store, id_in(0), due_at=5), begun(store, id_in(63), due_at=6)
        assert durability(store.client).durable
        cluster.nodes[0].kill()

        for process in (store, connect(settings_of(cluster))):
            with pytest.raises(Unavailable):
                process.games.load(stranded.id)
            assert process.schedule.earliest([("games", 0), ("games", 63)]) == [None, 6]
            assert process.heartbeats.beat("worker") == ["worker"]
            (warning,) = durability(process.client).warnings
            assert "No answer from 1 of the cluster's primaries" in warning
        with store.pubsub.watch(keys.channel("game", well.id)) as watch:
            woken(watch)
            played(store, well, 1)
            woken(watch)

        cluster.nodes[0].start()
        assert once_available(lambda: store.games.load(stranded.id)) == stranded
        played_once_available(store, stranded)
