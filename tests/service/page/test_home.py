"""My games, the seats that are kept for a player, and quick matches."""

import pytest
from playwright.sync_api import expect

from tests.service.page.games import advance, decided, following_suit, keeping_a_seat, with_friend
from tests.support.api import ok

pytestmark = pytest.mark.slow


def test_my_games_is_live_with_my_turn_first_and_then_by_last_move(visit, operator, ann, ben):
    for winners in ([0], [1]):
        decided(operator, ann.create(), winners)
    first = with_friend(ann, ben, setup={"dealer": 0})
    second = with_friend(ann, ben, "hearts")
    visitor = visit(ann).open()
    mine = visitor.my_games()
    expect(mine.locator(".tag")).to_have_text(["Your turn", "Playing", "Lost", "Won"])
    expect(mine.locator("a > span.name")).to_have_text(["Hearts", "Spades Practice", "Spades", "Spades"])

    mine.get_by_role("link", name="Practice").focus()
    ok(ann.move(second, {"type": "pass", "cards": second["hand"][:3]}))
    ok(ben.move(first, {"type": "bid", "bid": 3}))
    advance(ann, first, lambda view: True)
    ann.create("black_maria", "me open open")
    expect(mine.locator("strong")).to_have_text(["Spades", "Black Maria", "Hearts", "Spades", "Spades"])
    expect(mine.get_by_role("link", name="Your turn")).to_be_focused()

    decided(operator, first)
    expect(mine.locator(".tag")).to_have_text(["2 seats open", "Playing", "Won", "Lost", "Won"])


def test_my_games_shows_more_and_catches_up_after_a_break(visit, relay, ann):
    oldest = following_suit(ann)
    waiting = [ann.create("hearts", "me open open open") for _ in range(6)]
    visitor = visit(ann, url=relay.url).open_whole_home()
    visitor.expects_failed_requests("net::ERR_")
    tags = visitor.my_games().locator(".tag")
    expect(tags).to_have_text(["Your turn", *["3 seats open"] * 5])
    visitor.button("Show more").click()
    expect(tags).to_have_count(7)

    relay.cut()
    expect(visitor.my_games()).to_contain_text("Connection lost")
    ok(ann.delete(f"/v1/games/{waiting[-1]['id']}"), 204)
    relay.mend()
    expect(tags).to_have_text(["Your turn", *["3 seats open"] * 5, "Called off"])
    visitor.my_games().get_by_role("link", name="Your turn").click()
    assert visitor.game()["id"] == oldest["id"]


def test_a_kept_seat_is_offered_and_can_be_declined_or_taken(visit, ann, ben):
    visitor = visit(ann).open()
    expect(visitor.my_games()).to_contain_text("Your games will be kept here.")
    declined = keeping_a_seat(ben, ann, turn_seconds=30)
    expect(visitor.find(".offers h2")).to_have_text("Ben invites you to Spades")
    expect(visitor.find(".offers .terms li")).to_have_text(["30 seconds for each move", "The usual rules"])
    visitor.button("Decline").click()
    expect(visitor.find(".offers > li")).to_have_count(0)
    assert ben.view(declined)["seats"][2]["reserved_for"] is None

    taken = keeping_a_seat(ben, ann)
    visitor.button("Take your seat").click()
    assert (visitor.game()["id"], visitor.game()["you"]) == (taken["id"], 2)


def test_a_quick_match_is_under_the_house_rules_that_were_chosen(visit, ann, ben):
    visitor = visit(ann).open()
    visitor.expects_failed_requests("422")
    visitor.page.get_by_text("House rules").click()
    visitor.field("Deals").fill("0")
    visitor.button("Quick match").click()
    expect(visitor.find("[name=deals] + .refusal")).to_be_visible()

    visitor.field("Deals").fill("7")
    visitor.button("Quick match").click()
    expect(visitor.find(".lounge .terms")).to_contain_text("Deals: 7")
    assert (
        ok(ben.post("/v1/matches", {"variant": "spades", "options": {"deals": 7}}))["id"]
        == visitor.game()["id"]
    )


@pytest.mark.parametrize("title", ["Spades", "Whist"])
def test_friends_become_partners_by_a_link_under_the_senders_rules(visit, ann, title):
    sender = visit(ann).open_whole_home()
    sender.find(".tile").filter(has_text=title).click()
    sender.page.get_by_text("House rules").click()
    sender.field("Deals").fill("7")
    sender.button("Play with a partner").evaluate("(button) => button.scrollIntoView()")
    sender.button("Play with a partner").click()
    link = sender.field("Your partner link").input_value()

    friend = visit()
    friend.page.goto(link)
    friend.give_name("Ben")
    asked = friend.page.get_by_role("dialog", name=f"Play {title} with Ann")
    expect(asked.locator(".terms li")).to_have_text(["Deals: 7"])
    asked.get_by_role("button", name="Find").click()
    expect(sender.find(".offers h2")).to_have_text(f"Ben wants you as a partner at {title}")
    expect(sender.button("Take your seat")).to_be_in_viewport()
    sender.button("Take your seat").click()
    expect(sender.find('.seat[data-place="n"] .name')).to_have_text("Ben")
    assert sender.game()["options"]["deals"] == 7


def test_a_partner_link_that_was_spoiled_makes_no_table(visit, ann, ben):
    friend = visit(ben).open(f"partner/{ann.id}?variant=spade&deals=&unknown=1")
    friend.expects_failed_requests("422")
    friend.page.get_by_role("dialog", name="Play Spades with Ann").get_by_role("button", name="Find").click()
    friend.is_told("Expected")
    assert ok(ben.get("/v1/games"))["items"] == []


def test_an_offer_that_comes_out_of_sight_is_announced(visit, ann, ben):
    visitor = visit(ann).open_whole_home()
    visitor.find("footer").scroll_into_view_if_needed()
    keeping_a_seat(ben, ann)
    visitor.is_told("Ben invites you to Spades. Answer at the top of the page.")


def test_a_tap_that_gets_no_answer_says_that_it_is_waiting(visit, ann):
    visitor = visit(ann).open_whole_home()
    visitor.page.route("**/v1/games", lambda route: None)
    visitor.button("Play").click()
    visitor.is_told("Waiting for the server…")
    visitor.page.unroute("**/v1/games")
    assert visitor.game()["you"] == 0
    expect(visitor.find("#notice")).to_be_empty()


def test_a_partner_is_chosen_from_those_played_with_lately_or_by_their_link(visit, anyone, ann, ben):
    with_friend(ann, ben)
    visitor, cy = visit(ann).open(), anyone.sign_up("Cy")
    visitor.expects_failed_requests("404")
    visitor.find(".tile").filter(has_text="Hearts").click()
    expect(visitor.button("Play with a partner")).to_be_hidden()
    visitor.find(".tile").filter(has_text="Spades").click()
    visitor.page.get_by_text("House rules").click()
    visitor.field("Partners").uncheck()
    expect(visitor.button("Play with a partner")).to_be_hidden()
    visitor.field("Partners").check()
    visitor.field("Deals").fill("8")
    visitor.button("Play with a partner").click()
    visitor.button("Ben").click()
    expect(visitor.find('.seat[data-place="n"]')).to_have_attribute("aria-label", "Ben")
    assert visitor.game()["options"]["deals"] == 8

    visitor.open().page.get_by_text("House rules").click()
    visitor.field("Deals").fill("9")
    visitor.button("Play with a partner").click()
    visitor.page.get_by_text("I have my partner’s link").click()
    for text, words in (("nobody", "nobody’s partner link"), (ann.id, "your own link"), ("a b?", "nobody’s")):
        visitor.field("Their link or code").fill(text)
        visitor.button("Find a table").click()
        visitor.is_told(words)
    visitor.field("Their link or code").fill(f"Play with me! {visitor.url}/#/partner/{cy.id}.")
    visitor.button("Find a table").click()
    expect(visitor.find('.seat[data-place="n"]')).to_have_attribute("aria-label", "Cy")
