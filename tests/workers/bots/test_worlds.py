"""The hidden hands that the search imagines."""

import random
from collections import Counter

import pytest

from domain.commands import MakeMove
from domain.decide import decide
from domain.events import DealStarted
from domain.evolve import evolve
from domain.frozen import replace
from domain.moves import Pass
from tests.workers.bots.positions import TABLES, decisions, random_table, set_table, to_move
from workers.bots.card_memory import plays
from workers.bots.position import Position

pytestmark = pytest.mark.slow


def imagined(known, count, seed=1):
    position = Position(known, random.Random(seed), to_win=False)
    worlds = position.worlds(count, 10)[:, : known.rules.players].tolist()
    return [[position.tables.cards(hand) for hand in world] for world in worlds]


def assert_possible(start, made, known, hands):
    """The domain accepts every bid and play so far from these hands."""
    whole = [[*hand, *(c for s, c, _ in plays(known) if s == seat)] for seat, hand in enumerate(hands)]
    assert len({card for hand in whole for card in hand}) == known.hand_size * len(hands)
    holders = [seat for seat, hand in enumerate(whole) if known.turned in hand]
    assert holders == ([] if known.turned_seat is None else [known.turned_seat])
    assert {len(hand) for hand in whole} == {known.hand_size}
    sorted_hands, unseen = tuple(map(known.rules.sort, whole)), known.rules.blind_seats(start.scores)
    game = evolve(start, DealStarted(1, known.dealer, sorted_hands, 0, unseen, known.turned))
    for seat, move in made:
        game, _ = decide(game, MakeMove(seat, move))


@pytest.mark.parametrize(
    ("variant", "players", "fixed"),
    [(variant, players, {}) for variant, players in TABLES]
    + [("spades", 4, {"bidding": style}) for style in ("whiz", "mirror")]
    + [("spades", 4, {"blind_nil": True}), ("hearts", 4, {"must_break": True, "first_trick_points": False})]
    + [("hearts", 4, {"must_break": True, "queen_breaks": True, "pass_direction": "across"})],
)
def test_every_world_could_be_the_real_one(variant, players, fixed):
    rng = random.Random(f"{variant}{players}{fixed}")
    for _ in range(2):
        table = random_table(variant, players, rng, deals=1, **fixed)
        start, made = table.game, []
        for _seq, known, move in decisions(table, "random", rng):
            for hands in imagined(known, 2):
                assert hands[known.seat] == known.hand or known.legal.type == "blind"
                unplayed = set(known.passed) - {card for _, card, _ in plays(known)}
                assert unplayed <= set(hands[(known.seat + known.pass_offset) % players])
                assert_possible(start, made, known, hands)
            if move.type != "pass":
                made.append((known.seat, move))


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
