"""The form for a new game starts the game that it shows."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.slow


def tile(visitor, title):
    visitor.find(".tile").filter(has_text=title).click()


def test_house_rules_players_and_bots_outlast_a_new_name_a_look_at_another_game_and_a_reload(visit):
    visitor = visit().open()
    visitor.expects_failed_requests("422")
    tile(visitor, "Black Maria")
    visitor.field("Players").select_option("5")
    expect(visitor.button("Quick match")).to_be_hidden()
    visitor.field("On your left").select_option("easy")
    visitor.find("summary").get_by_text("House rules").click()
    visitor.field("Cards to pass").fill("2")

    tile(visitor, "Spades")
    visitor.button("Set your name").click()
    visitor.give_name("  ")
    visitor.is_told("Please enter a name of 1 to 40 characters.")
    visitor.give_name("Kay")
    visitor.button("Change your name: Kay").wait_for()
    tile(visitor, "Black Maria")
    expect(visitor.field("Cards to pass")).to_have_value("2")

    for malformed in ("", "1e", "2.5"):
        visitor.field("Deals").clear()
        visitor.field("Deals").press_sequentially(malformed)
        visitor.button("Play with these rules").click()
        expect(visitor.find("[name=deals] + .refusal")).to_have_text(
            "Please enter a whole number from 1 to 200."
        )
    visitor.field("Deals").fill("3")
    visitor.page.reload()
    expect(visitor.find("summary").first).to_have_text("House rules 2 changed")
    visitor.button("Play").click()
    game = visitor.game()
    assert game["aids"]
    assert (game["options"]["pass_count"], game["options"]["deals"]) == (2, 3)
    assert [seat["level"] for seat in game["seats"]] == [None, "easy", "normal", "normal", "normal"]


def test_stored_choices_that_the_server_does_not_know_are_dropped(visit, ann):
    options = {"gone": 1, "bidding": "gone", "deals": 9999, "blind_nil": "yes", "target": 300}
    games = {"gone": {}, "hearts": None, "spades": {"players": 9, "options": options}}
    draft = {"games": games, "sitters": {1: "gone", 2: "easy"}, "turnSeconds": -1, "visibility": "gone"}
    visitor = visit(ann).open()
    visitor.button("Play").wait_for()
    visitor.page.evaluate("(draft) => (localStorage['tricklog.draft'] = JSON.stringify(draft))", draft)
    visitor.page.reload()
    visitor.button("Play").click()
    game = visitor.game()
    assert game["options"] == ann.create(options={"target": 300})["options"]
    assert [seat["level"] for seat in game["seats"]] == [None, "normal", "easy", "normal"]


def test_an_installed_bot_is_offered_for_its_own_unrated_games_only(visit, ann):
    visitor = visit(ann).open()
    tile(visitor, "Hearts")
    visitor.field("On your left").select_option(label="Hearts diarist bot")
    tile(visitor, "Spades")
    expect(visitor.field("On your left")).to_have_value("normal")
    expect(visitor.field("On your left")).not_to_contain_text("diarist")
    tile(visitor, "Hearts")
    visitor.field("Rated").check()
    expect(visitor.field("On your left")).to_have_value("normal")
    expect(visitor.field("On your left")).not_to_contain_text("diarist")
    visitor.field("Rated").uncheck()
    visitor.button("Play").click()
    assert [seat["level"] for seat in visitor.game()["seats"]] == [None, "hearts_diarist", "normal", "normal"]
    expect(visitor.find("[aria-label='Hearts diarist bot']")).to_have_count(1)


def test_oh_hell_has_all_the_deals_of_its_hand_sizes_unless_a_number_is_given(visit, ann):
    visitor = visit(ann).open()
    tile(visitor, "Oh Hell")
    visitor.find("summary").get_by_text("House rules").click()
    deals = visitor.field("Deals")
    assert (deals.input_value(), deals.get_attribute("placeholder")) == ("", "All")
    deals.fill("3")
    deals.clear()
    visitor.button("Play with these rules").click()
    expect(visitor.find("h1 small")).to_have_text("Deal 1 of 19")
    visitor.button("Menu").click()
    expect(visitor.find(".rules li:has(span:text-is('Deals')) b")).to_have_text("19")


def test_hearts_is_set_up_for_six_who_pass_across_as_five_cannot(visit, ann):
    visitor = visit(ann).open()
    visitor.expects_failed_requests("422")
    tile(visitor, "Hearts")
    visitor.field("Players").select_option("5")
    visitor.find("summary").get_by_text("House rules").click()
    visitor.field("Passing").select_option("across")
    visitor.field("The queen breaks hearts").check()
    visitor.button("Play with these rules").click()
    expect(visitor.find(".refusal")).to_have_text("Passing across needs an even number of players, not 5.")
    visitor.field("Players").select_option("6")
    visitor.button("Play with these rules").click()
    expect(visitor.find(".prompt p")).to_have_text("Choose 3 cards for Lark")
    visitor.button("Menu").click()
    expect(visitor.find(".terms li")).to_have_text(
        ["No clock", "Passing: Across", "The queen breaks hearts: Yes"]
    )
