import json
import random
import re
from dataclasses import field, make_dataclass, replace

import pytest

from domain.commands import AbandonIdle, CallOff, LeaveSeat, TakeSeat
from domain.creation import Setup
from domain.events import EVENT_TYPES, Occupant
from domain.evolve import fold
from domain.frozen import replace as with_fields
from domain.moves import Bid, Blind
from domain.visibility import (
    Viewer,
    full_event,
    full_events,
    knowledge,
    may_see,
    readable_log,
    shown_event,
    view,
)
from tests.support.stacked import bid, finish_deal, first_move, hands_with, rules_of, stacked
from tests.support.tables import Table

SEATS = (None, 0, 1, 2, 3)
ONE_OPEN = (Occupant("human", "p1"), Occupant("open", reserved_for="p2"), Occupant("open"), Occupant("open"))


def seen_by(table, seat):
    return view(table.game, "g", None if seat is None else f"p{seat}", {})


def all_told(table, seat):
    """Every event, and the view after each, as text."""
    views = [view(fold(table.log[:at]), "g", f"p{seat}", {}) for at in range(1, len(table.log) + 1)]
    return json.dumps([views, [shown_event(recorded, seat, table.game.rules) for recorded in table.log]])


def cards_in(text):
    return set(re.findall(r'"([2-9TJQKA][CDHS]|[BL]J)"', text))


def test_a_seat_sees_its_own_cards_and_a_spectator_none():
    table = Table()
    for seat, hand in enumerate(table.game.deal.hands):
        assert cards_in(all_told(table, seat)) == set(hand)
    assert cards_in(all_told(table, None)) == set()
    assert [seen_by(table, None)[name] for name in ("you", "hand", "legal")] == [None, [], None]


@pytest.mark.parametrize("blind", [True, False])
def test_a_hand_is_hidden_from_its_own_seat_until_the_blind_choice_is_made(blind):
    table = stacked("spades", scores=(0, 100), blind_nil=True, bidding="whiz")
    assert cards_in(all_told(table, 0)) == set()
    assert seen_by(table, 0)["legal"] == {
        "type": "blind",
        "note": None,
        "cards": [],
        "bids": [],
        "count": None,
        "calls": [],
    }
    assert knowledge(table.game, 0).hand == ()
    before = len(table.log)
    table.move(0, Blind(blind))
    hand = list(table.game.deal.hands[0])
    assert seen_by(table, 0)["hand"] == shown_event(table.log[-1], 0, table.game.rules)["hand"] == hand
    assert view(fold(table.log[:before]), "g", "p0", {})["hand"] == []
    assert cards_in(all_told(table, 2)) == set()


def test_passed_cards_are_shown_to_their_receiver_only_when_all_have_passed():
    table = stacked("hearts")
    dealt, passes = table.game.deal.hands, [first_move(table, seat) for seat in range(4)]
    for seat in range(3):
        table.move(seat, passes[seat])
    shown = seen_by(table, 1)
    assert cards_in(all_told(table, 1)) == set(dealt[1])
    assert (shown["pass_to"], shown["passed"], shown["received"]) == (2, list(passes[1].cards), [])
    assert len(shown["hand"]) == 10
    table.move(3, passes[3])
    assert (
        seen_by(table, 1)["received"]
        == shown_event(table.log[-1], 1, table.game.rules)["cards"]
        == list(passes[0].cards)
    )
    assert cards_in(all_told(table, 1)) == {*dealt[1], *passes[0].cards}


def test_a_bidding_bot_is_told_who_will_lead():
    assert knowledge(bid(stacked("spades"), 3, 3).game, 2).leader == 0


def test_the_last_trick_and_the_last_score_outlive_their_deal():
    table = bid(stacked("spades", "S", "H", "D", "C"), 6, 1, 7, 1)
    finish_deal(table)
    shown = seen_by(table, None)
    assert (shown["deal"], shown["trick"], shown["contracts"]) == (2, [], [0, 0])
    assert shown["last_trick"]["plays"] == [
        {"seat": s, "card": c} for s, c in enumerate(["AS", "AH", "AD", "AC"])
    ]
    assert shown["last_deal"] == shown_event(table.log[-2], None, table.game.rules)


def test_the_readable_log_stops_short_of_the_deal_in_play():
    waiting = Table(seats=ONE_OPEN)
    assert readable_log(waiting.log) == waiting.log
    table = bid(Table(), 3)
    assert [r.event.type for r in readable_log(table.log)] == ["game_created", "game_started"]
    for _ in range(2):
        scored = finish_deal(table)
        assert readable_log(table.log)[-1].event == scored
        assert readable_log(bid(table, 3).log)[-1].event == scored
    table.do(AbandonIdle())
    assert readable_log(table.log) == table.log


def test_the_seed_is_published_only_when_the_game_has_ended():
    table = Table(seed="5ecre7", options={"deals": 2})
    finish_deal(table)
    assert "5ecre7" not in all_told(table, 0) + json.dumps(full_events(readable_log(table.log)))
    finish_deal(table)
    assert (
        seen_by(table, None)["seed"] == shown_event(table.log[-1], None, table.game.rules)["seed"] == "5ecre7"
    )


@pytest.mark.parametrize("end", [finish_deal, lambda table: table.do(AbandonIdle())])
def test_a_supplied_seed_and_its_digest_are_never_shown(end):
    table = Table(options={"deals": 1}, setup=Setup(seed="5ecre7"))
    end(table)
    told = all_told(table, 0) + json.dumps(full_events(table.log))
    assert table.game.ended
    assert not re.search("5ecre7|[0-9a-f]{64}", told)


def test_presets_and_the_invite_are_in_no_event():
    table = Table(seats=ONE_OPEN, setup=Setup(deals=(hands_with(rules_of()),)))
    table.do(CallOff("p0"))
    told = json.dumps(full_events(readable_log(table.log)))
    assert (cards_in(told), "invite" in told) == (set(), False)


def test_the_invite_is_shown_to_the_creator_and_players_of_a_private_game():
    assert [seen_by(Table(seats=ONE_OPEN), seat)["invite"] for seat in (0, 1, 3, None)] == ["invite"] * 2 + [
        None
    ] * 2
    assert seen_by(Table(visibility="public"), 0)["invite"] is None


def test_a_private_game_is_seen_by_its_members_the_operator_and_whoever_has_the_invite():
    game = Table(seats=ONE_OPEN).game
    welcome = Viewer("p0"), Viewer("p1"), Viewer("p2"), Viewer(operator=True), Viewer(invite="invite")
    others = Viewer(), Viewer("p3"), Viewer("p3", "invitE"), Viewer(invite=""), Viewer(invite="ïnvite")
    assert [may_see(game, viewer) for viewer in welcome + others] == [True] * 5 + [False] * 5
    assert may_see(Table(visibility="public").game, Viewer())


@pytest.fixture(scope="module")
def one_of_each_event():
    spades = stacked("spades", scores=(0, 100), blind_nil=True)
    spades.move(0, Blind(False))
    spades.move(0, Bid(3))
    for command in (LeaveSeat("p1", 1), TakeSeat("p1"), AbandonIdle()):
        spades.do(command)
    waiting = Table(seats=ONE_OPEN)
    for command in (TakeSeat("p1", 3), TakeSeat("p3", partner_id="p4"), LeaveSeat("p2", 1)):
        waiting.do(command)
    hearts = Table("hearts", options={"deals": 1}).play_out(random.Random(1))
    euchre = Table("euchre").play_out(random.Random(1))
    logs = euchre.log + spades.log + waiting.log + hearts.log
    return {recorded.event.type: recorded for recorded in logs}


@pytest.mark.parametrize("kind", EVENT_TYPES)
def test_a_new_field_of_an_event_stays_hidden_until_it_is_listed(kind, one_of_each_event, monkeypatch):
    recorded, event_class = one_of_each_event[kind], EVENT_TYPES[kind]
    before = [
        full_event(recorded, rules_of()),
        *(shown_event(recorded, seat, rules_of()) for seat in SEATS),
    ]
    # Declared on the class too, so that showing events through `fields` or `asdict` would be caught.
    declared = make_dataclass("Grown", [("novelty", str, field(default=""))]).__dataclass_fields__
    monkeypatch.setattr(event_class, "__dataclass_fields__", event_class.__dataclass_fields__ | declared)
    grown = replace(recorded, event=with_fields(recorded.event, novelty="secret"))
    assert [
        full_event(grown, rules_of()),
        *(shown_event(grown, seat, rules_of()) for seat in SEATS),
    ] == before
