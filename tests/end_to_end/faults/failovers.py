"""The faults of a Redis that has replicas. Each returns once the Redis is whole again."""

import time

from tests.support.serving import eventually


class Failovers:
    def __init__(self, redis, crowd, rng):
        self._redis, self._crowd, self._rng = redis, crowd, rng
        self.pauses = []
        """For each replica that was lost, the seconds until every table had moved again."""

    def promote_a_replica(self):
        self._fail_over_to(self._a_replica())

    def promote_a_replica_that_was_cut_off(self):
        self._redis.cut_off(replica := self._a_replica())
        time.sleep(self._rng.uniform(0.3, 1))
        self._fail_over_to(replica)

    def kill_the_primary(self):
        self._redis.primary.kill()
        self._fail_over_to(self._a_replica())

    def kill_a_replica(self):
        self._do_without(self._a_replica().kill)

    def freeze_a_replica(self):
        self._do_without(self._a_replica().freeze)

    def _a_replica(self):
        return self._rng.choice(self._redis.replicas())

    def _fail_over_to(self, replica):
        self._redis.promote(replica)
        time.sleep(self._rng.uniform(0.5, 2))
        self._redis.heal()

    def _do_without(self, lose):
        began, refusals = time.monotonic(), len(self._crowd.ledger.retries)
        lose()
        eventually(lambda: len(self._crowd.ledger.retries) > refusals, "a move to be refused")
        self._crowd.play(1)
        self.pauses.append(time.monotonic() - began)
        self._redis.heal()
