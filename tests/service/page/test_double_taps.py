"""A double tap does what one tap does."""

from functools import partial

import pytest
from playwright.sync_api import expect

from tests.service.page.games import advance
from tests.service.page.taps import double_tap
from tests.service.page.visitor import DESKTOP, PHONE
from tests.support.api import ok
from tests.support.stacked import hands_with, rules_of

pytestmark = pytest.mark.slow


# Lays a button over the one that is pressed, as a panel that appears at once would.
_COVER = """(button) => button.addEventListener("click", () => {
  const cover = document.createElement("button");
  Object.assign(cover.style, {position: "fixed", inset: 0, zIndex: 99});
  cover.onclick = () => cover.remove();
  cover.id = "beneath";
  document.body.append(cover);
})"""


def a_bid_is_beneath(visitor, x, y):
    visitor.find(".bids").wait_for()
    assert visitor.page.evaluate(f"document.elementFromPoint({x}, {y}).matches('.bids button')")


def test_a_double_click_neither_acts_twice_nor_closes_the_dialog_that_it_opened(visit, ann):
    visitor = visit(ann, device=DESKTOP).open()
    visitor.button("Change your name: Ann").dblclick(delay=50)
    visitor.page.get_by_text("Play on another device").dblclick(delay=50)
    visitor.button("Get a token").dblclick(delay=50)
    visitor.field("Your new token").wait_for()
    assert len(ok(ann.get("/v1/players/me/tokens"))["items"]) == 2


@pytest.mark.parametrize("device", [PHONE, DESKTOP])
def test_the_second_tap_does_not_land_on_what_the_first_brought_up(visit, device):
    visitor = visit(device=device).open_whole_home()
    summary = visitor.find("summary").first
    summary.scroll_into_view_if_needed()
    summary.evaluate(_COVER)
    double_tap(visitor, device, summary)
    expect(visitor.find("details[open]")).to_have_count(1)
    expect(visitor.find("#beneath")).to_be_attached()
    visitor.find("#beneath").click()
    expect(visitor.find("#beneath")).to_have_count(0)


def test_a_double_tap_on_look_at_my_hand_makes_no_bid(visit, ann):
    game = ann.create(options={"blind_nil": True}, setup={"scores": [0, 200], "dealer": 3})
    visitor = visit(ann).sit_at(game)
    double_tap(visitor, PHONE, visitor.button("Look at my hand"), partial(a_bid_is_beneath, visitor))
    visitor.button("6").click()
    assert visitor.asked() == "play"
    assert ann.view(game)["seats"][0]["bid"] == 6


def test_a_deals_last_card_leaves_nothing_waiting_and_a_double_tap_on_continue_acts_once(visit, ann):
    hands = hands_with(rules_of(), "2C", "2S 3S 4S 5S 6S 7S 8S 9S TS JS QS KS AS")
    game = ann.create(setup={"dealer": 2, "deals": [hands]})
    game = advance(ann, game, lambda view: len(view["hand"]) == 1)
    assert len(game["trick"]) == 3
    visitor = visit(ann)
    visitor.page.clock.install()
    visitor.sit_at(game).play_the_deal()
    visitor.page.clock.fast_forward(2000)
    assert visitor.find(".prompt p").inner_text() == ""
    visitor.button("Continue").evaluate(_COVER)
    double_tap(visitor, PHONE, visitor.button("Continue"), lambda x, y: visitor.find(".bids").wait_for())
    expect(visitor.find("#beneath")).to_be_attached()
