"""examples/studio.py holds one stake for each game and player, and pays once, whenever it is killed."""

import json
import runpy
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager
from datetime import UTC, datetime

import pytest

import tricklog_client
from tests.service.api.scenes import at
from tests.service.features.webhooks.receiver import Receiver
from tests.support.api import OPERATOR_KEY, Client, a_legal_move, ok, over_http, refused
from tests.support.paths import ROOT
from tests.support.serving import Server, environment, eventually

pytestmark = pytest.mark.slow


EXAMPLE = ROOT / "examples" / "studio.py"
USERS = ("ann", "ben", "cat", "dan")
KEY = {"TRICKLOG_OPERATOR_KEY": OPERATOR_KEY, "no_proxy": "*"}


@pytest.fixture(scope="module")
def receiver():
    """It keeps the server's webhooks, for a test to pass on late or twice."""
    with Receiver() as receiver:
        yield receiver.listen()


@pytest.fixture(scope="module")
def server(tmp_path_factory, receiver):
    env = KEY | receiver.env | {"TRICKLOG_SIGNUP": "closed", "TRICKLOG_WEBHOOK_EVENTS": "seat.left"}
    with Server(tmp_path_factory.mktemp("studio"), "--web", 1, env=env) as server:
        yield server


class Studio:
    """Calling it runs one of the example's commands in this process, from nothing but its ledger."""

    def __init__(self, server, receiver, operator, monkeypatch, capsys, suffix):
        self._command, self._env = [str(EXAMPLE), "--url", server.url], KEY | receiver.env
        self._monkeypatch, self._capsys, self.operator = monkeypatch, capsys, operator
        self.users = [f"{user}@{suffix}" for user in USERS]
        self.players = [Client(operator.http, *self("login", user)) for user in self.users]

    def __call__(self, *arguments):
        self._monkeypatch.setattr(sys, "argv", [*self._command, *map(str, arguments)])
        runpy.run_path(str(EXAMPLE), run_name="__main__")
        return self._capsys.readouterr().out.splitlines()

    def enter(self, number, stake):
        return {"id": self("enter", self.users[number], stake)[0]}

    def coins(self):
        return [int(line.split()[1]) for line in self("balances")]

    def end(self, game, **body):
        ok(self.operator.post(at(game, "/end"), body))
        eventually(lambda: ok(self.operator.get(at(game, "/result")))["number"], "the recording")

    @contextmanager
    def until_killed(self, *arguments):
        env = environment(self._env | {"PYTHONPATH": ROOT / "clients" / "python"})
        command = [sys.executable, *self._command, *arguments]
        with subprocess.Popen(command, env=env, stdout=subprocess.PIPE, text=True) as process:
            try:
                yield process.stdout
            finally:
                process.kill()


@pytest.fixture
def studio(server, receiver, tmp_path, monkeypatch, capsys, request):
    monkeypatch.chdir(tmp_path)
    for name, value in KEY.items():
        monkeypatch.setenv(name, value)
    with closing(over_http(server.url).http) as http:
        yield Studio(server, receiver, Client(http, OPERATOR_KEY), monkeypatch, capsys, request.node.name)


def play_out(game, players):
    view = players[0].view(game)
    while view["status"] == "playing":
        player = players[view["to_move"][0]]
        view = ok(player.move(game, a_legal_move(player.view(game))))
    return view


def test_games_are_staked_and_settled_once_across_restarts(studio):
    def seat_all(stake):
        studio("open", stake, "--deals", 1)
        (game_id,) = {studio.enter(number, stake)["id"] for number in (0, 0, 1, 2, 3, 3)}
        return {"id": game_id}

    players = studio.players
    played, decided, stopped = seat_all(100), seat_all(10), seat_all(1)
    refused(players[0].post("/v1/matches", {"room": "stake-100"}), 403, "forbidden")
    for stake, cause in ((890, "too few coins"), (5, "no room")):
        with pytest.raises(SystemExit, match=cause):
            studio.enter(0, stake)
    assert studio.coins() == [889] * 4

    with studio.until_killed("settle", "--follow") as said:
        winners = play_out(played, players)["winners"]
        assert f"settled {played['id']}\n" in said
    won = [400 // (2 * len(winners)) * (seat % 2 in winners) for seat in range(4)]
    assert studio.coins() == [889 + share for share in won]

    ok(players[3].delete(at(decided, "/seats/3")), 204)
    studio.end(decided, winners=[1])
    studio.end(stopped)
    with closing(sqlite3.connect("studio.sqlite", isolation_level=None)) as ledger:
        # It fails after the payments and before the position, and neither is kept.
        ledger.execute("CREATE TRIGGER crash BEFORE UPDATE ON position BEGIN SELECT raise(ABORT, 'no'); END")
        with pytest.raises(sqlite3.IntegrityError):
            studio("settle")
        ledger.execute("DROP TRIGGER crash")
        assert studio("settle") == [f"settled {game['id']}" for game in (decided, stopped)]
        settled = [890 + share + 40 * (seat == 1) for seat, share in enumerate(won)]
        assert studio.coins() == settled and sum(settled) == 4000

        ledger.execute("UPDATE position SET epoch = 'before a restore'")
        assert studio("settle") == [] and studio.coins() == settled

    ok(studio.operator.post(at(decided, "/void")))
    assert studio("settle") == [f"voided {decided['id']}"]
    assert studio.coins() == [900 + share for share in won]


def test_a_stake_comes_back_once_however_late_or_often_the_leaving_is_told(studio, receiver):
    def tell(url, message, signer=receiver.verifier):
        body, now = json.dumps(message), datetime.now(UTC)
        headers = {"webhook-id": "1", "webhook-timestamp": str(int(now.timestamp()))}
        headers["webhook-signature"] = signer.sign("1", now, body) if signer else "v1,AAAA"
        return studio.operator.http.post(url, content=body, headers=headers).status_code

    ann, ben, *_ = studio.players
    studio("open", 1000)
    game = [studio.enter(number, 1000) for number in (0, 1, 1)][-1]
    ok(ben.delete(at(game, "/seats/1")), 204)
    (left,) = eventually(lambda: receiver.taken(game), "the webhook")
    with studio.until_killed("listen", "--port", "0") as said:
        url = said.readline().strip()
        assert (tell(url, left, signer=None), studio.coins()) == (401, [0, 0, 1000, 1000])
        assert (tell(url, left), tell(url, left), studio.coins()) == (204, 204, [0, 1000, 1000, 1000])
        assert studio.enter(1, 1000) == game
        assert (tell(url, left), studio.coins()) == (204, [0, 0, 1000, 1000])

    ok(ben.delete(at(game, "/seats/1")), 204)
    assert (studio.enter(1, 1000), studio.coins()) == (game, [0, 0, 1000, 1000])
    for seat, player in enumerate((ann, ben)):
        ok(player.delete(at(game, f"/seats/{seat}")), 204)
    eventually(lambda: f"settled {game['id']}" in studio("settle"), "the result")
    assert studio.coins() == [1000] * 4


def test_an_entry_that_is_killed_before_or_after_its_request_takes_one_stake(studio, monkeypatch):
    def killed(number, is_sent):
        def call(*arguments, **more):
            if is_sent:
                send(*arguments, **more)
            raise KeyboardInterrupt

        with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
            patch.setattr(tricklog_client.Client, "call", call)
            studio.enter(number, 600)

    send = tricklog_client.Client.call
    studio("open", 600)
    for number, is_sent in enumerate((True, False, True)):
        killed(number, is_sent)
    assert studio.coins() == [400, 400, 400, 1000]
    game = studio.enter(1, 600)
    ok(studio.players[2].delete(at(game, "/seats/1")), 204)
    assert studio.enter(2, 600) == game and studio.players[2].view(game)["you"] == 1
    killed(3, is_sent=True)
    studio.end(game, winners=[0])
    assert studio("settle")[-1] == f"settled {game['id']}"
    assert studio.coins() == [1600, 1600, 400, 400]
