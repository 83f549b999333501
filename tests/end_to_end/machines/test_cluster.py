"""Two API servers and a worker on a three-node Redis Cluster."""

import pytest

from service.store import keys
from tests.end_to_end.faults.crowd import Crowd
from tests.support.cluster import Cluster
from tests.support.serving import eventually

pytestmark = pytest.mark.slow


HALF_MOVED = "The store cannot take this request now."


def move_the_youngest_game(cluster, ledger):
    game, refusals = min(ledger.games, key=lambda game: len(game.streamed)), ledger.retries.count(HALF_MOVED)
    source = cluster.holder(keys.log(game.id))

    def has_been_met():
        ended = game.streamed and game.streamed[-1]["type"] == "game_finished"
        return ended or ledger.retries.count(HALF_MOVED) > refusals

    cluster.move_slot(keys.log(game.id), lambda: eventually(has_been_met, "a move to meet the moving slot"))
    assert not source.client.keys(keys.log(game.id))


def test_games_and_their_streams_go_on_through_a_resharding_and_a_restart_of_the_queue(machines):
    with Cluster() as cluster, machines(cluster.env) as urls, Crowd(urls, tables=4, seed=1, deals=2) as crowd:
        crowd.play(8)
        cluster.move_slot(keys.workers())  # With it go the workers' heartbeats and the clock.
        cluster.queue.kill()
        cluster.queue.start()
        for _ in range(2):
            move_the_youngest_game(cluster, crowd.ledger)
            crowd.play(8)
        ledger = crowd.finish()
    assert ledger.findings() == []
    assert HALF_MOVED in ledger.retries
