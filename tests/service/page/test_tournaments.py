"""Tournaments in the page: making one, entering, an evening's rounds, and the projector."""

import random
import re
from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.service.features.tournaments.club import (
    enter,
    entrants,
    of,
    read,
    seated,
    start,
    tables,
    tournament_by,
)
from tests.service.page.visitor import DESKTOP, PHONE
from tests.support.api import a_legal_move, ok

pytestmark = pytest.mark.slow

TITLE = "<i>Friday</i> & co"
SHORT = {"variant": "oh_hell", "options": {"hand_size": 2}, "turn_seconds": 300}


def play_out(table, players):
    people, rng = seated(table, players), random.Random(1)
    while (view := people[0].view(table))["status"] == "playing":
        person = people[view["to_move"][0]]
        ok(person.move(table, a_legal_move(person.view(table), rng)))


def look_again(visitor):
    """As on coming back to the tab, which saves waiting for the next poll."""
    visitor.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    return visitor.find("main")


def link(visitor, name):
    return visitor.page.get_by_role("link", name=name, exact=True)


def test_the_form_marks_what_is_wrong_and_reads_the_start_in_local_time(visit, audit, ann):
    visitor = visit(ann, device=PHONE | {"timezone_id": "Asia/Kolkata"}).open_whole_home()
    visitor.expects_failed_requests("422")
    visitor.button("Organise a tournament").click()
    form, make = visitor.page.get_by_role("dialog"), visitor.button("Make the tournament")
    make.click()
    expect(form.locator(".refusal")).to_have_text("Please enter a title.")
    visitor.field("Title").fill(TITLE)
    visitor.field("First round").fill("2020-01-01T19:30")
    make.click()
    expect(form.locator(".refusal")).to_contain_text("within the next 360 days")
    day = (datetime.now(UTC) + timedelta(days=3)).date()
    visitor.field("First round").fill(f"{day}T19:30")
    form.get_by_label("Game", exact=True).select_option("oh_hell")
    visitor.field("Deals in a round").fill("40")
    make.click()
    expect(form.locator("[name=deals] + .refusal")).to_contain_text("deals, not 40")
    audit(visitor, "dialog .refusal")

    visitor.field("Deals in a round").fill("2")
    form.locator("[name=hand_size]").fill("5")
    visitor.field("Duplicate").check()
    visitor.field("Later rounds").select_option(label="After 2 minutes")
    make.dblclick()
    expect(visitor.find("h1")).to_have_text(TITLE)
    expect(visitor.find(".doings h2")).to_contain_text("19:30")
    expect(visitor.button("Start round 1")).to_be_disabled()
    (made,) = ok(ann.get("/v1/tournaments", mine=True))["items"]
    assert made["starts_at"].startswith(f"{day}T14:00")
    assert (made["deals"], made["pause_seconds"], made["duplicate"]) == (2, 120, True)
    assert (made["options"]["hand_size"], made["visibility"]) == (5, "private")

    visitor.button("QR code").click()
    audit(visitor, "dialog .qr")
    expect(visitor.find("dialog")).to_contain_text("works only on this computer")
    visitor.page.keyboard.press("Escape")
    visitor.button("Call off").click()
    visitor.confirm("Call the tournament off")
    expect(visitor.find(".doings h2")).to_have_text("This tournament was called off.")
    box = visitor.open().page.get_by_role("region", name="Tournaments")
    expect(box.get_by_role("link").first).to_contain_text(f"{TITLE}Called off")


def test_a_duplicate_evening(visit, audit, anyone, ann):
    tournament = tournament_by(ann, **SHORT, title=TITLE, duplicate=True)
    *players, unwanted = entrants(anyone, tournament, 8)
    address = f"tournament/{tournament['id']}"
    organiser, guest = visit(ann, device=DESKTOP).open(address), visit().open(address)
    guest.button("Enter").click()
    guest.give_name("<b>Zoe</b>")
    expect(guest.find(".entrants .you")).to_have_text("<b>Zoe</b>")
    players.append(zoe := guest.client())
    organiser.button("Remove Player 7").click()
    organiser.confirm("Remove Player 7")
    expect(organiser.find(".entrants")).not_to_contain_text("Player 7")
    assert read(unwanted, tournament)["entry"]["status"] == "removed"
    audit(organiser, ".entrants")

    organiser.button("Start round 1").dblclick()
    expect(guest.find("h1")).to_have_text(f"{TITLE} Round 1 Deal 1 of 1")
    expect(organiser.find(".tables > li")).to_have_count(2)
    expect(organiser.find(".tables :is(a, b), dialog")).to_have_count(0)
    own, other = sorted(tables(zoe, tournament), key=lambda table: table["you"] is None)
    play_out(own, players)
    guest.button("Continue").click()
    expect(guest.find(".result")).to_contain_text("1 of 2 tables still playing")
    expect(guest.find(".result .actions")).to_have_text("Tournament")
    audit(guest, ".coming p")
    guest.button("Score sheet").click()
    expect(guest.find("dialog .deal")).to_contain_text("won")
    assert guest.unexpected() == []
    guest.expects_failed_requests("403")
    expect(guest.open(f"replay/{own['id']}").find(".message")).to_contain_text("playing the same cards")
    guest.sit_at(own).page.reload()

    play_out(other, players)
    expect(look_again(guest)).to_contain_text(re.compile(r"You are \d\w\w, with"))
    link(guest, "Other tables").click()
    theirs = guest.find(".tables > li").last
    side = own["seats"][own["you"]]["side"]
    rival, score = other["seats"][side]["name"], zoe.view(other)["scores"][side]
    expect(theirs.locator(".you")).to_have_text(f"{rival}Your cards{score}")
    audit(guest, ".tables")
    assert guest.sideways_scroll() == 0
    theirs.get_by_role("link").click()
    guest.field("Position").wait_for()
    expect(guest.sit_at(other).find(".result .actions a")).to_have_text(["Standings", "Replay"])
    expect(guest.find("h1 .occasion")).to_have_text(TITLE)

    look_again(organiser)
    organiser.button("Start round 2").click()
    expect(guest.find("h1")).to_contain_text("Round 2")
    organiser.button("End round 2 now").click()
    organiser.confirm("End round 2 now")
    expect(organiser.find(".lists h2")).to_have_text("Final standings")
    names = [row["name"] for row in read(ann, tournament, "/standings")["items"]]
    expect(organiser.find(".places tbody th")).to_have_text(names)
    expect(guest.find(".result")).to_contain_text("This tournament has finished.")


def test_partners_withdrawing_and_leaving_a_table(visit, anyone, ann, ben):
    tomorrow = (datetime.now(UTC) + timedelta(days=1)).isoformat()
    tournament = tournament_by(ann, "spades", deals=2, turn_seconds=300, starts_at=tomorrow)
    entrants(anyone, tournament, 2)
    enter(ann, tournament)
    enter(ben, tournament, partner_id=ann.id)
    visitor = visit(ann).open(f"tournament/{tournament['id']}")
    visitor.button("Play with Ben").click()
    expect(visitor.find(".doings")).to_contain_text("You play with Ben.")
    visitor.button("Withdraw").click()
    visitor.confirm("Withdraw")
    visitor.button("Enter again").click()
    visitor.button("Name a partner").click()
    visitor.field("Partner").select_option(label="Ben (has named you)")
    visitor.button("Save").click()
    expect(visitor.find(".entrants .you")).to_contain_text("With Ben")

    visitor.button("Start round 1").click()
    visitor.confirm("Start early")
    expect(visitor.find("h1")).to_contain_text("Round 1 Deal 1 of 2")
    visitor.button("Menu").click()
    menu = visitor.find("dialog")
    expect(menu).to_contain_text("This game ends after 2 deals, whatever the score.")
    expect(menu.locator(".guide")).to_contain_text("A nil usually scores 100")
    expect(menu).not_to_contain_text("500")
    expect(menu.locator(".share")).to_have_count(0)
    visitor.button("Leave the table").click()
    expect(visitor.find("dialog").last).to_contain_text("this round scores 0 for you")
    visitor.confirm("Leave the table")
    expect(link(visitor, "Go to your table")).to_be_visible()

    ok(ann.post(of(tournament, "/rounds"), {"force": True}), 201)
    expect(visitor.find("h1")).to_contain_text("Round 2 Deal 1 of 2")
    ok(ann.delete(of(tournament)), 204)
    expect(visitor.find(".result")).to_contain_text("This tournament was called off.")
    left = visitor.sit_at(tables(ann, tournament)[0]).find(".result")
    expect(left).to_contain_text("You did not play this round out yourself, so it scores 0.")
    expect(visitor.find("h1")).to_contain_text("Round 1")


def test_one_who_has_played_names_no_partner_even_after_missing_a_round(visit, anyone, ann):
    tournament = tournament_by(ann, rounds=3, turn_seconds=300)
    entrants(anyone, tournament, 3)
    enter(ann, tournament)
    start(ann, tournament)
    ok(ann.delete(of(tournament, "/entries/me")), 204)
    start(ann, tournament, force=True)
    visitor = visit(ann).open(f"tournament/{tournament['id']}")
    visitor.button("Enter again").click()
    visitor.button("Withdraw").wait_for()
    expect(visitor.button("Name a partner")).to_have_count(0)
    ok(ann.delete(of(tournament)), 204)


def test_a_player_is_taken_from_the_home_screen_once_and_the_organiser_sees_who_is_away(
    visit, anyone, ann, ben
):
    tournament = tournament_by(ann, deals=2, turn_seconds=300)
    unwilling, absent, _ = entrants(anyone, tournament, 3)
    enter(ben, tournament, partner_id=unwilling.id)
    visitor = visit(ben).open_whole_home()
    start(ann, tournament)
    expect(visitor.find("h1")).to_contain_text("Round 1")
    expect(visitor.open_whole_home().find("h1")).to_have_text("tricklog")

    (table,) = tables(absent, tournament)
    ok(absent.delete(f"/v1/games/{table['id']}/seats/{table['you']}"), 204)
    organiser = visit(ann).open(f"tournament/{tournament['id']}")
    expect(organiser.find(".tables li li:has-text('Away')")).to_contain_text("Player 1")
    organiser.button("Players (4)").click()
    expect(organiser.find(".entrants")).not_to_contain_text("Has named")
    ok(ann.delete(of(tournament)), 204)


def test_the_projector_turns_its_pages_outlasts_the_network_and_stops_asking(visit, audit, anyone, ann):
    tournament = tournament_by(ann, **SHORT, rounds=1)
    entrants(anyone, tournament, 60)
    visitor = visit(device={"viewport": {"width": 1920, "height": 1080}}).stop_clock()
    visitor.expects_failed_requests("net::ERR_")
    page, main = visitor.open(f"projector/{tournament['id']}").page, visitor.find("main")
    expect(main).to_contain_text("60 players · page 1 of 2")
    expect(visitor.find(".qr")).to_be_visible()
    visitor.hurry_until(main, "Player 59")

    visitor.context.set_offline(True)
    visitor.hurry_until(main, "Connection lost")
    start(ann, tournament)
    ok(ann.post(of(tournament, "/rounds"), {"force": True}))
    visitor.context.set_offline(False)
    visitor.hurry_until(main, "Final standings")
    expect(visitor.find(".qr")).to_have_count(0)
    expect(visitor.find(".board li").last).to_be_in_viewport(ratio=1)

    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.clock.run_for(120_000)
    page.clock.resume()
    audit(visitor, ".board .rank")
    assert asked == []
