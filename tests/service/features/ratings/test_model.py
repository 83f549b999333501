"""What one result does to its players' ratings."""

from dataclasses import replace
from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from domain.competition.ratings import bot_rating_in, places
from domain.terms import LEVELS
from domain.variants import VARIANTS
from domain.variants.variant import BotRatings
from service.features.ratings.model import Skill, model_for, rate
from tests.support.paths import ROOT
from tests.support.rated_results import abandoned, forfeited, rated_result
from tests.support.stacked import rules_of

SPADES = rated_result("spades", "abcd", (500, 300))
HEARTS = rated_result("hearts", "abcd", (4, 3, 2, 1))


def changes(result, skills=None):
    """By seat, unrounded. None where a rating is left alone."""
    found = rate(result, skills or {}, model_for(result))
    return [found[n][1].mu - found[n][0].mu if n in found else None for n in range(len(result.seats))]


def test_among_new_players_the_winners_gain_what_the_losers_lose():
    gain = changes(SPADES)[0]
    assert 5 < gain < 15 and changes(SPADES) == pytest.approx([gain, -gain, gain, -gain])
    assert changes(rated_result("spades", "abcd", (500, 500))) == [0] * 4


def test_players_on_their_own_are_rated_by_place_and_equal_scores_share_one():
    first, second, third, last = changes(HEARTS)
    assert first > second > 0 > third > last
    assert changes(rated_result("hearts", "abcd", (4, 3, 3, 1))) == pytest.approx([first, 0, 0, last])


def test_of_two_who_tie_the_one_who_was_rated_lower_gains():
    tied = rated_result("hearts", "abcd", (4, 3, 3, 1))
    _, lower, higher, _ = changes(tied, {"b": Skill(1300, 40), "c": Skill(1700, 40)})
    assert lower > 0 > higher


def test_a_decision_puts_its_winners_first_and_the_rest_level_whatever_the_score():
    assert places(replace(HEARTS, reason="decision", winners=(3,))) == [1, 1, 1, 0]


def test_a_forfeiter_loses_though_their_side_won_and_the_others_are_rated_on_the_result():
    gain = changes(SPADES)[0]
    assert changes(forfeited(SPADES, 2)) == pytest.approx([gain, -gain, -gain, -gain])
    assert changes(forfeited(HEARTS, 0)) == [changes(HEARTS)[3], *changes(HEARTS)[1:]]


def test_a_forfeiters_partner_who_lost_loses_half_as_much_unless_they_forfeited_too():
    gain = changes(SPADES)[0]
    assert changes(forfeited(SPADES, 1)) == pytest.approx([gain, -gain, gain, -gain / 2], abs=0.001)
    assert changes(forfeited(SPADES, 1, 3)) == changes(SPADES)


def test_in_an_abandoned_game_only_forfeiters_change_and_each_is_last():
    loss, last = changes(SPADES)[1], changes(HEARTS)[3]
    assert changes(abandoned(forfeited(SPADES, 0))) == [loss, None, None, None]
    assert changes(abandoned(forfeited(HEARTS, 0, 1, 2, 3))) == [last] * 4


def test_a_game_that_is_not_rated_changes_nothing():
    assert changes(replace(SPADES, rated=False)) == [None] * 4


@pytest.mark.parametrize("variant", VARIANTS)
def test_bots_stay_as_they_are_and_a_win_against_stronger_ones_is_worth_more(variant):
    others = VARIANTS[variant].usual_players - 1
    scores = (1, *[0] * (rules_of(variant).sides - 1))
    won = [changes(rated_result(variant, ["a", *[n] * others], scores)) for n in ("easy", "normal", "strong")]
    assert 0 < won[0][0] < won[1][0] < won[2][0]
    assert won[0][1:] == [None] * others


@given(
    st.lists(st.builds(Skill, st.floats(500, 2500), st.floats(20, 60)), min_size=4, max_size=4),
    st.sampled_from(list(permutations(range(4)))),
    st.sampled_from(list(permutations(range(4)))),
    st.sampled_from(["spades", "hearts"]),
)
def test_leaving_never_costs_less_than_any_way_of_finishing(skills, finished, left, variant):
    sides, skills = 2 if variant == "spades" else 4, dict(zip("abcd", skills, strict=True))
    staying = changes(rated_result(variant, "abcd", finished[:sides]), skills)[0]
    leaving = forfeited(rated_result(variant, "abcd", left[:sides]), 0)
    assert changes(leaving, skills)[0] <= staying + 0.001
    assert changes(abandoned(leaving), skills)[0] == pytest.approx(changes(leaving, skills)[0], abs=0.002)


def test_the_manual_has_the_bots_ratings_and_the_first_gains():
    manual = (ROOT / "docs" / "ratings.md").read_text(encoding="utf-8")
    for variant in VARIANTS.values():
        easy, strong = variant.bot_ratings
        assert f"| {variant.title} | {easy} | 1500 | {strong} |" in manual
    two, three, four = (
        changes(r)[0] for r in (SPADES, rated_result("black_maria", "abc", (3, 2, 1)), HEARTS)
    )
    assert f"| {two:+.0f} |" in manual and f"{three:+.0f} at a table of three, and {four:+.0f} at" in manual


def test_a_result_that_records_no_bots_ratings_has_those_of_its_time(monkeypatch):
    stored = replace(rated_result("whist", ["a", "easy", "strong", "easy"], (5, 0)), bot_ratings={})
    before = changes(stored)
    monkeypatch.setitem(VARIANTS, "whist", replace(VARIANTS["whist"], bot_ratings=BotRatings(1, 2)))
    assert changes(stored) == before
    assert [bot_rating_in(stored, level) for level in LEVELS[1:]] == [1380, 1500, 1630]
