"""Logs with calls, discards and seats that sit out, and the account of them."""

import random
from dataclasses import replace

import pytest

from domain import variants
from tests.domain.logs.samples import RESULTS, audited, bare, document, exported, first
from tests.domain.logs.test_completing import play_of
from tests.support.stacked import bid, first_move, stacked
from tests.support.tables import Table
from tests.tricklog.commands.test_replay import replay, squeezed
from tests.tricklog.conformance.sound_games import Plain, variant
from tricklog.sdk import DealPlan, TrumpChosen


def error_with(seq, **changes):
    log = document("euchre")
    log["events"][seq - 1] |= changes
    error = audited(log).error
    assert error.seq == seq
    return error.code, error.detail


@pytest.mark.parametrize(
    ("seq", "changes", "code", "detail"),
    [
        (4, {"seat": 0}, "not_your_turn",
         'Seat 0 may not call "pass": "It is not your turn: the game is waiting for seat 3."'),
        (76, {"call": "hearts"}, "call_not_allowed",
         'Seat 3 may not call "hearts": "You may not call "hearts". In the second round the turned suit'),
        (40, {"seat": 2, "card": "9C"}, "not_your_turn",
         'Seat 2 may not play 9C: "You are sitting out this deal: the game is waiting for seat 1."'),
        (8, {"cards": ["JC"]}, "card_not_discardable", 'Seat 2 may not discard JC: "JC may not be discarded'),
        (8, {"type": "card_played", "card": "QD"}, "wrong_phase",
         'Seat 2 may not play QD: "It is time to discard."'),
        (4, {"call": None}, "invalid_event", '"call" is missing.'),
        (4, {"call": ["pass"]}, "invalid_event", 'In "call": Expected text'),
        (7, {"trump": "hearts"}, "mismatch", "The log gives trumps as hearts, but it should be clubs."),
        (7, {"seat": 0}, "mismatch", "The log gives the maker of trumps as seat 0, but it should be"),
        (37, {"sitting_out": []}, "mismatch", "The log gives those who sit out as none, but it should"),
        (5, {"type": "trump_chosen"}, "mismatch", "The log names trumps, but no call has"),
        (3, {"trump": "C"}, "mismatch", "The log makes clubs trumps, but no suit is trumps when"),
        (3, {"turned": "2C"}, "invalid_event", "2C is not in this game's pack."),
    ],
)  # fmt: skip
def test_a_wrong_event_is_named_with_its_cause(seq, changes, code, detail):
    found, said = error_with(seq, **changes)
    assert (found, said[: len(detail)]) == (code, detail)


@pytest.mark.parametrize(
    "spelt", [str, lambda call: call.replace("_", " ").title(), lambda call: f" {call.upper()}"]
)
def test_the_deals_and_moves_are_enough_however_the_calls_are_spelt(spelt):
    events = bare(document("euchre")["events"])
    for event in events:
        if "call" in event:
            event["call"] = spelt(event["call"])
    verdict = audited(events)
    assert play_of(verdict.events) == play_of(audited(document("euchre")).events)
    assert verdict.result()["scores"] == RESULTS["euchre"]["scores"]


def test_a_discard_may_be_one_card_as_text():
    log = document("euchre")
    first(log, "cards_discarded")["cards"] = "Q♦"
    assert audited(log).valid


def test_the_account_of_euchre():
    lines = squeezed(replay(document("euchre")).stdout)
    assert {
        "3 Deal 1, dealt by Ann. J♣ is turned.",
        "4 Ben passes.",
        "8 Ann discards Q♦.",
        "Zoë & Ann 4 tricks +2 euchred the makers +2",
        "36 Zoë calls hearts alone.",
        "37 Hearts are trumps, and Zoë is the maker. Ben takes the turned card. Ann sits out.",
        "42 Trick 1: Zoë A♦, Björn K♠, Ben K♦; won by Zoë",
    } <= set(lines)
    assert lines[lines.index("69 Deal 3 is thrown in, and scores nothing.") + 1] == ""


@pytest.mark.parametrize(
    ("at", "line"),
    [
        (5, "Calls: Ben pass, Zoë pass"),
        (40, "2 Ann 0 9♣ 10♣ 9♥ 10♥ J♦ (sits out)"),
        (41, "3 Ben Q♦ 0 K♦ A♣ K♥ A♥ J♥"),
        (69, "Deal 3, dealt by Zoë: thrown in. Q♦ is turned."),
    ],
)
def test_the_table_of_euchre(at, line):
    assert line in squeezed(replay(document("euchre"), "--at", str(at)).stdout)


def test_a_nils_exchange_is_completed_and_told_leg_by_leg():
    table = bid(stacked("spades", "C", "D", "H", "S", nil_exchange=2, deals=1), 0, 3, 3, 3)
    while not table.game.ended:
        table.move(table.game.to_move[0], first_move(table, table.game.to_move[0]))
    log = bare(exported(table.log)["events"])
    assert play_of(audited(log).events) == play_of(table.log)
    told = squeezed(replay(log).stdout)
    assert {"8 Seat 0 passes 2♣ 3♣ to Seat 2.", "10 Seat 2 passes 2♣ 3♣ to Seat 0."} <= set(told)
    # Cards are shown as passed only while they lie face down, and so never in two places.
    assert [
        replay(log, "--at", str(at)).stdout.partition("passing.")[2].count("2♣") for at in (8, 9, 10)
    ] == [1] * 3


def test_the_account_names_trumps_that_change_by_rule_and_a_side_that_sat_out(monkeypatch):
    class Rotating(Plain):
        def plan(self, deal):
            return DealPlan(1, trump="H" if deal == 1 else None)

        def choose_trump(self, deal):
            return TrumpChosen(None, deal.trump, sitting_out=(1,))

    monkeypatch.setitem(variants.VARIANTS, "rotating", replace(variant(Rotating), name="rotating"))
    told = squeezed(replay(exported(Table("rotating").play_out(random.Random(1)).log)).stdout)
    deals = [line.partition(". ")[2] for line in told if "dealt by" in line]
    assert deals == ["Hearts are trumps.", "There are no trumps.", "There are no trumps."]
    assert told.count("Seat 1 sat out +0") == 3
