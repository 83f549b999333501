"""Each recipe of docs/console.md, step by step."""

import pytest
from playwright.sync_api import expect

from tests.service.page.console import Console, recorded, report, unique
from tests.service.page.games import advance, decided, seated
from tests.service.page.visitor import DESKTOP
from tests.support.api import READER_KEY, ok, refused

pytestmark = pytest.mark.slow


def test_the_bot_cheated(visit, audit, anyone):
    player = anyone.sign_up(name := unique("Sore"))
    game = advance(player, player.create("oh_hell", "me easy easy", options={"hand_size": 3, "deals": 1}))
    complaint = report(player, game, 1, "cheating")

    console = Console(visit(), f"report/{complaint['id']}", READER_KEY)
    expect(console.find("h1")).to_have_text("A bot, reported for cheating")
    expect(console.seat_of("Reported")).to_contain_text("easy bot")
    expect(console.loaded().find("main button:visible")).to_have_count(0)
    console.open_player(name.upper()[:-1], name)
    expect(console.loaded().find("main :is(button, textarea):visible")).to_have_count(0)
    console.link(f"Oh Hell with {name} and 2 bots").click()
    console.link("Replay").click()
    expect(console.section("Verdict")).to_have_text("Every move is legal. The shuffle follows from its seed.")
    expect(console.find(".hands .card")).to_have_count(9)
    console.button("Find the mistakes").click()
    expect(console.find("aside progress")).to_have_count(0)
    console.field("Costliest for").wait_for()
    expect(console.button("Play on from here")).to_have_count(0)
    console.check(audit)
    assert console.page.evaluate("localStorage.getItem('tricklog.player')") == "null"


def test_i_lost_my_coins(visit, audit, operator, ben):
    external_id, room = unique("user"), "coins"
    ann = operator.sign_up("Ann", external_id=external_id)
    terms = {"variant": "oh_hell", "players": 3, "start_in_seconds": 0, "metadata": {"stake": "100"}}
    ok(operator.put(f"/v1/rooms/{room}", terms))
    for player in (ann, ben, operator.sign_up("Cy")):
        game = player.post("/v1/matches", {"room": room}).json()
    ok(operator.delete(f"/v1/rooms/{room}"), 204)
    seat = ann.view(game)["you"]
    assert ann.delete(f"/v1/games/{game['id']}/seats/{seat}").is_success
    number = recorded(operator, decided(operator, game, [seat]))

    console = Console(visit())
    console.open_player(external_id, "Ann")
    console.section("Games").get_by_role("link").click()
    expect(console.fact("Room")).to_have_text(room)
    expect(console.fact("Metadata")).to_have_text("stake: 100")
    expect(console.fact("Number in the feed")).to_have_text(str(number))
    expect(console.seat_of("Ann")).to_contain_text("Forfeited")
    expect(console.seat_of("Ann")).to_contain_text("They were away when the game ended · They left the table")
    console.check(audit)

    made = console.requests()
    console.button("Void").click()
    console.check(audit, "dialog")
    console.is_asked("Void this game", "Oh Hell with Ann, Ben and Cy")
    expect(console.section("Game")).to_contain_text("This game was voided")
    expect(console.section("Game")).not_to_contain_text("Winning")
    expect(console.seat_of("Ann")).to_contain_text("Before the void: forfeited")
    expect(console.find("main .entries .tag")).to_have_count(0)
    expect(console.button("Void")).to_have_count(0)
    assert [request.method for request in made].count("POST") == 1
    assert ok(operator.get(f"/v1/games/{game['id']}/result"))["voided"]

    console.link("Replay").click()
    console.field("Position").press("End")
    expect(console.find(".caption")).to_contain_text("This game was voided")
    expect(console.find("main")).not_to_contain_text("wins")


def test_two_players_suspected_of_colluding(visit, audit, operator, four):
    ann, ben, cy, di = four
    games = [seated([ann, ben, cy, di], "whist") for _ in range(2)] + [seated([ann, cy, ben, di], "whist")]
    for game, winner in zip(games, (0, 0, 1), strict=True):
        recorded(operator, decided(operator, game, [winner]))
    running = seated(four, "whist")

    console = Console(visit(device=DESKTOP))
    console.open_player(f" {ann.id.upper()} ", "Ann")
    companions = console.section("Companions").get_by_role("row")
    expect(companions.filter(has_text="Cy").get_by_role("cell")).to_have_text(
        ["3", "2 (67%)", "2", "2 (100%)"]
    )
    expect(companions.filter(has_text="Ben").get_by_role("cell")).to_have_text(
        ["3", "2 (67%)", "1", "0 (0%)"]
    )
    console.field("Note").fill("Always wins with Cy.\nSee the first game.")
    console.button("Save the note").click()
    console.is_told("The note is saved.")
    console.check(audit)

    console.section("Games").get_by_role("link").last.click()
    console.link("Replay").click()
    expect(console.find(".held .card")).to_have_count(52)
    console.link("Game").click()
    console.button("Void").click()
    console.is_asked("Void this game", games[0]["id"])
    console.go(f"game/{running['id']}").button("End").click()
    console.is_asked("End this game", "Whist with Ann, Ben, Cy and Di")
    for name in ("Ann", "Cy"):
        console.seat_of(name).get_by_role("link").click()
        console.button("Ban").click()
        console.field("Reason").fill("Colluding")
        console.is_asked(f"Ban {name}", "forfeits")
        expect(console.section("Record")).to_contain_text(": Colluding")
        console.page.go_back()

    assert ok(operator.get(f"/v1/players/{ann.id}"))["note"] == "Always wins with Cy.\nSee the first game."
    assert (operator.view(running)["status"], operator.view(games[0])["voided"]) == ("abandoned", True)
    for player in (ann, cy):
        assert "Colluding" in refused(player.get("/v1/games"), 403, "banned")["detail"]


def test_an_abusive_name(visit, audit, anyone, operator, ann):
    name, note = "<img src=x onerror=f()>", "Was <b>rude</b> <script>f()</script>"
    rude = anyone.sign_up(name)
    game = decided(operator, seated([ann, rude, anyone.sign_up("Cy")], "oh_hell"))
    complaint = report(ann, game, 1, "name")

    console = Console(visit(), "reports/")
    console.check(audit)
    console.link(f"{name}, reported for an abusive name").click()
    expect(console.seat_of("Reported")).to_contain_text(name)
    console.field("Note").fill(note)
    console.button("Rename").click()
    console.field("New name").fill("Player 7")
    console.is_asked(f"Rename {name}", name)
    expect(console.seat_of("Reported")).to_contain_text("Player 7")
    expect(console.loaded().find("h1")).to_have_text(f"{name}, reported for an abusive name")
    expect(console.field("Note")).to_have_value(note)
    console.button("Save the note").click()
    console.is_told("The note is saved.")

    console.loaded().button("Ban").click()
    console.field("Reason").fill("<i>Names</i>")
    console.check(audit, "dialog")
    console.is_asked("Ban Player 7", rude.id)
    expect(console.section("Record")).to_contain_text("<i>Names</i>")
    console.button("Close the report").dblclick()
    expect(console.fact("State")).to_contain_text("Closed")
    console.check(audit)
    assert ok(operator.get(f"/v1/reports/{complaint['id']}"))["status"] == "closed"
    refused(rude.get("/v1/games"), 403, "banned")
    console.button("Lift the ban").click()
    console.is_told("The ban is lifted.")
    assert ok(rude.get("/v1/players/me"))["name"] == "Player 7"

    console.page.reload()
    expect(console.give_key(READER_KEY).fact("Note")).to_have_text(note)
    expect(console.loaded().find("main :is(img, script, b, i)")).to_have_count(0)
