"""The table carries on when the network or the server lets it down."""

import pytest
from playwright.sync_api import expect

from tests.service.page.games import advance, arranged, following_suit, plays_of
from tests.support.api import ok
from tests.support.serving import eventually

pytestmark = pytest.mark.slow


def shows(visitor, view):
    expect(visitor.find(".playing")).to_have_attribute("data-version", str(view["version"]))
    assert visitor.cards() == arranged(view["hand"])
    assert visitor.cards(".play") == [play["card"] for play in view["trick"]]


def next_turn(player, game):
    return advance(player, game, lambda view: len(view["hand"]) < len(game["hand"]))


def test_a_dropped_connection_resumes_with_what_was_missed(visit, relay, ann):
    game = following_suit(ann)
    visitor = visit(ann, url=relay.url).sit_at(game)
    visitor.expects_failed_requests("net::ERR_")
    game = next_turn(ann, game)
    shows(visitor, game)

    relay.cut()
    expect(visitor.find(".offline")).to_contain_text("Connection lost")
    game = next_turn(ann, game)
    relay.mend()
    shows(visitor, game)
    expect(visitor.find(".offline")).to_be_empty()
    expect(visitor.page.get_by_role("log").get_by_text("took trick 2.")).to_have_count(1)


def test_a_move_made_while_disconnected_is_sent_once_the_connection_is_back(visit, relay, ann):
    game = following_suit(ann)
    visitor = visit(ann, url=relay.url).sit_at(game)
    visitor.expects_failed_requests("net::ERR_")
    relay.cut()
    with visitor.page.expect_event("requestfailed", lambda request: request.url.endswith("/moves")):
        visitor.press_card("3C")
    relay.mend()
    expect(visitor.page.get_by_role("log")).to_contain_text("You played 3 of clubs.")
    assert plays_of(ann, game) == ["3C"]


def test_a_waiting_move_outlasts_a_long_outage_and_a_reload_and_is_made_once(visit, ann):
    game = following_suit(ann)
    visitor, keys = visit(ann).without_sockets(), []
    visitor.expects_failed_requests("net::ERR_")
    visitor.page.clock.install()

    def drop(route):
        keys.append(route.request.headers["idempotency-key"])
        route.abort()

    visitor.page.route("**/moves", drop)
    visitor.sit_at(game).press_card("3C")
    eventually(lambda: visitor.page.clock.fast_forward(7000) or len(keys) > 14, "over 42 s of attempts")
    visitor.page.reload()
    expect(visitor.find(".prompt p")).to_have_text("Your move is waiting for the connection…")
    assert visitor.cards(".hand .raised") == ["3C"]
    with visitor.page.expect_response("**/moves") as answer:
        visitor.page.unroute("**/moves")
    assert set(keys) == {answer.value.request.headers["idempotency-key"]}
    assert (visitor.asked(), plays_of(ann, game)) == ("play", ["3C"])
    assert keys[0] not in visitor.page.evaluate("JSON.stringify(localStorage)")


def test_a_waiting_move_whose_turn_has_gone_is_not_made_and_the_player_is_told(visit, ann):
    game = following_suit(ann)
    visitor = visit(ann).without_sockets()
    visitor.expects_failed_requests("net::ERR_|409")
    visitor.page.route("**/moves", lambda route: route.abort())
    visitor.sit_at(game).press_card("3C")
    visitor.page.goto("about:blank")
    visitor.page.unroute("**/moves")
    ok(ann.move(game, {"type": "play", "card": "2C"}))
    visitor.sit_at(game).is_told("so it was not made")
    assert (visitor.asked(), plays_of(ann, game)) == ("play", ["2C"])


def test_an_outage_skips_no_summary_and_the_score_sheet_opens_during_it(visit, relay, ann):
    game = ann.create("oh_hell", options={"hand_size": 4})
    game = advance(ann, game, lambda view: view["deal"] == 3 and view["phase"] == "playing")
    visitor = visit(ann, url=relay.url)
    visitor.expects_failed_requests("net::ERR_")
    with visitor.page.expect_request_finished(lambda request: "type=deal_scored" in request.url):
        visitor.sit_at(game)
    relay.cut()
    expect(visitor.find(".offline")).to_contain_text("Connection lost")
    visitor.button("Score sheet").click()
    expect(visitor.find("dialog .deal")).to_contain_text(["Deal 2", "Deal 1"])
    visitor.button("Close").click()
    advance(ann, game, lambda view: view["deal"] == 4)
    relay.mend()
    expect(visitor.page.get_by_role("group", name="Deal 3")).to_be_visible()
    visitor.button("Continue").click()
    assert visitor.asked() == "bid"


def test_a_move_whose_answer_is_lost_is_sent_again_with_the_same_key(visit, ann):
    game = following_suit(ann)
    visitor, sent = visit(ann).without_sockets().sit_at(game), []
    visitor.expects_failed_requests("net::ERR_")

    def lose_the_first_answer(route):
        sent.append((route.request.headers["idempotency-key"], route.request.post_data_json))
        answer = route.fetch()
        route.abort() if len(sent) == 1 else route.fulfill(response=answer)

    visitor.page.route("**/moves", lose_the_first_answer)
    with visitor.page.expect_response("**/moves") as answer:
        visitor.press_card("3C")
    assert answer.value.headers["idempotent-replayed"] == "true"
    assert sent == [(sent[0][0], {"type": "play", "card": "3C", "seen_version": game["version"]})] * 2
    assert visitor.asked() == "play"
    assert plays_of(ann, game) == ["3C"]


def test_the_table_is_loaded_again_when_history_has_changed(visit, ann):
    game = following_suit(ann)
    visitor = visit(ann)
    elsewhere = {"items": [{"view": game}], "event_id": f"{game['version']}-00000000"}
    visitor.page.route("**/events?*", lambda route: route.fulfill(json=elsewhere), times=1)
    visitor.sit_at(game)
    visitor.is_told("record of this game has changed")
    shows(visitor, next_turn(ann, game))


def test_a_revoked_token_signs_the_player_out_and_hides_their_hand(visit, ann):
    game = following_suit(ann)
    visitor = visit(ann).sit_at(game)
    visitor.expects_failed_requests("401")
    (token,) = ok(ann.get("/v1/players/me/tokens"))["items"]
    ok(ann.delete(f"/v1/players/me/tokens/{token['id']}"), 204)
    visitor.is_told("You have been signed out.")
    expect(visitor.find("h1")).to_contain_text("Watching")
    assert visitor.cards() == []
    assert ann.token not in visitor.page.evaluate("JSON.stringify(localStorage)")


def test_a_screen_that_could_not_be_fetched_opens_at_the_next_try(visit, ann):
    visitor = visit(ann)
    visitor.expects_failed_requests("net::ERR_")
    visitor.page.route("**/play/stage.js", lambda route: route.abort(), times=1)
    visitor.open(f"game/{ann.create()['id']}")
    expect(visitor.find("main [role=alert]")).to_contain_text("could not be loaded. Check your connection")
    visitor.button("Try again").click()
    expect(visitor.find(".bids")).to_be_visible()


@pytest.mark.parametrize("fragment", ["", "leaderboard/spades"])
def test_a_screen_opened_offline_blames_the_connection_and_is_whole_once_it_is_back(visit, ann, fragment):
    visitor = visit(ann).without_sockets().sit_at(ann.create())
    visitor.expects_failed_requests("net::ERR_")
    visitor.context.set_offline(True)
    visitor.open(fragment)
    if fragment:
        expect(visitor.find("main [role=alert]")).to_contain_text("The connection is lost")
        visitor.button("Try again").click()
        visitor.is_told("The connection is lost")
    else:
        expect(visitor.my_games()).to_contain_text("Connection lost")
        expect(visitor.page.get_by_text("Your games will be kept here.")).to_be_hidden()
        assert visitor.find("h1 img").evaluate("(logo) => logo.naturalWidth") > 0
    visitor.context.set_offline(False)
    expect(visitor.find("h1")).to_contain_text("Leaderboard" if fragment else "tricklog")
    expect(visitor.button("Challenge friends")).to_have_count(0 if fragment else 1)


def test_a_box_that_could_not_be_fetched_comes_once_the_connection_is_back(visit, ann):
    visitor = visit(ann)
    visitor.expects_failed_requests("net::ERR_")
    visitor.page.route("**/home_box.js", lambda route: route.abort())
    visitor.page.route(
        "**/", lambda route: route.abort() if route.request.method == "HEAD" else route.fallback()
    )
    visitor.open().is_told("The connection is lost")
    visitor.page.unroute_all()
    expect(visitor.button("Organise a tournament")).to_be_visible()


def test_a_move_into_a_silent_connection_is_shown_as_waiting_and_sent_again(visit, ann):
    game = following_suit(ann)
    visitor, unanswered = visit(ann).without_sockets().stop_clock(), []
    visitor.expects_failed_requests("net::ERR_")
    for address in ("**/events?*", "**/moves"):
        visitor.page.route(address, lambda route: unanswered.append(route), times=1)
    visitor.sit_at(game).press_card("3C")
    visitor.page.clock.run_for(1000)
    expect(visitor.find(".prompt p")).to_have_text("Your move is waiting for the connection…")
    assert "Your turn" not in visitor.page.title()
    eventually(lambda: visitor.page.title() and len(unanswered) == 2, "both requests to be held")
    visitor.page.clock.fast_forward(15_000)
    visitor.page.clock.resume()
    expect(visitor.page.get_by_role("log")).to_contain_text("You played 3 of clubs.")
    assert (len(unanswered), plays_of(ann, game)) == (2, ["3C"])
