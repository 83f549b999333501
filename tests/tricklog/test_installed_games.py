"""Other packages' games: one that is faulty stops the start, and the examples are served like any other."""

import json
import subprocess
import sysconfig
import venv
from dataclasses import replace

import pytest
from click.testing import CliRunner

from domain.variants import VARIANTS
from domain.variants.declaration import fault_in
from tests.service.api.scenes import at
from tests.service.installed.duel import DUEL, DuelRules
from tests.support.api import a_legal_move, ok, over_http
from tests.support.paths import ROOT
from tests.support.serving import Server, environment, eventually
from tests.support.sockets import NetworkSocket
from tricklog.cli import main
from tricklog.installed_games import load_installed_games
from tricklog.sdk import DealPlan, Needs, Option, Rules, deals_option


def ruled(**members):
    return {"rules": type("Changed", (DuelRules,), members)}


def planned(*fields, **more):
    return ruled(plan=lambda *_: DealPlan(*fields, **more), legal_bids=lambda *_: (1,))


def seated(pack=("AS", "KS", "QS", "AH", "KH", "QH"), sides=(0, 1)):
    return ruled(__init__=lambda self, _, *given: Rules.__init__(self, *given, pack, sides))


def offering(name, default, *bounds, **more):
    return {"options": (deals_option(1), Option(name, "Label", default, "Words.", *bounds, **more))}


@pytest.mark.parametrize("variant", [*VARIANTS.values(), DUEL], ids=lambda variant: variant.name)
def test_a_sound_game_has_no_fault(variant):
    assert fault_in(variant, [other for other in VARIANTS.values() if other is not variant]) is None


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"name": "Duel:2"}, "lower-case letters"),
        ({"name": "ohhell"}, "in use, by Oh Hell"),
        ({"aliases": ("Black-Lady",)}, "in use, by Hearts"),
        ({"title": None}, "title should be str"),
        ({"how_to_play": "Well."}, "how_to_play should be tuple"),
        ({"reasons": {"tricks": 1}}, "reasons should be str"),
        ({"bot_ratings": DUEL.bot_ratings._replace(easy=1.5)}, "easy should be int"),
        ({"players": (2, 7)}, "2 to 6 players"),
        ({"usual_players": 3}, "is not among"),
        ({"options": ()}, "needs an option deals"),
        ({"board_choices": {"deals": (2,)}}, "a board's own value"),
        (offering("deals", 1, 1, 5), "'deals' comes twice"),
        (offering("lives", 9, 1, 5), "from 1 to 5, not 9"),
        (offering("lives", 1), "a minimum and a maximum"),
        (offering("hook", 1, 1, 5), "type boolean in Oh Hell"),
        (offering("wild", True, needs=(Needs("jokers", (True,)),)), "'jokers', which is no option"),
        (seated(pack=("AS", "ZS")), "'ZS' in the pack is not a card"),
        (seated(pack=("AS", "AS")), "'AS' comes twice"),
        (seated(sides=(1, 2)), "sides from 0"),
        (seated(sides=(0, 1, 2)), "has 3 seats"),
        (ruled(score=Rules.score), "score, or settle"),
        (ruled(counted=("won",)), "every game has"),
        (ruled(counts=Rules.counts), "needs a method counts"),
        (planned(5), "deals 5 cards each from 8"),
        (planned(3, turned_at=8), "turns card 8"),
        (planned(3, order=("calling", "calling")), "'calling' comes twice"),
        (planned(3, order=("talking",)), "order[0] should be one of"),
        (planned(3, bidding=True, order=("calling", "discarding")), "bidding, which its order leaves out"),
        (planned(3, order=("calling",)), "no plan's order has discarding"),
    ],
)
def test_a_wrong_declaration_is_named(changes, words):
    assert words in fault_in(replace(DUEL, **changes), VARIANTS.values())


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("import not_there", "ModuleNotFoundError"),
        ("def (", "SyntaxError"),
        ("raise SystemExit('One.\\nTwo.')", "SystemExit: One. Two."),
        ("GAME = 3", "should be Variant, not int"),
        ("GAME = DUEL", "the variant's name, duel"),
        ("GAME = replace(DUEL, name='tussle', rules=lambda *_: 1 / 0)", "ZeroDivisionError"),
    ],
)
def test_a_faulty_package_stops_the_start_in_one_line(tmp_path, monkeypatch, source, words):
    (about := tmp_path / "their_games-1.0.dist-info").mkdir()
    (about / "METADATA").write_text("Name: their-games\nVersion: 1.0\n")
    (about / "entry_points.txt").write_text(f"[tricklog.variants]\ntussle = {tmp_path.name}:GAME\n")
    imports = "from dataclasses import replace\nfrom tests.service.installed.duel import DUEL\n"
    (tmp_path / f"{tmp_path.name}.py").write_text(imports + source)
    monkeypatch.syspath_prepend(tmp_path)
    load_installed_games.cache_clear()
    result = CliRunner().invoke(main, ["serve", "--port", "0", "--help"], catch_exceptions=False)
    (line,) = result.output.splitlines()
    assert result.exit_code == 1 and "their-games" in line and words in line


@pytest.mark.slow
def test_the_example_game_and_bot_are_installed_with_pip_and_served(tmp_path):
    venv.create(home := tmp_path / "venv", symlinks=True)
    (packages,) = home.glob("lib/*/site-packages")
    (packages / "borrowed.pth").write_text(f"{sysconfig.get_path('purelib')}\n{ROOT}\n{ROOT}/clients/python")
    python = [home / "bin/python", "-P", "-m"]

    def run(*command):
        done = subprocess.run([*python, *command], cwd=tmp_path, env=environment(), capture_output=True)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout.decode()

    run(
        "pip",
        "install",
        "--no-index",
        "--no-build-isolation",
        *(ROOT / "examples" / name for name in ("call_break", "first_bot")),
    )
    with Server(tmp_path, program=[*python, "tricklog"], env={"TRICKLOG_RATE_LIMITS": "off"}) as server:
        ann = over_http(server.url).sign_up()
        assert "- call_break" in ann.get("/openapi.yaml").text
        assert "call_break" in [daily["variant"] for daily in ok(ann.get("/v1/challenges"))["items"]]
        game = ann.create("Call Break", "me easy normal strong", options={"deals": 1})
        with NetworkSocket(server.url).hello(ann.token) as socket:
            socket.follow(game)
            while (view := socket.until(game, lambda now: now["legal"] or now["winners"]))["legal"]:
                version = socket.move(game, a_legal_move(view))["version"]
                socket.until(game, lambda now, version=version: now["version"] >= version)
        (found,) = eventually(lambda: ok(ann.get("/v1/players/me/stats"))["items"], "the statistics")
        assert (found["variant"], found["counts"]["contracts_bid"]) == ("call_break", 1)
        assert ok(ann.get("/v1/leaderboards/call_break"))["items"] == []
        (tmp_path / "log.json").write_text(ann.get(at(game, "/log")).text)
        _the_example_bot_plays_alike_in_a_worker_and_a_client(ann, server, python[0])
        assert "all sound" in run("tricklog", "check")
        assert '"level":"error"' not in server.output
    assert json.loads(run("tricklog", "replay", "log.json", "--json"))["scores"] == view["scores"]
    arena = run("tricklog", "arena", "call_break", "high_card", "random", "--deals", "2", "--processes", "2")
    assert "Call Break, high_card against random" in arena


CLIENT = """
import sys
from high_card import choose
from tricklog_client import Client, run_bot

run_bot(Client(*sys.argv[1:]), choose, until_idle=True)
"""


def _the_example_bot_plays_alike_in_a_worker_and_a_client(ann, server, python):
    plan = {"variant": "euchre", "options": {"deals": 1}, "setup": {"seed": "one", "bot_seed": "two"}}
    games = [
        ok(ann.post("/v1/games", plan | {"seats": [first, *[{"kind": "bot"}] * 3]}), 201)
        for first in ({"kind": "bot", "level": "high_card"}, {"kind": "me"})
    ]
    env = environment({"no_proxy": "*"})
    subprocess.run([python, "-P", "-c", CLIENT, server.url, ann.token], env=env, check=True, timeout=100)
    eventually(lambda: ann.view(games[0])["status"] == "finished")
    worker, client = (
        [event | {"at": None, "by": None} for event in ok(ann.get(at(game, "/log")))["events"][1:]]
        for game in games
    )
    assert worker == client and any(event.get("seat") == 0 for event in worker)
