import signal
from contextlib import closing

import pytest

from service.store.connection import failures, pool
from tests.service.api.scenes import BID, at, my_bid
from tests.support.api import Api, ok, refused
from tests.support.cluster import Cluster
from tests.support.redis_server import SAFE, RedisServer
from tests.support.serving import eventually
from tests.support.tcp_redis import HOST, free_port

pytestmark = pytest.mark.slow


@pytest.fixture
def own_redis():
    with RedisServer(*SAFE) as redis:
        api = Api(redis.url)
        yield redis, api
        api.close()


def test_readiness_says_whether_moves_are_safe(api, own_redis):
    assert ok(api.get("/readyz")) == {"store": "ok", "durable": False, "workers": 0, "database": "ok"}
    assert ok(own_redis[1].get("/readyz"))["durable"] is True


def test_a_process_that_is_draining_is_not_ready_but_still_serves(api):
    api.app.extensions["draining"] = True
    assert "stopping" in refused(api.get("/readyz"), 503, "unavailable")["detail"]
    assert api.get("/healthz").is_success and api.sign_up()


@pytest.mark.parametrize("fault", ["killed", "frozen"])
def test_without_redis_the_answer_is_503_and_service_resumes_by_itself(own_redis, fault):
    redis, api = own_redis
    ann = api.sign_up()
    game = my_bid(ann)
    redis.kill() if fault == "killed" else redis.process.send_signal(signal.SIGSTOP)
    for answer in (ann.move(game, BID, key="k"), ann.get(at(game, "/stream")), api.get("/readyz")):
        refused(answer, 503, "unavailable")
        assert answer.headers["Retry-After"] == "1"
    assert api.get("/healthz").status_code == api.get("/v1/variants").status_code == 200

    redis.start() if fault == "killed" else redis.process.send_signal(signal.SIGCONT)
    eventually(lambda: api.get("/readyz").is_success)
    assert ok(ann.move(game, BID, key="k"))["version"] == game["version"] + 1


def fail_to_save(redis):
    (redis.folder / "dump.rdb").mkdir()
    redis.client.config_set("save", "3600 1")
    redis.client.bgsave()
    eventually(lambda: redis.client.info("persistence")["rdb_last_bgsave_status"] == "err")


@pytest.mark.parametrize(
    ("fault", "answer", "words"),
    [
        (lambda: ("REPLICAOF", HOST, free_port()), "read-only", "READONLY"),
        ("CONFIG SET maxmemory 1", "is full", "OOM"),
        ("CONFIG SET min-replicas-to-write 1", "too few replicas", "NOREPLICAS"),
        ("ACL SETUSER default -xadd", "does not allow", "xadd"),
        ("ACL SETUSER default resetkeys %R~*", "does not allow", "NOPERM"),
        (None, "cannot write to its disk", "MISCONF"),
    ],
)
def test_a_redis_that_answers_but_takes_no_move_is_not_ready_and_its_words_are_logged_once(
    own_redis, caplog, monkeypatch, fault, answer, words
):
    monkeypatch.setattr(failures, "_quiet", {})
    monkeypatch.setattr(failures, "QUIET_SECONDS", 3600)
    redis, api = own_redis
    ann = api.sign_up()
    game = my_bid(ann)
    if fault:
        redis.client.execute_command(*(fault() if callable(fault) else fault.split()))
    else:
        fail_to_save(redis)
    for response in (api.get("/readyz"), ann.move(game, BID), api.get("/readyz")):
        assert answer in refused(response, 503, "unavailable")["detail"]
    (line,) = (record.message for record in caplog.records if record.name == failures.__name__)
    assert words in line
    assert ann.view(game)["version"] == game["version"]


def test_a_store_with_too_few_replicas_to_confirm_a_move_is_not_ready(api_with):
    assert (
        "too few replicas" in refused(api_with(min_replicas=1).get("/readyz"), 503, "unavailable")["detail"]
    )


def test_asking_for_readiness_writes_nothing(api, redis_server):
    before = redis_server.client.info("persistence")["rdb_changes_since_last_save"]
    ok(api.get("/readyz"))
    assert redis_server.client.info("persistence")["rdb_changes_since_last_save"] == before


def test_a_cluster_is_ready_until_its_last_primary_is_down():
    with (
        Cluster(*SAFE, node_timeout_ms=300_000) as cluster,
        closing(Api(cluster.url, queue_url=cluster.queue_url)) as api,
    ):
        assert ok(api.get("/readyz"))["durable"]
        for node in cluster.nodes[:2]:
            node.kill()
            assert not ok(api.get("/readyz"))["durable"]
        cluster.nodes[2].kill()
        refused(api.get("/readyz"), 503, "unavailable")


def test_a_request_gives_up_on_redis_within_two_seconds():
    """The rate limiter lets a request go on after half a timeout, and then it may meet a whole one."""
    assert 1.5 * pool.SOCKET_SECONDS < 2
