"""A deal's summary and the score sheet say who did what, and stay long enough to be read."""

import time
from email.utils import formatdate

import pytest
from playwright.sync_api import expect

from tests.service.page.games import advance
from tests.support.api import ok
from tests.support.stacked import hands_with, rules_of

pytestmark = pytest.mark.slow


def test_a_later_partner_sees_their_own_bid_and_a_blind_nil_of_an_earlier_deal(visit, ann):
    setup = {"scores": [0, 300], "dealer": 1}
    game = ann.create("spades", "bot bot me bot", options={"blind_nil": True, "deals": 2}, setup=setup)
    ok(ann.move(game, {"type": "blind", "blind": True}))
    scored = advance(ann, game, lambda view: view["last_deal"])["last_deal"]
    visitor = visit(ann).sit_at(game)
    visitor.button("Score sheet").click()
    ours = visitor.find('dialog [data-side="0"]')
    expect(ours.locator(".name")).to_have_text("You & Robin")
    expect(ours.locator("small span").first).to_have_text(f"You bid blind nil, won {scored['tricks'][2]}.")
    expect(ours).to_contain_text(f"Robin bid {scored['bids'][0] or ''}")


def test_the_sheet_names_who_shot_the_moon_or_else_the_penalty_cards_taken(visit, ann):
    visitor, setup = visit(ann), {"deals": [hands_with(rules_of("hearts"), "C", "D", "H", "S")]}
    for moon, own, other in [
        ("add", "Shot the moon.", "You shot the moon +26."),
        ("subtract", "Shot the moon. Moon −26.", "Won 0 tricks."),
        ("off", "Took Q♠\ufe0e, A♥\ufe0e K♥\ufe0e", "Won 0 tricks."),
    ]:
        options = {"deals": 1, "pass_direction": "none", "moon": moon}
        visitor.sit_at(advance(ann, ann.create("hearts", options=options, setup=setup)))
        visitor.button("Score sheet").click()
        expect(visitor.find('dialog [data-side="0"]')).to_contain_text(own)
        expect(visitor.find('dialog [data-side="1"]')).to_contain_text(other)


def test_a_summary_stays_until_half_the_clock_is_gone_and_the_last_one_until_it_is_read(visit, ann):
    game = ann.create(options={"deals": 2}, turn_seconds=60)
    visitor = visit(ann)
    visitor.page.clock.install()

    def finish_deal():
        view = advance(ann, game, lambda view: len(view["hand"]) == 1)
        visitor.sit_at(game).page.reload()
        visitor.press_card(view["hand"][0])
        visitor.button("Continue").wait_for()

    finish_deal()
    expect(visitor.find(".due")).to_contain_text("Your turn")
    visitor.page.clock.fast_forward(15_000)
    expect(visitor.find(".due .clock")).to_contain_text("0:")
    assert visitor.button("Continue").is_visible()
    visitor.page.clock.fast_forward(16_000)
    expect(visitor.find(".bids")).to_be_visible()

    finish_deal()
    visitor.page.clock.fast_forward(600_000)
    visitor.button("Continue").click()
    expect(visitor.button("Rematch")).to_be_visible()


def test_a_summary_that_comes_with_half_the_clock_gone_is_still_seen(visit, ann):
    game = ann.create("oh_hell", options={"hand_size": 2}, turn_seconds=60)
    game = advance(ann, game, lambda view: len(view["hand"]) == 1)
    visitor = visit(ann).without_sockets().stop_clock()

    def come_late(route):
        answer = route.fetch()
        late = formatdate(time.time() + 32, usegmt=True)  # The page takes the server's time from this.
        route.fulfill(response=answer, headers=answer.headers | {"date": late})

    advance(ann, game, lambda view: view["deal"] == 2)
    visitor.page.route("**/v1/**", come_late)
    visitor.page.route(f"**/v1/games/{game['id']}", lambda route: route.fulfill(json=game), times=1)
    visitor.page.route("**/events?*wait=25*", lambda route: None)
    visitor.sit_at(game).button("Continue").wait_for()
    visitor.page.clock.run_for(1000)
    assert visitor.button("Continue").is_visible()
    visitor.page.clock.run_for(3000)
    expect(visitor.find(".bids")).to_be_visible()


def test_a_shared_win_begins_with_you(visit, operator, ann):
    game = ann.create("hearts", "bot me bot bot")
    ok(operator.post(f"/v1/games/{game['id']}/end", {"winners": [0, 1, 2]}))
    expect(visit(ann).sit_at(game).find(".result h2")).to_contain_text("You, Robin and Finch share the win")
