import random
from dataclasses import replace

import pytest

from domain.cards import STANDARD_PACK
from domain.competition.results import result_of
from domain.creation import Setup
from domain.dealing.shuffle import shuffled
from domain.events import Line
from domain.evolve import fold
from domain.moves import Bid, Play
from tests.support.stacked import bid, choice, play, refusal, rules_of
from tests.support.tables import Table

FIVE_EACH = ("AS KS 2H 3H 4H", "AD KD QD 2S 3S", "2C 3C 4C 2D 5S")


def hands_of(*texts):
    return tuple(tuple(text.split()) for text in texts)


def preset(*texts, turned="9C", **options):
    """One deal by the last seat, so that seat 0 goes first."""
    hands = hands_of(*texts)
    setup = Setup(dealer=len(hands) - 1, deals=(hands,), turned=(turned,))
    return Table("oh_hell", len(hands), {"hand_size": len(hands[0]), "deals": 1} | options, setup=setup)


def four_of_five(**options):
    return preset(*FIVE_EACH, "5H 6H 7H 8H 9H", **options)


def fault(*arguments, **details):
    (only,) = refusal(Table, *arguments, **details).faults
    return only.pointer, only.detail


@pytest.mark.parametrize(
    ("options", "sizes"),
    [
        ({}, [*range(10, 0, -1), *range(2, 11)]),
        ({"hand_size": 3, "sequence": "down"}, [3, 2, 1]),
        ({"hand_size": 3, "sequence": "up"}, [1, 2, 3]),
        ({"hand_size": 3, "sequence": "up_down"}, [1, 2, 3, 2, 1]),
        ({"hand_size": 3, "deals": 4}, [3, 2, 1, 2]),
        ({"hand_size": 1}, [1]),
        ({"hand_size": 1, "sequence": "up_down"}, [1]),
    ],
)
def test_the_game_is_its_sequence_of_hands_each_dealt_and_turned_from_the_seed(options, sizes):
    table = Table("oh_hell", options=options).play_out(random.Random(1))
    deals = [recorded.event for recorded in table.log if recorded.event.type == "deal_started"]
    assert [len(deal.hands[0]) for deal in deals] == sizes
    for deal, size in zip(deals, sizes, strict=True):
        pack = shuffled(table.game.rules.pack, "seed", deal.deal)
        assert set(deal.hands[(deal.dealer + 1) % 4]) == set(pack[: 4 * size : 4])
        assert deal.turned == pack[4 * size]


@pytest.mark.parametrize(("players", "usual", "most"), [(3, 10, 17), (4, 10, 13), (5, 10, 10), (6, 8, 8)])
def test_the_largest_hand_is_what_the_pack_allows(players, usual, most):
    assert Table("oh_hell", players).game.deal.hand_size == usual
    assert choice(Table("oh_hell", players, {"hand_size": most})).bids == tuple(range(most + 1))
    for size in (0, most + 1):
        place, detail = fault("oh_hell", players, {"hand_size": size})
        assert (place, f"1 to {most}" in detail, f"{players} players" in detail) == (
            "/options/hand_size",
            True,
            True,
        )


@pytest.mark.parametrize(
    ("before", "hook", "allowed"),
    [
        ((2, 1, 0), True, (0, 1, 3, 4, 5)),
        ((3, 2, 1), True, (0, 1, 2, 3, 4, 5)),
        ((5, 0, 0), True, (1, 2, 3, 4, 5)),
        ((2, 1, 0), False, (0, 1, 2, 3, 4, 5)),
        ((2, 1), True, (0, 1, 2, 3, 4, 5)),
    ],
)
def test_only_the_dealer_may_not_make_the_bids_add_up(before, hook, allowed):
    assert choice(bid(four_of_five(hook=hook), *before)).bids == allowed


def test_a_refused_bid_says_why_and_what_may_be_bid():
    table = bid(four_of_five(), 2, 1, 0)
    assert refusal(table.move, 3, Bid(2)).detail == (
        "You may not bid 2. The hook: the dealer may not make the bids add up to 5. "
        "You may bid 0, 1, 3, 4 or 5."
    )
    assert refusal(four_of_five().move, 0, Bid(6)).detail == "You may not bid 6. You may bid 0 to 5."


def test_a_trump_may_be_led_at_once_and_wins_only_from_a_hand_that_cannot_follow():
    assert "AS" in choice(bid(preset(*FIVE_EACH, turned="9S"), 1, 1, 1)).cards
    table = play(bid(preset(*FIVE_EACH), 1, 1, 1), "AS 2S")
    assert refusal(table.move, 2, Play("2C")).rule == "must_follow_suit"
    assert play(table, "5S 2H AD 2C").game.last_trick.winner == 2
    assert (table.game.deal.trump, table.game.deal.broken) == ("C", False)


@pytest.mark.parametrize(
    ("options", "points"),
    [({}, (10, 12, 3)), ({"exact_bonus": 0}, (0, 2, 3)), ({"missed_scores_tricks": False}, (10, 12, 0))],
)
def test_a_trick_scores_one_and_an_exact_bid_the_bonus(options, points):
    table = bid(preset("2S 3S 2H 3H 4H", "AS KS 5H 6H 7H", "4S 5S QH KH AH", **options), 0, 2, 2)
    game = play(table, "2S AS 4S KS 5S 3S 5H QH 2H KH 3H 6H AH 4H 7H").game
    assert (game.last_deal.scored.tricks, game.scores, game.winners) == (
        (0, 2, 3),
        points,
        (points.index(max(points)),),
    )
    assert Line(1, 1, "tricks", 2) in game.last_deal.scored.lines
    assert (Line(0, 0, "exact_bid", 10) in game.last_deal.scored.lines) == bool(points[0])
    assert [seat.counts for seat in result_of(game, [recorded.event for recorded in table.log]).seats] == [
        {"contracts_bid": 1, "contracts_made": made, "tricks_taken": tricks}
        for made, tricks in ((1, 0), (1, 2), (0, 3))
    ]


def test_a_tie_is_shared():
    assert play(bid(preset("AS", "2S", "3S"), 0, 0, 0), "AS 2S 3S").game.winners == (1, 2)


TWO, ONE = hands_of("AS KS", "AD KD", "AH KH"), hands_of("AS", "AD", "AH")


@pytest.mark.parametrize(
    ("setup", "place", "words"),
    [
        (Setup(deals=(TWO, ONE), turned=("2C", "AD")), "/setup/turned/1", "cannot be AD: seat 1 holds it"),
        (Setup(deals=(TWO,), turned=("BJ",)), "/setup/turned/0", "BJ is not in this game's pack"),
        (Setup(deals=(TWO,)), "/setup/turned", "each of the preset deals: 1, not 0"),
        (Setup(turned=("2C",)), "/setup/turned", "each of the preset deals: 0, not 1"),
        (
            Setup(deals=(TWO, TWO), turned=("2C",) * 2),
            "/setup/deals/1",
            "1 card in each hand, but seat 0 has 2",
        ),
        (Setup(deals=(TWO, ONE, TWO, ONE), turned=("2C",) * 4), "/setup/deals", "at most 3"),
        (
            Setup(deals=((*TWO[:2], ("AH", "AS")),), turned=("2C",)),
            "/setup/deals/0",
            "AS (seat 0 and seat 2).",
        ),
        (Setup(bags=(0, 0, 0)), "/setup/bags", "no bags"),
    ],
)
def test_a_wrong_setup_is_refused_at_its_place(setup, place, words):
    found, detail = fault("oh_hell", 3, {"hand_size": 2}, setup=setup)
    assert (found, words in detail) == (place, True), detail


def test_a_game_that_turns_no_card_takes_none():
    assert fault("spades", setup=Setup(turned=("2C",)))[0] == "/setup/turned"


def test_the_seed_deals_and_turns_once_the_presets_are_used():
    table = Table("oh_hell", 3, {"hand_size": 2}, setup=Setup(deals=(TWO,), turned=("2C",)))
    log = table.play_out(random.Random(1)).log
    turned = [recorded.event.turned for recorded in log if recorded.event.type == "deal_started"]
    pack = rules_of("oh_hell").pack
    assert turned == ["2C", shuffled(pack, "seed", 2)[3], shuffled(pack, "seed", 3)[6]]


def test_with_the_whole_pack_dealt_the_dealers_last_card_is_turned():
    table = Table("oh_hell", 4, {"hand_size": 13, "deals": 2}).play_out(random.Random(1))
    whole, smaller = (recorded.event for recorded in table.log if recorded.event.type == "deal_started")
    assert (
        whole.turned == shuffled(STANDARD_PACK, "seed", 1)[-1] and whole.turned in whole.hands[whole.dealer]
    )
    assert fold(table.log[:3]).deal.trump == whole.turned[1]
    assert smaller.turned == shuffled(STANDARD_PACK, "seed", 2)[48]


def test_preset_deals_that_grow_to_the_whole_pack_find_their_dealer_from_its_turned_card():
    options = {"hand_size": 13, "sequence": "up"}
    log = Table("oh_hell", 4, options, setup=Setup(dealer=2)).play_out(random.Random(1)).log
    deals = [recorded.event for recorded in log if recorded.event.type == "deal_started"]
    setup = Setup(deals=tuple(deal.hands for deal in deals), turned=tuple(deal.turned for deal in deals))
    again = Table("oh_hell", 4, options, "another", setup).play_out(random.Random(1)).log
    assert [recorded.event for recorded in again if recorded.event.type == "deal_started"] == deals
    assert fault("oh_hell", 4, options, setup=replace(setup, dealer=1)) == (
        "/setup/turned/12",
        f"The turned card is the dealer's (seat 1), and cannot be {deals[12].turned}: seat 2 holds it.",
    )
