"""One person against bots."""

import pytest
from playwright.sync_api import expect

from tests.service.page.games import advance, arranged, events, following_suit, plays_of
from tests.service.page.test_layout import boxes, overlap
from tests.service.page.visitor import DESKTOP
from tests.support.serving import eventually
from tests.support.stacked import hands_with, rules_of

pytestmark = pytest.mark.slow


def printed(number):
    return str(number).replace("-", "−")


@pytest.mark.parametrize("title", ["Spades", "Black Maria", "Dirty Lady", "Hearts"])
def test_a_deal_is_played_from_the_first_screen_to_its_score(visit, ann, title):
    visitor = visit(ann).open()
    visitor.find(".tile").filter(has_text=title).click()
    visitor.button("Play").click()
    visitor.play_the_deal()

    game = visitor.game()
    assert game["variant"] == title.lower().replace(" ", "_")
    expect(visitor.find(".result .total")).to_have_text(list(map(printed, game["scores"])))
    visitor.button("Continue").click()
    expect(visitor.find("h1")).to_contain_text("Deal 2")
    assert visitor.asked() in ("bid", "pass")
    assert visitor.cards() == arranged(visitor.game()["hand"])


def test_the_legal_cards_stand_out_and_another_brings_the_servers_reason(visit, ann):
    game = following_suit(ann)
    visitor = visit(ann).sit_at(game)
    visitor.expects_failed_requests("422")
    assert visitor.cards(".hand .legal") == visitor.cards('.hand [aria-disabled="false"]') == ["2C", "3C"]
    expect(visitor.button("2 of clubs").locator("svg")).to_have_css("filter", "none")
    expect(visitor.button("ace of hearts").locator("svg")).not_to_have_css("filter", "none")

    visitor.press_card("AH")
    refusal = ann.move(game, {"type": "play", "card": "AH"}).json()
    visitor.is_told(refusal["detail"])
    assert visitor.cards(".hand .legal") == ["2C", "3C"]


def test_a_reload_in_the_middle_of_a_trick_carries_on(visit, ann):
    game = following_suit(ann)
    visitor = visit(ann).sit_at(game)
    visitor.page.reload()
    assert visitor.asked() == "play"
    assert visitor.cards(".play") == [play["card"] for play in game["trick"]] != []
    assert visitor.cards() == arranged(game["hand"])
    visitor.press_card("3C")
    expect(visitor.page.get_by_role("log")).to_contain_text("You played 3 of clubs.")


def test_a_finished_trick_stays_on_the_table_with_its_winner_marked(visit, ann):
    game = following_suit(ann)
    visitor = visit(ann, pace="calm").stop_clock()
    visitor.sit_at(game).press_card("2C")
    expect(visitor.find(".play")).to_have_count(4)
    # The bots go on to the next trick, while the page's clock stands still.
    later = advance(ann, game, lambda view: view["last_trick"])
    last = later["last_trick"]
    assert visitor.cards(".play") == [play["card"] for play in last["plays"]]

    eventually(lambda: visitor.page.clock.run_for(100) or visitor.cards(".play.winner"), "a winner")
    expect(visitor.find(".play.winner")).to_have_attribute("data-seat", str(last["winner"]))
    expect(visitor.find(".play")).to_have_count(4)

    visitor.page.clock.resume()
    assert visitor.asked() == "play"
    assert visitor.cards(".play") == [play["card"] for play in later["trick"]]
    visitor.button("Last trick").click()
    expect(visitor.find("dialog .card")).to_have_count(4)
    expect(visitor.find("dialog .winner .name")).to_have_text(
        ["You", "Wren", "Finch", "Lark"][last["winner"]]
    )


def test_cards_fly_unless_the_browser_asks_for_less_motion(visit, ann):
    visitor = visit(ann).sit_at(following_suit(ann))
    for motion, animation in (("no-preference", "thrown"), ("reduce", "none")):
        visitor.page.emulate_media(reduced_motion=motion)
        expect(visitor.find(".play").first).to_have_css("animation-name", animation)


@pytest.mark.parametrize("blind", [True, False])
def test_the_hand_is_hidden_until_the_blind_choice_is_made(visit, ann, blind):
    game = ann.create(options={"blind_nil": True}, setup={"scores": [0, 200], "dealer": 3})
    visitor = visit(ann).sit_at(game)
    assert (visitor.asked(), visitor.cards()) == ("blind", [])
    expect(visitor.find(".hand .back")).to_have_count(13)
    visitor.button("Bid blind nil" if blind else "Look at my hand").click()
    expect(visitor.find(".hand button")).to_have_count(13)
    assert visitor.asked() == ("play" if blind else "bid")
    expect(visitor.find('[data-place="s"] .tally')).to_have_text("Blind nil" if blind else "Bidding")


def test_a_pass_takes_exactly_the_count_and_no_card_that_must_be_kept(visit, ann):
    hands = hands_with(rules_of("dirty_lady"), "QS 3C 4C 5C")
    game = ann.create("dirty_lady", options={"pass_count": 2}, setup={"deals": [hands]})
    visitor = visit(ann).sit_at(game)
    for card in ("QS", "3C"):
        visitor.press_card(card)
    visitor.is_told("That card may not be passed.")
    expect(visitor.button("Pass")).to_be_disabled()
    for card in ("4C", "5C"):
        visitor.press_card(card)
    assert visitor.cards('.hand [aria-pressed="true"]') == ["4C", "5C"]

    visitor.button("Pass").click()
    assert visitor.asked() == "play"
    view = ann.view(game)
    assert view["passed"] == ["4C", "5C"]
    assert set(visitor.cards(".hand .received")) == set(view["received"])


def test_the_score_sheet_explains_each_deal_and_a_rematch_follows(visit, ann):
    game = advance(ann, ann.create(options={"deals": 2}))
    visitor = visit(ann).sit_at(game)
    won = {(0,): "You & Finch win", (1,): "Wren & Lark win", (0, 1): "share the win"}[tuple(game["winners"])]
    expect(visitor.find(".result h2")).to_contain_text(won)

    visitor.button("Score sheet").click()
    expect(visitor.find("dialog .deal")).to_have_count(2)
    for scored in events(ann, game, "deal_scored"):
        rows = visitor.find("dialog .deal").filter(has_text=f"Deal {scored['deal']}").locator("tbody tr")
        expect(rows.locator(".total")).to_have_text(list(map(printed, scored["scores"])))
        for line in scored["lines"]:
            expect(rows.nth(line["side"]).locator("small")).to_contain_text(printed(f"{line['points']:+}."))
    visitor.button("Close").click()

    visitor.button("Rematch").click()
    visitor.find(".bids").wait_for()
    assert visitor.game()["rematch_of"] == game["id"]


def test_a_game_is_set_up_and_played_by_keyboard_alone(visit):
    visitor = visit(device=DESKTOP).open()
    press = visitor.page.keyboard.press
    visitor.button("Play").wait_for()

    def tab_to(selector):
        assert any(press("Tab") or visitor.find(f"{selector}:focus").count() for _ in range(20))

    tab_to(".tile input")
    for _ in range(3):
        press("ArrowRight")
    tab_to("form button.primary")
    press("Enter")
    expect(visitor.field("Your name")).to_be_focused()
    visitor.page.keyboard.type("Kay\n")

    assert visitor.asked() == "pass"
    game = visitor.game()
    assert (game["variant"], game["seats"][0]["name"]) == ("hearts", "Kay")
    for key in ("ArrowRight", "Space", "ArrowRight", "Space", "End", "Space", "p"):
        press(key)
    assert visitor.asked() == "play"
    hand = arranged(game["hand"])
    assert set(visitor.game()["passed"]) == {*hand[:2], hand[-1]}

    chosen = []
    while visitor.asked() == "play":
        chosen.append(visitor.cards(".hand .legal")[-1])
        press("ArrowLeft")
        press("Enter")
    assert plays_of(visitor.client(), game) == chosen
    press("Enter")
    expect(visitor.find("h1")).to_contain_text("Deal 2")
    press("s")
    expect(visitor.find("dialog .deal")).to_have_count(1)


def test_enter_makes_no_bid_until_one_is_chosen_with_the_arrows(visit, ann):
    game = ann.create(setup={"dealer": 3})
    visitor = visit(ann, device=DESKTOP).sit_at(game)
    for key in ("Enter", "ArrowRight", "ArrowRight", "ArrowRight", "Enter"):
        visitor.page.keyboard.press(key)
    assert visitor.asked() == "play"
    assert ann.view(game)["seats"][0]["bid"] == 2


def test_a_player_is_told_when_the_clock_moves_for_them(visit, ann):
    game = ann.create(seats="me open bot bot", setup={"dealer": 3}, turn_seconds=5)
    visitor = visit(ann).sit_at(game)
    visitor.button("Start with bots").click()
    visitor.is_told("Your time ran out")
    notice, *others = boxes(visitor, "#notice") + boxes(visitor, ".scoreboard li, .trumps")
    assert not any(overlap(notice, other) for other in others)


def test_the_heading_counts_the_deals_unless_the_game_is_played_to_a_score(visit, ann):
    visitor = visit(ann)
    for game, words in [
        (ann.create("black_maria"), "Deal 1 of 6"),
        (ann.create(), "Deal 1"),
        (ann.create(options={"deals": 3}), "Deal 1 of 3"),
    ]:
        expect(visitor.sit_at(game).find("h1 small")).to_have_text(words)
