"""Passing across, the queen that breaks, the best moon, the exact target, and who is offered blind nil."""

import pytest

from domain.cards import STANDARD_PACK
from domain.moves import Blind, Play
from domain.visibility import view
from tests.support.stacked import choice, finish_deal, first_move, play, refusal, rules_of, stacked
from tests.support.tables import Table

SEAT_0_SHOOTS = ("C", "D", "H", "S")


def shot(scores, **options):
    """The table after a deal in which seat 0 takes every trick."""
    table = stacked("hearts", *SEAT_0_SHOOTS, scores=scores, pass_direction="none", **options)
    finish_deal(table)
    return table


@pytest.mark.parametrize(("variant", "players"), [("hearts", 4), ("hearts", 6), ("dirty_lady", 4)])
def test_a_pass_across_goes_to_the_opposite_seat_in_every_deal(variant, players):
    table = Table(variant, players, {"pass_direction": "across"})
    for _ in range(2):
        passes = [first_move(table, seat) for seat in range(players)]
        for seat, move in enumerate(passes):
            table.move(seat, move)
        for seat, move in enumerate(passes):
            assert set(move.cards) <= set(table.game.deal.hands[(seat + players // 2) % players])
        finish_deal(table)


@pytest.mark.parametrize(
    ("variant", "players", "options", "words"),
    [
        ("hearts", 5, {"pass_direction": "across"}, "an even number of players, not 5"),
        ("black_maria", 3, {"pass_direction": "across"}, "an even number of players, not 3"),
        ("hearts", 4, {"exact_target": True, "target": 0}, "needs an ending score"),
        ("dirty_lady", 3, {"exact_target": True}, "needs an ending score"),
    ],
    ids=str,
)
def test_a_rule_that_the_table_cannot_play_is_refused(variant, players, options, words):
    (fault,) = refusal(Table, variant, players, options).faults
    assert fault.pointer == f"/options/{next(iter(options))}"
    assert words in fault.detail


def test_the_queen_of_spades_may_break_hearts_and_is_never_barred_from_the_lead():
    hands = "AC KC AH", "QS -C", "3C 4C", "5C 6C"
    options = {"players": 4, "pass_direction": "none", "must_break": True, "queen_breaks": True}
    table = stacked("black_maria", *hands, **options)
    assert "until a heart or QS has been played" in refusal(table.move, 0, Play("AH")).detail
    assert "AH" in choice(play(table, "AC QS 3C 5C")).cards
    assert "QS" in choice(stacked("black_maria", "QS", **options)).cards


@pytest.mark.parametrize(
    ("before", "options", "after", "winners"),
    [
        ((90, 10, 20, 73), {}, (90, 36, 46, 99), ()),
        ((90, 10, 20, 74), {}, (64, 10, 20, 74), ()),
        ((35, 10, 20, 74), {}, (35, 36, 46, 100), (0,)),
        ((36, 10, 20, 74), {}, (36, 36, 46, 100), (0, 1)),
        ((37, 10, 20, 74), {}, (11, 10, 20, 74), ()),
        ((46, 10, 20, 74), {"jack_of_diamonds": True}, (36, 36, 46, 100), (0, 1)),
        ((90, 10, 20, 74), {"exact_target": True}, (90, 36, 46, 50), ()),
        ((60, 74, 50, 80), {"exact_target": True}, (34, 74, 50, 80), ()),
        ((90, 10, 20, 30), {"deals": 1}, (64, 10, 20, 30), (1,)),
        ((30, 10, 20, 30), {"deals": 1}, (30, 36, 46, 56), (0,)),
    ],
    ids=str,
)
def test_the_best_moon_adds_unless_that_would_lose_the_shooter_the_game(before, options, after, winners):
    game = shot(before, moon="best", **options).game
    assert (game.scores, game.winners) == (after, winners)


def test_a_score_exactly_on_the_target_is_halved_and_the_game_goes_on():
    game = shot((0, 75, 74, 75), exact_target=True, target=101).game
    assert (game.scores, game.status) == ((0, 50, 100, 50), "playing")
    lines = [
        (line.seat, line.points) for line in game.last_deal.scored.lines if line.reason == "exact_target"
    ]
    assert lines == [(1, -51), (3, -51)]
    assert shot((60, 74, 75, 30), exact_target=True).game.winners == (1,)
    assert shot((84, 0, 0, 0), exact_target=True, moon="off", jack_of_diamonds=True).game.scores[0] == 50
    assert shot((0, 74, 0, 0)).game.winners == (0,)


@pytest.mark.parametrize(
    ("players", "left_out", "lead"),
    [(3, "2D", "2C"), (4, "", "2C"), (5, "2C 2D", "3C"), (6, "2C 2D 2S 3C", "4C")],
)
def test_hearts_keeps_every_penalty_card_and_opens_with_the_lowest_club(players, left_out, lead):
    table = Table("hearts", players, {"pass_direction": "none"})
    assert set(STANDARD_PACK).difference(*table.game.deal.hands) == set(left_out.split())
    assert choice(table).cards == (lead,)
    assert lead in table.game.deal.hands[table.game.to_move[0]]
    assert sum(finish_deal(table).points) in (26, 26 * (players - 1))


@pytest.mark.parametrize(
    ("options", "scores", "seats"),
    [
        ({}, (0, 99), ()),
        ({}, (0, 100), (0, 2)),
        ({"blind_nil_deficit": 200}, (199, 0), ()),
        ({"blind_nil_deficit": 200}, (200, 0), (1, 3)),
        ({"blind_nil_deficit": 1}, (0, 0), ()),
        ({"blind_nil_deficit": 0}, (300, 0), (0, 1, 2, 3)),
        ({"blind_nil_deficit": 50, "partners": False}, (0, 51, 100, 50), (0, 3)),
        ({"blind_nil_deficit": 0, "blind_nil": False}, (300, 0), ()),
    ],
    ids=str,
)
def test_blind_nil_is_offered_to_a_side_that_is_far_enough_behind(options, scores, seats):
    assert rules_of(**{"blind_nil": True} | options).blind_seats(scores) == seats


def test_with_no_deficit_nobody_sees_the_first_deal_before_choosing():
    table = stacked("spades", blind_nil=True, blind_nil_deficit=0)
    assert not any(view(table.game, "g", f"p{seat}", {})["hand"] for seat in range(4))
    table.move(0, Blind(False))
    assert [len(view(table.game, "g", f"p{seat}", {})["hand"] or ()) for seat in range(4)] == [13, 0, 0, 0]
