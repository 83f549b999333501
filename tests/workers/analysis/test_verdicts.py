"""The analysis as a replay gives it. How moves are judged is tested with the bots."""

import json

import pytest
from click.testing import CliRunner

from domain.cards import RANKS
from domain.logs import log_from
from tests.domain.logs.samples import document
from tricklog.cli import main
from workers.analysis.verdicts import judge

pytestmark = pytest.mark.slow


# Seat 0 holds every spade, and bids nil.
BLUNDER = [
    {"type": "game_created", "variant": "spades"},
    {"type": "deal_started", "dealer": 3, "hands": [[rank + suit for rank in RANKS] for suit in "SHDC"]},
    {"type": "bid_made", "seat": 0, "bid": 0},
]


def test_a_blunder_is_shown_with_a_better_move_and_progress_stays_off_standard_output():
    run = CliRunner().invoke(main, ["replay", "-", "--analyse", "--json"], input=json.dumps(BLUNDER))
    (item,) = json.loads(run.stdout)["analysis"]
    assert (item["seq"], item["seat"], item["move"]) == (4, 0, {"type": "bid", "bid": 0})
    assert item["best"]["bid"] > 0 and item["loss"] > 100
    assert item["why"].endswith("Nil is too risky with this hand.")
    assert "Analysing" in run.stderr

    run = CliRunner().invoke(main, ["replay", "-", "--analyse"], input=json.dumps(BLUNDER))
    row = f"4 Seat 0 bid nil bid {item['best']['bid']} {item['loss']:.1f} {item['why']}"
    assert row in " ".join(run.stdout.split())


def test_only_decisions_with_a_choice_are_judged_and_progress_only_rises():
    events, reports = document("hearts")["events"][:15], []
    result, _ = judge(log_from(events), True, reports.append)
    passes = [event for event in events if event["type"] == "cards_passed"]
    assert [event["card"] for event in events[12:14]] == ["2C", "JC"]  # The opening card, then a lone club.
    assert [(item["seq"], item["move"]) for item in result["analysis"]] == [
        *((event["seq"], {"type": "pass", "cards": event["cards"]}) for event in passes),
        (15, {"type": "play", "card": events[14]["card"]}),
    ]
    assert reports == sorted(reports) and 0 < reports[0] < reports[-1] == 1


def test_a_look_and_a_blind_nil_are_decisions_but_the_hand_seen_after_a_blind_nil_is_not():
    behind = BLUNDER[0] | {"options": {"blind_nil": True, "partners": False}, "scores": [0, 0, 0, 100]}
    moves = [{"type": "bid_made", "seat": 0, "blind": True}, {"type": "bid_made", "seat": 1, "bid": 2}]
    result, _ = judge(log_from([behind, BLUNDER[1], *moves]), True, lambda done: None)
    assert [(item["seq"], item["move"]) for item in result["analysis"]] == [
        (4, {"type": "blind", "blind": True}),
        (6, {"type": "blind", "blind": False}),
        (7, {"type": "bid", "bid": 2}),
    ]


def test_an_invalid_log_is_not_analysed():
    result, _ = judge(log_from([*BLUNDER, BLUNDER[-1]]), True, lambda done: None)
    assert (result["valid"], result["analysis"]) == (False, [])
