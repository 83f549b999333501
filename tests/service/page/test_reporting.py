"""Reporting and blocking from a seat's menu, and what a player sees of a void or a ban."""

import re

import pytest
from playwright.sync_api import expect

from tests.service.page.games import decided, move_next, seated, with_friend
from tests.service.page.visitor import DESKTOP
from tests.support.api import ok

pytestmark = pytest.mark.slow

NAME = "<img src=x onerror=f()>"


def reports_by(operator, player):
    reports = ok(operator.get("/v1/reports", reporter_id=player.id))["items"]
    return [(report["seat"], report["player_id"], report["reason"]) for report in reports]


def blocked_by(player):
    return [block["player_id"] for block in ok(player.get("/v1/players/me/blocks"))["items"]]


def test_a_name_is_reported_and_blocked_in_the_waiting_room_and_unblocked_at_home(
    visit, audit, anyone, operator, ann
):
    rude = anyone.sign_up(NAME)
    game = with_friend(ann, rude, seats="me open open bot")
    visitor = visit(ann).sit_at(game)
    visitor.expects_failed_requests("net::ERR_")
    menu = visitor.page.get_by_role("dialog", name=NAME)
    visitor.button(f"Report or block {NAME}").tap()
    visitor.button("Send report").click()
    expect(menu).to_contain_text("Choose a reason first.")

    visitor.field("An offensive name").check()
    visitor.page.route("**/v1/reports", lambda route: route.abort())
    visitor.button("Send report").click()
    expect(menu).to_contain_text("The server cannot be reached. Check your connection, and try again.")
    visitor.page.unroute("**/v1/reports")
    visitor.button("Send report").press("Enter")
    expect(menu).to_contain_text(f"Thank you. You have reported {NAME} for an offensive name.")
    visitor.field("Cheating").check()
    visitor.button("Send report").click()
    expect(menu).to_contain_text(f"You have already reported {NAME} for an offensive name")
    assert reports_by(operator, ann) == [(1, rude.id, "name")]

    # Whoever takes the seat next must not get the blame.
    ok(rude.delete(f"/v1/games/{game['id']}/seats/1"), 204)
    anyone.sign_up("Cy").join(game, seat=1)
    expect(visitor.find(".felt")).to_contain_text("Cy")
    visitor.button("Send report").press("Enter")
    expect(menu).to_contain_text(f"{NAME} has left the table")

    visitor.button(f"Block {NAME}").dblclick()
    expect(menu).to_contain_text(f"{NAME} is now blocked.")
    assert blocked_by(ann) == [rude.id]
    audit(visitor, "dialog")

    visitor.open().button("Change your name: Ann").click()
    visitor.page.get_by_text("Blocked players").click()
    visitor.button(f"Unblock {NAME}").click()
    expect(visitor.find("dialog")).to_contain_text(f"{NAME} is no longer blocked.")
    assert blocked_by(ann) == []
    audit(visitor, "dialog")


def test_a_report_by_keyboard_outlasts_moves_and_the_end_of_the_game(visit, operator, four):
    ann, ben = four[:2]
    game = seated(four, "spades", setup={"dealer": 0})
    ok(ann.put(f"/v1/players/me/blocks/{ben.id}"), 204)
    visitor = visit(ann, device=DESKTOP).sit_at(game)
    press = visitor.page.keyboard.press
    visitor.button("Report or block Ben").press("Enter")
    visitor.button("Unblock Ben").wait_for()
    press("Tab"), press("ArrowDown")
    for _ in range(3):
        move_next(four, game)
    visitor.find(".bids").wait_for()
    decided(operator, game)
    visitor.find(".result").wait_for()
    press("Tab"), press("Enter")
    expect(visitor.find("dialog")).to_contain_text("You have reported Ben for holding up the game.")
    assert reports_by(operator, ann) == [(1, ben.id, "stalling")]
    press("Escape")
    expect(visitor.button("Report or block Ben")).to_be_focused()


def test_a_result_that_is_open_loses_its_winner_when_it_is_voided(visit, operator, four):
    game = decided(operator, seated(four, "whist"))
    visitor = visit(four[0]).open()
    visitor.my_games().get_by_role("link").click()
    expect(visitor.find(".standings")).to_have_count(1)
    ok(operator.post(f"/v1/games/{game['id']}/void"))
    expect(visitor.find(".result h2")).to_contain_text("This game was voided")


def test_a_voided_game_has_no_winner_and_its_bots_can_be_reported_from_the_tables_menu(
    visit, audit, operator, ann
):
    game = decided(operator, ann.create())
    ok(operator.post(f"/v1/games/{game['id']}/void"))
    visitor = visit(ann).open()
    row = visitor.my_games().get_by_role("link")
    expect(row).to_contain_text(re.compile("Voided.*Does not count"))
    row.click()
    expect(visitor.find(".result h2")).to_have_text("This game was voided, so it does not count")
    expect(visitor.find(".standings")).to_have_count(0)

    visitor.button("Menu").click()
    visitor.page.get_by_text("Report or block a player").click()
    visitor.button("Wren").click()
    menu = visitor.page.get_by_role("dialog", name="Wren")
    expect(menu.locator("label")).to_have_text(["Cheating", "Holding up the game", "Something else"])
    expect(menu.get_by_role("button")).to_have_text(["Close", "Send report"])
    visitor.field("Something else").check()
    visitor.button("Send report").click()
    expect(menu).to_contain_text("You have reported Wren")
    assert reports_by(operator, ann) == [(1, None, "other")]
    audit(visitor, "dialog")


def test_with_no_database_a_seats_menu_only_blocks(visit, ann, ben):
    visitor = visit(ann)
    visitor.page.route("**/readyz", lambda route: route.fulfill(json={"database": "off"}))
    visitor.sit_at(with_friend(ann, ben)).button("Block Ben").click()
    menu = visitor.find("dialog")
    menu.get_by_role("button", name="Block Ben").click()
    expect(menu.get_by_role("button")).to_have_text(["Close", "Unblock Ben"])
    expect(visitor.find(".felt button")).to_have_count(1)


def test_a_banned_player_is_told_why_and_until_when_and_stays_who_they_are(visit, audit, operator, ann, ben):
    visitor = visit(ann, device=DESKTOP | {"timezone_id": "Asia/Tokyo"}).sit_at(with_friend(ben, ann))
    visitor.expects_failed_requests("403")
    visitor.seat("Ben").get_by_role("button").click()
    ban = {"banned_until": "2099-03-04T20:30:00Z", "ban_reason": NAME}
    ok(operator.patch(f"/v1/players/{ann.id}", ban))
    told = re.compile(f"You are banned.*until 5 March 2099 at 0?5:30.*{re.escape(NAME)}")
    expect(visitor.find(".message")).to_contain_text(told)
    expect(visitor.find("dialog")).to_have_count(0)
    visitor.open().page.reload()
    expect(visitor.find(".message")).to_contain_text(told)
    audit(visitor, ".message")

    ok(operator.patch(f"/v1/players/{ann.id}", {"banned_until": "2001-01-01T00:00:00Z"}))
    visitor.button("Try again").click()
    expect(visitor.my_games().get_by_role("link")).to_have_count(1)
    assert visitor.client().id == ann.id
