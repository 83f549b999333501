"""No answered move is lost, and no game stalls, whichever process is killed."""

import os
import signal

import httpx
import pytest

from tests.support.serving import Server, eventually, processes
from tests.tricklog.playing import Player

pytestmark = pytest.mark.slow


def all_gone(pids):
    return eventually(lambda: not set(pids) & processes().keys(), "processes to end")


def test_a_game_goes_on_after_kill_9_of_the_worker_the_web_process_and_redis(tmp_path):
    with Server(tmp_path) as server:
        ann = Player(server.url)
        victims = {
            "the worker": lambda: server.pids("supervisor.lane"),
            "a web process": lambda: server.pids("webserver.app")[1:],
            "gunicorn itself": lambda: server.pids("webserver.app")[:1],
            "Redis": lambda: server.pids("redis-server"),
        }
        for name, find in victims.items():
            pids = eventually(find, name)
            ann.await_turn()
            before = ann.events()
            version = ann.move()["version"]
            for pid in pids:
                os.kill(pid, signal.SIGKILL)
            all_gone(pids)
            after = ann.events()
            assert after[: len(before)] == before, name
            assert len(after) >= version, name

        assert ann.play_to_the_end()["winners"]
        assert sum(event["type"] == "card_played" for event in ann.events()) == 52
        assert len(server.pids("webserver.app")) == 2
        assert "Redis was killed by signal 9; starting it again" in server.output
        assert "Warning" not in server.output


def test_a_killed_supervisor_leaves_nothing_behind_and_a_torn_write_is_dropped(tmp_path):
    with Server(tmp_path) as server:
        ann = Player(server.url)
        ann.move()
        ann.await_turn()
        before, children = ann.events(), server.pids()
        server.stop(signal.SIGKILL)
        all_gone(children)

    (appended,) = server.data_dir.glob("redis/appendonlydir/*.incr.aof")
    with appended.open("ab") as file:
        file.write(b"*1\r\n$5\r\nMULTI\r\n*1\r\n$8\r\nFLUSHALL\r\n*5\r\n$4\r\nXA")

    with Server(tmp_path, workers=0, port=httpx.URL(server.url).port):
        assert ann.events() == before
        assert ann.move()["version"] > len(before)


def test_a_redis_that_outlived_everything_else_is_taken_over_and_stopped(tmp_path):
    with Server(tmp_path, workers=0) as server:
        ann = Player(server.url)
        before, (redis,) = ann.events(), server.pids("redis-server")
        others = [pid for pid in server.pids() if pid != redis]
        # Stopped first, or it would replace each child as it went.
        server.process.send_signal(signal.SIGSTOP)
        for pid in others:
            os.kill(pid, signal.SIGKILL)
        server.stop(signal.SIGKILL)
        all_gone(others)

    with Server(tmp_path, workers=0, port=httpx.URL(server.url).port) as second:
        assert ann.events() == before
        assert redis in processes()
        assert not second.pids("redis-server")
    assert redis not in processes()
