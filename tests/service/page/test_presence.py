"""Who is at the table, and what they say."""

import pytest
from playwright.sync_api import expect

from tests.service.page.games import decided, with_friend
from tests.service.page.visitor import DESKTOP
from tests.support.api import ok

pytestmark = pytest.mark.slow


def test_a_seat_shows_whether_its_player_is_here(visit, ann, ben):
    game = with_friend(ann, ben, setup={"dealer": 0})
    visitor = visit(ann).sit_at(game)
    mark = visitor.find(".presence")
    expect(mark).to_have_accessible_name("Not here")
    friend = visit(ben).sit_at(game)
    expect(mark).to_have_accessible_name("Here")
    expect(visitor.find(".prompt p")).to_have_text("Waiting for Ben")
    expect(friend.seat("Ann").locator(".presence")).to_have_accessible_name("Here")


def test_emotes_are_shown_at_the_seat_until_they_are_muted(visit, operator, ann, ben):
    game = with_friend(ann, ben, setup={"dealer": 0})
    visitor = visit(ann, device=DESKTOP).stop_clock().sit_at(game)
    log = visitor.page.get_by_role("log")
    visitor.find(".presence").wait_for()
    ok(ben.post(f"/v1/games/{game['id']}/emotes", {"emote": "hello"}), 204)
    expect(visitor.seat("Ben").locator(".bubble")).to_have_text("Hello!")
    expect(log).to_contain_text("Ben: Hello!")

    visitor.page.keyboard.press("e")
    visitor.field("Mute emotes").check()
    decided(operator, game)
    visitor.page.reload()
    visitor.find(".presence").wait_for()
    ok(ben.post(f"/v1/games/{game['id']}/emotes", {"emote": "goodbye"}), 204)
    visitor.button("Emotes").click()
    visitor.button("Good game!").click()
    expect(log).to_have_text("You: Good game!")


def test_there_are_no_emotes_with_only_bots_to_hear_them(visit, ann):
    expect(visit(ann).sit_at(ann.create()).button("Emotes")).to_be_hidden()
