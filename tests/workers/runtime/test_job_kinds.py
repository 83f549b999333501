from rq import Queue
from rq.serializers import JSONSerializer
from rq.utils import import_attribute

from tests.support.serving import eventually
from workers import jobs
from workers.runtime.job_kinds import JOB_KINDS

RELEASED = {"turns": "take_turns", "replays": "replay", "webhooks": "deliver"}


def test_a_job_that_a_released_server_left_in_a_queue_finds_its_handler():
    handlers = {kind.queue: kind.handler for kind in JOB_KINDS}
    for queue, name in RELEASED.items():
        assert handlers[queue] == f"workers.jobs.{name}"
        assert import_attribute(handlers[queue]) is getattr(jobs, name)


def test_a_released_worker_listens_to_no_queue_that_holds_a_newer_form_of_job():
    assert len({kind.queue for kind in JOB_KINDS}) == len(JOB_KINDS)
    assert not [kind for kind in JOB_KINDS if kind.queue in RELEASED and (kind.batch or kind.fair)]


def test_a_job_of_the_released_form_is_run(api, ann, lane, redis_server):
    game = ann.create(setup={"dealer": 0})
    api.store.schedule.put_off("games", game["id"], 10**13)  # So that no sweeper offers it.
    queue = Queue("tricklog-turns", redis_server.client, serializer=JSONSerializer)
    queue.enqueue("workers.jobs.take_turns", game["id"], 10**13, job_timeout=30, result_ttl=0)
    with lane("turns"):
        eventually(lambda: ann.view(game)["legal"], "the bots to move")
