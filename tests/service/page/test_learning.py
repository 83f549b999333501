import pytest
from playwright.sync_api import expect

from tests.service.page.games import advance, following_suit, plays_of
from tests.support.api import ok
from tests.support.serving import eventually

pytestmark = pytest.mark.slow


def test_a_learner_takes_a_hint_for_a_pass_and_takes_the_pass_back(visit, ann):
    visitor = visit(ann).open()
    visitor.find(".tile").filter(has_text="Hearts").click()
    visitor.field("Learning").check()
    visitor.button("Play").click()
    assert visitor.asked() == "pass"
    game, dealt = visitor.game(), visitor.cards()
    visitor.button("Hint").click()
    expect(visitor.find(".prompt p")).to_contain_text("Hint: pass ")
    hint = ok(ann.post(f"/v1/games/{game['id']}/hint"))
    assert sorted(visitor.cards(".hand .raised")) == sorted(hint["move"]["cards"])
    assert visitor.sideways_scroll() == 0
    visitor.button("Pass").click()
    expect(visitor.find(".hand .received")).to_have_count(3)

    visitor.button("Undo").dblclick()
    expect(visitor.button("Pass")).to_be_visible()
    assert visitor.cards() == dealt
    assert [listed["id"] for listed in ok(ann.get("/v1/games"))["items"]] == [visitor.game()["id"]]
    visitor.page.go_back()
    expect(visitor.field("Learning")).to_be_visible()


def test_undo_takes_back_only_the_card_that_waits_and_shows_no_end(visit, ann):
    game = advance(ann, following_suit(ann, aids=True), lambda view: view["last_trick"])
    visitor, held = visit(ann).without_sockets().sit_at(game), []
    visitor.page.evaluate(
        """() => new MutationObserver(() => (window.ended ||= Boolean(document.querySelector(".result"))))
          .observe(document.body, {childList: true, subtree: true})"""
    )
    places = [visitor.button(name).bounding_box() for name in ("Undo", "Hint")]
    visitor.page.route("**/moves", lambda route: held.append(route), times=1)
    visitor.press_card(game["legal"]["cards"][0])
    expect(visitor.find(".prompt p")).to_contain_text("waiting for the connection")
    assert [visitor.button(name).bounding_box() for name in ("Undo", "Hint")] == places

    def answer_late(route):
        answer = route.fetch()
        expect(visitor.find("#notice")).to_have_text("Waiting for the server…")
        route.fulfill(response=answer)

    visitor.page.route("**/undo", answer_late, times=1)
    visitor.button("Undo").click()
    held[0].continue_()
    visitor.page.wait_for_url(lambda url: game["id"] not in url)
    assert visitor.asked() == "play"
    assert visitor.game()["hand"] == game["hand"]
    assert visitor.page.evaluate("window.ended") is False


@pytest.mark.parametrize("is_reloaded", [True, False])
def test_a_table_that_did_not_hear_the_answer_to_an_undo_finds_the_new_game(visit, ann, is_reloaded):
    game = following_suit(ann, aids=True)
    visitor, held = visit(ann).sit_at(game), []
    other = visitor if is_reloaded else visit(ann).sit_at(game)
    visitor.page.route("**/undo", lambda route: held.append(route.fetch().json()), times=1)
    visitor.button("Undo").click()
    eventually(lambda: visitor.page.title() and held, "the undo to be made")
    if is_reloaded:
        visitor.page.reload()
    other.page.wait_for_url(lambda url: held[0]["id"] in url)
    assert other.asked() == "bid"


def test_an_undo_that_waits_through_an_outage_shows_one_message_and_its_loss_is_told(visit, ann):
    visitor = visit(ann).without_sockets()
    visitor.expects_failed_requests("net::ERR_")
    visitor.page.route("**/events?*", lambda route: route.abort())
    visitor.page.route("**/undo", lambda route: None)
    visitor.sit_at(following_suit(ann, aids=True)).button("Undo").click()
    visitor.is_told("Waiting for the server…")
    expect(visitor.find(".offline p")).to_be_visible()
    assert visitor.find("#notice p").is_hidden()
    visitor.page.reload()
    visitor.is_told("nothing was taken back")


def test_the_coach_speaks_while_its_hint_waits_quietly_for_a_busy_server(visit, ann):
    visitor = visit(ann).stop_clock().open()
    visitor.expects_failed_requests("503")
    visitor.page.evaluate("localStorage.removeItem('tricklog.coach')")
    held = []
    visitor.page.route("**/hint", lambda route: held.append(route), times=1)
    visitor.sit_at(ann.create("hearts", aids=True))
    eventually(lambda: visitor.page.title() and held, "the hint to be asked for")
    visitor.page.clock.run_for(2000)
    expect(visitor.find(".prompt p")).to_have_text("Pick the cards to give away, then Pass.")
    assert visitor.find("body").get_attribute("data-told") is None
    held[0].fulfill(status=503)
    visitor.page.clock.resume()
    expect(visitor.find(".prompt p")).to_contain_text("Hint: pass")


def test_only_the_first_deal_of_a_learner_is_coached_unless_they_ask(visit, ann):
    visitor = visit(ann).sit_at(ann.create("hearts"))
    visitor.expects_failed_requests("409")  # A hint that comes after its turn.
    visitor.page.evaluate("localStorage.removeItem('tricklog.coach')")
    visitor.page.reload()
    assert (visitor.asked(), visitor.find(".coach").count()) == ("pass", 0)

    game = ann.create("oh_hell", aids=True, options={"hand_size": 2}, setup={"dealer": 3})
    hint = ok(ann.post(f"/v1/games/{game['id']}/hint"))
    expect(visitor.sit_at(game).find(".why")).to_have_text(hint["why"])
    expect(visitor.find(".coach")).to_contain_text("Bid the tricks")
    visitor.find(".hinted").click()
    expect(visitor.find(".prompt p")).to_contain_text("You lead: tap a card to start the trick. Hint: play")
    visitor.button("Undo").click()
    visitor.find(".hinted").click()
    visitor.play_the_deal()
    expect(visitor.find(".undo")).to_be_hidden()  # The summary may reach its place.
    visitor.button("Continue").click()
    assert (visitor.asked(), visitor.find(".coach").count()) == ("bid", 0)

    visitor.sit_at(ann.create("hearts", aids=True))
    expect(visitor.button("Pass")).to_be_visible()
    assert visitor.find(".coach").count() == 0
    place = visitor.button("Undo").bounding_box()
    visitor.button("Menu").click()
    visitor.field("Coach me in this deal").check()
    visitor.button("Close").click()
    expect(visitor.find(".hand .raised")).to_have_count(3)
    assert visitor.button("Undo").bounding_box() == place
    visitor.button("Stop coaching").click()
    expect(visitor.find(".prompt p")).to_contain_text("Choose 3 cards for")
    visitor.page.reload()
    expect(visitor.button("Hint")).to_be_visible()


def test_a_hint_names_a_card_without_playing_it_and_goes_with_the_turn(visit, ann):
    game = following_suit(ann, aids=True)
    visitor = visit(ann).sit_at(game)
    visitor.page.keyboard.press("h")
    expect(visitor.find(".prompt p")).to_contain_text("Hint: play 2♣")
    assert (visitor.cards(".hand .raised"), plays_of(ann, game)) == (["2C"], [])
    visitor.press_card("3C")
    expect(visitor.find(".hand .raised")).to_have_count(0)
    expect(visitor.find(".prompt p")).not_to_contain_text("Hint")


def test_a_hinted_bid_is_marked_and_its_reason_is_announced_and_moves_and_covers_no_button(visit, ann):
    game = ann.create(aids=True, setup={"dealer": 3})
    hint, visitor = ok(ann.post(f"/v1/games/{game['id']}/hint")), visit(ann).sit_at(game)
    assert visitor.asked() == "bid"
    buttons = visitor.find(".prompt button, .bids button, .hand button")
    places = "(all) => all.map((one) => one.getBoundingClientRect().toJSON())"
    before = buttons.evaluate_all(places)
    visitor.page.keyboard.press("h")
    expect(visitor.find("[role=status] .why")).to_have_text(hint["why"])
    expect(visitor.find(".hinted")).to_have_text(str(hint["move"]["bid"] or "Nil"))
    assert buttons.evaluate_all(places) == before
    box, panel = (visitor.find(part).bounding_box() for part in (".prompt p", ".bids"))
    reason, hand = (visitor.find(part).bounding_box() for part in (".why", ".hand"))
    assert panel["y"] + panel["height"] <= box["y"] <= reason["y"]
    assert reason["y"] + reason["height"] <= hand["y"]


def test_there_is_nothing_to_undo_at_first_and_no_aid_in_an_ordinary_game(visit, ann):
    visitor = visit(ann).sit_at(ann.create(aids=True))
    visitor.expects_failed_requests("409")
    visitor.button("Undo").click()
    visitor.is_told("You have made no move")
    visitor.sit_at(ann.create("hearts"))
    assert visitor.asked() == "pass"
    assert visitor.button("Hint").count() == visitor.button("Undo").count() == 0
