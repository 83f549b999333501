import re
from dataclasses import replace
from itertools import product

import pytest

from domain.refusals import Invalid
from domain.variants import VARIANTS, read_variant, rules_for, rules_of
from tests.support.stacked import refusal
from tests.support.tables import Table

FAMILY = {"pass_count": 3, "jack_of_diamonds": False, "queen_breaks": False, "exact_target": False}
BRITISH = FAMILY | {"must_break": False, "first_trick_points": True, "deals": 6, "target": 0}
DEFAULTS = {
    "spades": {
        "target": 500,
        "deals": 100,
        "floor": 0,
        "nil_points": 100,
        "bag_limit": 10,
        "bag_penalty": 100,
        "blind_nil_deficit": 100,
    }
    | {"nil_tricks_help": False, "must_break": True, "blind_nil": False, "min_team_bid": 0}
    | {"bidding": "free", "ten_for_200": False, "jokers": "none", "partners": True}
    | {"nil_exchange": 0, "nil_exchange_for": "any"},
    "euchre": {"target": 10, "stick_the_dealer": True, "partner_must_go_alone": False, "deals": 100},
    "black_maria": BRITISH | {"pass_direction": "right", "moon": "off"},
    "dirty_lady": BRITISH | {"pass_direction": "left", "moon": "subtract"},
    "hearts": FAMILY
    | {"pass_direction": "rotate", "moon": "add", "must_break": True, "first_trick_points": False}
    | {"deals": 100, "target": 100},
}


def faults(variant, **options):
    return {fault.pointer: fault.detail for fault in refusal(Table, variant, options=options).faults}


def test_the_defaults_of_oh_hell_and_whist():
    scoring = {"exact_bonus": 10, "missed_scores_tricks": True}
    dealing = {"hand_size": 10, "sequence": "down_up", "deals": 200}
    assert Table("oh_hell").game.created.options == dealing | {"hook": True} | scoring
    assert Table("whist").game.created.options == {"target": 5, "deals": 100}


@pytest.mark.parametrize("variant", DEFAULTS)
def test_the_first_event_records_every_option(variant):
    assert Table(variant).game.created.options == DEFAULTS[variant]


@pytest.mark.parametrize("variant", DEFAULTS)
def test_an_option_that_a_stored_game_lacks_takes_its_default(variant):
    created = Table(variant).game.created
    assert rules_of(replace(created, options={"deals": 3})).options == DEFAULTS[variant] | {"deals": 3}


@pytest.mark.parametrize(
    ("variant", "name", "lowest", "highest"),
    [
        ("spades", "target", 50, 2000),
        ("spades", "deals", 1, 200),
        ("spades", "floor", -2000, 0),
        ("spades", "nil_points", 0, 500),
        ("spades", "bag_limit", 0, 100),
        ("spades", "bag_penalty", 0, 1000),
        ("spades", "min_team_bid", 0, 13),
        ("spades", "blind_nil_deficit", 0, 2000),
        ("black_maria", "pass_count", 1, 4),
        ("dirty_lady", "deals", 1, 200),
        ("hearts", "target", 0, 2000),
    ],
)
def test_a_number_is_held_to_its_range(variant, name, lowest, highest):
    for value in (lowest, highest):
        assert Table(variant, options={name: value}).game.created.options[name] == value
    for value in (lowest - 1, highest + 1):
        assert f"from {lowest} to {highest}" in faults(variant, **{name: value})[f"/options/{name}"]


def test_options_are_recorded_in_their_plain_form_and_null_is_the_default():
    given = {"target": "300", "deals": 5.0, "bidding": " Whiz", "jokers": None, "moon": None}
    plain = {"target": 300, "deals": 5, "bidding": "whiz"}
    assert Table(options=given).game.created.options == DEFAULTS["spades"] | plain


def test_every_bad_option_is_pointed_at_with_what_would_be_accepted():
    found = faults("spades", moon="add", jokers="wild", partners=0, **{"tar/get": 1})
    assert list(found) == ["/options/moon", "/options/jokers", "/options/partners", "/options/tar~1get"]
    assert 'Spades has no option "moon". It has target, deals' in found["/options/moon"]
    assert "none, high, deuces" in found["/options/jokers"]
    assert "true or false" in found["/options/partners"]


@pytest.mark.parametrize(
    ("bidding", "blind_nil", "min_team_bid", "partners"),
    list(product(("free", "whiz", "mirror", "suicide"), (False, True), (0, 4), (True, False))),
)
def test_exactly_the_impossible_combinations_are_refused(bidding, blind_nil, min_team_bid, partners):
    at_fault = {
        "/options/min_team_bid": min_team_bid and (bidding != "free" or not partners),
        "/options/blind_nil": blind_nil and (bidding in ("mirror", "suicide") or min_team_bid),
        "/options/bidding": bidding == "suicide" and not partners,
    }
    options = {"bidding": bidding, "blind_nil": blind_nil, "min_team_bid": min_team_bid, "partners": partners}
    try:
        Table(options=options)
        pointers = set()
    except Invalid as invalid:
        pointers = {fault.pointer for fault in invalid.faults}
    assert pointers == {where for where, wrong in at_fault.items() if wrong}


def test_a_conflict_names_both_options_and_the_way_out():
    assert faults("spades", blind_nil=True, bidding="mirror") == {
        "/options/blind_nil": 'blind_nil true cannot be played with bidding "mirror": '
        'it needs "free" or "whiz".'
    }


def test_an_option_newer_than_a_stored_game_takes_its_default():
    rules = rules_for("spades", 4, {"target": 300})
    assert (rules.target, rules.must_break) == (300, True)


def test_a_variant_is_known_by_any_spelling_or_alias():
    assert [read_variant(text) for text in ("SPADES", "dirty-lady", "Black Lady")] == [
        "spades",
        "dirty_lady",
        "hearts",
    ]
    with pytest.raises(ValueError, match=", ".join(VARIANTS)):
        read_variant("bridge")


@pytest.mark.parametrize("name", DEFAULTS)
def test_every_reason_for_points_is_explained_by_options_that_the_game_has(name):
    variant = VARIANTS[name]
    assert variant.explanations.keys() == variant.reasons.keys()
    named = re.findall("{(.*?)}", " ".join(variant.explanations.values()))
    assert set(named) <= {option.name for option in variant.options}
