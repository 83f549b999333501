"""The plays that look foolish: which they are, and that `strong` keeps from them."""

import random

import pytest

from tests.workers.bots.positions import ending, recorded, set_table, to_move
from workers.bots import choose
from workers.bots.families import family_of
from workers.bots.habits import chances

pytestmark = pytest.mark.slow


SHORT = {"won": (3, 2, 3, 2), "bids": (3, 3, 3, 3), "bags": (0, 0)}


def habits(known):
    return {name: " ".join(cards) for name, cards in chances(family_of(known.rules).habits, known).items()}


def choices(name, effort):
    return {choose("strong", recorded(name), random.Random(seed), effort).card for seed in range(8)}


@pytest.mark.parametrize("effort", [1, 0.02])
def test_strong_plays_what_a_good_player_expects(effort):
    assert {card[1] for card in choices("leave_partners_winner", effort)} == {"C"}
    assert choices("trump_low_when_last", effort) == {"8S"}
    assert choices("take_a_needed_trick_beside_a_nil", effort) == {"4S"}


def test_a_clear_gain_outweighs_a_habit():
    """Seat 3's trumps make the contract anyway, and to ruff its partner's ace saves a bag."""
    hands = ["3H", "AH", "4H", "AS KS QS JS TS 9S 8S 7S 2D 3D 4D 2C 3C"]

    def card(**options):
        table = set_table("spades", hands, "1 1 1 7 3H AH 4H", options)
        return choose("strong", to_move(table), random.Random(1)).card

    assert card()[1] != "S"
    assert card(bag_limit=1, bag_penalty=500)[1] == "S"


@pytest.mark.parametrize(
    ("hand", "trick", "found"),
    [
        ("2S 3D 4D", "3H AH 4H", {"trumps_partners_winner": "2S"}),
        ("2S 9S JS", "AH 3H 4H", {"trumps_high_when_last": "9S JS"}),
        ("9H AH 4D", "5H 3H 4H", {"wastes_high_card": "AH"}),
        ("2H AH 4D", "5H 3H 4H", {"declines_needed_trick": "2H"}),
        ("2H 3D 4D", "5H 3H 4H", {}),
    ],
)
def test_a_habit_is_a_fault_only_while_the_contract_is_short(hand, trick, found):
    assert habits(ending("spades", hand, trick, (0, 0), **SHORT)) == found
    assert habits(ending("spades", hand, trick, (0, 0), **SHORT | {"bids": (3, 2, 3, 2)})) == {}


def test_a_needed_trick_beside_a_nil_is_counted_apart():
    assert set(habits(recorded("take_a_needed_trick_beside_a_nil"))) == {
        "declines_trick_beside_nil",
        "trumps_high_when_last",
    }


def test_covering_a_partners_nil_and_leaving_a_trick_to_another_are_no_faults():
    hands = ["3H", "9H", "4H", "KH 2H 3S 4S 5S 2D 3D 4D 5D 2C 3C 4C 5C"]
    assert habits(to_move(set_table("spades", hands, "4 0 4 2 3H 9H 4H"))) == {}
    hands[1:3] = "4H", "9H"
    assert habits(to_move(set_table("spades", hands, "4 4 0 2 3H 4H 9H"))) == {}


def test_a_winner_is_not_to_be_thrown_while_a_loser_is_kept():
    hands = ["3H", "AH", "4H", "3S 4S 5S AD 3D 4D 5D 6D 7C 2C 3C 4C 5C"]
    assert habits(to_move(set_table("spades", hands, "3 3 3 4 3H AH 4H")))["wastes_high_card"] == "AD"


@pytest.mark.parametrize(
    ("hand", "trick", "found"),
    [("AC 2C", "KC QS 3C", {"takes_heavy_card": "AC"}), ("QS 2D", "KC 4C 3C", {"keeps_heavy_card": "2D"})],
)
def test_a_heavy_card_is_not_to_be_taken_or_kept_unless_a_moon_is_on(hand, trick, found):
    assert habits(ending("hearts", hand, trick, (0,) * 4, options={"moon": "off"})) == found
    assert habits(ending("hearts", hand, trick, (0,) * 4)) == {}
