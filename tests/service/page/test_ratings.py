"""Rated games, the profile and the leaderboard."""

import re

import pytest
from playwright.sync_api import expect

from domain.parsing import milliseconds
from tests.service.page.games import decided
from tests.support.api import ok
from tests.support.rated_results import append_results, rated_result

pytestmark = pytest.mark.slow


def record(beside, player, variant, scores):
    """Rated games against bots, each given by its scores."""
    seated, now = [player.id, *["normal"] * (3 if variant == "spades" else 2)], beside.store.clock.now()
    append_results(beside.services.history, [rated_result(variant, seated, each, now) for each in scores])


def test_a_rated_game_is_started_by_the_switch_and_ends_with_the_change(visit, ann, operator):
    visitor = visit(ann).open()
    visitor.field("Learning").check()
    visitor.field("Rated").check()
    expect(visitor.button("Invite friends")).to_be_hidden()
    visitor.button("Play").click()
    game = visitor.game()
    assert game["rated"]
    decided(operator, game)
    expect(visitor.find(".result")).to_contain_text("Your rating after this game")
    rating = ok(ann.get("/v1/players/me/stats"))["items"][0]["rating"]
    expect(visitor.find(".result")).to_contain_text(
        f"Your rating after this game: {rating} (+{rating - 1500})."
    )
    visitor.page.get_by_role("link", name="Your rating").click()
    expect(visitor.find(".record .rating")).to_have_text(
        f"Rating {rating} Provisional for 9 more rated games"
    )


def test_a_rating_that_comes_late_is_still_shown(visit, ann, operator):
    game, visitor = ann.create(rated=True), visit(ann)
    decided(operator, game)
    visitor.page.clock.install()
    visitor.page.route("**/result", lambda route: route.fulfill(json={"number": None}))
    status = visitor.sit_at(game).find(".result")
    visitor.hurry_until(status, "Your new rating will be on your profile soon.")
    visitor.page.unroute("**/result")
    visitor.hurry_until(status, "Your rating after this game")


def test_a_second_rated_game_is_explained_and_leaving_one_shows_what_it_cost(visit, ann):
    game, visitor = ann.create(rated=True), visit(ann).open()
    visitor.expects_failed_requests("409")
    visitor.field("Rated").check()
    visitor.button("Play").click()
    visitor.is_told("You are in a rated game of Spades against bots.")
    visitor.sit_at(game).button("Menu").click()
    visitor.button("Leave the table").click()
    visitor.confirm("Leave the table")
    cost = r"You forfeited, so you are rated as last\. Your rating after this game: \d+ \(−\d+\)"
    expect(visitor.find(".result")).to_contain_text(re.compile(cost))
    expect(visitor.find(".result h2")).to_have_text("You left, so the game ended")
    expect(visitor.find("dialog")).to_have_count(0)
    visitor.open().field("Rated").check()
    visitor.button("Quick match").click()
    visitor.page.wait_for_url("**/#/game/*")
    (match,) = ok(ann.get("/v1/games", status=["waiting", "playing"]))["items"]
    assert (match["rated"], match["creator_id"]) == (True, None)


def test_a_rated_match_shows_its_players_and_their_drawn_seats_only_once_it_starts(visit, anyone, ann):
    def match(player):
        return ok(player.post("/v1/matches", {"variant": "whist", "rated": True}))

    match(anyone.sign_up("Ben"))
    visitor = visit(ann).sit_at(game := match(ann))
    expect(visitor.find(".lounge")).to_contain_text("Seats are drawn, and names shown, when the game starts.")
    expect(visitor.find(".felt")).to_contain_text("Player 1")
    expect(visitor.find(".felt button")).to_have_count(0)
    match(anyone.sign_up("Cat")), match(anyone.sign_up("Dan"))
    expect(visitor.find(".hand button")).to_have_count(13)
    view = ann.view(game)
    partner = view["seats"][(view["you"] + 2) % 4]["name"]
    expect(visitor.find(".playing")).to_contain_text(f"You & {partner}")


def test_a_profile_has_each_games_figures_and_a_chart_of_the_rating(visit, ann, beside):
    record(beside, ann, "spades", [(1, 0)] * 9 + [(0, 1)] * 3)
    record(beside, ann, "black_maria", [(0, 1, 2)])
    visitor = visit(ann).open()
    visitor.page.get_by_role("link", name="Your profile").click()
    spades, black_maria = (visitor.page.get_by_role("region", name=n) for n in ("Spades", "Black Maria"))
    expect(spades).to_contain_text("Games won9 of 12 (75%)")
    expect(black_maria).to_contain_text("Queens taken")
    history = [point["rating"] for point in ok(ann.get("/v1/players/me/ratings", variant="spades"))["items"]]
    chart = visitor.page.get_by_role(
        "img", name=f"From {history[-1]} to {history[0]}, with a best of {history[3]}"
    )
    heights = [float(p.split(",")[1]) for p in chart.locator("polyline").get_attribute("points").split()]
    assert (len(heights), heights.index(min(heights))) == (12, 8)
    assert visitor.sideways_scroll() <= 0


def test_the_leaderboard_keeps_your_row_in_sight_and_leads_to_profiles(visit, anyone, ann, beside):
    name = "<b>" + "W" * 29
    record(beside, anyone.sign_up(name), "dirty_lady", [(2, 1, 0)] * 11)
    for number in range(50):
        record(beside, anyone.sign_up(f"Player {number}"), "dirty_lady", [(2, 1, 0)] * 10)
    record(beside, ann, "dirty_lady", [(0, 1, 2)] * 10)
    visitor = visit(ann).open()
    visitor.page.get_by_role("link", name="Leaderboard").click()
    visitor.page.get_by_role("link", name="Dirty Lady").click()
    expect(visitor.find("tfoot tr")).to_contain_text("52AnnYou")
    expect(visitor.find("tfoot tr")).to_be_in_viewport()
    assert visitor.sideways_scroll() <= 0
    visitor.button("Show more").click()
    expect(visitor.find("tbody td:first-child")).to_have_text(["1", *["2"] * 50, "52"])
    expect(visitor.find("tfoot tr")).to_have_count(0)
    visitor.field("Show programs instead").click()
    expect(visitor.find(".box")).to_contain_text("Nobody is on this leaderboard yet.")
    expect(visitor.field("Show programs instead")).to_be_checked()
    visitor.field("Show programs instead").click()
    visitor.page.get_by_role("link", name=name).click()
    expect(visitor.find("h1")).to_contain_text(name)


def test_the_leaderboard_has_periods_earlier_ones_and_the_page_around_you(visit, anyone, ann, beside):
    def wins(player, games, when="2025-03-12T12:00:00Z"):
        return [rated_result("whist", [player.id, *["normal"] * 3], (1, 0), milliseconds(when))] * games

    others = [anyone.sign_up(f"Player {number}") for number in range(20)]
    results = [result for n, player in enumerate(others) for result in wins(player, 3 if n < 12 else 1)]
    append_results(beside.services.history, [*results, *wins(ann, 2), *wins(ann, 1, "2025-02-28T12:00:00Z")])
    visitor = visit(ann).open("leaderboard/whist?period=day&on=2025-03-13")

    def follow(name):
        visitor.page.get_by_role("link", name=name, exact=True).click()

    expect(visitor.find(".box")).to_contain_text("Nobody is on this leaderboard.")
    follow("Earlier day")
    expect(visitor.find("h2")).to_have_text("12 Mar 2025")
    expect(visitor.find("tbody tr")).to_have_count(21)
    follow("Week")
    expect(visitor.find("h2")).to_have_text(re.compile(r"10\s?–\s?16 Mar 2025"))
    visitor.field("Around me").click()
    expect(visitor.find("tbody td:first-child")).to_have_text([*["1"] * 3, "13", *["14"] * 3])
    expect(visitor.find("tbody [aria-current]")).to_have_text("13AnnYou22")
    expect(visitor.find("tbody [aria-current]")).to_be_in_viewport()
    assert visitor.sideways_scroll() <= 0
    visitor.button("Show more").click()
    expect(visitor.find("tbody tr")).to_have_count(12)
    follow("Month")
    follow("Earlier month")
    expect(visitor.find("h2")).to_have_text("February 2025")
    expect(visitor.find("tbody tr")).to_have_text(["1AnnYou11"])
    follow("Later month")
    expect(visitor.find("h2")).to_have_text("March 2025")
    follow("All time")
    expect(visitor.find(".box")).to_contain_text("A place takes ten rated games")
    follow("Month")
    expect(visitor.find(".period a")).to_have_count(1)
    visitor.open("leaderboard/whist?period=month&on=2025-03-01&room=high")
    expect(visitor.find(".box")).to_contain_text("Nobody is on this leaderboard.")
    expect(visitor.find(".box")).to_contain_text("in the room high")
