"""The hidden hands that the search imagines."""

import random
from collections import Counter
from contextlib import suppress

import pytest

from domain.cards import RANKS
from domain.frozen import put, replace
from domain.moves import Pass
from domain.refusals import IllegalMove
from tests.workers.bots.positions import (
    KERNEL_TABLES,
    assert_possible,
    decisions,
    random_table,
    set_table,
    to_move,
)
from workers.bots.card_memory import plays
from workers.bots.position import Position

pytestmark = pytest.mark.slow


def imagined(known, count, seed=1):
    position = Position(known, random.Random(seed), to_win=False)
    worlds = position.worlds(count, 10)[:, : known.rules.players].tolist()
    return [[position.tables.cards(hand) for hand in world] for world in worlds]


def passes_for(known, hands):
    """Passes that may have led to these hands. In an exchange only the number of spades matters."""
    held = [[*hand, *(card for by, card, _ in plays(known) if by == seat)] for seat, hand in enumerate(hands)]
    passed, givers = [()] * len(hands), [seat for seats in known.exchanged for seat in seats]
    count, rules = known.rules.pass_count, known.rules
    for giver in givers:
        receiver = (giver + known.pass_offset) % len(hands)
        cards = tuple(card for card in held[receiver] if card not in rules.unpassable)[:count]
        passed[giver] = (
            known.passed if giver == known.seat else known.received if receiver == known.seat else cards
        )
    theirs = [seat for seat in givers if (seat - known.seat) % 2]
    if not (rules.has_bids and theirs):
        return [passed]

    def gifts(cards):
        spades_last = sorted(cards, key=lambda card: rules.suit_of[card] == "S")
        return {
            rules.sort(spades_last[:plain] + spades_last[::-1][: count - plain]) for plain in range(count + 1)
        }

    nil, partner = theirs
    return [
        put(put(passed, partner, back), nil, first)
        for back in gifts(held[nil])
        for first in gifts([*held[partner], *back])
    ]


def is_possible(table, known, hands, passed):
    with suppress(IllegalMove):
        assert_possible(table, known, hands, passed, [()] * len(hands))
        return True


@pytest.mark.parametrize(
    ("variant", "players", "fixed"),
    [(variant, players, {}) for variant, players in KERNEL_TABLES]
    + [("spades", 4, {"bidding": style, "nil_exchange": 0}) for style in ("whiz", "mirror")]
    + [("spades", 4, {"bidding": style, "nil_exchange": 2}) for style in ("whiz", "suicide")]
    + [("spades", 4, {"blind_nil": True, "blind_nil_deficit": 0, "nil_exchange": cards}) for cards in (0, 4)]
    + [("oh_hell", 4, {"hand_size": 13, "sequence": "down"})]
    + [("hearts", 4, {"must_break": True, "first_trick_points": False})]
    + [("hearts", 4, {"must_break": True, "queen_breaks": True, "pass_direction": "across"})],
)
def test_every_world_could_be_the_real_one(variant, players, fixed):
    rng = random.Random(f"{variant}{players}{fixed}")
    for _ in range(2):
        table = random_table(variant, players, rng, deals=1, **fixed)
        for _seq, known, _move in decisions(table, "random", rng):
            for hands in imagined(known, 2):
                assert any(is_possible(table, known, hands, passed) for passed in passes_for(known, hands))


@pytest.mark.parametrize("nil", [0, 1])
def test_a_mirror_bid_counts_the_spades_held_before_the_exchange(nil):
    hands = ["", "2S 3S 4S 5S", "6S 7S 8S 9S", "TS JS QS KS AS"]
    hands[0], hands[nil] = hands[nil], " ".join(rank + "H" for rank in RANKS)
    bids = " ".join(str(hand.count("S")) for hand in hands)
    table = set_table("spades", hands, bids, {"bidding": "mirror", "nil_exchange": 2, "deals": 1})
    table.move(nil, Pass(("2H", "3H")))
    table.move(nil + 2, Pass(("2H", hands[nil + 2][:2])))
    for _seq, known, _move in decisions(table, "random", random.Random(1)):
        for world in imagined(known, 2):
            assert any(is_possible(table, known, world, passed) for passed in passes_for(known, world))


def test_a_penalty_card_on_the_first_trick_shows_a_hand_of_nothing_else():
    table = set_table("hearts", ["2C", "QS 3H 4H 5H 6H 7H 8H 9H TH JH QH KH AH", "", ""], "2C 3H")
    assert all(card[1] == "H" or card == "QS" for hands in imagined(to_move(table), 50) for card in hands[1])


def test_with_no_evidence_a_card_is_as_likely_in_one_hand_as_another():
    worlds = imagined(to_move(set_table("spades", ["2S", "AS", "", ""])), 3000)
    holders = Counter(seat for hands in worlds for seat, hand in enumerate(hands) if "AS" in hand)
    assert all(800 < holders[seat] < 1200 for seat in (1, 2, 3))


def test_an_unseen_card_is_as_often_undealt_as_the_size_of_the_hands_makes_it():
    known = to_move(set_table("oh_hell", ["2S", "AS", "", ""], options={"hand_size": 5}, turned="3S"))
    held = sum("AS" in hand for hands in imagined(known, 3000) for hand in hands)
    assert held / 3000 == pytest.approx(15 / 46, abs=0.06)


def test_a_bid_of_one_with_one_card_is_taken_for_a_trump():
    def trumps(bid):
        table = set_table("oh_hell", ["", "", "", ""], f"0 {bid}", {"hand_size": 1}, turned="3S")
        return sum(hands[1][0][1] == "S" for hands in imagined(to_move(table), 1000)) / 1000

    assert trumps(0) < 0.2 < 0.5 < trumps(1)


def test_the_high_trumps_are_put_with_the_high_bid_and_not_with_the_nil():
    worlds = imagined(to_move(set_table("spades", ["AS KS", "", "", "2S 3S 4S"], "7 0 2")), 1000)
    holders = Counter(seat for hands in worlds for seat, hand in enumerate(hands) if "AS" in hand)
    assert holders[0] > 600
    assert holders[1] < 30


def passed_to_seat_0(cards, direction):
    """What seat 0 knows on lead, once it has been passed these cards, and who passed them."""
    giver = {"left": 3, "right": 1}[direction]
    hands = ["2C 3C 4C 5C 2H 3H 4H 5H 2D 3D 2S 3S 4S", "", "", ""]
    hands[giver] = cards
    table = set_table("hearts", hands, options={"pass_direction": direction})
    for seat, hand in enumerate(table.game.deal.hands):
        table.move(seat, Pass(tuple(cards.split()) if seat == giver else hand[1:4]))
    return to_move(table), giver


@pytest.mark.parametrize("direction", ["left", "right"])
@pytest.mark.parametrize(("cards", "suit"), [("5D 7D 9D", "D"), ("QS KS AS", "S")])
def test_a_seat_that_passed_a_suit_is_thought_to_be_short_of_it(cards, suit, direction):
    known, giver = passed_to_seat_0(cards, direction)

    def length(known):
        return sum(card[1] == suit for hands in imagined(known, 1500) for card in hands[giver]) / 1500

    assert length(known) < length(replace(known, received=())) - 0.2
