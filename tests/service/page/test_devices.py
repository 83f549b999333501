"""One player on two devices."""

import pytest
from playwright.sync_api import expect

from tests.service.page.games import with_friend
from tests.support.api import Client, ok

pytestmark = pytest.mark.slow


def test_a_fresh_token_signs_in_a_second_device_and_a_rename_reaches_it(visit, anyone, ann):
    ann.create("hearts")
    first, second = visit(ann).open(), visit().open()
    first.button("Change your name: Ann").click()
    first.page.get_by_text("Play on another device").click()
    first.button("Get a token").click()
    token = first.field("Your new token").input_value()
    assert token != ann.token

    second.expects_failed_requests("401")
    second.button("Set your name").click()
    second.use_token("mistyped")
    second.is_told(anyone.get("/v1/players/me", {"Authorization": "Bearer mistyped"}).json()["detail"])
    expect(second.find("dialog #notice")).to_be_attached()
    second.field("Token").fill(token)
    second.button("Use this token").click()
    expect(second.my_games()).to_contain_text("Hearts")

    first.field("Your name").fill("Annie")
    first.button("Continue").click()
    first.button("Change your name: Annie").wait_for()
    second.page.evaluate("dispatchEvent(new Event('focus'))")
    second.button("Change your name: Annie").wait_for()


def test_continue_does_not_undo_a_rename_made_elsewhere(visit, ann):
    visitor = visit(ann)
    with visitor.page.expect_response("**/v1/players/me"):
        visitor.open()
    ok(ann.patch("/v1/players/me", {"name": "Annie"}))
    visitor.button("Change your name: Ann").click()
    expect(visitor.field("Your name")).to_have_value("Annie")

    ok(ann.patch("/v1/players/me", {"name": "Anna"}))
    visitor.button("Continue").click()
    expect(visitor.find("dialog")).to_have_count(0)
    assert ok(ann.get("/v1/players/me"))["name"] == "Anna"


def test_a_table_follows_a_sign_in_in_another_tab(visit, ann, ben):
    game = with_friend(ann, ben, setup={"dealer": 0})
    visitor = visit(ann).sit_at(game)
    table, visitor.page = visitor.page, visitor.context.new_page()
    visitor.open().button("Change your name: Ann").click()
    visitor.use_token(ben.token)
    visitor.confirm("Sign in as Ben")
    visitor.page = table
    visitor.is_told("Another tab has signed in as Ben.")
    assert visitor.asked() == "bid"
    assert sorted(visitor.cards()) == sorted(ben.view(game)["hand"])
    visitor.move()
    expect(table.get_by_role("log")).to_contain_text("You bid 3")


def test_signing_in_warns_before_it_replaces_the_present_player(visit, anyone, ann, ben):
    ann.create("hearts")
    visitor = visit(ann).open()
    expect(visitor.my_games()).to_contain_text("Hearts")
    visitor.button("Change your name: Ann").click()
    visitor.use_token(ben.token)
    expect(visitor.page.get_by_role("dialog", name="Sign in as Ben")).to_contain_text("This signs Ann out")
    visitor.button("Cancel").click()
    assert visitor.client().id == ann.id

    visitor.button("Use this token").click()
    visitor.button("Get a token for Ann first").click()
    spare = Client(anyone.http, visitor.field("Your new token").input_value())
    visitor.confirm("Sign in as Ben")
    visitor.button("Change your name: Ben").wait_for()
    expect(visitor.my_games()).to_contain_text("Your games will be kept here.")
    assert (visitor.client().id, ok(spare.get("/v1/players/me"))["id"]) == (ben.id, ann.id)
