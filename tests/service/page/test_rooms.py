"""Rooms on the home screen, a room's waiting table, and entering again."""

import pytest
from playwright.sync_api import expect

from tests.service.page.games import decided
from tests.support.api import Client, ok

pytestmark = pytest.mark.slow


def test_a_player_enters_from_the_home_screen_waits_and_enters_again(visit, audit, rooms, operator, four):
    _, ben, *others = four
    game = ok(ben.post("/v1/matches", {"room": "gold"}))
    visitor = visit().open_whole_home()
    rows = visitor.page.get_by_role("region", name="Rooms").get_by_role("listitem")
    expect(rows).to_have_count(1)
    expect(rows).to_contain_text("<b>Gold</b>Spades · 1 waiting")
    audit(visitor, ".rooms")
    visitor.button("Enter <b>Gold</b>").click()
    visitor.give_name("Ann")
    expect(visitor.find(".lounge")).to_contain_text("The game starts when the table is full.")
    expect(visitor.find(".room-title")).to_have_text("<b>Gold</b>")
    expect(visitor.find(".lounge").get_by_role("button")).to_have_text(["Leave the table"])
    expect(visitor.page.get_by_role("button", name="Sit here")).to_have_count(0)

    for player in others:
        ok(player.post("/v1/matches", {"room": "gold"}))
    decided(operator, game)
    visitor.button("Enter again").wait_for()
    expect(visitor.button("Rematch")).to_have_count(0)
    visitor.button("Enter again").click()
    expect(visitor.find(".lounge h2")).to_have_text("Waiting for 3 players")
    again = visitor.game()
    assert (again["room"], again["id"] == game["id"]) == ("gold", False)
    ok(operator.post(f"/v1/games/{again['id']}/end"))


def test_the_operators_room_is_not_offered_again(visit, rooms, operator, ann):
    acting = Client(operator.http, operator.token, headers={"Tricklog-Player": ann.id})
    game = ok(acting.post("/v1/matches", {"room": "staked"}))
    ok(operator.post(f"/v1/games/{game['id']}/end"))
    visitor = visit(ann).sit_at(game)
    expect(visitor.find(".result .actions")).to_have_text("New game")


def test_a_kept_seat_in_the_operators_room_can_only_be_declined(visit, rooms, operator, ann, ben):
    acting = Client(operator.http, operator.token, headers={"Tricklog-Player": ann.id})
    game = ok(acting.post("/v1/matches", {"room": "staked", "partner_id": ben.id}))
    visitor = visit(ben).open()
    expect(visitor.find(".offers")).to_contain_text("enter the room in the app that runs it")
    expect(visitor.find(".offers button")).to_have_text(["Decline"])
    expect(visitor.sit_at(game).find(".lounge button")).to_have_text(["Decline"])
    expect(visitor.page.get_by_role("button", name="Sit here")).to_have_count(0)
    visitor.button("Decline").click()
    visitor.find(".home").wait_for()
    assert ann.view(game)["seats"][2]["reserved_for"] is None
    ok(operator.post(f"/v1/games/{game['id']}/end"))
