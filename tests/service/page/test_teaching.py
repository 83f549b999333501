"""The page explains each game, and speaks of cards and seats as a player would."""

import pytest
from playwright.sync_api import expect

from tests.service.features.challenges.entrants import begin, challenge_by
from tests.service.page.games import advance
from tests.support.api import ok
from tests.support.stacked import hands_with, rules_of

pytestmark = pytest.mark.slow


def test_each_game_is_explained_at_home_and_at_its_table_with_that_tables_terms(visit, ann):
    visitor, variants = visit(ann).open(), ok(ann.get("/v1/variants"))["items"]
    for variant in variants:
        visitor.find(".tile").filter(has_text=variant["title"]).click()
        visitor.button("How to play").click()
        rules = variant["how_to_play"] or [variant["description"]]
        expect(visitor.find("dialog .guide p")).to_have_text(rules + variant["scoring"])
        visitor.page.keyboard.press("Escape")

    game = ann.create(options={"target": 300, "bidding": "mirror"})
    visitor.sit_at(game).button("Menu").click()
    expect(visitor.find("dialog")).to_contain_text("ends when a score reaches 300. The highest score wins.")
    expect(visitor.find("dialog .terms li")).to_have_text(
        ["No clock", "Winning score: 300", "Bidding: Mirror"]
    )
    visitor.find("summary").get_by_text("How to play").click()
    expect(visitor.find(".guide")).to_contain_text(variants[0]["scoring"][0])
    expect(visitor.find(".narrowing")).to_have_text(
        "Mirror: you must bid the number of spades that you hold."
    )


def test_the_menu_of_a_board_shares_its_challenge(visit, ann):
    made = challenge_by(ann)
    visitor = visit(ann).sit_at(begin(ann, made))
    visitor.button("Menu").click()
    expect(visitor.field("Link to this challenge")).to_have_value(f"{visitor.url}/#/challenge/{made['id']}")
    assert visitor.field("Coach me in this deal").count() == 0


def test_a_refusal_has_suit_signs_and_no_seat_or_version_number(visit, ann):
    hands = hands_with(rules_of("hearts"), "2C AH")
    game = ann.create("hearts", options={"pass_direction": "none"}, setup={"deals": [hands]})
    visitor = visit(ann)
    visitor.expects_failed_requests("422|409")
    visitor.page.route("**/events?*", lambda route: None)
    visitor.sit_at(game).press_card("AH")
    visitor.is_told("You must lead 2♣\ufe0e to the first trick.")

    advance(ann, game, lambda view: view["last_trick"])
    visitor.press_card("2C")
    visitor.is_told("The table moved on before your move arrived")
    reworded = visitor.page.evaluate(
        """async (view) => (await import("/page/words/refusals.js")).inTableWords("Seat 1 has TD.", view)""",
        game,
    )
    assert reworded == "Wren has 10♦\ufe0e."
