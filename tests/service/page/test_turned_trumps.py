"""Oh Hell and Whist, in which a turned card sets trumps."""

import pytest
from playwright.sync_api import expect

from domain.cards import SUIT_NAMES
from tests.service.page.games import advance
from tests.support.api import ok
from tests.support.serving import eventually

pytestmark = pytest.mark.slow


def shows_the_turned_card(visitor, view):
    trumps = SUIT_NAMES[view["trump"]]
    expect(visitor.find(".trumps p")).to_have_text(f"{trumps.capitalize()} are trumps")
    rank = {"T": "10", "J": "jack", "Q": "queen", "K": "king", "A": "ace"}.get(
        card := view["turned"][0], card
    )
    expect(visitor.find(".trumps .card")).to_have_attribute("aria-label", f"{rank} of {trumps}")


def test_oh_hell_is_set_up_bid_with_no_nil_scored_replayed_and_counted(visit, ann):
    visitor = visit(ann).open()
    visitor.expects_failed_requests("422")
    visitor.find(".tile").filter(has_text="Oh Hell").click()
    visitor.field("Players").select_option("5")
    visitor.find("summary").get_by_text("House rules").click()
    visitor.field("Largest hand").fill("11")
    visitor.button("Play with these rules").click()
    expect(visitor.find(".refusal")).to_have_text("Please enter a whole number from 1 to 10.")
    visitor.field("Largest hand").fill("2")
    visitor.field("The hook").uncheck()
    visitor.button("Play with these rules").click()

    expect(visitor.find(".bids button")).to_have_text(["0", "1", "2"])
    expect(visitor.find("h1 small")).to_have_text("Deal 1 of 3")
    shows_the_turned_card(visitor, game := visitor.game())
    visitor.button("0").click()
    expect(visitor.find('[data-place="s"] .tally')).to_have_text("Won 0 of 0")
    visitor.play_the_deal()
    scored = ann.view(game)["last_deal"]
    expect(visitor.find(".result small span:first-child")).to_have_text(
        [f"Bid {bid}, won {won}." for bid, won in zip(scored["bids"], scored["tricks"], strict=True)]
    )
    assert "nil" not in visitor.find(".playing").text_content().lower()

    advance(ann, game)
    visitor.open(f"replay/{game['id']}?at={game['version']}")
    visitor.find(".hands").wait_for(state="attached")
    shows_the_turned_card(visitor, game)

    eventually(lambda: ok(ann.get(f"/v1/players/{ann.id}/stats"))["items"], "the game to count")
    record = visitor.open("player/me").page.get_by_role("region", name="Oh Hell")
    expect(record.locator("dt")).to_have_text(
        ["Games won", "Forfeited", "Deals", "Contracts made", "Tricks a deal"]
    )
    record.get_by_role("link", name="Leaderboard").click()
    expect(visitor.find("nav [aria-current]")).to_have_text(["Oh Hell", "All time"])


def test_the_daily_challenge_of_oh_hell_is_played_a_deal_at_a_time(visit, ann, same_day):
    visitor = visit(ann).open()
    visitor.find(".today").get_by_role("link", name="Oh Hell").click()
    visitor.button("Play board 1").click()
    expect(visitor.find("h1 small")).to_contain_text("Deal 1 of 1")
    shows_the_turned_card(visitor, visitor.game())


def test_the_dealer_is_told_which_bid_the_hook_takes_away(visit, anyone, ann, ben):
    game = ann.create("oh_hell", "me open open", options={"hand_size": 1}, setup={"dealer": 0})
    others = [ben, anyone.sign_up("Cy")]
    for seat, other in enumerate(others, 1):
        other.join(game, seat=seat)
    for other in others:
        ok(other.move(game, {"type": "bid", "bid": 0}))
    visitor = visit(ann).sit_at(game)
    expect(visitor.find(".bids button")).to_have_text(["0"])
    expect(visitor.find(".narrowing")).to_have_text("The hook: the dealer may not make the bids add up to 1.")


def test_whist_shows_tricks_without_bids(visit, ann):
    view = advance(ann, ann.create("whist"), lambda view: len(view["hand"]) == 1)
    visitor = visit(ann).sit_at(view)
    shows_the_turned_card(visitor, view)
    expect(visitor.find(".tally")).to_have_text([f"Won {seat['tricks']}" for seat in view["seats"]])
    visitor.play_the_deal()
    scored = ann.view(view)["last_deal"]
    expect(visitor.find(".result")).to_contain_text(f"You won {scored['tricks'][0]} trick")
    expect(visitor.find(".result")).to_contain_text(f"Tricks over six +{max(scored['points'])}.")
