"""What a club player expects of Euchre's bots. Seat 3 deals, so seat 0 calls and leads first."""

import random
from collections import Counter

import pytest

from domain.creation import Setup
from domain.frozen import replace
from domain.moves import Call, Discard, Play
from domain.variants import rules_for
from tests.support.tables import Table
from tests.workers.bots.positions import decisions, to_move
from workers.arena.habit_counts import count_habits
from workers.bots import choose
from workers.bots.euchre.habits import HABITS
from workers.bots.habits import chances

LEVELS = ["normal", pytest.param("strong", marks=pytest.mark.slow)]
LONER, JUNK = "JH JD AH KH AS", "9C TC 9S TS 9D"


def euchre(hands, moves="", turned="9H", options=None, scores=None, dealer=3):
    """What the seat to move knows. `hands` are by seat, and the other hands are dealt around them."""
    named = {seat: hand.split() for seat, hand in hands.items()}
    placed = {turned, *(card for hand in named.values() for card in hand)}
    rest = [card for card in rules_for("euchre", 4, {}).pack if card not in placed]
    random.Random(1).shuffle(rest)
    held = [named.get(seat, []) for seat in range(4)]
    full = tuple((*hand, *(rest.pop() for _ in range(5 - len(hand)))) for hand in held)
    table = Table(
        "euchre", 4, options, setup=Setup(dealer=dealer, deals=(full,), turned=(turned,), scores=scores)
    )
    for word in moves.split():
        move = {"call": Call(word), "discard": Discard((word,)), "play": Play(word)}
        table.move(table.game.to_move[0], move[to_move(table).legal.type])
    return to_move(table)


def choice(level, known):
    return choose(level, known, random.Random(1))


@pytest.mark.parametrize("level", LEVELS)
def test_it_goes_alone_unless_a_march_would_win_the_game_as_well(level):
    def call(scores, options=None, for_lead=False):
        known = euchre({3: LONER}, "pass pass pass", scores=scores, options=options)
        return choice(level, replace(known, for_lead=for_lead)).call

    assert call((0, 0)) == call((0, 7)) == call((0, 9), for_lead=True) == "hearts_alone"
    assert call((0, 8)) == call((0, 9)) == call((0, 0), {"deals": 1}) == "hearts"
    assert call((3, 0), {"deals": 1}) == "hearts_alone"


@pytest.mark.parametrize("level", LEVELS)
def test_it_passes_a_poor_hand_and_names_its_best_suit_when_stuck(level):
    assert choice(level, euchre({0: JUNK})) == Call("pass")
    assert choice(level, euchre({3: "QS KS 9C TD TH"}, "pass " * 7)) == Call("spades")
    free = euchre({3: JUNK}, "pass " * 7, options={"stick_the_dealer": False})
    assert choice(level, free) == Call("pass")


def test_normal_weighs_who_would_take_the_turned_card():
    calls = [
        choice("normal", euchre({seat: "AH QH AS 9C TD"}, "pass " * seat, turned="JH")).call
        for seat in range(4)
    ]
    assert calls[:3] == ["pass", "hearts", "pass"]
    assert calls[3].startswith("hearts")


def test_normal_is_bolder_when_a_euchre_costs_nothing_extra():
    def call(theirs):
        return choice("normal", euchre({1: "AH QH AS 9C TD"}, "pass", scores=(theirs, 0))).call

    assert (call(0), call(9)) == ("pass", "hearts")


def test_a_partner_who_must_go_alone_wants_a_better_hand():
    def call(hand):
        return choice("normal", euchre({1: hand}, "pass", options={"partner_must_go_alone": True})).call

    assert (call("AH QH TH 9C TD"), call(LONER)) == ("pass", "hearts_alone")


@pytest.mark.parametrize("level", LEVELS)
def test_it_discards_to_make_a_void(level):
    assert choice(level, euchre({3: "JH QH AS 9S QC"}, "pass pass pass hearts")) == Discard(("QC",))


def test_a_side_that_needs_every_trick_leads_its_top_trump():
    hands = {0: "9C 9S AD JD TD", 1: "AC AS 9D QH KH", 2: "QC TS KD QS KS", 3: "KC JS QD JC TC"}
    known = euchre(hands, "pass hearts JC 9C AC QC KC AS TS JS 9S 9D KD QD AD")
    assert choice("normal", known) == Play("JD")


def test_a_lone_hand_draws_trumps_before_it_risks_an_ace():
    hands = {0: "JH JD QH AS KS", 1: "TH 9C TC QC 9S", 3: "KH 9D TD QD TS"}
    known = euchre(hands, "hearts_alone TS JH TH 9H JD 9C KH")
    assert choice("normal", known) == Play("QH")


ORDERED = "pass pass pass"
THRIFT = [
    (Discard(("KS",)), {3: "JH JD AH AS KS"}, f"{ORDERED} hearts_alone", "TH"),
    (Discard(("KH",)), {3: "JS AS 9S AH KH"}, f"{ORDERED} spades", "QS"),
    (Discard(("KD",)), {3: "JD KD AD TH AH"}, f"{ORDERED} hearts", "QH"),
    (Discard(("TC",)), {3: "TC QD KD AD JS"}, "hearts_alone", "QH"),
    (Play("QH"), {0: "JD", 1: "AC 9D QH AH AS", 3: "QS"}, "pass hearts QS JD", "KH"),
    (
        Play("TS"),
        {0: "AS QC AD TS TD", 1: "9S TC 9H KH QS", 2: "QD JS AH 9C KC", 3: "KS 9D JH JD QH"},
        "pass clubs TD 9S QD KS AS QC TC JS 9D AH JH",
        "AC",
        None,
        (1, 0),
        0,
    ),
    (Call("pass"), {0: "KC TD QH AH AS"}, "pass pass pass pass", "9H"),
]


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("case", THRIFT)
def test_with_nothing_clear_to_gain_it_keeps_its_high_cards_and_makes_the_usual_move(case, level):
    move, *position = case
    known = euchre(*position)
    assert {choose(level, known, random.Random(seed)) for seed in range(5)} == {move}


PASSED = "pass pass pass pass"
BLUNDERS = {
    "trumps_partners_winner": (
        {0: "AC", 1: "9C", 2: "9S TS JH QD KD"}, f"{PASSED} pass spades AC 9C", {"9S", "TS"}
    ),
    "trumps_high_when_last": (
        {0: "AC", 1: "9C", 2: "TC", 3: "JS 9S JH QD KD"}, f"{PASSED} pass spades AC 9C TC", {"JS"}
    ),
    # Seat 2 sits out, so the third card is the last.
    "declines_needed_trick": (
        {0: "QC", 1: "9C", 3: "AC TC JH QD KD"}, f"{PASSED} spades_alone QC 9C", {"TC"}
    ),
    "holds_back_trumps": ({0: "JC AS 9S AD TH"}, f"{PASSED} spades", {"AD", "TH"}),
}  # fmt: skip


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("habit", HABITS)
def test_a_blunder_is_known_and_avoided(habit, level):
    hands, moves, foolish = BLUNDERS[habit]
    known = euchre(hands, moves)
    assert set(chances(HABITS, known)[habit]) == foolish
    assert choice(level, known).card not in foolish


@pytest.mark.parametrize("level", ["easy", "normal"])
def test_the_quick_bots_never_blunder(level):
    tally = Counter()
    for _seq, known, move in decisions(Table("euchre", options={"target": 100}), level, random.Random(1)):
        count_habits(tally, known, move)
    for habit in HABITS:
        assert tally[f"chances:{habit}"] > 10
        assert tally[f"times:{habit}"] == 0


def test_easy_lapses_into_caution():
    known, rng = euchre({3: "JH JD AS AC 9S"}, "pass pass pass"), random.Random(1)
    assert choice("normal", known) == Call("hearts_alone")
    assert {choose("easy", known, rng).call for _ in range(50)} == {"pass", "hearts_alone"}
