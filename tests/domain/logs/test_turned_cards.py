"""Logs of the games in which a card is turned for trumps."""

import pytest

from domain.cards import STANDARD_PACK, SUIT_NAMES
from tests.domain.logs.samples import RESULTS, audited, bare, document, first
from tests.tricklog.commands.test_replay import replay, squeezed

both_games = pytest.mark.parametrize("variant", ["oh_hell", "whist"])


def error_with(variant, **changes):
    """What is wrong once the second deal has these fields. A value may be a function of the deal."""
    log = document(variant)
    deal = first(log, "deal_started", 1)
    deal |= {name: value(deal) if callable(value) else value for name, value in changes.items()}
    error = audited(log).error
    assert error.seq == deal["seq"]
    return error.code, error.detail


@both_games
def test_the_deals_and_moves_are_enough_however_the_card_and_suit_are_spelt(variant):
    events = bare(document(variant)["events"])
    for deal in (event for event in events if event["type"] == "deal_started"):
        deal |= {"turned": deal["turned"][::-1].lower(), "trump": SUIT_NAMES[deal["turned"][1]].title()}
    verdict = audited(events)
    assert (verdict.error, list(verdict.events[-1].event.scores)) == (None, RESULTS[variant]["scores"])


@both_games
@pytest.mark.parametrize("turned", [None, "ZZ", ["AS"], "BJ"])
def test_each_deal_needs_a_turned_card_from_the_pack(variant, turned):
    code, detail = error_with(variant, turned=turned)
    assert (code, ("pack" if turned == "BJ" else '"turned"') in detail) == ("invalid_event", True)


@both_games
def test_a_turned_card_in_the_wrong_place_is_named_with_its_holder(variant):
    code, detail = error_with(variant, turned=lambda deal: deal["hands"][1][0])
    assert (code, detail.endswith("seat 1 holds it.")) == ("invalid_event", True)
    assert ("the dealer's (seat 3)" in detail) == (variant == "whist")


@both_games
def test_a_trump_that_is_not_the_turned_suit_is_a_mismatch(variant):
    assert error_with(variant, trump=lambda deal: "D" if deal["trump"] == "C" else "C")[0] == "mismatch"


def test_hands_of_another_deals_size_are_a_misdeal_that_names_the_options():
    detail = error_with("oh_hell", hands=first(document("oh_hell"), "deal_started")["hands"])[1]
    assert detail == (
        "The cards are misdealt. Expected 2 cards in each hand, but seat 0 has 3. "
        'The options "hand_size" and "sequence" set the size of each deal.'
    )


def test_one_short_hand_is_not_blamed_on_the_options():
    detail = error_with("oh_hell", hands=lambda deal: [deal["hands"][0][:1], *deal["hands"][1:]])[1]
    assert detail == "The cards are misdealt. Expected 2 cards in each hand, but seat 0 has 1."


@pytest.mark.parametrize(("name", "value"), [("exact_bonus", 101), ("hook", "often"), ("sequence", "across")])
def test_a_wrong_option_is_named(name, value):
    error = audited([{"type": "game_created", "variant": "oh_hell", "options": {name: value}}]).error
    assert error.detail.startswith(f'In "options", at "{name}": Expected')


@both_games
def test_another_card_of_the_same_suit_is_valid_but_does_not_follow_from_the_seed(variant):
    log = document(variant)
    deal = first(log, "deal_started")
    undealt = [card for card in STANDARD_PACK if not any(card in hand for hand in deal["hands"])]
    possible = undealt or deal["hands"][deal["dealer"]]
    deal["turned"] = next(card for card in possible if card[1] == deal["trump"] and card != deal["turned"])
    verdict = audited(log)
    assert (verdict.error, verdict.shuffle_verified) == (None, False)


def test_a_log_of_another_game_may_still_use_these_names_for_its_own_notes():
    log = document("hearts")
    first(log, "deal_started").update(turned="the table", trump="none")
    assert audited(log).valid


def test_the_account_gives_the_turned_card_and_calls_no_bid_nil():
    log = document("oh_hell")
    account, table = replay(log).stdout, replay(log, "--at", "11").stdout
    assert {
        "3 Deal 1, dealt by Seat 4. 9♠ is turned: spades are trumps.",
        "6 Seat 2 bids 0.",
        "Seat 2 bid 0, took 1 trick +1 tricks +1",
        "Deal 1, dealt by Seat 4: trick 1. 9♠ is turned: spades are trumps.",
        "2 Seat 2 0 0 5♠ 3♣ A♠",
    } <= set(squeezed(account + table))
    assert "Seat Tricks Played Hand" in squeezed(replay(document("whist"), "--at", "5").stdout)
    first(log, "bid_made").update(seat=1, bid=0)
    assert "Seat 1 may not bid 0" in replay(log).stdout
