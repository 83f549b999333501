"""The console's key, what it holds back, its rooms, and a server or a network that fails it."""

from contextlib import closing
from unittest.mock import patch

import pytest
from playwright.sync_api import expect

from service.history.database import DatabaseDown
from tests.service.features.tournaments.club import entrants, read, start, tables, tournament_by
from tests.service.page.console import KEY_FIELD, Console, recorded, unique
from tests.service.page.games import advance, decided, move_next, seated
from tests.support.api import OPERATOR_KEY, READER_KEY, Api, Client, ok
from tests.support.serving import eventually

pytestmark = pytest.mark.slow

_NOTE_READS = """const read = Storage.prototype.getItem;
window.namesRead = [];
Storage.prototype.getItem = function (name) { namesRead.push(name); return read.call(this, name); };"""


def served_by(visitor, api):
    """An application in this process answers in place of the shared server, which saves starting another."""

    def answer(route):
        asked = route.request
        given = api.http.request(
            asked.method, asked.url, headers=asked.headers, content=asked.post_data_buffer
        )
        route.fulfill(
            status=given.status_code, content_type=given.headers["Content-Type"], body=given.content
        )

    visitor.page.route(lambda url: "/page/" not in url, answer)
    return visitor.without_sockets()


def test_the_key_is_only_in_memory_and_a_players_token_is_left_alone(visit, audit, ann, operator):
    game = decided(operator, ann.create())
    visitor = visit(ann)
    visitor.page.add_init_script(_NOTE_READS)
    visitor.expects_failed_requests("401|403")
    console = Console(visitor, key=None)
    made, stored = console.requests(), console.page.evaluate("({...localStorage})")
    console.check(audit)
    console.give_key("wröng ✓").is_told("That is not this server’s")
    console.give_key(ann.token).is_told("That is a player’s token.")
    console.give_key("a-wrong-key").is_told("That is not this server’s")

    made.clear()
    console.give_key(f" {OPERATOR_KEY} ")
    expect(console.fact("Database")).to_have_text("Working")
    expect(console.page.get_by_role("img", name="by day")).to_have_count(5)
    console.check(audit)
    expect(console.section("The last 30 days").get_by_role("row")).to_have_count(31)
    console.go(f"replay/{game['id']}")
    expect(console.section("Verdict")).to_contain_text("Every move is legal.")
    assert "tricklog.player" not in console.page.evaluate("namesRead")
    assert {each.headers.get("authorization") for each in made} == {None, f"Bearer {OPERATOR_KEY}"}
    assert not any("tricklog-player" in each.headers or OPERATOR_KEY in each.url for each in made)
    assert console.page.evaluate("({...localStorage, ...sessionStorage})") == stored
    assert console.context.cookies() == []

    console.link("Game").click()
    console.button("Forget the key").click()
    expect(console.field(KEY_FIELD)).to_have_value("")
    expect(console.give_key(READER_KEY).fact("Id")).to_have_text(game["id"])


def test_a_running_game_is_watched_live_and_replayed_short_of_its_deal(visit, audit, operator, four):
    people = four[:3]
    game = seated(people, "oh_hell", options={"hand_size": 2, "sequence": "down"}, turn_seconds=0)
    console = Console(visit(), "games/")
    console.link("Oh Hell with Ann, Ben and Cy").first.wait_for()
    console.check(audit)
    pasted = console.field("A game’s id, or a link to it")
    pasted.fill("my last game")
    pasted.press("Enter")
    console.is_told("That holds no game’s id")
    pasted.fill(f" {console.url}/#/game/{game['id'].upper()}?invite={game['invite']} ")
    pasted.press("Enter")
    expect(console.section("Game")).to_contain_text("it opens once the first deal is over")
    while not (view := move_next(people, game))["trick"]:
        pass
    expect(console.find(".trick .card")).to_have_count(1)
    expect(console.find(".scoreboard")).to_have_css("overflow-wrap", "normal")  # Or 62 could read as 6 and 2.
    expect(console.find(".card")).to_have_count(1 + console.find(".trumps .card").count())
    console.check(audit)

    while (view := move_next(people, game))["deal"] == 1:
        pass
    console.link("Replay").click()
    expect(console.section("Verdict")).to_contain_text("stops short of the deal in play")
    console.field("Position").press("End")
    console.stands_at(view["last_deal"]["seq"])
    expect(console.find(".hands .card")).to_have_count(0)

    console.link("Game").click()
    console.button("End").click()
    console.field("Winners").select_option(label="Ben")
    console.is_asked("End this game", "Oh Hell with Ann, Ben and Cy")
    expect(console.seat_of("Ben")).to_contain_text("Won")
    assert operator.view(game)["winners"] == [1]


def test_cards_that_others_are_still_playing_are_not_replayed(visit, anyone, operator, ann):
    tournament = tournament_by(operator, duplicate=True)
    entrants(anyone, tournament, 8)
    start(operator, tournament)
    first, second = tables(operator, tournament)
    recorded(operator, decided(operator, first))
    terms = {"variant": "oh_hell", "options": {"hand_size": 1}, "boards": 1}
    challenge = ok(ann.post("/v1/challenges", terms), 201)
    board = advance(ann, ok(ann.post(f"/v1/challenges/{challenge['id']}/games")))
    fork = advance(ann, ok(ann.post(f"/v1/games/{board['id']}/forks", {"at": 3}), 201))

    console = Console(visit(), key=READER_KEY)
    made = console.requests()
    for game, why in (
        (first, "when the round has ended"),
        *((each, "the challenge closes") for each in (board, fork)),
    ):
        for screen in ("game", "replay"):
            expect(console.go(f"{screen}/{game['id']}").find("main")).to_contain_text(why)
            expect(console.link("Replay")).to_have_count(0)
    assert not [each.url for each in made if each.method == "POST" or "/frames" in each.url]

    decided(operator, second)
    eventually(lambda: not read(operator, tournament)["in_play"], "the round's end")
    start(operator, tournament)
    console.go(f"game/{first['id']}").link("Replay").click()
    expect(console.find(".hands .card")).to_have_count(52)


def test_a_room_is_made_changed_and_deleted_and_loses_no_term(visit, audit, operator):
    def room():
        return next((one for one in ok(operator.get("/v1/rooms"))["items"] if one["name"] == "high"), None)

    console = Console(visit(), "rooms/")
    console.expects_failed_requests("422")
    console.link("Make a room").click()
    console.field("Name").fill("high")
    console.field("Game").select_option("oh_hell")
    console.field("Players").select_option("5")
    console.button("Add a pair").click()
    console.page.keyboard.type("stake ")
    console.field("Value 1").fill("500")
    console.check(audit)
    console.find("[name=hand_size]").fill("4")
    console.field("Seconds for a move").fill("1")
    console.button("Make the room").click()
    console.is_told("turn_seconds")
    console.field("Seconds for a move").fill("30")
    console.button("Make the room").dblclick()
    expect(console.section("Room high")).to_contain_text("stake: 500")
    console.check(audit)
    made = room()
    assert (made["players"], made["options"]["hand_size"], made["turn_seconds"]) == (5, 4, 30)

    console.link("Make a room").click()
    console.field("Name").fill("high")
    console.button("Make the room").click()
    console.is_told("There is already a room called high.")
    assert room() == made

    console.go("room/high").field("Title").fill("<b>High</b>")
    meanwhile = made | {"entry": "operator", "metadata": {"stake": "500", "text": " two\nlines\n"}}
    ok(operator.put("/v1/rooms/high", {k: v for k, v in meanwhile.items() if k not in ("name", "waiting")}))
    console.button("Save the room").click()
    expect(console.section("Room high").get_by_role("heading")).to_have_text("<b>High</b>")
    assert room() == meanwhile | {"title": "<b>High</b>"}
    console.go("room/high").field("Value 1").fill("600")
    console.button("Save the room").click()
    expect(console.section("Room high")).to_contain_text("stake: 600")
    assert room()["metadata"] == meanwhile["metadata"] | {"stake": "600"}

    reader = Console(visit(), "rooms/", READER_KEY)
    reader.section("Room high").wait_for()
    expect(reader.find("main :is(a, button)")).to_have_count(0)
    console.section("Room high").get_by_role("button", name="Delete").click()
    console.is_asked("Delete this room", "<b>High</b> (high)")
    assert room() is None


def test_a_slow_or_lost_answer_overwrites_nothing(visit, audit, operator):
    many = unique("Many")
    players = [operator.sign_up(f"{many} {number}") for number in range(21)]
    console, held = Console(visit(), "players/"), []
    console.expects_failed_requests("net::ERR_")
    console.page.route("**/v1/players?*=Ann*", lambda route: held.append(route))
    with console.page.expect_request("**/v1/players?*=Ann*"):
        console.search("Ann")
    found = console.search(many).get_by_role("link")
    expect(found).to_have_count(20)
    expect(found.first).to_have_text(f"{many} 20")
    for route in held:
        route.continue_()
    console.check(audit)
    console.button("More").press("Enter")
    expect(found).to_have_count(21)
    expect(found.last).to_be_focused()
    console.page.keyboard.press("Enter")
    expect(console.find("h1")).to_have_text(f"{many} 0")
    console.page.route(slow := f"**/v1/players/{players[1].id}", lambda route: held.append(route))
    with console.page.expect_request(slow):
        console.go(f"player/{players[1].id}")
    console.go(f"player/{players[0].id}").button("Ban").wait_for()
    held[-1].continue_()

    console.button("Ban").click()
    console.field("Reason").fill("Stalling")
    console.context.set_offline(True)
    console.page.keyboard.press("Enter")
    console.is_told("The server cannot be reached.")
    console.context.set_offline(False)
    console.page.keyboard.press("Enter")
    console.is_told("The player is banned.")
    assert ok(operator.get(f"/v1/players/{players[0].id}"))["ban_reason"] == "Stalling"


def test_a_slip_loses_no_note_shortens_no_ban_and_gives_the_key_to_nobody(visit, operator, ann):
    path, until = f"/v1/players/{ann.id}", "2999-01-01T00:00:00.000Z"
    ok(operator.patch(path, {"banned_until": until, "ban_reason": "First"}))
    console = Console(visit(), f"player/{ann.id}")
    console.loaded().field("Note").fill("Mine")
    console.go("players/").search(OPERATOR_KEY)
    console.is_told("That holds the key")
    assert OPERATOR_KEY not in console.page.url

    ok(operator.patch(path, {"note": "Theirs"}))
    expect(console.go(f"player/{ann.id}").loaded().field("Note")).to_have_value("Mine")
    expect(console.page.get_by_text("This is not saved yet.")).to_be_visible()
    console.button("Save the note").click()
    console.is_told("Somebody has changed the note.")
    console.button("Save the note").press("Enter")
    console.is_told("The note is saved.")
    expect(console.page.get_by_text("This is not saved yet.")).to_be_hidden()

    def lose_the_answer(route):
        if route.request.method == "PATCH":
            route.fetch()
            route.abort()
        else:
            route.fallback()

    console.expects_failed_requests("net::ERR_")
    console.page.route(f"**{path}", lose_the_answer)
    console.loaded().button("Change the ban").click()
    console.field("Reason").fill("Second")
    console.page.keyboard.press("Enter")
    console.is_told("It may have been done all the same")
    console.page.keyboard.press("Escape")
    expect(console.section("Record")).to_contain_text(": Second")
    kept = ok(operator.get(path))
    assert (kept["note"], kept["banned_until"]) == ("Theirs\n\nMine", until)


@pytest.mark.parametrize(("database", "why"), [("None", "needs a database"), ("Down", "is not answering")])
def test_without_the_database_each_screen_shows_what_it_can(visit, api_with, database, why):
    api = api_with(operator_key=OPERATOR_KEY, **({"database_url": None} if database == "None" else {}))
    player = api.sign_up("Ann")
    player.create()
    ended = decided(Client(api.http, OPERATOR_KEY), player.create())
    visitor = served_by(visit(), api)
    visitor.expects_failed_requests("409|503")
    with patch("service.history.database.Database._run", side_effect=DatabaseDown("down")):
        console = Console(visitor)
        expect(console.fact("Database")).to_have_text(database)
        expect(console.fact("Running games")).to_have_text("1")
        expect(console.section("The last 30 days")).to_contain_text(why)
        expect(console.go("reports/").find("main")).to_contain_text(why)
        expect(console.go(f"game/{ended['id']}").seat_of("Ann")).to_contain_text("Won")
        console.open_player(player.id, "Ann")
        console.button("Ban").wait_for()
        expect(console.section("Companions")).to_contain_text(why)
        console.loaded()


def test_with_no_key_set_it_says_how_to_set_one(visit, audit, redis_server):
    with closing(Api(redis_server.url)) as api:
        console = Console(served_by(visit(), api), key=None)
        expect(console.find("main")).to_contain_text("export TRICKLOG_OPERATOR_KEY=")
        console.check(audit)
