"""Offering a rematch, and answering the offer."""

import re

import pytest
from playwright.sync_api import expect

from tests.service.page.games import decided, euchre, move_next, with_friend
from tests.support.api import ok

pytestmark = pytest.mark.slow


def test_an_offer_shows_at_once_and_one_that_is_called_off_makes_way_for_another(visit, operator, ann, ben):
    game = with_friend(ann, ben)
    host, guest = visit(ann).sit_at(game), visit(ben).sit_at(game)
    decided(operator, game)
    host.button("Rematch").click()
    expect(guest.find(".offered")).to_have_text("Ann wants a rematch.")

    expect(host.seat("Ben")).to_contain_text("Seat kept")
    expect(host.find(".lounge > p")).to_have_text("A seat is kept for Ben.")
    host.button("Call off").click()
    host.confirm("Call off")
    expect(guest.find(".offered")).to_have_text("The offer of a rematch has ended.")

    guest.button("Rematch").click()
    expect(host.find(".offers h2")).to_have_text("Ben wants a rematch of Spades")
    host.button("Take your seat").click()
    for visitor in (host, guest):
        expect(visitor.find(".hand button")).to_have_count(13)
    assert host.game()["id"] == guest.game()["id"]
    assert host.game()["rematch_of"] == game["id"]


def test_a_finished_game_opened_from_my_games_has_its_rematch_and_any_offer(visit, operator, ann, ben):
    game = decided(operator, with_friend(ann, ben))
    rematch = ok(ben.post(f"/v1/games/{game['id']}/rematch"))
    visitor = visit(ann).open()
    visitor.my_games().get_by_role("link", name="Won").click()
    expect(visitor.find(".offered")).to_have_text("Ben wants a rematch.")
    visitor.button("Decline").click()
    expect(visitor.find(".offered")).to_have_text("You declined the rematch.")
    ok(ben.delete(f"/v1/games/{rematch['id']}"), 204)
    rematch = ok(ben.post(f"/v1/games/{game['id']}/rematch"))
    visitor.button("Decline").click()
    visit(ben).sit_at(game).button("Ask again").click()
    expect(visitor.find(".offered")).to_have_text("Ben wants a rematch.")
    visitor.button("Decline").click()
    visitor.button("Rematch").wait_for()
    assert ben.view(rematch)["seats"][0]["reserved_for"] is None

    ok(ben.post(f"/v1/games/{rematch['id']}/seats", {"kind": "bot"}))
    visitor.expects_failed_requests("409")
    visitor.button("Rematch").click()
    visitor.is_told("Your seat in the rematch has gone to someone else.")

    decided(operator, rematch)
    visitor.button("Rematch").click()
    expect(visitor.find(".lounge")).to_contain_text("A seat is kept for Ben.")


def test_an_offer_shows_over_the_last_summary_which_gives_way_before_a_bot_takes_the_seat(
    visit, earlier, four
):
    people = ann, ben, *_ = four
    game = euchre(people, 3, "hearts", options={"deals": 1}, start_in_seconds=600)
    while len(ann.view(game)["hand"]) > 1:
        move_next(people, game)
    visitor = visit(ann).sit_at(game)
    while move_next(people, game)["status"] == "playing":
        pass
    visitor.button("Continue").wait_for()
    rematch = ok(ben.post(f"/v1/games/{game['id']}/rematch"))
    expect(visitor.find(".result .due")).to_have_text(re.compile(r"Ben wants a rematch\. \d+:\d\d"))

    ok(ben.delete(f"/v1/games/{rematch['id']}"), 204)
    expect(visitor.find(".result .due")).to_be_empty()
    ok(earlier(571, ben).post(f"/v1/games/{game['id']}/rematch"))
    expect(visitor.button("Continue")).to_have_count(0)


def test_after_a_quick_match_the_offer_counts_down_a_minute(visit, operator, anyone, ann, ben):
    asked = {"variant": "black_maria", "pool": ann.id}
    game, *_ = (ok(player.post("/v1/matches", asked)) for player in (ann, ben, anyone.sign_up("Cy")))
    visitor = visit(ann).sit_at(decided(operator, game))
    visitor.button("Rematch").wait_for()
    rematch = ok(ben.post(f"/v1/games/{game['id']}/rematch"))
    expect(visitor.find(".result")).to_contain_text("A bot takes your seat in")
    assert visitor.find(".result .clock").inner_text() > "0:20"
    visitor.button("Join the rematch").click()
    expect(visitor.find(".lounge")).to_contain_text("A seat is kept for Cy.")
    assert ann.view(rematch)["you"] == 0


def test_starting_with_bots_warns_before_it_takes_a_kept_seat(visit, operator, ann, ben):
    game = ok(ann.post(f"/v1/games/{decided(operator, with_friend(ann, ben))['id']}/rematch"))
    visitor = visit(ann).sit_at(game)
    visitor.button("Start with bots").click()
    expect(visitor.find("dialog")).to_contain_text("A seat is kept for Ben, who cannot join")
    assert ann.view(game)["status"] == "waiting"
    visitor.confirm("Start without them")
    assert visitor.asked() == "bid"


def test_a_rematch_that_never_began_says_who_called_it_off_and_leads_back(visit, operator, ann, ben):
    game = decided(operator, with_friend(ann, ben))
    rematch = ok(ben.post(f"/v1/games/{game['id']}/rematch"))
    visitor = visit(ann).sit_at(rematch)
    ok(ben.delete(f"/v1/games/{rematch['id']}"), 204)
    expect(visitor.find(".result h2")).to_have_text("Ben called the game off")
    expect(visitor.find(".scoreboard")).to_be_hidden()
    expect(visitor.button("Score sheet")).to_be_hidden()
    visitor.page.get_by_role("link", name="Back to the last game").click()
    visitor.button("Rematch").click()
    visitor.find(".lounge").wait_for()
    assert visitor.game()["id"] != rematch["id"]


def test_no_rematch_is_offered_where_there_can_be_none(visit, operator, ann):
    never_began = ann.create(seats="me open open open")
    ok(ann.delete(f"/v1/games/{never_began['id']}"), 204)
    seats = [{"kind": "human", "player_id": ann.id}, *[{"kind": "bot"}] * 3]
    operators = decided(operator, ok(operator.post("/v1/games", {"variant": "spades", "seats": seats}), 201))
    visitor = visit(ann)
    for game, words in (
        (never_began, "You called the game off"),
        (operators, "You & Finch win by the operator’s decision"),
    ):
        expect(visitor.sit_at(game).find(".result h2")).to_have_text(words)
        expect(visitor.button("Rematch")).to_have_count(0)
