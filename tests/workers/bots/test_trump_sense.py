"""`normal` in Spades, Oh Hell and Whist: the order of its trumps, the last tricks, and the game's end."""

import random

import pytest

from domain.frozen import replace
from domain.moves import Bid, Play
from tests.workers.bots.positions import ending, set_table, to_move
from workers.bots import choose
from workers.bots.card_memory import CardMemory
from workers.bots.normal.last_tricks import work_out


def move(known, **changes):
    return choose("normal", replace(known, **changes), random.Random(1))


def oh_hell(hands, moves="", scores=None, **options):
    """Diamonds are trumps."""
    size = max(len(hand.split()) for hand in hands)
    return to_move(set_table("oh_hell", hands, moves, {"hand_size": size} | options, scores, turned="2D"))


def last_two(hand, trick, out, won):
    """Seat 3 at Whist, with spades for trumps."""
    known = ending("whist", hand, trick, (0, 0), won=won, out=out)
    return replace(known, trump="S", rules=known.rules.under("S"))


@pytest.mark.parametrize("players", [3, 4, 6])
@pytest.mark.parametrize("hand", ["AD 5D", "QD 3D", "AD TD 4D", "KD 9D 6D 3D"])
def test_needing_every_trick_it_leads_trumps_from_the_top(hand, players):
    bids = f"{len(hand.split())} 1" + " 0" * (players - 2)
    assert move(oh_hell([hand, *[""] * (players - 1)], bids)) == Play(hand[:2])


@pytest.mark.parametrize(
    ("hand", "bid", "losers"),
    [("AD 9S", 1, "9S"), ("AD 4D", 1, "4D"), ("AD KD 7H", 2, "7H"), ("AD 6C 8H", 1, "6C 8H")],
)
def test_needing_only_its_sure_trumps_it_leads_a_loser_first(hand, bid, losers):
    assert move(oh_hell([hand, "", "", ""], f"{bid} 0 0 0")).card in losers.split()


@pytest.mark.parametrize(
    ("hand", "bids", "fewest"),
    [("AD", "1 1 1", 1), ("AD 3C", "2 2 1", 1), ("AD 3C", "1 0 0", 2), ("AD KD 3C", "3 2 3", 2)],
)
def test_it_does_not_bid_under_its_sure_trumps_whatever_the_others_bid(hand, bids, fewest):
    assert move(oh_hell(["", "", "", hand], bids)).bid >= fewest


@pytest.mark.parametrize("trumps", ["QD JD TD 9D 8D 7D", "JD 8D 6D 5D", "QD"])
def test_at_whist_it_draws_no_trumps_that_only_its_partner_can_hold(trumps):
    partners = " ".join(rank + "D" for rank in "3456789TJQ" if rank + "D" not in trumps)
    hands = [f"AD KD {trumps}", "2C 3C", partners, "2D 4C"]
    table = set_table("whist", hands, "AD 2C 3D 2D KD 3C 4D 4C", turned="2D")
    assert move(to_move(table)).card[1] != "D"


def test_the_last_tricks_are_worked_out():
    """To trump with the ace leaves the three to fall to the king, and the three leaves the ace a trick."""
    known = last_two("AS 3S", "KH 4H 5H", "KS QS JS", won=(3, 3, 2, 3))
    tricks = work_out(known, CardMemory(known), ["AS", "3S"], lambda takers: takers.count(3))
    assert tricks == pytest.approx({"AS": 1, "3S": 2})


def test_at_whist_it_plays_for_as_many_tricks_as_the_game_needs():
    """The low club is likelier to make one more trick, and the queen to make both."""
    known = last_two("QH 3C", "", "KC AH KH 5H 4H 3H", won=(2, 4, 2, 3))
    assert move(known) == move(known, scores=(0, 3)) == Play("3C")
    assert move(known, scores=(0, 2)) == Play("QH")
    assert move(known, scores=(0, 2), for_lead=True) == Play("3C")


def test_the_last_bid_of_oh_hell_is_a_gamble_if_nothing_else_wins():
    hands = ["KS", "", "", ""]
    assert move(oh_hell(hands, scores=(20, 21, 0, 0))) == Bid(1)
    assert move(oh_hell(hands, scores=(25, 20, 0, 0))) == Bid(0)
    assert move(oh_hell(hands, scores=(20, 21, 0, 0)), for_lead=True) == Bid(0)


def test_it_gives_up_its_own_bid_only_to_set_the_seat_that_would_win_the_game():
    def card(own_score, deals=1, **changes):
        hands, moves = ["QH AD", "3H", "4H", "KH 2H"], "2 0 1 0 QH 3H 4H"
        return move(oh_hell(hands, moves, (20, 0, 0, own_score), deals=deals), **changes)

    assert card(21) == Play("KH")
    assert card(30) == card(21, deals=3) == card(21, for_lead=True) == Play("2H")
