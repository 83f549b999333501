"""examples/studio.py takes each stake once and pays each game once, whenever it is killed."""

import runpy
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

import tricklog_client
from tests.support.api import OPERATOR_KEY, Client, a_legal_move, ok, over_http
from tests.support.paths import ROOT
from tests.support.serving import Server, environment

pytestmark = pytest.mark.slow


EXAMPLE = ROOT / "examples" / "studio.py"
USERS = ("ann", "ben", "cat", "dan")
KEY = {"TRICKLOG_OPERATOR_KEY": OPERATOR_KEY}
LIBRARY = {"PYTHONPATH": ROOT / "clients" / "python", "no_proxy": "*"}


@pytest.fixture
def server(tmp_path):
    with Server(tmp_path, "--web", 1, env=KEY | {"TRICKLOG_SIGNUP": "closed"}) as server:
        yield server


@pytest.fixture
def studio(server, tmp_path, monkeypatch, capsys):
    """Runs one of the example's commands in this process, from nothing but its ledger. Gives its lines."""
    monkeypatch.chdir(tmp_path)
    for name, value in (KEY | {"no_proxy": "*"}).items():
        monkeypatch.setenv(name, value)

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["studio.py", "--url", server.url, *arguments])
        runpy.run_path(str(EXAMPLE), run_name="__main__")
        return capsys.readouterr().out.splitlines()

    return run


def play_out(game, players):
    view = players[0].view(game)
    while view["status"] == "playing":
        player = players[view["to_move"][0]]
        view = ok(player.move(game, a_legal_move(player.view(game))))
    return view


def test_tables_are_seated_and_settled_once_across_restarts(server, studio, tmp_path):
    def coins():
        return [int(line.split()[1]) for line in studio("balances")]

    def seat(table, stake):
        return {"id": studio("seat", table, *USERS, "--stake", str(stake), "--deals", "1")[0]}

    def recorded(count):
        assert ok(operator.get("/v1/results", after=count - 1, wait=30))["items"]

    operator = Client(over_http(server.url).http, OPERATOR_KEY)
    players = [Client(operator.http, *studio("login", user)) for user in USERS]
    played, decided, stopped = seat("played", 100), seat("decided", 10), seat("stopped", 1)
    assert seat("played", 100) == played and coins() == [889] * 4
    assert players[0].view(played)["metadata"] == {"table": "played", "stake": "100"}
    for users, cause in ((USERS, "too few coins"), (("ann", "ann", "cat", "dan"), "/seats/1")):
        with pytest.raises(SystemExit, match=cause):
            studio("seat", "refused", *users, "--stake", "890" if users == USERS else "1")
    assert coins() == [889] * 4

    command = [sys.executable, EXAMPLE, "--url", server.url, "settle", "--follow"]
    with subprocess.Popen(
        command, env=environment(KEY | LIBRARY), stdout=subprocess.PIPE, text=True
    ) as following:
        try:
            winners = play_out(played, players)["winners"]
            assert following.stdout.readline() == "settled played\n"
        finally:
            following.kill()
    won = [400 // (2 * len(winners)) * (seat % 2 in winners) for seat in range(4)]
    assert coins() == [889 + share for share in won]

    ok(players[3].delete(f"/v1/games/{decided['id']}/seats/3"), 204)
    ok(operator.post(f"/v1/games/{decided['id']}/end", {"winners": [1]}))
    recorded(2)
    ok(operator.post(f"/v1/games/{stopped['id']}/end"))
    recorded(3)
    with closing(sqlite3.connect(tmp_path / "studio.sqlite", isolation_level=None)) as ledger:
        # It fails after the payments and before the position, and neither is kept.
        ledger.execute(
            "CREATE TRIGGER crash BEFORE UPDATE ON position BEGIN SELECT raise(ABORT, 'crash'); END"
        )
        with pytest.raises(sqlite3.IntegrityError):
            studio("settle")
        ledger.execute("DROP TRIGGER crash")
        assert ledger.execute("SELECT after FROM position").fetchall() == [(1,)]
        assert studio("settle") == ["settled decided", "settled stopped"]
        settled = [890 + share + 40 * (seat == 1) for seat, share in enumerate(won)]
        assert coins() == settled and sum(settled) == 4000

        ledger.execute("UPDATE position SET epoch = 'before a restore'")
        assert studio("settle") == [] and coins() == settled

    ok(operator.post(f"/v1/games/{decided['id']}/void"))
    assert studio("settle") == ["voided decided"]
    assert coins() == [900 + share for share in won]
    operator.http.close()


def test_any_name_will_do_and_a_table_is_finished_only_on_its_first_terms(studio, tmp_path, monkeypatch):
    def killed(*_, **__):
        raise KeyboardInterrupt

    users = [f"{user}@{'long.' * 10}example" for user in USERS]
    for user in (*users, "eve"):
        studio("login", user)
    names = ("Tisch für vier ", "", "long" * 100)
    with monkeypatch.context() as patch:
        patch.setattr(tricklog_client.Client, "call", killed)
        with pytest.raises(KeyboardInterrupt):
            studio("seat", names[0], *users)
    for other in ((*users, "--stake", "500"), (*users[:3], "eve"), users[::-1]):
        with pytest.raises(SystemExit, match="other users, stake or deals"):
            studio("seat", names[0], *other)

    games = [studio("seat", name, *users) for name in names]
    with closing(sqlite3.connect(tmp_path / "studio.sqlite")) as ledger, ledger:
        ledger.execute("UPDATE tables SET game_id = NULL")  # As if each answer had been lost.
    assert [studio("seat", name, *users) for name in names] == games
    monkeypatch.setattr(
        tricklog_client.Client, "call", killed
    )  # By now the server may have forgotten the keys.
    assert [studio("seat", name, *users) for name in names] == games
    assert [line.split()[1] for line in studio("balances")] == ["700"] * 4 + ["1000"]
    with pytest.raises(SystemExit, match="2"):
        studio("--url", "localhost:8000", "settle")
