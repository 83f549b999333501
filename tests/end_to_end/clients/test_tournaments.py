"""docs/tournaments.md, and a tournament through each client library."""

import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from tests.end_to_end.clients.phones import HERE, NODE
from tests.end_to_end.clients.proxy import Proxy, at_random
from tests.end_to_end.clients.test_guides import follow
from tests.service.features.tournaments.club import enter, entrants, of, read, standings, start, tournament_by
from tests.support.api import a_legal_move, ok, over_http
from tests.support.paths import DOCS
from tests.support.serving import Server, eventually
from tricklog_client import Client, Refused, play_tournament

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    """Unlike the folder's own, it has a database."""
    with Server(tmp_path_factory.mktemp("club")) as server, closing((nobody := over_http(server.url)).http):
        nobody.url = server.url
        yield nobody


@pytest.fixture(autouse=True)
def _no_proxy(monkeypatch):
    monkeypatch.setenv("no_proxy", "*")


def choose(view, events):
    return a_legal_move(view)


def test_the_guide_runs_an_evening(served):
    follow((DOCS / "tournaments.md").read_text(encoding="utf-8"), served.url)


def test_the_javascript_store_keeps_its_promises(served):
    with Proxy(served.url, at_random(1)) as proxy:
        command = [*NODE, HERE / "tournament.mjs", served.url, proxy.url]
        run = subprocess.run(command, capture_output=True, text=True, timeout=200)
    assert run.returncode == 0, run.stdout + run.stderr
    assert any(exchange.fault for exchange in proxy.exchanges if exchange.path.endswith("/standings"))


def test_bots_play_every_round_on_a_bad_network(served):
    organiser, players = served.sign_up(), [served.sign_up(bot=True) for _ in range(4)]
    terms = {"options": {"hand_size": 2}, "turn_seconds": 12, "pause_seconds": 0}
    made = tournament_by(organiser, "oh_hell", **terms)
    enter(players[0], made)  # As if this one had been restarted.
    with Proxy(served.url, at_random(2)) as proxy, ThreadPoolExecutor(4) as pool:
        urls = [proxy.url, *[served.url] * 3]
        runs = [
            pool.submit(play_tournament, Client(url, player.token), made["id"], choose)
            for url, player in zip(urls, players, strict=True)
        ]
        try:
            eventually(lambda: read(organiser, made)["players"] == 4, "the entries")
            start(organiser, made)
            rows = [run.result(100) for run in runs]
        finally:
            organiser.delete(of(made))
    assert rows == [standings(organiser, made)[player.id] for player in players]
    for number in (1, 2):
        (table,) = read(organiser, made, f"/rounds/{number}")["items"]
        moves = ok(organiser.get(f"/v1/games/{table['id']}/events"))["items"]
        assert {move["seat"] for move in moves if move.get("by") == "player"} == {0, 1, 2, 3}
    assert play_tournament(Client(served.url, players[1].token), made["id"], choose) == rows[1]


def test_a_bot_names_its_partner_and_stops_when_it_is_removed(served):
    made = tournament_by(organiser := served.sign_up(), turn_seconds=2)
    ann, ben = entrants(served, made, 2)
    client = Client(served.url, ann.token)
    with ThreadPoolExecutor(1) as pool:
        run = pool.submit(play_tournament, client, made["id"], choose, partner_id=ben.id)
        try:
            eventually(lambda: read(ann, made)["entry"]["partner_id"] == ben.id, "the partner")
        finally:
            ok(organiser.delete(of(made, f"/entries/{ann.id}")), 204)
    assert run.result() is None
    with pytest.raises(Refused, match="has removed you"):
        play_tournament(client, made["id"], choose)


def test_a_bot_does_not_enter_for_a_game_that_it_cannot_play(served, monkeypatch):
    made = tournament_by(ann := served.sign_up())
    monkeypatch.setattr(choose, "variants", ["hearts"], raising=False)
    with pytest.raises(ValueError, match="is of whist"):
        play_tournament(Client(served.url, ann.token), made["id"], choose)
    assert read(ann, made)["players"] == 0
