import os

import pytest

from tests.support.serving import eventually, processes
from tricklog.supervisor import child as child_module
from tricklog.supervisor.child import Child

pytestmark = pytest.mark.slow


class Clock:
    now = 1000.0

    def monotonic(self):
        return self.now


@pytest.fixture
def clock(monkeypatch):
    monkeypatch.setattr(child_module, "time", Clock())
    return child_module.time


def wait_after_a_life_of(seconds, child, clock):
    child.start()
    clock.now += seconds
    assert eventually(child.death) == "It exited with status 3"
    died_at = clock.now
    while not child.due:
        clock.now += 0.25
    return clock.now - died_at


def test_a_child_that_keeps_dying_waits_longer_but_never_above_four_seconds(clock):
    child = Child("It", ["sh", "-c", "exit 3"], os.environ)
    assert [wait_after_a_life_of(1, child, clock) for _ in range(8)] == [0, 0.25, 0.5, 1, 2, 4, 4, 4]
    assert wait_after_a_life_of(60, child, clock) == 0


def test_what_a_dead_child_forked_dies_with_it(tmp_path):
    child = Child("It", ["sh", "-c", "sleep 600 & echo $! > forked"], os.environ, cwd=tmp_path)
    child.start()
    eventually(child.death)
    forked = int((tmp_path / "forked").read_text())
    assert eventually(lambda: forked not in processes())
