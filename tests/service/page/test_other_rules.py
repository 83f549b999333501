"""Games that the page has never heard of, and house rules that change the order of a deal."""

import re

import pytest
from playwright.sync_api import expect

from tests.service.page.games import advance, move_next, played_out, seated
from tests.support.api import ok
from tests.support.serving import eventually
from tests.support.stacked import hands_with, rules_of

pytestmark = pytest.mark.slow


def test_call_break_is_set_up_played_scored_and_counted(visit, ann):
    visitor = visit(ann).open()
    visitor.find(".tile").filter(has_text="Call Break").click()
    visitor.find("summary").get_by_text("House rules").click()
    visitor.find("[name=deals]").fill("1")
    visitor.button("Play with these rules").click()
    expect(visitor.find(".bids button")).to_have_text([str(bid) for bid in range(1, 14)])
    expect(visitor.find(".trumps p")).to_have_text("Spades are trumps")
    visitor.play_the_deal()
    won = visitor.game()["last_deal"]["tricks"][0]
    line = "Bid made +30." if won >= 3 else "Bid missed −30."
    expect(visitor.find('.result [data-side="0"]')).to_contain_text(f"Bid 3, won {won}. {line}")

    eventually(lambda: ok(ann.get(f"/v1/players/{ann.id}/stats"))["items"], "the game to count")
    record = visitor.open("player/me").page.get_by_role("region", name="Call Break")
    expect(record.locator("dt")).to_have_text(
        ["Games won", "Forfeited", "Deals", "Contracts made", "Overtricks"]
    )


def test_two_players_discard_at_once_and_end_with_no_maker_no_trumps_and_no_nil(visit, audit, ann, ben):
    game = seated([ann, ben], "medley", setup={"dealer": 1})
    visitor = visit(ann).sit_at(game)
    dealt = visitor.cards()
    for card in dealt[:3]:
        expect(visitor.button("Discard")).to_be_disabled()
        visitor.press_card(card)
    ok(ben.move(game, {"type": "discard", "cards": ben.view(game)["hand"][:3]}))
    expect(visitor.find(".tally")).to_have_text(["Discarding", "Discarded"])
    visitor.button("Discard").click()
    visitor.button("Vote hearts").click()
    expect(visitor.seat("Ann")).to_contain_text("Vote hearts")
    assert (visitor.cards(), visitor.cards(".discards .fan > *")) == (dealt[3:], dealt[:3])
    ok(ben.move(game, {"type": "call", "call": "clubs"}))
    expect(visitor.find("[role=log] p").last).to_have_text("There are no trumps.")
    expect(visitor.find(".narrowing")).to_contain_text("You discarded ")
    visitor.button("0").click()
    expect(visitor.seat("Ann")).to_contain_text("Bid 0")
    ok(ben.move(game, {"type": "bid", "bid": 1}))
    expect(visitor.find(".trumps b")).to_have_text("No trumps")
    expect(visitor.find(".role")).to_have_text(["Vote hearts", "Vote clubs"])
    audit(visitor, ".hand .legal")
    for _ in range(4):
        move_next([ann, ben], game)
    expect(visitor.find('.result [data-side="0"]')).to_contain_text("Said “Vote hearts”, bid 0, won ")
    expect(visitor.find(".result")).to_contain_text("For being here +")


def test_a_nils_partner_sees_the_cards_before_passing_back(visit, four):
    game = seated(four, "spades", options={"nil_exchange": 2}, setup={"dealer": 3})
    for bid in (4, 3, 0, 2):
        move_next(four, game, type="bid", bid=bid)
    visitor = visit(four[0]).sit_at(game)
    expect(visitor.find(".tally")).to_have_text(["Bid 4", "Bid 3", "Nil, choosing", "Bid 2"])
    given = four[2].view(game)["hand"][:2]
    move_next(four, game, type="pass", cards=given)
    expect(visitor.find(".prompt p")).to_have_text("Choose 2 cards for Cy")
    expect(visitor.find(".note")).to_contain_text("Nil exchange: pass back")
    assert (len(visitor.cards()), sorted(visitor.cards(".received"))) == (15, sorted(given))
    visitor.move()
    expect(visitor.find("[role=log] p").last).to_have_text("The passed cards arrive.")
    expect(visitor.find(".tally")).to_have_text(["Won 0 of 4", "Won 0 of 3", "Nil", "Won 0 of 2"])


def test_a_deal_with_no_trumps_says_so_though_nobody_called_and_no_card_was_turned(visit, ann):
    visitor = visit(ann).sit_at(ann.create("hearts", options={"pass_direction": "none", "deals": 7}))
    expect(visitor.find(".trumps")).to_have_text("No trumps")
    visitor.button("Menu").click()
    expect(visitor.find("dialog")).to_contain_text("after 7 deals at the latest.")


def test_oh_hell_with_the_whole_pack_shows_the_dealers_card(visit, ann):
    view = advance(ann, ann.create("oh_hell", options={"hand_size": 13}, setup={"dealer": 0}), bool)
    visitor = visit(ann).sit_at(view)
    expect(visitor.find(".trumps .card")).to_be_visible()
    expect(visitor.find(".trumps small")).to_have_text("are trumps")
    assert view["turned"] in visitor.cards()
    assert (len(visitor.cards()), visitor.cards(".received")) == (13, [])


def test_dirty_ladys_queen_is_explained_at_the_pass_and_in_the_score(visit, ann):
    game = ann.create(
        "dirty_lady", setup={"deals": [hands_with(rules_of("dirty_lady"), "QS 3C 4D")], "seed": "q"}
    )
    visitor = visit(ann).sit_at(game)
    expect(visitor.find(".note")).to_have_text("In this game, whoever is dealt Q♠\ufe0e must keep it.")
    advance(ann, game, lambda view: view["last_deal"])
    visitor.page.reload()
    visitor.button("Score sheet").click()
    values = "Q♠ 13, A♥ 5, K♥ 4, Q♥ 3, J♥ 2, other hearts 1 each.".replace("♠", "♠\ufe0e").replace(
        "♥", "♥\ufe0e"
    )
    expect(visitor.find("dialog tfoot")).to_have_text(f"Penalty cards: {values}")


def test_a_score_is_explained_once_by_the_tables_own_house_rules(visit, ann):
    options = {"deals": 2, "bag_limit": 1, "bag_penalty": 7, "ten_for_200": True}
    game, _ = played_out(ann, "spades", **options)
    visitor = visit(ann).open(f"replay/{game['id']}")
    visitor.button("Score sheet").click()
    key = visitor.find("dialog tfoot small")
    expect(key.filter(has_text="Too many bags")).to_have_text(re.compile("7 off for every 1 collected"))
    expect(key.filter(has_text="Contract made")).to_contain_text("10 for each trick bid. A side that bids 10")
