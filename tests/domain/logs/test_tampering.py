"""The first wrong event is named, and nothing in a log can crash the audit."""

import copy
import json
import random

import msgspec
import pytest

from domain.creation import Setup
from domain.dealing.shuffle import cut_for_dealer
from domain.evolve import fold
from domain.frozen import replace
from domain.logs import log_from
from domain.visibility import view
from tests.domain.logs.samples import audited, bare, document, exported, first
from tests.support.tables import Table
from tricklog.transcript.story import heading, story
from tricklog.transcript.table import table
from tricklog.transcript.words import Cast

pytestmark = pytest.mark.slow


CODES = {
    *("wrong_phase", "bid_not_allowed", "wrong_pass_count", "duplicate_card", "card_not_in_hand"),
    *("card_not_passable", "must_lead_card", "must_follow_suit", "suit_not_broken"),
    *("no_points_on_first_trick", "not_your_turn", "game_over", "mismatch", "invalid_event"),
    *("call_not_allowed", "wrong_discard_count", "card_not_discardable"),
}
ODD_VALUES = [
    *(
        None,
        True,
        False,
        0,
        1,
        2,
        3,
        5,
        -1,
        14,
        2**63,
        10**30,
        0.5,
        1e300,
        "",
        "2",
        "QS",
        "BJ",
        "\ud800\x1b[2J",
    ),
    *(
        "x" * 999,
        "open",
        "bot",
        "clock",
        "hearts",
        "9999-12-31T23:59:59.999Z",
        "0001-01-01",
        [],
        [[]],
        [None],
    ),
    *([1, 2], ["AS"] * 3, {}, {"seat": {}}, "game_created", "game_started", "game_abandoned", "seat_away"),
    *(
        "seat_taken",
        "seat_left",
        "seat_returned",
        "hand_seen",
        "deal_started",
        "passes_exchanged",
        "trick_won",
    ),
]


@pytest.mark.parametrize(
    ("variant", "seq", "change", "code", "words"),
    [
        ("spades", 1, {"variant": "bridge"}, "invalid_event", '"bridge"'),
        ("spades", 1, {"options": {"tagret": 300}}, "invalid_event", '"tagret"'),
        ("spades", 1, {"rules": 2}, "invalid_event", "newer"),
        ("spades", 1, {"scores": [0]}, "invalid_event", "2 scores"),
        ("spades", 1, {"type": "game_started"}, "invalid_event", "start of the game is missing"),
        ("spades", 2, {"seat": 0}, "invalid_event", "not open"),
        ("spades", 2, {"player_id": "p0"}, "invalid_event", "seated already (seat 0)"),
        ("spades", 3, {"player_id": "p9"}, "mismatch", '"p1"'),
        ("spades", 8, {"hands": [["AS"]] * 4}, "invalid_event", "more than once"),
        ("spades", 8, {"type": "bid_made", "seat": 0, "bid": 1}, "invalid_event", "a deal must start"),
        ("spades", 9, {"bid": 14}, "bid_not_allowed", "0 to 13"),
        ("spades", 9, {"bid": 0, "blind": True}, "wrong_phase", "blind nil"),
        ("spades", 9, {"seat": 0}, "not_your_turn", "seat 3"),
        ("spades", 9, {"seat": 4}, "invalid_event", "0 to 3"),
        ("spades", 9, {"type": "bid_mad"}, "invalid_event", '"bid_mad"'),
        ("spades", 9, {"type": "seat_returned"}, "invalid_event", "without having been away"),
        ("spades", 9, {"type": "seat_taken"}, "invalid_event", "has started"),
        ("spades", 9, {"type": "game_created"}, "invalid_event", "second"),
        ("spades", 13, {"card": "AS"}, "suit_not_broken", "play AS"),
        ("spades", 13, {"card": "KC"}, "card_not_in_hand", "KC"),
        ("spades", 13, {"card": "1C"}, "invalid_event", '"1C" is not a card'),
        ("spades", 13, {"card": None}, "invalid_event", '"card" is missing'),
        ("spades", 14, {"card": "AD"}, "must_follow_suit", "clubs"),
        ("spades", 14, {"type": "trick_won"}, "mismatch", "no trick"),
        ("spades", 14, {"type": "deal_started"}, "invalid_event", "deal 1 has not been played out"),
        ("spades", 17, {"seat": 1}, "mismatch", "as seat 1, but it should be seat 0"),
        ("spades", 80, {"scores": [64, -70]}, "mismatch", "be 54, -70"),
        ("spades", 80, {"bags": [0, 0]}, "mismatch", "be 4, 0"),
        ("spades", 80, {"lines": []}, "mismatch", "leaves out 50"),
        ("spades", 80, {"lines": [{"side": 0, "reason": "luck", "points": 4}]}, "mismatch", '"luck"'),
        ("spades", 81, {"dealer": 2}, "mismatch", "should be seat 3"),
        ("spades", 81, {"type": "game_finished"}, "mismatch", "not over"),
        ("spades", 84, {"bid": 3}, "bid_not_allowed", "must be nil"),
        ("spades", 302, {"winners": [1]}, "mismatch", "be side 0"),
        ("spades", 302, {"type": "deal_started"}, "game_over", "after the game is over"),
        ("hearts", 9, {"to": 0}, "mismatch", "should be seat 2"),
        ("hearts", 9, {"cards": ["2H", "5S"]}, "wrong_pass_count", "exactly 3"),
        ("hearts", 9, {"cards": ["2H", "2♥", "5S"]}, "duplicate_card", "2H"),
    ],
)
def test_the_first_wrong_event_is_named_with_its_cause(variant, seq, change, code, words):
    log = document(variant)
    log["events"][seq - 1] |= change
    result = audited(log).result()
    assert (result["valid"], result["error"]["seq"], result["error"]["code"]) == (False, seq, code)
    assert words in result["error"]["detail"]
    assert result["version"] == (seq if code == "game_over" else seq - 1)


def test_a_false_score_is_not_the_score_of_the_verdict():
    log = document()
    first(log, "deal_scored", 1)["scores"] = [999, 0]
    result = audited(log).result()
    assert (result["scores"], result["bags"], result["winners"]) == ([54, -70], [4, 0], [])


def test_an_event_with_no_seq_is_named_by_its_position():
    events = bare(document()["events"])
    events[6]["card"] = "KC"
    assert audited(events).error.seq == 7


def test_seq_must_rise():
    log = document()
    log["events"].insert(13, log["events"][12])
    assert (audited(log).error.seq, audited(log).error.code) == (13, "invalid_event")


@pytest.mark.parametrize(
    ("type_", "change"),
    [
        ("game_finished", {"seed": "another"}),
        ("game_created", {"seed_sha256": "0" * 64}),
        ("game_created", {"preset_deals": 4}),
    ],
)
def test_a_false_seed_or_excuse_fails_the_shuffle_and_leaves_the_log_valid(type_, change):
    log = document()
    first(log, type_).update(change)
    assert (audited(log).valid, audited(log).shuffle_verified) == (True, False)


def test_a_stacked_deal_passes_only_as_the_preset_of_a_practice_game():
    stacked = Setup(deals=(Table(seed="other").game.deal.hands,))
    log = exported(Table(options={"deals": 2}, setup=stacked).play_out(random.Random(1)).log)
    assert audited(log).shuffle_verified is True
    log["events"][0]["preset_deals"] = 0
    assert (audited(log).valid, audited(log).shuffle_verified) == (True, False)


def test_a_first_dealer_who_did_not_win_the_cut_passes_only_in_a_practice_game():
    chosen = Setup(dealer=(cut_for_dealer(Table().game.rules.pack, "seed", 4) + 1) % 4)
    log = Table(options={"deals": 1}, setup=chosen).play_out(random.Random(1)).log
    assert audited(exported(log)).shuffle_verified is True
    log[0] = replace(log[0], event=replace(log[0].event, practice=False))
    assert audited(exported(log)).shuffle_verified is False


def test_the_shuffle_is_checked_past_the_first_wrong_event():
    log = document()
    first(log, "trick_won")["seat"] = 1
    assert (audited(log).valid, audited(log).shuffle_verified) == (False, True)
    first(log, "deal_started", 3)["hands"].reverse()
    assert audited(log).shuffle_verified is False


def damage(events, rng):
    """Change, drop or repeat one thing, as often in a rare type of event as in a common one."""
    type_ = rng.choice(sorted({event["type"] for event in events}))
    holder, key = events, rng.choice([n for n, event in enumerate(events) if event["type"] == type_])
    events[key] = copy.deepcopy(events[key])
    while isinstance(holder[key], dict | list) and holder[key] and rng.random() < 0.9:
        holder = holder[key]
        key = rng.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
    if (chance := rng.random()) < 0.15:
        del holder[key]
    elif chance < 0.3 and isinstance(holder, list):
        holder.insert(rng.randrange(len(holder)), holder[key])
    else:
        holder[key] = rng.choice(ODD_VALUES)


@pytest.mark.parametrize("variant", ["spades", "black_maria", "dirty_lady", "hearts", "euchre"])
def test_any_one_change_gives_a_verdict_that_can_be_stored_and_shown(variant, rounds=150):
    rng, whole, valid = random.Random(variant), document(variant), set()
    for _ in range(rounds):
        events = list(rng.choice([whole["events"], whole["events"][:95], bare(whole["events"][:95])]))
        damage(events, rng)
        verdict = audited(events)
        valid.add(verdict.valid)
        assert verdict.valid or verdict.error.code in CODES
        json.dumps(verdict.result(), ensure_ascii=False).encode()
        msgspec.msgpack.encode(verdict.events)
        if verdict.events:
            game = fold(verdict.events)
            cast = Cast(game, log_from(whole).names)
            view(game, None, None, {})
            lines = [*heading(game, None, cast), *story(verdict.events, cast)]
            lines += table(game, verdict.events[-1].event, game.version, cast)
            assert "".join(lines).isprintable()
    assert valid == {True, False}
