import pytest
from playwright.sync_api import expect

from tests.service.page.games import following_suit, plays_of
from tests.support.api import ok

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
