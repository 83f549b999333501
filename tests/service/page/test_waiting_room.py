"""A table before its game starts."""

import re
from itertools import combinations

import pytest
from playwright.sync_api import expect

from tests.service.page.games import keeping_a_seat, with_friend
from tests.service.page.test_layout import LONG_NAME, at_every_size, boxes, lie_apart_on_the_screen, overlap
from tests.service.page.visitor import PHONE, SIDEWAYS
from tests.support.api import ok

pytestmark = pytest.mark.slow


def test_the_bots_that_were_chosen_take_the_seats_that_no_friend_took(visit, ann):
    visitor = visit(ann).open()
    visitor.field("On your left").select_option("random")
    visitor.field("On your right").select_option("strong")
    visitor.button("Invite friends").click()
    visitor.button("Fill the seat across from you").click()
    visitor.field("Bot").select_option("easy")
    visitor.button("Add bot").click()
    expect(visitor.seat("Finch")).to_contain_text("Easy bot")
    visitor.page.reload()
    visitor.button("Start with bots").click()
    visitor.find(".hand button").first.wait_for()
    assert [seat["level"] for seat in visitor.game()["seats"]] == [None, "random", "easy", "strong"]


def test_a_visitor_sees_the_terms_before_sitting_and_no_seat_has_a_number(visit, anyone, ann, ben):
    game = keeping_a_seat(ann, ben, options={"blind_nil": True, "target": 300}, turn_seconds=300)
    visitor = visit().open(f"game/{game['id']}?invite={game['invite']}")
    expect(visitor.find(".terms li")).to_have_text(
        ["5 minutes for each move", re.compile(": 300$"), "Blind nil: Yes"]
    )
    expect(visitor.find(".lounge")).to_contain_text(
        "kept for Ben. Anyone with this link can take another seat."
    )

    visitor.expects_failed_requests("409")
    visitor.button("Sit here on Ann’s left").click()
    anyone.sign_up("Cy").join(game)
    visitor.give_name("Di")
    visitor.is_told("That seat is no longer free.")
    assert not re.search(r"(?i)(seat|player) \d", visitor.find("body").text_content())


def test_the_buttons_stay_on_a_small_screen_under_several_lines_of_words(visit, anyone, ann, ben):
    game = keeping_a_seat(
        ann, anyone.sign_up(LONG_NAME), turn_seconds=60, visibility="public", options={"deals": 1}
    )
    ben.join(game)
    visitor = visit(ben).sit_at(game)
    visitor.button("Leave the table").wait_for()
    for _ in at_every_size(visitor):
        lie_apart_on_the_screen(visitor, ".plate", ".lounge .quiet", ".lounge button")


@pytest.mark.parametrize("device", [PHONE, PHONE | {"viewport": {"width": 320, "height": 568}}, SIDEWAYS])
def test_nothing_overlaps_at_six_seats(visit, anyone, ann, device):
    game = with_friend(ann, anyone.sign_up(LONG_NAME), "black_maria", "me" + " open" * 5)
    visitor = visit(ann, device=device).sit_at(game)
    expect(visitor.find(".held button")).to_have_count(5)
    assert not any(
        overlap(a, b) for a, b in combinations(boxes(visitor, ".plate, .held button, .lounge button"), 2)
    )
    assert visitor.sideways_scroll() == 0


def test_the_host_removes_a_player_and_is_told_when_a_seat_is_declined(visit, anyone, ann, ben):
    game = keeping_a_seat(ann, ben)
    anyone.sign_up("Cy").join(game)
    host, friend = visit(ann).sit_at(game), visit(ben).sit_at(game)
    host.button("Remove Cy").click()
    host.confirm("Remove Cy")
    friend.is_told("Cy was removed from the table.")

    friend.button("Decline").click()
    host.is_told("Ben will not take the seat.")
    friend.button("Play").wait_for()
    assert [(seat["kind"], seat["reserved_for"]) for seat in ann.view(game)["seats"][1:3]] == [
        ("open", None)
    ] * 2


def test_a_guest_sees_a_new_name_and_once_removed_is_told_so_and_offered_no_seat(visit, ann, ben):
    game = with_friend(ann, ben, seats="me open open open")
    visitor = visit(ben).sit_at(game)
    expect(visitor.seat("Ann").get_by_role("img", name="Not here")).to_be_visible()
    ok(ann.patch("/v1/players/me", {"name": "Anna"}))
    expect(visitor.seat("Anna")).to_be_visible()
    expect(visitor.find(".lounge")).to_contain_text("Anna is not here.")

    ok(ann.post(f"/v1/games/{game['id']}/kick", {"seat": 1}))
    visitor.is_told("You were removed from the table.")
    visitor.button("Play").wait_for()
    visitor.open(f"game/{game['id']}?invite={game['invite']}")
    expect(visitor.find(".lounge")).to_contain_text("You were removed from this table")
    expect(visitor.find(".lounge button, .held button")).to_have_count(0)


def test_a_question_about_a_seat_goes_when_the_seats_change_and_the_keyboard_stays_put(
    visit, anyone, ann, ben
):
    game = with_friend(ann, ben, seats="me open open open")
    visitor = visit(ann).sit_at(game)
    visitor.button("Remove Ben").click()
    expect(visitor.find("dialog")).to_be_visible()
    ok(ben.delete(f"/v1/games/{game['id']}/seats/1"), 204)
    expect(visitor.find("dialog")).to_have_count(0)

    visitor.button("Call off").focus()
    anyone.sign_up("Cy").join(game)
    visitor.button("Remove Cy").wait_for()
    expect(visitor.button("Call off")).to_be_focused()


def test_declining_leaving_and_calling_off_succeed_though_their_answers_are_lost(visit, ann, ben):
    def lose_the_first_answer(route):
        if route.request.method != "DELETE" or route.request.url in lost:
            return route.fallback()
        lost.add(route.request.url)
        route.fetch()
        return route.abort()

    lost, visitor = set(), visit(ben)
    visitor.expects_failed_requests("net::ERR_|40[349]")
    visitor.page.route("**/v1/games/**", lose_the_first_answer)
    joined = with_friend(ann, ben, seats="me open open open", visibility="public")
    own = ben.create(seats="me open open open")
    kept = keeping_a_seat(ann, ben, visibility="public")
    for game, words in ((kept, "Decline"), (joined, "Leave the table"), (own, "Call off")):
        visitor.sit_at(game).button(words).click()
        if game is not kept:
            visitor.confirm(words)
        visitor.button("Play").wait_for()
    assert len(lost) == 3


def test_the_operators_seat_is_the_only_one_offered_and_losing_it_leads_home(visit, ann, operator):
    seats = [{"kind": "open", "reserved_for": ann.id}] + [{"kind": "open"}] * 3
    game = ok(operator.post("/v1/games", {"variant": "spades", "seats": seats}), 201)
    visitor = visit(ann).sit_at(game)
    visitor.expects_failed_requests("404")
    expect(visitor.find(".held button")).to_have_count(1)
    ok(operator.post(f"/v1/games/{game['id']}/seats", {"kind": "bot", "seat": 0}))
    visitor.is_told("You no longer have a seat at that table.")
    visitor.button("Play").wait_for()


@pytest.mark.parametrize("opener", ["Leave the table", "Menu"])
def test_an_offer_to_leave_for_nothing_is_withdrawn_when_the_game_starts(visit, ann, ben, opener):
    game = with_friend(ann, ben, seats="me open open bot")
    visitor = visit(ben).sit_at(game)
    visitor.button(opener).click()
    expect(visitor.find("dialog")).to_contain_text("Leave the table")
    ok(ann.post(f"/v1/games/{game['id']}/seats", {"kind": "bot"}))
    expect(visitor.find("dialog")).to_have_count(0)
    assert ben.view(game)["seats"][1]["away"] is None


def test_a_single_who_is_moved_for_a_pair_can_still_leave(visit, anyone, ann, ben):
    def match(player, **more):
        return ok(player.post("/v1/matches", {"variant": "whist", "pool": ann.id, **more}))

    visitor = visit(ann).sit_at(game := match(ann))
    match(ben)
    expect(visitor.seat("Ben")).to_be_visible()
    visitor.button("Leave the table").click()
    match(anyone.sign_up("Cat"), partner_id=anyone.sign_up("Dan").id)
    expect(visitor.find("dialog")).to_have_count(0)
    assert ann.view(game)["you"] == 3
    visitor.button("Leave the table").click()
    visitor.find("dialog").get_by_role("button", name="Leave the table").click()
    visitor.page.wait_for_url("**/#/")
    assert ann.view(game)["you"] is None
