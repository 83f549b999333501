"""`serve --in-memory` needs no Redis, says that it keeps nothing, and leaves nothing behind."""

import os
import re
from pathlib import Path

import pytest
import redis

from tests.support.serving import Server
from tests.tricklog.playing import Player
from tricklog.commands.open_store import open_store

pytestmark = pytest.mark.slow


def test_a_whole_game_is_played_and_replayed_in_memory(tmp_path, monkeypatch):
    monkeypatch.delenv("REDIS_URL", raising=False)
    with Server(tmp_path, "--in-memory", env={"PATH": tmp_path}) as server:
        assert "Nothing will be kept" in server.output
        assert server.readiness() == {"store": "ok", "durable": False, "workers": 1, "database": "ok"}
        ann = Player(server.url)
        view = ann.play_to_the_end()
        replay = ann.ask("POST", "/v1/replays", json={"game_id": view["id"]})
        while replay["status"] in ("queued", "running"):
            replay = ann.ask("GET", f"/v1/replays/{replay['id']}?wait=20")
        assert (replay["valid"], replay["scores"]) == (True, view["scores"])

        folder = Path(re.search(r"Data: memory only, reached through (\S+)", server.output)[1])
        with open_store(folder) as store:
            client = redis.Redis.from_url(store.settings.redis_url, socket_timeout=120)
            more_than_a_socket_holds = os.urandom(2**20).hex().encode()
            client.set("big", more_than_a_socket_holds)
            assert client.get("big") == more_than_a_socket_holds
    assert "Traceback" not in server.output
    assert not folder.exists() and not server.data_dir.exists()
