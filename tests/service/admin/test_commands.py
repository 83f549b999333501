"""The three commands as an operator runs them: real processes, private Redis servers and a terminal."""

import os
import pty
import subprocess
from contextlib import suppress

import pytest

from tests.service.api.scenes import move_on
from tests.support.api import Client, ok, over_http
from tests.support.serving import TRICKLOG, Server, environment, eventually

pytestmark = pytest.mark.slow


def at_a_terminal(folder, *arguments):
    """What it printed, and what it drew."""
    screen, terminal = pty.openpty()
    env, drawn = environment({"TERM": "xterm"}), b""
    with subprocess.Popen(
        [*TRICKLOG, *arguments], cwd=folder, env=env, stdout=subprocess.PIPE, stderr=terminal, text=True
    ) as process:
        os.close(terminal)
        with suppress(OSError), open(screen, "rb", buffering=0) as source:
            while data := source.read(4096):
                drawn += data
        printed = process.stdout.read()
    assert process.returncode == 0, (printed, drawn)
    return printed, drawn.decode(errors="replace")


def test_a_backup_taken_during_play_is_restored_checked_and_played_on_in_another_folder(tmp_path):
    old, new, backup = tmp_path / "old", tmp_path / "new", str(tmp_path / "games.gz")
    with Server(old) as server:
        ann = over_http(server.url).sign_up()
        mine = ann.create(seats="me random random random", setup={"dealer": 3})
        endless = {"options": {"deals": 200, "target": 2000}, "bot_delay_ms": 150}
        busy = [ann.create(seats="random random random random", **endless) for _ in range(3)]
        eventually(lambda: all(ann.view(game)["version"] > game["version"] for game in busy))
        before = [ann.view(game)["version"] for game in busy]
        printed, drawn = at_a_terminal(old, "backup", backup)
        assert printed.startswith("Saved 4 games and 1 player")
        assert "Games" in drawn
        logs = [ok(ann.get(f"/v1/games/{game['id']}/events", limit=1000))["items"] for game in busy]

    new.mkdir()
    assert "Verifying" in at_a_terminal(new, "restore", backup)[1]
    printed, drawn = at_a_terminal(new, "check")
    assert printed.splitlines() == [
        "Checked 4 games and 1 player: all sound.",
        "Worked out the projections from 0 results: no difference.",
    ]
    assert "Games" in drawn

    with Server(new) as server:
        ann = Client(over_http(server.url).http, ann.token)
        assert ann.view(mine) == mine
        for game, version, log in zip(busy, before, logs, strict=True):
            restored = ok(ann.get(f"/v1/games/{game['id']}/events", limit=1000))["items"]
            assert restored[:version] == log[:version]
            eventually(lambda game=game, seen=restored: ann.view(game)["version"] > len(seen))
        move_on(ann, mine)
        eventually(lambda: ann.view(mine)["legal"], "the bots to answer")
