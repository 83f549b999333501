"""Duplicate challenges in the page."""

import re

import pytest
from playwright.sync_api import expect

from tests.service.features.challenges.entrants import begin, call_off, challenge_by
from tests.service.features.tournaments.club import tournament_by
from tests.service.page.games import advance
from tests.support.api import ok
from tests.support.redis_server import RedisServer
from tests.support.serving import Server

pytestmark = pytest.mark.slow


MARKUP = "<img src=x> Ben"


def play_out(player, challenge):
    return advance(player, begin(player, challenge))


def test_a_newcomer_begins_todays_challenge_from_the_home_screen(visit, same_day):
    visitor = visit().open()
    visitor.page.get_by_role("region", name="Challenges").get_by_role("link", name="Hearts").click()
    expect(visitor.find("h1")).to_have_text("Daily Hearts challenge")
    expect(visitor.button("Board 1")).to_be_disabled()
    visitor.button("Play board 1").click()
    visitor.give_name("Dee")
    game = visitor.game()
    assert game["challenge_id"] and [seat["level"] for seat in game["seats"][1:]] == ["strong"] * 3


def test_after_a_board_a_player_sees_their_place_and_replays_a_rivals_game(visit, anyone, ann):
    ben = anyone.sign_up(MARKUP)
    made = challenge_by(ben)
    rivals = call_off(ben, made)
    game = advance(ann, begin(ann, made), until=lambda view: len(view["hand"]) == 1)
    visitor = visit(ann).sit_at(game)
    panel = visitor.page.get_by_role("group", name="Board over")
    while not panel.is_visible():
        if not visitor.move() and visitor.button("Continue").is_visible():
            visitor.button("Continue").click()
    expect(panel).to_contain_text("Board 1 of 2")
    expect(panel).to_contain_text("Overall you are 1st of 2 players.")
    expect(panel.locator("tbody tr")).to_have_text([re.compile("You.*50%"), re.compile(f"{MARKUP}Not fin")])
    expect(visitor.button("Play board 2")).to_be_in_viewport()
    assert visitor.sideways_scroll() == 0
    panel.get_by_role("link", name=f"Replay {MARKUP}").click()
    expect(visitor.find(".felt")).to_contain_text(MARKUP)
    assert rivals["id"] in visitor.page.url
    visitor.page.go_back()
    visitor.button("Play board 2").click()
    expect(visitor.find(".hand button")).to_have_count(13)
    assert visitor.game()["id"] == begin(ann, made)["id"] != game["id"]


def test_a_friend_follows_the_link_and_sees_only_the_boards_that_they_have_played(visit, ann, ben):
    host = visit(ann).open()
    host.button("Challenge friends").click()
    host.field("Boards").select_option("2")
    host.button("Make the link").click()
    link = host.field("Link to this challenge").input_value()
    made = {"id": link.rpartition("/")[2]}
    call_off(ann, made), call_off(ann, made), play_out(ben, made)
    friend = visit(ben)
    friend.page.goto(link)
    expect(friend.button("Play board 2")).to_be_visible()
    expect(friend.page.get_by_role("table", name="Standings")).to_contain_text("Ann")
    expect(friend.find(".challenge")).to_contain_text(
        re.compile("Each bag.* costs 10 .*not played yet counts as 0")
    )
    expect(friend.button("Board 2")).to_be_disabled()
    friend.button("Board 1").click()
    expect(friend.page.get_by_role("table", name="Board 1").get_by_role("link")).to_have_count(2)
    assert friend.sideways_scroll() == 0
    expect(friend.open().page.get_by_role("list", name="My challenges")).to_contain_text("1/2")


def test_the_panel_after_a_board_follows_those_who_finish_later(visit, ann, ben):
    made, visitor = challenge_by(ann), visit(ann).without_sockets()
    visitor.page.clock.install()
    panel = visitor.sit_at(play_out(ann, made)).find(".result")
    expect(panel).to_contain_text("1st of 1 player.A board that you have not played yet counts as 0.")
    call_off(ben, made)
    visitor.hurry_until(panel, "1st of 2 players.")


def test_the_home_screens_challenges_and_tournaments_outlast_an_outage_and_stay_fresh(visit, ann):
    visitor = visit(ann).without_sockets()
    visitor.expects_failed_requests("503")
    visitor.page.clock.install()
    visitor.page.route("**/v1/challenges?*", lambda route: route.fulfill(status=503), times=1)
    visitor.open().button("Organise a tournament").wait_for()
    call_off(ann, challenge_by(ann))
    tournament_by(ann, title="Made elsewhere")
    for text in ("1/2", "Made elsewhere"):
        visitor.hurry_until(visitor.find(".elsewhere"), text)


def test_one_who_gave_a_board_up_is_told_when_its_cards_will_be_shown(visit, ann):
    visitor = visit(ann).sit_at(game := call_off(ann, challenge_by(ann)))
    visitor.expects_failed_requests("403")
    expect(visitor.find(".result")).to_contain_text("not played out, so it scores nothing. Its cards and")
    visitor.page.get_by_role("link", name="Standings").click()
    visitor.button("Board 1").click()
    expect(visitor.find(".challenge")).to_contain_text("shown when the challenge closes")
    expect(visitor.open(f"replay/{game['id']}").find(".message")).to_contain_text("when the challenge closes")


def test_an_outage_longer_than_a_requests_retries_leaves_nothing_missing_or_mislabelled(visit, ann):
    made, visitor = challenge_by(ann), visit(ann)
    game, page = play_out(ann, made), visitor.page
    visitor.expects_failed_requests("503")

    def outage(path, times):
        page.route(
            path, lambda route: route.fulfill(status=503, headers={"Retry-After": "0.01"}), times=times
        )

    outage(f"**/v1/challenges/{made['id']}", 6), outage("**/boards/1?*", 6)
    panel = visitor.sit_at(game).page.get_by_role("group", name="Board over")
    expect(panel).to_contain_text("Overall you are 1st")
    panel.get_by_role("link", name="Standings").click()
    expect(page.get_by_role("table", name="Standings")).to_be_visible()
    outage("**/boards/1?*", None)
    visitor.button("Board 1").click()
    expect(page.get_by_role("table", name="Standings")).to_be_hidden()


def test_a_board_with_no_score_says_whether_one_is_coming(visit, operator, ann):
    game, visitor = play_out(ann, challenge_by(ann)), visit(ann)
    page = visitor.page
    page.clock.install()
    page.route("**/boards/1?*", lambda route: route.fulfill(json={"items": [], "you": None, "next": None}))
    status = visitor.sit_at(game).find(".result [role=status]")
    expect(status).to_contain_text("Working out your score…")

    visitor.hurry_until(status, "Your score will be in the standings soon.")
    ok(operator.post(f"/v1/games/{game['id']}/void"))
    visitor.hurry_until(status, "This game was voided, so it does not count.")
    page.unroute("**/boards/1?*")
    page.reload()
    expect(status).to_have_text("This game was voided, so it does not count.")


def test_a_server_with_no_database_offers_no_challenges_or_ratings(visit, tmp_path):
    with (
        RedisServer() as redis,
        Server(tmp_path, "--web", 1, workers=0, env={"REDIS_URL": redis.url}) as server,
    ):
        visitor = visit(url=server.url).open()
        visitor.page.wait_for_load_state("networkidle")
        expect(visitor.button("Play")).to_be_visible()
        text = visitor.find("main").inner_text()
        assert [word for word in ("hallenge", "ournament", "Rated", "Leaderboard") if word in text] == []
        visitor.expects_failed_requests("409")
        expect(visitor.open("tournament/any").find(".message")).to_contain_text("it has no tournaments")
        visitor.page.close()
