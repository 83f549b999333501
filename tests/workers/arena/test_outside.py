import json
import shlex
import sys

import pytest
from click.testing import CliRunner

from tests.support.paths import ROOT
from tests.support.serving import eventually, processes
from tricklog.commands.arena import command
from workers.arena import outside

pytestmark = pytest.mark.slow


EXAMPLE = "exec:" + shlex.join([sys.executable, str(ROOT / "examples" / "bot.py"), "--arena"])
DIARIST = """
import json, os, sys
with open(f"{sys.argv[1]}/{os.getpid()}", "w") as diary:
    for line in sys.stdin:
        diary.write(line)
        legal = json.loads(line)["view"]["legal"]
        cards = [card.lower() for card in legal["cards"]]
        move = {"cards": cards[:3]} if legal["type"] == "pass" else {"card": cards[0]}
        print("\\n" + json.dumps({"type": legal["type"]} | move), end="\\r\\n", flush=True)
"""


def python(source, *arguments):
    return "exec:" + shlex.join([sys.executable, "-c", source, *map(str, arguments)])


def arena(*arguments):
    return CliRunner().invoke(command, arguments)


def test_a_programs_time_is_not_called_cpu():
    _, cpu, waited = arena("whist", EXAMPLE, "normal", "--deals", "1").stdout.split(" ms a decision")
    assert cpu.split()[1:] == ["Waited"] and len(waited.split()) == 1


def test_the_example_plays_in_either_place():
    first, second = (
        json.loads(arena("spades", *levels, "--deals", "3", "--json").stdout)
        for levels in ((EXAMPLE, "normal"), ("normal", EXAMPLE))
    )
    assert first["margin"] == -second["margin"] != 0
    assert [bot["level"] for bot in first["bots"]] == [EXAMPLE, "normal"]


def test_each_seat_has_one_process_which_is_told_its_own_part_once(tmp_path):
    result = arena("hearts", python(DIARIST, tmp_path), "normal", "--deals", "4", "--processes", "2")
    assert result.exit_code == 0, result.output
    diaries = [[json.loads(line) for line in path.read_text().splitlines()] for path in tmp_path.iterdir()]
    assert sorted(tuple({asked["view"]["you"] for asked in diary}) for diary in diaries) == [
        (seat,) for seat in range(4)
    ]
    for diary in diaries:
        games = {}
        for asked in diary:
            view, events = asked["view"], games.setdefault(asked["view"]["id"], [])
            events += asked["events"]
            assert [event["seq"] for event in events] == list(range(1, view["version"] + 1))
            known = {event["card"] for event in events if event["type"] == "card_played"}
            known |= {*view["hand"], *view["passed"]}
            assert {
                card for event in events for card in (*event.get("hand", ()), *event.get("cards", ()))
            } <= known
            assert not any("hands" in event or event.get("seed") for event in events)
        assert len(games) == 4


@pytest.mark.parametrize(
    ("bot", "cause"),
    [
        ("exec:no-such-program", "ended with status 127"),
        ("exec:read line; exit 3", "ended with status 3"),
        ("exec:read line; echo thinking", "'thinking', which is not JSON"),
        ("exec:read line; echo '[1]'", "which is not a move"),
        ("""exec:read line; echo '{"type": "bid"}'""", "/bid: A bid move needs this field."),
        ("""exec:read line; echo '{"type": "bid", "bid": 14}'""", "made an illegal move: bid 14."),
    ],
)
def test_a_program_that_fails_stops_the_match_and_is_named(bot, cause):
    result = arena("spades", "normal", bot)
    assert result.exit_code == 1
    assert f"{bot}, in seat " in result.output
    assert cause in result.output


def test_a_silent_program_stops_the_match_and_is_ended_with_what_it_started(monkeypatch, tmp_path):
    monkeypatch.setattr(outside, "SILENCE_SECONDS", 0.5)
    result = arena("black_maria", f"exec:sleep 60 & echo $! >> {tmp_path}/started; wait", "normal")
    assert (result.exit_code, "gave no move in 0.5 seconds" in result.output) == (1, True)
    started = {int(pid) for pid in (tmp_path / "started").read_text().split()}
    assert len(started) == 3
    eventually(lambda: started.isdisjoint(processes()))


def test_exec_needs_a_command():
    result = arena("spades", "exec: ", "normal")
    assert (result.exit_code, "Expected a command" in result.output) == (2, True)
