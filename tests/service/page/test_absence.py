"""Being away, and not being stuck when somebody else is."""

import pytest
from playwright.sync_api import expect

from domain.commands import MakeMove
from domain.moves import Bid, Play
from tests.service.page.games import advance, with_friend
from tests.support.api import ok

pytestmark = pytest.mark.slow


STATUS = ".prompt p"


def test_a_game_that_was_left_says_so_and_coming_back_does_not_wait_for_the_cards(visit, ann, ben):
    game = with_friend(ann, ben, setup={"dealer": 3})
    # With the page's clock stopped, no pause between cards ever ends by itself.
    visitor = visit(ann, pace="slow").stop_clock().sit_at(game)
    visitor.button("Menu").click()
    visitor.button("Leave the table").click()
    visitor.confirm("Leave the table")
    visitor.my_games().get_by_role("link", name="You left").click()
    expect(visitor.find(STATUS)).to_have_text("You left, so a bot plays for you")

    advance(ben, game, lambda view: len(view["hand"]) == 12)
    visitor.button("I’m back").click()
    expect(visitor.find(".away")).to_have_count(0)
    view = ann.view(game)
    assert view["seats"][0]["away"] is None
    expect(visitor.find(".playing")).to_have_attribute("data-version", str(view["version"]))


def test_with_everyone_away_the_game_is_said_to_be_paused(visit, beside, ann):
    game = ann.create(setup={"dealer": 3}, turn_seconds=3600)
    for move in (lambda legal: Bid(3), lambda legal: Play(legal["cards"][0])):
        legal = advance(ann, game, lambda view: True)["legal"]
        beside.services.games.apply(beside.store.games.load(game["id"]), MakeMove(0, move(legal), "clock"))
    visitor = visit(ann).open()
    visitor.my_games().get_by_role("link", name="Paused").click()
    expect(visitor.find(STATUS)).to_have_text("You are away, so the game is paused")
    visitor.button("I’m back").click()
    expect(visitor.find(STATUS)).to_contain_text("Your")


def test_when_the_host_leaves_a_guest_starts_with_bots(visit, ann, ben):
    game = with_friend(ann, ben, seats="me open open open")
    host, guest = visit(ann).sit_at(game), visit(ben).sit_at(game)
    expect(guest.find(".lounge")).to_contain_text("Ann may start with bots.")
    expect(guest.button("Start with bots")).to_have_count(0)
    host.button("Leave the table").click()
    host.confirm("Leave the table")
    expect(guest.find(".lounge")).to_contain_text("The host has left.")
    guest.button("Start with bots").click()
    assert guest.asked() == "bid"


def test_a_guest_starts_with_bots_once_the_host_has_been_gone_for_two_minutes(visit, earlier, ann, ben):
    game = with_friend(ann, ben, seats="me open open open")
    host, guest = visit(ann).sit_at(game), visit(ben).sit_at(game)
    expect(host.find(".lounge")).to_contain_text("If you are gone for two minutes, your guests may start.")
    expect(guest.find(".lounge")).to_contain_text("So may anyone seated, if Ann is gone for two minutes.")
    host.open()
    expect(guest.find(".lounge")).to_contain_text("Ann is not here. You may start with bots in")
    expect(guest.button("Start with bots")).to_have_count(0)

    earlier(119, ann).view(game)  # So she was last seen that long ago.
    guest.button("Start with bots").click()
    expect(guest.find(".hand button")).to_have_count(13)


def test_a_host_who_left_the_table_empty_must_sit_down_to_start(visit, ann):
    game = ann.create(seats="me open bot bot")
    ok(ann.delete(f"/v1/games/{game['id']}/seats/0"), 204)
    visitor = visit(ann).sit_at(game)
    expect(visitor.find(".lounge .actions button")).to_have_text(["Take a seat", "Call off"])
    visitor.button("Take a seat").click()
    visitor.button("Start with bots").wait_for()


def test_at_a_public_table_a_guest_starts_with_bots_after_a_minute(visit, earlier, ann, ben):
    visitor = visit(ben).open()
    visitor.button("Play").wait_for()
    game = earlier(58, ann).create(seats="me open open open", visibility="public")
    ben.join(game)
    expect(visitor.sit_at(game).seat("Ann")).to_contain_text("Not here")
    visitor.button("Start with bots").click()
    expect(visitor.find(".hand button")).to_have_count(13)


def test_a_table_that_its_host_left_empty_is_not_among_the_public_tables(visit, anyone):
    stays, goes = anyone.sign_up("Stays"), anyone.sign_up("Goes")
    stays.create("hearts", "me open open open", visibility="public")
    left = goes.create("dirty_lady", "me open open open", visibility="public")
    ok(goes.delete(f"/v1/games/{left['id']}/seats/0"), 204)
    tables = visit().open().page.get_by_role("region", name="Public tables")
    expect(tables).to_contain_text("Stays")
    expect(tables.locator(f'[href$="{left["id"]}"]')).to_have_count(0)


def test_a_silent_friends_seat_is_handed_to_a_bot_and_they_can_come_back(visit, earlier, ann, ben):
    visitor = visit(ann).sit_at(with_friend(ann, ben, setup={"dealer": 0}))
    expect(visitor.find(STATUS)).to_have_text("Waiting for Ben, who is not here")
    expect(visitor.button("Let a bot play")).to_have_count(0)

    game = with_friend(earlier(119, ann), earlier(119, ben), setup={"dealer": 0})
    visitor.sit_at(game).button("Let a bot play").click()
    visitor.confirm("Let a bot play for Ben")
    visitor.is_told("Ben kept the table waiting, and a bot took over.")
    assert visitor.asked() == "bid"

    friend = visit(ben).sit_at(game)
    expect(friend.find(STATUS)).to_have_text("You kept the table waiting, so a bot plays for you")
    friend.button("I’m back").click()
    expect(visitor.find(".away")).to_have_count(0)


def test_a_guest_hands_a_silent_hosts_seat_to_a_bot(visit, earlier, ann, ben):
    game = with_friend(earlier(121, ann), earlier(121, ben), setup={"dealer": 3})
    visitor = visit(ben).sit_at(game)
    visitor.button("Let a bot play").click()
    visitor.confirm("Let a bot play for Ann")
    assert visitor.asked() == "bid"


def test_the_operators_removal_of_a_player_and_ending_of_a_game_are_put_in_words(visit, operator, ann, ben):
    game = with_friend(ann, ben, setup={"dealer": 3})
    visitor = visit(ben).sit_at(game)
    ok(operator.post(f"/v1/games/{game['id']}/kick", {"seat": 1}))
    visitor.is_told("The operator removed you, and a bot took over.")
    expect(visitor.find(STATUS)).to_have_text("You were removed from this game")
    expect(visitor.button("I’m back")).to_have_count(0)
    ok(operator.post(f"/v1/games/{game['id']}/end"))
    expect(visitor.find(".result h2")).to_have_text("The game was ended by the operator")
    expect(visitor.button("Rematch")).to_have_count(0)


def test_leaving_a_game_against_bots_says_that_it_ends(visit, ann):
    game = ann.create()
    visitor = visit(ann).sit_at(game)
    visitor.button("Menu").click()
    visitor.button("Leave the table").click()
    warning = visitor.page.get_by_role("dialog", name="Leave the table").locator("p")
    expect(warning).to_have_text("No other person is playing, so the game ends.")
    visitor.confirm("Leave the table")
    expect(visitor.my_games()).to_contain_text("Abandoned")
