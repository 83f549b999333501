"""The RQ worker in a thread, and a worker whose queue cannot be used."""

import threading
import time
from contextlib import contextmanager

import pytest
from rq import Queue
from rq.serializers import JSONSerializer

from tests.support.api import ok
from tests.support.lanes import running_lane
from tests.support.redis_server import RedisServer
from tests.support.serving import eventually
from tests.support.tcp_redis import TcpRedis, free_port
from workers.runtime.consumer import Consumer

pytestmark = pytest.mark.slow


RAN = []


def note(name):
    RAN.append(name)


def never_end():
    while True:
        time.sleep(0.01)


@pytest.fixture
def queues(redis_server):
    RAN.clear()
    return [Queue(name, redis_server.client, serializer=JSONSerializer) for name in ("first", "second")]


@contextmanager
def consuming(queues):
    consumer = Consumer(queues, threading.Event())
    thread = threading.Thread(target=consumer.run)
    thread.start()
    try:
        yield consumer
    finally:
        consumer.stop.set()
        thread.join()


def test_an_earlier_queue_goes_first_and_jobs_leave_nothing_behind(queues, redis_server):
    for queue in reversed(queues):
        queue.enqueue(note, queue.name)
    with consuming(queues):
        eventually(lambda: not redis_server.client.keys("rq:job:*"), "the jobs to be deleted")
    assert RAN == ["first", "second"]


def test_a_job_that_outruns_its_time_is_stopped_and_the_next_one_runs(queues, caplog):
    queues[0].enqueue(never_end, job_timeout=1)
    queues[0].enqueue(note, "next")
    with consuming(queues) as consumer:
        eventually(lambda: consumer.enforce_time_limit() or RAN, "the next job")
    assert "JobTimeoutException" in caplog.text


@pytest.fixture
def unhushed(monkeypatch):
    """The log says each kind of failure only once in a while."""
    monkeypatch.setattr("service.store.connection.failures._quiet", {})


def workers(api):
    return ok(api.get("/readyz"))["workers"]


@pytest.mark.parametrize(
    ("harm", "mend", "words"),
    [
        ("ACL SETUSER default resetkeys ~tl:*", "ACL SETUSER default ~*", "NOPERM"),
        ("ACL SETUSER default -blpop", "ACL SETUSER default +blpop", "NOPERM"),
        ("REPLICAOF 127.0.0.1 {port}", "REPLICAOF NO ONE", "READONLY"),
    ],
)
def test_a_worker_is_not_counted_while_it_cannot_use_its_queue(api_with, unhushed, caplog, harm, mend, words):
    with RedisServer() as queue:
        api = api_with(queue_url=queue.url)
        with running_lane(api.settings, "turns"):
            eventually(lambda: workers(api) == 1, "the worker")
            queue.client.execute_command(*harm.format(port=free_port()).split())
            eventually(lambda: workers(api) == 0, "the worker to stand down")
            ann = api.sign_up()
            game = ann.create(setup={"dealer": 0})
            queue.client.execute_command(*mend.split())
            eventually(lambda: ann.view(game)["legal"], "the bots to move")
            assert workers(api) == 1
    assert f"Cannot use Redis: {words}" in caplog.text


def test_a_worker_whose_queue_is_in_cluster_mode_is_never_counted(api_with, unhushed, caplog):
    with TcpRedis("--cluster-enabled", "yes", "--cluster-port", free_port()) as queue:
        queue.ask("CLUSTER", "ADDSLOTSRANGE", 0, 16383)
        api = api_with(queue_url=f"redis://{queue.address}")
        with running_lane(api.settings, "turns"):
            eventually(lambda: "Waiting for Redis" in caplog.text, "the sweeper to try")
            assert workers(api) == 0
    assert "Cannot use Redis: CROSSSLOT" in caplog.text
