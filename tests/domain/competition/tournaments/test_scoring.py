"""A tournament's standings, from results that are worked by hand."""

from dataclasses import replace

import pytest

from domain.competition.tournaments.scoring import standings
from tests.support.rated_results import abandoned, forfeited, rated_result


def table(seated, *scores):
    """A letter for each player, and a dash for a bot. The highest score wins."""
    variant = {2: "spades", 4: "hearts"}[len(scores)]
    return rated_result(variant, ["normal" if who == "-" else who for who in seated], scores)


def rows(rounds, players, duplicate=False):
    return {row.player_id: (row.rank, row.percent, row.lead) for row in standings(rounds, duplicate, players)}


def test_a_side_is_compared_with_the_others_at_its_table_bots_too():
    assert standings([[table("abc-", 9, 3, 3, -3)]], False, "cba") == [
        (1, "a", 100, 8),
        (2, "b", 50, 0),
        (2, "c", 50, 0),
    ]


def test_in_duplicate_a_side_is_compared_with_those_who_held_its_cards():
    tables = [table("abAB", 100, 0), table("cdCD", 60, 0), table("e-E-", 20, 0)]
    assert rows([tables], "aAbcde", duplicate=True) == {
        "a": (1, 100, 100),
        "A": (1, 100, 100),
        "c": (3, 50, 60),
        "d": (4, 50, -60),
        "e": (5, 0, 20),
        "b": (6, 0, -100),
    }


def test_tables_that_were_cut_short_are_compared_over_the_deals_that_both_finished():
    def after(seated, *leads):
        by_deal = tuple((lead, -lead) for lead in leads)
        return replace(table(seated, leads[-1] if leads else 0, 0), deals=len(leads), leads_by_deal=by_deal)

    tables = [after("abAB", 50, -100), after("cdCD", 10, -200), after("efEF", 30), after("ghGH")]
    found = {who: percent for who, (_, percent, _) in rows([tables], "abcdefgh", duplicate=True).items()}
    assert found == {"a": 100, "b": 0, "c": 0, "d": 100, "e": 50, "f": 50, "g": 50, "h": 50}


def test_a_missed_round_scores_nothing_and_counts_in_the_mean():
    assert rows([[table("abAB", 10, 0)], [table("cbCB", 30, 0)], []], "acz") == {
        "c": (1, 100 / 3, 30),
        "a": (2, 100 / 3, 10),
        "z": (3, 0, 0),
    }
    assert rows([], "ab") == {"a": (1, 0, 0), "b": (1, 0, 0)}


def test_a_forfeit_is_of_one_seat():
    assert rows([[forfeited(table("abAB", 10, 0), 0)]], "aAb") == {
        "A": (1, 100, 10),
        "a": (2, 0, -10),
        "b": (2, 0, -10),
    }


def test_an_abandoned_table_scores_nothing_and_is_not_compared_with():
    tables = [table("abAB", 10, 0), table("cdCD", 20, 0), abandoned(table("efEF", 90, 0))]
    assert rows([tables], "ace", duplicate=True) == {"c": (1, 100, 20), "a": (2, 0, 10), "e": (3, 0, 0)}


@pytest.mark.parametrize("duplicate", [False, True])
@pytest.mark.parametrize("ending", [lambda result: result, abandoned])
@pytest.mark.parametrize("score", [-200, -50, 0, 80])
def test_a_forfeiter_never_passes_one_who_played_on(score, ending, duplicate):
    tables = [ending(forfeited(table("abAB", score, 0), 0)), table("cdCD", -100, 0)]
    found = rows([tables], "aAbcd", duplicate)
    assert found["a"][1:] == (0, -max(100, abs(score)))
    assert found["a"][0] == max(rank for rank, _, _ in found.values())


def test_leads_in_thirds_tie_exactly():
    first = [table("a---", 3, 1, 0, 0), table("b---", 1, 0, 0, 0)]
    for gap in range(1, 40):
        second = [table("a---", 1000, gap + 5, 0, 0), table("b---", 1000, gap, 0, 0)]
        found = rows([first, second], "ab")
        assert found["a"] == found["b"]


def test_percents_tie_exactly_in_whatever_order_they_were_earned():
    def round_(**places):
        at = {place: player for player, place in places.items()}
        return [table(f"{at.get(place, '-')}---", place, 0) for place in range(11)]

    found = rows([round_(a=1, b=3), round_(a=2, b=0)], "ab", duplicate=True)
    assert found == {"a": (1, 15, 3), "b": (1, 15, 3)}
