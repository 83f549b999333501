"""The settings and the receiver in docs/webhooks.md work as they are written, with a real server."""

import threading

import pytest
from werkzeug.serving import make_server

from domain.visibility.webhooks import WEBHOOK_TYPES
from tests.end_to_end.clients.test_guides import bash, blocks
from tests.support.api import ok, over_http
from tests.support.paths import ROOT
from tests.support.serving import Server, eventually

pytestmark = pytest.mark.slow


GUIDE = (ROOT / "docs" / "webhooks.md").read_text(encoding="utf-8")


def test_it_has_every_type():
    assert [name for name in WEBHOOK_TYPES if f"| `{name}` |" not in GUIDE] == []


def test_its_receiver_pushes_to_an_invited_player_and_then_to_one_who_does_not_move(tmp_path, monkeypatch):
    exported = bash(blocks(GUIDE, "bash") + "env")
    settings = dict(line.split("=", 1) for line in exported if line.startswith("TRICKLOG_"))
    monkeypatch.setenv("TRICKLOG_WEBHOOK_SECRET", settings["TRICKLOG_WEBHOOK_SECRET"])
    pushed = {}
    names = {"__name__": "receiver", "push": lambda *push, once_for: pushed.update({once_for: push})}
    exec(blocks(GUIDE, "python"), names)
    receiver = make_server("127.0.0.1", 0, names["app"], threaded=True)
    threading.Thread(target=receiver.serve_forever, daemon=True).start()
    settings["TRICKLOG_WEBHOOK_URL"] = f"http://127.0.0.1:{receiver.server_port}/tricklog"
    try:
        with Server(tmp_path, env=settings | {"TRICKLOG_NUDGE_SECONDS": 1, "no_proxy": "*"}) as server:
            ann, ben = map(over_http(server.url).sign_up, ("Ann", "Ben"))
            seats = [{"kind": "me"}, {"kind": "open", "reserved_for": ben.id}, *[{"kind": "bot"}] * 2]
            game = ok(
                ann.post("/v1/games", {"variant": "spades", "seats": seats, "setup": {"dealer": 3}}), 201
            )
            eventually(lambda: pushed, "the offer")
            ben.join(game)
            eventually(lambda: len(pushed) == 2, "the nudge")
    finally:
        receiver.shutdown()
    assert list(pushed.values()) == [
        (ben.id, "A seat is kept for you.", game["id"]),
        (ann.id, "It is your turn.", game["id"]),
    ]
