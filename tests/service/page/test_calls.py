"""Calls and discards, as Euchre has them. People hold every seat, so nothing depends on what a bot does."""

import json
from itertools import combinations

import pytest
from playwright.sync_api import expect

from tests.service.page.games import euchre, events, move_next
from tests.service.page.taps import double_tap
from tests.service.page.test_layout import boxes, overlap
from tests.service.page.visitor import LAPTOP, PHONE, SIDEWAYS
from tests.support.api import ok

pytestmark = pytest.mark.slow


def test_the_dealer_calls_and_discards_by_keyboard_and_the_left_bower_joins_trumps(visit, audit, four):
    game = euchre(four, 0, "pass pass pass")
    visitor = visit(four[0]).sit_at(game)
    expect(visitor.find(".calls button")).to_have_text(["Pass", "Hearts", "Hearts alone"])
    expect(visitor.find(".said")).to_have_text(["Pass"] * 3)
    expect(visitor.find(".trumps p")).to_have_text("Turned up")
    assert visitor.cards() == ["JD", "AD", "KC", "9H", "TS"]
    expect(visitor.find(".narrowing")).to_contain_text("you take the turned card")
    audit(visitor, ".calls")
    for key in ("ArrowRight", "ArrowRight", "Enter"):
        visitor.page.keyboard.press(key)

    expect(visitor.find(".prompt p")).to_have_text("Choose 1 card to discard")
    expect(visitor.find(".trumps p")).to_have_text("Hearts are trumps 10♥\ufe0e taken up")
    expect(visitor.seat("Ann").locator(".role")).to_have_text("Maker")
    assert (visitor.cards(), visitor.cards(".received")) == (["AD", "KC", "9H", "TH", "JD", "TS"], ["TH"])
    expect(visitor.button("jack of diamonds, a top trump, counts as hearts")).to_be_visible()
    expect(visitor.find(".note")).to_have_text("You must keep the turned card.")
    expect(visitor.find(".hand :focus, .hand:focus")).to_have_count(1)
    audit(visitor, ".discard")
    visitor.press_card("TH")
    visitor.is_told("may not be discarded. You must keep the turned card.")
    for key in ("End", "Enter", "d"):
        visitor.page.keyboard.press(key)
    expect(visitor.find("[role=log] p")).to_have_text(
        [
            "You said “Hearts”.",
            "You made hearts trumps. You took up 10 of hearts.",
            "You discarded 10 of spades.",
        ]
    )

    for card in ("9D", "KD", "QD"):
        move_next(four, game, type="play", card=card)
    expect(visitor.find(".hand .legal")).to_have_count(1)
    visitor.press_card("JD")
    visitor.is_told("counts as one of the hearts. The J♦\ufe0e is a trump.")


def test_seven_calls_fit_beside_all_that_they_are_chosen_by_and_a_double_tap_makes_one(visit, four):
    game = euchre(four, 1, "pass " * 6, turn_seconds=3600)
    visitor = visit(four[0]).sit_at(game)
    expect(visitor.find(".calls button")).to_have_count(7)
    expect(visitor.find(".trumps p")).to_have_text("Turned down")
    expect(visitor.find(".said")).to_have_text(["Pass", "Pass", "Pass, Pass", "Pass, Pass"])
    for device in (LAPTOP, SIDEWAYS, PHONE):
        visitor.page.set_viewport_size(screen := device["viewport"])
        parts = boxes(visitor, '.seat:not([data-place="s"]) .plate, .trumps, .choices, .hand')
        parts += [] if device is SIDEWAYS else boxes(visitor, '[data-place="s"] .plate')
        assert not any(overlap(a, b) for a, b in combinations(parts, 2))
        assert all(0 <= part["left"] < part["right"] <= screen["width"] for part in parts)
        cut = """(all) => all.filter(
          (one) => one.scrollWidth > one.clientWidth || one.scrollHeight > one.clientHeight).length"""
        assert visitor.find(".choices, .calls button").evaluate_all(cut) == 0

    double_tap(visitor, PHONE, visitor.button("Diamonds"))
    expect(visitor.find(".trumps p")).to_have_text("Diamonds are trumps 10♥\ufe0e turned down")
    assert visitor.cards() == ["AD", "JD", "KC", "9H", "TS"]
    assert [event["call"] for event in events(four[0], game, "call_made")][6:] == ["diamonds"]


def test_a_lone_hand_is_watched_by_the_partner_then_replayed_analysed_and_played_on(visit, audit, four):
    ann, game = four[0], euchre(four, 1, "hearts_alone", options={"deals": 1})
    visitor = visit(ann).sit_at(game)
    move_next(four, game, type="discard", cards=["9D"])
    expect(visitor.find(".prompt p")).to_have_text("You sit out this deal")
    expect(visitor.seat("Ann")).to_contain_text("Sits out")
    expect(visitor.seat("Cy").locator(".role")).to_have_text("Maker: alone")
    audit(visitor, ".hand.out")
    for _ in range(15):
        move_next(four, game)
    expect(visitor.find(".result")).to_contain_text("You sat out. Cy said “Hearts alone”, won ")
    expect(visitor.find(".result")).to_contain_text("Euchred the makers +2.")
    visitor.button("Continue").click()
    visitor.button("Last trick").click()
    expect(visitor.find("dialog .card")).to_have_count(3)
    visitor.page.keyboard.press("Escape")

    (chosen,) = events(ann, game, "trump_chosen")
    visitor.open().upload(json.dumps(ok(ann.get(f"/v1/games/{game['id']}/log"))).encode())
    visitor.field("Position").fill(str(chosen["seq"]))
    expect(visitor.find(".caption")).to_have_text(
        "Cy made hearts trumps. Ben took up 10♥\ufe0e. You sit out."
    )
    visitor.button("Find the mistakes").click()
    visitor.field("Costliest for").wait_for(timeout=200_000)  # The bot may have to be compiled.
    audit(visitor, ".role")

    visitor.button("Play on from here").click()
    visitor.field("Take the seat of").select_option(label="Ben")
    visitor.button("Start").click()
    visitor.button("Hint").click()
    expect(visitor.find(".prompt p")).to_contain_text("Hint: discard ")
    expect(visitor.button("Discard")).to_be_enabled()


@pytest.mark.parametrize(("dealer", "calls", "deals"), [(0, "pass", 1), (3, "pass pass", 2)])
def test_a_deal_sat_out_before_the_table_opened_is_shown_once(visit, four, dealer, calls, deals):
    ann, game = four[0], euchre(four, dealer, f"{calls} hearts_alone", options={"deals": deals})
    while not ann.view(game)["last_deal"]:
        move_next(four, game)
    version = ann.view(game)["version"]
    visitor = visit(ann).sit_at(game)
    expect(visitor.find(".result")).to_contain_text("You sat out. Cy said “Hearts alone”, won ")
    expect(visitor.find("[role=log]")).to_contain_text("took trick 5.")
    visitor.button("Continue").click()
    expect(visitor.find(".playing")).to_have_attribute("data-version", str(version))
    visitor.page.reload()
    expect(visitor.find(".playing")).to_have_attribute("data-version", str(version))


def test_a_hint_names_a_call_by_its_title(visit, ann):
    game = ann.create("euchre", setup={"dealer": 3}, aids=True)
    call = ok(ann.post(f"/v1/games/{game['id']}/hint"))["move"]["call"]
    (title,) = (one["title"] for one in game["legal"]["calls"] if one["call"] == call)
    visitor = visit(ann).sit_at(game)
    visitor.page.keyboard.press("h")
    expect(visitor.find(".prompt b")).to_have_text(f"Hint: say “{title}”.")
    expect(visitor.find(".hinted")).to_have_text(title)


def test_a_deal_that_everyone_passes_is_thrown_in(visit, four):
    game = euchre(four, 0, "pass " * 7, options={"stick_the_dealer": False})
    visitor = visit(four[0]).sit_at(game)
    visitor.button("Pass").click()
    expect(visitor.find(".result th").first).to_have_text("Deal 1: thrown in")
    expect(visitor.find("[role=log] p").last).to_have_text("Deal 1 is thrown in.")
    visitor.button("Continue").click()
    expect(visitor.find(".trumps p")).to_have_text("Turned up")
    expect(visitor.find(".said, .role")).to_have_count(0)
