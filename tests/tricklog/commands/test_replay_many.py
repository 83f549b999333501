"""`tricklog replay` on a file of many games, and `--decisions`."""

import gzip
import json
import shlex
import subprocess
import sys
from statistics import correlation, fmean

import pytest
from click.testing import CliRunner

from domain.logs import MAX_BYTES
from tests.domain.logs.samples import RESULTS, busy_table, document, exported
from tests.service.api.scenes import at
from tests.support.api import a_legal_move, ok
from tests.support.paths import ROOT
from tricklog.cli import main

TRICKLOG = [sys.executable, "-m", "tricklog"]
HEARTS, WHIST = (document(variant) for variant in ("hearts", "whist"))
WRONG = HEARTS | {"events": [*HEARTS["events"][:20], {"type": "shrug"}]}


def lines(*items):
    return "".join(f"{item if isinstance(item, str) else json.dumps(item)}\n" for item in items).encode()


def replay(data, *options):
    return CliRunner().invoke(main, ["replay", "-", *options], input=data, catch_exceptions=False)


def rows(run):
    return [json.loads(line) for line in run.stdout.splitlines()]


@pytest.mark.parametrize(
    "saved",
    [bytes, gzip.compress, lambda data: data.decode().replace("\n", "\r\n").encode("utf-16")],
    ids=["plain", "gzip", "powershell"],
)
def test_each_game_has_a_line_of_json_but_one_that_is_repeated_to_void_it(saved):
    run = replay(saved(lines(HEARTS, "", WHIST, HEARTS | {"result": {"voided": True}})), "--json")
    assert run.exit_code == 0
    assert rows(run) == [
        {"line": 1, "game_id": HEARTS["game_id"]} | RESULTS["hearts"],
        {"line": 3, "game_id": WHIST["game_id"]} | RESULTS["whist"],
    ]


def test_one_game_is_shown_in_full_however_it_is_saved_or_picked():
    events = lines({name: value for name, value in WHIST.items() if name != "events"}, *WHIST["events"])
    alone = replay(lines(WHIST), "--at", "9").stdout
    assert "Event 9 of" in alone
    for data in (events, gzip.compress(events), lines(WHIST, "", "\x1a"), json.dumps(WHIST, indent=1)):
        assert replay(data, "--at", "9").stdout == alone
    assert replay(lines(HEARTS, WHIST), "--at", "9", "--line", "2").stdout == alone
    for options, words in ((["--at", "9"], "needs --line"), (["--line", "3"], "no game on line 3")):
        run = replay(lines(HEARTS, WHIST), *options)
        assert (run.exit_code, run.stdout, words in run.stderr) == (2, "", True)


def test_a_bad_line_is_named_and_stops_no_other():
    assert replay(lines(WRONG, WHIST)).exit_code == 1
    run = replay(lines('{"events": [', WRONG, "x" * (MAX_BYTES + 9), WHIST))
    wrong, valid, total = run.stdout.splitlines()
    assert wrong.startswith("Line 2, ") and "its event 21 is wrong" in wrong
    assert valid.startswith("Line 4, ") and "valid. Whist, finished." in valid
    assert (run.exit_code, total) == (2, "2 games: 1 valid, 1 not. 2 lines could not be read.")
    assert "line 1. The JSON is cut short" in run.stderr and "line 3. It is larger than" in run.stderr


def test_an_arenas_deal_is_called_one_and_names_its_levels(tmp_path):
    file = tmp_path / "games.jsonl"
    match = ["arena", "whist", "easy", "normal", "--deals", "1", "--processes", "1", "--save", str(file)]
    CliRunner().invoke(main, match, catch_exceptions=False)
    for options in ([], ["--line", "1"]):
        said = replay(file.read_bytes(), *options).stdout
        assert "Levels: easy (Bot 0, Bot 2); normal (Bot 1, Bot 3)" in said
        assert "a single deal" in said and "abandoned" not in said


def test_a_gzip_that_is_cut_short_gives_its_whole_games_and_says_so():
    run = replay(gzip.compress(lines(WHIST, WHIST, HEARTS))[:-200], "--json")
    assert (run.exit_code, len(rows(run)), "is cut short" in run.stderr) == (2, 2, True)


def test_pbn_prints_the_deals_of_every_game_that_it_can():
    run = replay(lines(HEARTS, document("spades"), WHIST), "--pbn")
    assert run.stdout == "".join(replay(lines(log), "--pbn").stdout for log in (HEARTS, WHIST))
    assert run.exit_code == 2 and "line 2" in run.stderr and "joker" in run.stderr


@pytest.mark.parametrize("variant", ["hearts", "euchre"])
def test_a_decision_has_the_view_that_the_api_gave_and_the_lead_of_the_result(api, ann, variant):
    game, seen = ann.create(variant, options={"deals": 1}, setup={"seed": "1"}), []
    api.work(game)
    while (view := ann.view(game))["legal"]:
        move = a_legal_move(view)
        move.get("cards", []).sort(key=view["hand"].index)  # As a log has them.
        seen.append((view | {"invite": None}, move))
        ok(ann.move(game, move))
        api.work(game)
    found = rows(replay(lines(ok(ann.get(at(game, "/log")))), "--decisions"))
    assert [(row["view"], row["move"]) for row in found if row["player_id"] == ann.id] == seen != []
    seats = ok(ann.get(at(game, "/result")))["seats"]
    assert {(row["seat"], row["level"], row["by"], row["lead"]) for row in found} <= {
        (seat["seat"], seat["level"], "bot" if seat["level"] else "player", seat["lead"]) for seat in seats
    }


@pytest.mark.parametrize("seed", range(8))
def test_every_move_is_legal_in_its_view_and_only_a_scored_deal_has_a_lead(seed):
    log = exported(busy_table(seed).log)
    events = log["events"] = log["events"][:-5]
    points = {event["deal"]: event["points"] for event in events if event["type"] == "deal_scored"}
    found = rows(replay(lines(log), "--decisions"))
    assert {row["seq"] for row in found} >= {event["seq"] for event in events if "by" in event}
    for row in found:
        view, move, seat = row["view"], row["move"], row["seat"]
        assert (view["you"], view["legal"]["type"], view["seed"]) == (seat, move["type"], None)
        assert "card" not in move or move["card"] in view["legal"]["cards"]
        assert len(view["hand"]) == (0 if move["type"] == "blind" else view["seats"][seat]["cards_left"])
        if others := list(points.get(view["deal"], ())):
            ahead = others.pop(view["seats"][seat]["side"]) - fmean(others)
            assert row["lead"] == pytest.approx(-ahead if view["lowest_wins"] else ahead)
        else:
            assert row["lead"] is None


@pytest.mark.slow
def test_rows_come_before_the_input_ends_and_a_closed_pipe_ends_it_quietly():
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([*TRICKLOG, "replay", "-", "--decisions"], **pipes) as run:
        run.stdin.write(lines(WHIST, WHIST))
        run.stdin.flush()
        assert json.loads(run.stdout.readline())["line"] == 1
        run.stdout.close()
        assert (run.wait(60), run.stderr.read()) == (0, b"")


@pytest.mark.slow
def test_the_example_learns_bids_from_a_saved_match_and_plays_with_them(tmp_path):
    example, weights = [sys.executable, str(ROOT / "examples" / "learn_bids.py")], str(tmp_path / "w.json")

    def arena(first, deals, name):
        options = ["--deals", deals, "--processes", "1", "--save", str(tmp_path / name)]
        CliRunner().invoke(main, ["arena", "spades", first, "normal", *options], catch_exceptions=False)
        return replay((tmp_path / name).read_bytes(), "--decisions")

    taught = arena("normal", "20", "taught.gz").stdout
    subprocess.run([*example, "fit", weights], input=taught, text=True, check=True)
    played = rows(arena("exec:" + shlex.join([*example, "play", weights]), "3", "played.gz"))
    bids = {True: {}, False: {}}
    for row in (row for row in played if row["move"]["type"] == "bid"):
        bids[row["level"] == "normal"][tuple(row["view"]["hand"])] = row["move"]["bid"]
    # Each bot bid every hand once, and the pupil's bids rise and fall with its teacher's.
    assert correlation(*([each[hand] for hand in bids[True]] for each in bids.values())) > 0.5
