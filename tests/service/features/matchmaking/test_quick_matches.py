"""A crowd of quick matches queues in each process, and does not race."""

import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest

from domain.seating.matching import MatchRequest
from domain.visibility import Profile
from service.app.auth import NOBODY
from service.features.matchmaking.quick_matches import QuickMatches
from service.store import keys
from service.store.connection import pool
from service.store.errors import Unavailable
from service.store.games.idempotency import IdempotencyKey
from tests.service.api.scenes import at_once
from tests.support.api import Api
from tests.support.cluster import Cluster
from tests.support.serving import eventually

pytestmark = pytest.mark.slow


@pytest.fixture(autouse=True)
def _patient(monkeypatch):
    monkeypatch.setattr("service.features.matchmaking.quick_matches.QUEUE_SECONDS", 300)
    monkeypatch.setitem(pool.CONNECTION_OPTIONS, "socket_timeout", 60)


@pytest.fixture(scope="module")
def cluster():
    with Cluster() as cluster:
        yield cluster


@pytest.fixture(params=["redis_server", "cluster"])
def processes(request, redis_server):
    url = request.getfixturevalue(request.param).url
    made = [Api(url, queue_url=redis_server.url) for _ in range(3)]
    yield made
    for api in made:
        api.close()


def new_player(api):
    return api.services.sign_in.sign_up(NOBODY, Profile("Ann")).player.id


def asking(api, player_id):
    key = IdempotencyKey(keys.derived_id(player_id), keys.derived_id("body"))
    return partial(api.services.of(QuickMatches).match, MatchRequest(player_id), key, "hearts")


def test_200_callers_at_once_fill_50_tables_with_few_attempts(processes, monkeypatch):
    attempts = []
    for api in processes:
        append = api.store.games.append
        monkeypatch.setattr(
            api.store.games, "append", lambda *a, append=append: attempts.append(1) or append(*a)
        )
    results = at_once(*[asking(processes[number % 3], new_player(processes[0])) for number in range(200)])
    assert list(Counter(result.game_id for result in results).values()) == [4] * 50
    # A caller who is seated can spoil the attempt of one caller in each other process.
    assert 200 <= len(attempts) <= 200 * len(processes)


def test_a_request_sent_to_every_process_at_once_takes_one_seat(processes):
    players = [new_player(processes[0]) for _ in range(20)]
    results = at_once(*[asking(api, player_id) for player_id in players for api in processes])
    assert len({(players[place // 3], result.game_id) for place, result in enumerate(results)}) == 20
    assert sum(not result.replayed for result in results) == 20
    games = [
        processes[0].store.games.load(game_id).game for game_id in {result.game_id for result in results}
    ]
    assert sorted(player_id for game in games for player_id in game.player_ids) == sorted(players)


def test_those_in_the_queue_do_not_each_wait_for_a_store_that_is_down(api, monkeypatch):
    asked, timed_out = [], threading.Event()

    def silent(pool_id):
        asked.append(pool_id)
        timed_out.wait(60)
        raise Unavailable("Down.")

    monkeypatch.setattr(api.services.of(QuickMatches)._pools, "tables", silent)
    with ThreadPoolExecutor(5) as threads:
        calls = [threads.submit(asking(api, new_player(api))) for _ in range(5)]
        eventually(lambda: asked and len(api.services.of(QuickMatches)._queues[asked[0]]._waiting) == 4)
        timed_out.set()
    assert ([str(call.exception()) for call in calls], len(asked)) == (["Down."] * 5, 1)
    monkeypatch.undo()
    assert asking(api, new_player(api))().game.status == "waiting"
