import random

import pytest

from domain.cards import RANKS
from domain.creation import Setup
from domain.dealing.shuffle import cut_for_dealer, shuffled
from domain.events import Line
from domain.visibility import knowledge, view
from tests.support.stacked import choice, finish_deal, refusal, rules_of
from tests.support.tables import Table

SUITED = tuple(tuple(rank + suit for rank in RANKS) for suit in "CDHS")


def test_the_last_card_is_the_dealers_everyone_sees_it_and_play_starts_with_no_bids():
    game = Table("whist").game
    deal, shown = game.deal, view(game, "g", None, {})
    last = shuffled(game.rules.pack, "seed", 1)[-1]
    assert last in deal.hands[deal.dealer]
    assert (shown["turned"], shown["trump"], shown["phase"]) == (last, last[1], "playing")
    assert (shown["to_move"], shown["contracts"], shown["bags"]) == ([(deal.dealer + 1) % 4], [], [])
    assert knowledge(game, deal.to_move[0]).turned_seat == deal.dealer


def test_the_turned_suit_takes_every_trick_and_each_above_six_scores():
    table = Table("whist", setup=Setup(dealer=1, deals=(SUITED,), turned=("2D",)))
    assert len(choice(table).cards) == 13
    scored = finish_deal(table)
    assert (scored.tricks, scored.lines) == ((0, 13, 0, 0), (Line(1, None, "tricks", 7),))
    assert table.game.winners == (1,)


@pytest.mark.parametrize("target", [1, 5, 12])
def test_only_the_side_with_more_tricks_scores_and_the_first_to_the_target_wins(target):
    table = Table("whist", options={"target": target}).play_out(random.Random(target))
    sheet = [recorded.event for recorded in table.log if recorded.event.type == "deal_scored"]
    for scored in sheet:
        assert scored.points == tuple(max(sum(scored.tricks[side::2]) - 6, 0) for side in (0, 1))
        assert (max(scored.scores) >= target) == (scored is sheet[-1])


def test_the_turned_card_must_be_that_of_each_deals_own_dealer():
    setup = Setup(dealer=3, deals=(SUITED, SUITED), turned=("2S", "3S"))
    (fault,) = refusal(Table, "whist", setup=setup).faults
    assert fault.pointer == "/setup/turned/1"
    assert fault.detail == "The turned card is the dealer's (seat 0), and cannot be 3S: seat 3 holds it."


@pytest.mark.parametrize("seat", range(4))
def test_with_no_dealer_named_the_turned_card_says_who_deals_unless_a_given_seed_cuts(seat):
    cards = {"deals": (SUITED,), "turned": (SUITED[seat][0],)}
    assert Table("whist", setup=Setup(**cards)).game.deal.dealer == seat
    seeded = Setup(seed="club night", **cards)
    if seat == cut_for_dealer(rules_of("whist").pack, "club night", 4):
        assert Table("whist", setup=seeded).game.deal.dealer == seat
    else:
        assert refusal(Table, "whist", setup=seeded).faults[0].pointer == "/setup/turned/0"
