from dataclasses import replace

import pytest

from benchmarks.openspiel_euchre_rules import compare_euchre
from benchmarks.openspiel_pair import Disagreement
from benchmarks.openspiel_rules import (
    compare_default_hearts,
    compare_hearts,
    compare_oh_hell,
    compare_spades,
)
from domain.variants.euchre import EuchreRules
from domain.variants.guarded import GuardedRules
from domain.variants.hearts_family import HeartsRules
from domain.variants.rules import Rules

pytestmark = pytest.mark.slow


def test_hearts_agrees_with_openspiel_on_every_turn_legal_set_and_score():
    tally = compare_hearts(300)
    assert tally["scores"] == 300
    assert tally["moons"] > 0


def test_openspiels_default_hearts_is_ours_with_the_queen_breaking_and_not_without(monkeypatch):
    tally = compare_default_hearts(50)
    assert tally["scores"] == 50
    assert tally["passes: across"] > 0
    monkeypatch.setattr(HeartsRules, "breaks", GuardedRules.breaks)
    with pytest.raises(Disagreement):
        compare_default_hearts(50)


def test_spades_agrees_with_openspiel_but_for_its_known_differences():
    tally = compare_spades(300)
    assert tally["scores"] == 300
    assert all(tally[case] for case in ("nil_made", "nil_missed", "contract_missed", "bag_penalty"))


def test_oh_hell_agrees_with_openspiel_at_every_number_of_players_and_size_of_hand():
    tally = compare_oh_hell(2 * (17 + 12 + 10 + 8))
    assert [tally[f"deals of {players} players"] for players in range(3, 7)] == [34, 24, 20, 16]
    assert tally["hooked dealers"] and tally["exact bids"]


def test_euchre_agrees_with_openspiel_with_the_dealer_stuck_or_not():
    tally = compare_euchre(400)
    assert tally["scores"] == 400
    cases = (
        "made",
        "march",
        "march_alone",
        "euchred",
        "thrown in",
        "stuck dealers",
        "known: a dealer sits out",
    )
    assert all(tally[case] for case in cases)


def test_the_comparison_notices_a_lone_maker_whose_partner_plays_on(monkeypatch):
    choose = EuchreRules.choose_trump
    monkeypatch.setattr(
        EuchreRules, "choose_trump", lambda *deal: (it := choose(*deal)) and replace(it, sitting_out=())
    )
    with pytest.raises(Disagreement):
        compare_euchre(20)


@pytest.mark.parametrize("compare", [compare_euchre, compare_hearts, compare_oh_hell, compare_spades])
def test_the_comparison_notices_a_wrong_rule(compare, monkeypatch):
    monkeypatch.setattr(
        Rules, "beats", lambda rules, card, best, _: rules.rank_of[card] > rules.rank_of[best]
    )
    with pytest.raises(Disagreement):
        compare(5)
