"""What is up next, My games, the seats that are kept for a player, and quick matches."""

import re

import pytest
from playwright.sync_api import expect

from tests.service.features.challenges.entrants import begin, challenge_by
from tests.service.page.games import advance, decided, following_suit, keeping_a_seat, with_friend
from tests.service.page.visitor import LAPTOP, PHONE
from tests.support.api import ok

pytestmark = pytest.mark.slow

SHORT_PHONE = PHONE | {"viewport": {"width": 360, "height": 560}}

_SHIFTED = """() => {
  const observer = new PerformanceObserver(() => {});
  observer.observe({type: "layout-shift", buffered: true});
  const moved = observer.takeRecords().flatMap(({sources}) => sources.map(({node}) => node));
  return moved.filter((node) => node?.parentElement?.closest(".home")).map((node) => node.textContent);
}"""


def test_a_newcomer_is_at_a_learning_table_in_one_tap_and_is_warned_before_losing_it(visit, ben):
    visitor = visit(device=SHORT_PHONE).open()
    expect(visitor.field("Learning")).to_be_checked()
    expect(visitor.button("Deal me in")).to_be_in_viewport(ratio=1)
    visitor.button("Deal me in").click()
    game = visitor.game()
    assert (game["status"], game["aids"]) == ("playing", True)
    visitor.open().button("Set your name").click()
    visitor.use_token(ben.token)
    expect(visitor.page.get_by_role("dialog", name="Sign in as Ben")).to_contain_text("signs Guest out")


def test_a_turn_or_an_offer_is_up_next_and_otherwise_another_game_like_the_last(visit, operator, ann, ben):
    last = ann.create("hearts", "easy me easy", options={"deals": 2}, aids=True)
    visitor = visit(ann, device=SHORT_PHONE).open()
    back = visitor.page.get_by_role("link", name="Back to the table")
    expect(back).to_have_attribute("href", f"#/game/{last['id']}")
    expect(back).to_be_in_viewport(ratio=1)
    expect(visitor.my_games().get_by_role("link")).to_be_in_viewport(ratio=1)

    form = visitor.find(".setup").bounding_box()
    keeping_a_seat(ben, ann)
    expect(visitor.button("Take your seat")).to_be_in_viewport(ratio=1)
    assert visitor.find(".setup").bounding_box() == form
    visitor.button("Decline").click()

    decided(operator, last)
    expect(visitor.find(".up-next p")).to_have_text("Against easy bots · Learning · 1 house rule")
    visitor.button("Play again").click()
    game = visitor.game()
    assert game["id"] != last["id"]
    assert (game["variant"], game["options"], game["aids"]) == ("hearts", last["options"], True)
    assert [seat["level"] for seat in game["seats"]] == [None, "easy", "easy"]


def test_a_table_with_people_and_then_the_next_board_come_before_playing_again(visit, operator, ann, ben):
    decided(operator, ann.create())
    advance(ann, begin(ann, challenge_by(ann, "euchre")))
    visitor = visit(ann, device=SHORT_PHONE).open()
    expect(visitor.button("Play board 2")).to_be_in_viewport(ratio=1)
    game = ann.create(seats="me open bot bot", setup={"dealer": 0})
    expect(visitor.find(".up-next h2")).to_have_text("Spades: 1 seat open")
    ben.join(game)
    expect(visitor.find(".up-next h2")).to_have_text("Spades is under way")
    expect(visitor.find(".up-next a")).to_have_attribute("href", f"#/game/{game['id']}")


def test_playing_again_keeps_a_game_rated_and_opens_a_friends_seat(visit, operator, ann, ben):
    decided(operator, ann.create(rated=True))
    visitor = visit(ann).open()
    visitor.button("Play again").click()
    assert decided(operator, visitor.game())["rated"]

    decided(operator, with_friend(ben, ann))
    visitor.open().button("Play again").click()
    assert [seat["kind"] for seat in visitor.game()["seats"]] == ["human", "bot", "bot", "open"]


@pytest.mark.parametrize("device", [PHONE | {"viewport": {"width": 360, "height": 2400}}, LAPTOP])
def test_nothing_moves_as_the_late_parts_come(visit, rooms, operator, ann, ben, device):
    decided(operator, ann.create())
    keeping_a_seat(ben, ann)
    visitor, held = visit(ann, device=device).without_sockets(), []
    late = re.compile("/readyz|/v1/(games|rooms)")
    visitor.page.route(late, lambda route: held.append(route))
    visitor.open().button("Play").wait_for()
    visitor.find("[aria-label='Public tables']:not([aria-busy])").wait_for(state="attached")
    visitor.page.screenshot()  # Only what has been painted can be seen to move.
    visitor.page.unroute(late)
    visitor.find("footer").wait_for()
    expect(visitor.my_games().locator(".tag")).to_have_text(["Invited", "Won"])
    visitor.page.screenshot()
    assert held and visitor.page.evaluate(_SHIFTED) == []


def test_my_games_gives_each_side_its_score_and_leaves_out_what_never_began(visit, operator, ann):
    decided(operator, ann.create(aids=True, setup={"scores": [120, -30]}))
    advance(ann, begin(ann, challenge_by(ann)))
    for _ in range(6):
        ok(ann.delete(f"/v1/games/{ann.create(seats='me open open open')['id']}"), 204)
    mine = visit(ann).open().my_games()
    expect(mine.locator(".tag")).to_have_text(["Played", "Won"])
    expect(mine.locator(".marks")).to_contain_text(["Challenge", "Learning"])
    expect(mine.locator(".sides").last).to_have_text("You & Finch 120 Wren & Lark −30")


def test_my_games_is_live_with_my_turn_first_and_then_by_last_move(visit, operator, ann, ben):
    for winners in ([0], [1]):
        decided(operator, ann.create(), winners)
    first = with_friend(ann, ben, setup={"dealer": 0})
    second = with_friend(ann, ben, "hearts")
    visitor = visit(ann).open()
    mine = visitor.my_games()
    expect(mine.locator(".tag")).to_have_text(["Your turn", "Playing", "Lost", "Won"])
    expect(mine.locator("strong")).to_have_text(["Hearts", "Spades", "Spades", "Spades"])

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
    expect(tags).to_have_text(["Your turn", *["3 seats open"] * 5])
    expect(visitor.button("Show more")).to_be_hidden()
    visitor.my_games().get_by_role("link", name="Your turn").click()
    assert visitor.game()["id"] == oldest["id"]


def test_a_kept_seat_is_offered_and_can_be_declined_or_taken(visit, ann, ben):
    visitor = visit(ann).open()
    expect(visitor.my_games()).to_contain_text("Your games will be kept here.")
    declined = keeping_a_seat(ben, ann, turn_seconds=30)
    expect(visitor.find(".offers h2")).to_have_text("Ben invites you to Spades")
    expect(visitor.find(".offers .terms li")).to_have_text(["30 seconds for each move", "The usual rules"])
    visitor.button("Decline").click()
    expect(visitor.find(".offers")).to_have_count(0)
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
    asked = friend.page.get_by_role("dialog", name=f"Play {title} with Ann")
    expect(asked.locator(".terms li")).to_have_text(["Deals: 7"])
    asked.get_by_role("button", name="Find").click()
    friend.give_name("Ben")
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
