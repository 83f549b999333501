import pytest

from domain.deal import Trick
from domain.events import Line
from domain.moves import NIL, Blind
from tests.support.stacked import bid, finish_deal, rules_of, stacked


def side_after(before, bids, tricks, blind=(), **options):
    """Side 0's score and bags after a deal."""
    winners = [0] * tricks[0] + [2] * tricks[1] + [1] * (13 - sum(tricks))
    played = [Trick(0, (), winner) for winner in winners]
    lines, bags = rules_of(**options).score(played, (bids[0], 3, bids[1], 3), blind, (before[1], 0))
    return before[0] + sum(line.points for line in lines if line.side == 0), bags[0]


WORKED = {
    "extra tricks are bags": ((0, 0), (2, 2), (3, 3), (42, 2)),
    "partners pool their tricks": ((0, 0), (4, 3), (1, 6), (70, 0)),
    "a missed contract loses its value": ((0, 0), (4, 3), (3, 3), (-70, 0)),
    "nine bags cost nothing": ((337, 7), (3, 2), (4, 3), (389, 9)),
    "the tenth bag costs 100": ((337, 7), (3, 2), (4, 4), (290, 0)),
    "bags past ten carry over": ((337, 7), (3, 2), (5, 4), (291, 1)),
    "a nil made wins 100": ((0, 0), (NIL, 4), (0, 5), (141, 1)),
    "a nil stands though the partner misses": ((0, 0), (NIL, 4), (0, 3), (60, 0)),
    "a failed nil's trick does not help": ((0, 0), (NIL, 4), (1, 3), (-139, 1)),
    "two nils are scored apart": ((0, 0), (NIL, NIL), (0, 2), (2, 2)),
    "one deal can bring two bag penalties": ((108, 8), (NIL, NIL), (6, 7), (-279, 1)),
    "bags are not the score's last digit": ((339, 0), (3, 2), (4, 3), (391, 2)),
}


@pytest.mark.parametrize(("before", "bids", "tricks", "after"), WORKED.values(), ids=WORKED)
def test_a_side_scores_by_the_usual_rules(before, bids, tricks, after):
    assert side_after(before, bids, tricks) == after


@pytest.mark.parametrize(
    ("options", "before", "bids", "tricks", "after"),
    [
        ({"nil_points": 50}, (0, 0), (NIL, 4), (0, 4), (90, 0)),
        ({"nil_points": 50}, (0, 0), (NIL, 4), (1, 4), (-9, 1)),
        ({"nil_points": 0}, (0, 0), (NIL, 4), (0, 4), (40, 0)),
        ({"bag_limit": 5, "bag_penalty": 30}, (0, 4), (2, 2), (3, 3), (12, 1)),
        ({"bag_limit": 0}, (0, 25), (2, 2), (3, 3), (42, 27)),
        ({"bag_limit": 1}, (0, 0), (2, 2), (3, 3), (-158, 0)),
        ({"bag_penalty": 0}, (0, 9), (2, 2), (3, 3), (42, 1)),
        ({"nil_tricks_help": True}, (0, 0), (NIL, 4), (1, 3), (-60, 0)),
        ({"nil_tricks_help": True}, (0, 0), (NIL, 4), (3, 3), (-58, 2)),
        ({"nil_tricks_help": True}, (0, 0), (NIL, 4), (1, 2), (-140, 0)),
        ({"ten_for_200": True}, (0, 0), (5, 5), (5, 5), (200, 0)),
        ({"ten_for_200": True}, (0, 0), (6, 5), (6, 6), (201, 1)),
        ({"ten_for_200": True}, (0, 0), (5, 4), (5, 5), (91, 1)),
        ({"ten_for_200": True}, (0, 0), (5, 5), (5, 4), (-100, 0)),
        ({}, (0, 0), (5, 5), (5, 5), (100, 0)),
    ],
    ids=str,
)
def test_options_change_the_stakes(options, before, bids, tricks, after):
    assert side_after(before, bids, tricks, **options) == after


def test_a_blind_nil_counts_double_either_way_for_its_bidder_alone():
    assert side_after((0, 0), (4, NIL), (4, 0), blind=(2,)) == (240, 0)
    assert side_after((0, 0), (4, NIL), (4, 1), blind=(2,), nil_points=60) == (-79, 1)
    assert side_after((0, 0), (NIL, NIL), (1, 0), blind=(2,)) == (101, 1)


def test_the_lines_of_a_deal_say_whose_points_they_are_and_leave_out_zeros():
    table = stacked("spades", "S", "H", "D", "C", scores=(0, 100), bags=(8, 0), blind_nil=True)
    table.move(0, Blind(False))
    bid(table, 10, NIL).move(2, Blind(True))
    scored = finish_deal(bid(table, 2))
    assert scored.lines == (
        Line(0, None, "contract_made", 100),
        Line(0, 2, "nil_made", 200),
        Line(0, None, "bags", 3),
        Line(0, None, "bag_penalty", -100),
        Line(1, None, "contract_missed", -20),
        Line(1, 1, "nil_made", 100),
    )
    assert (scored.bids, scored.tricks) == ((10, 0, 0, 2), (13, 0, 0, 0))
    assert (scored.points, scored.scores, scored.bags) == ((203, 80), (203, 180), (1, 0))


def test_without_partners_each_player_is_a_side():
    scored = finish_deal(bid(stacked("spades", "S", "H", "D", "C", partners=False), 11, NIL, 2, 1))
    assert (scored.scores, scored.bags) == ((112, 100, -20, -10), (2, 0, 0, 0))
    assert all(line.seat == line.side for line in scored.lines)


@pytest.mark.parametrize(
    ("options", "scores", "deals", "winners"),
    [
        ({}, (499, 0), 5, ()),
        ({}, (500, 0), 5, (0,)),
        ({}, (510, 520), 5, (1,)),
        ({}, (520, 520), 5, ()),
        ({}, (0, -1900), 5, ()),
        ({"target": 50}, (0, 50), 1, (1,)),
        ({"floor": -200}, (10, -199), 5, ()),
        ({"floor": -200}, (10, -200), 5, (0,)),
        ({"floor": -200}, (-250, -250), 5, ()),
        ({"floor": -200, "partners": False}, (-200, 30, 30, 0), 5, ()),
        ({"floor": -200, "partners": False}, (-200, 30, 40, 0), 5, (2,)),
        ({"deals": 3}, (10, 20), 2, ()),
        ({"deals": 3}, (10, 20), 3, (1,)),
        ({"deals": 3}, (520, 520), 3, (0, 1)),
        ({}, (10, 20), 100, (1,)),
    ],
    ids=str,
)
def test_the_game_ends_at_the_target_the_floor_or_the_last_deal(options, scores, deals, winners):
    assert rules_of(**options).winners(scores, deals) == winners


def test_the_last_card_brings_the_trick_the_score_and_the_next_deal_or_the_end():
    for scores, last in (((0, 0), "deal_started"), ((400, 0), "game_finished")):
        table = bid(stacked("spades", "S", "H", "D", "C", scores=scores), 12, 1, 1, 1)
        finish_deal(table)
        assert [r.event.type for r in table.log[-4:]] == ["card_played", "trick_won", "deal_scored", last]
    assert (table.game.status, table.game.winners, table.game.scores) == ("finished", (0,), (530, -20))
