"""The published checks pass sound games, and each of them fails some faulty one."""

import itertools
from dataclasses import replace

import pytest
from call_break import CALL_BREAK

from domain import variants
from domain.events import CardsDiscarded
from domain.phases.playing import Playing
from domain.practice import forks
from domain.visibility import events, views
from service.store.games import codec
from tests.tricklog.conformance.sound_games import Everything, KnockOut, NinetyNine, Plain, variant
from tricklog.conformance.failure import Failure
from tricklog.conformance.series import try_game
from tricklog.conformance.trial import Tally
from tricklog.sdk import DealPlan, Limit, Line, TrumpChosen

COUNTER = itertools.count()


@pytest.fixture
def tried(monkeypatch):
    def run(game, games=6):
        monkeypatch.setitem(variants.VARIANTS, game.name, game)
        tally = Tally()
        for number in range(1, games + 1):
            try_game(game.name, number, "1", tally)
        return tally

    yield run
    variants._rules.cache_clear()


@pytest.mark.parametrize(
    ("game", "phases"),
    [
        (CALL_BREAK, "bidding playing"),
        (variant(KnockOut, (2, 3, 4, 5, 6), deals=7), "calling playing"),
        (variant(NinetyNine, (3,)), "discarding playing"),
        (variant(Everything, (2, 3, 4, 5, 6)), "bidding calling discarding passing playing"),
    ],
)
def test_a_sound_game_passes_with_twins_in_every_phase(tried, game, phases):
    tally = tried(game)
    assert (sorted(tally.twins), tally.unproven) == (phases.split(), [])


def lines(*line):
    return lambda *_: ([Line(*line)], ())


def neighbour(deal, seat):
    return deal.hands[seat - 1]


def suits(cards):
    return "".join(card[1] for card in cards)


def only_real_tricks(rules, tricks, *_):
    for trick in tricks:
        if trick.seats[rules.winning_play(trick.cards, None)] != trick.winner:
            raise ValueError("That card did not win.")
    return [], ()


FAULTS = [
    ("secrecy", '"legal"', KnockOut, "call_rule", lambda _, deal, seat: neighbour(deal, seat)[0]),
    ("secrecy", '"legal"', KnockOut, "legal_calls", lambda _, deal, seat: (neighbour(deal, seat)[0][1],)),
    ("secrecy", '"trump"', NinetyNine, "choose_trump", lambda _, d: TrumpChosen(None, d.hands[0][5][1])),
    ("secrecy", '"to_move"', KnockOut, "caller", lambda _, d: None if d.calls or d.number == 1 else max(
        (0, 1), key=lambda seat: d.hands[seat][0])),
    ("secrecy", '"legal"', NinetyNine, "discardable", lambda _, deal, seat: deal.hands[seat][
        "S" in suits(deal.discarded[seat - 1]):]),
    ("ending", "still calling after 500 moves", KnockOut, "caller", lambda *_: 0),
    ("ending", "past its 3 deals", Plain, "winners", lambda *_: ()),
    ("soundness", "A winner", Plain, "winners", lambda *_: (7,)),
    ("soundness", "should be int, not float", Plain, "score", lines(0, 0, "tricks", 1.0)),
    ("scores", "not among the variant's reasons", Plain, "score", lines(0, 0, "luck", 1)),
    ("soundness", "The side of a line", Plain, "score", lines(7, None, "tricks", 1)),
    ("scores", "not of that side", Plain, "score", lines(0, 1, "tricks", 1)),
    ("scores", "add up to", Plain, "totals", lambda _, lines, scores: tuple(scores)),
    ("counts", "one number for each", Plain, "counted", ("one", "two")),
    ("counts", "not all ints", Plain, "counts", lambda *_: [(0.5,)] * 3),
    ("soundness", "no legal call", KnockOut, "legal_calls", lambda *_: ()),
    ("legal moves", "same thing twice", KnockOut, "legal_calls", lambda *_: ("H", "h")),
    ("soundness", "no legal discard", NinetyNine, "discard_count", lambda *_: 13),
    ("soundness", "does not hold", Plain, "limit", lambda *_: Limit("rule", ("BJ",), "")),
    ("cards", "hands of [11, 10, 9]", NinetyNine, "discard_count", lambda _, deal, seat: 1 + seat),
    ("soundness", "none was left on the table", Everything, "plan", lambda *_: DealPlan(4, turned_at=0)),
    ("dealing", "deal 3 has 0 cards", Plain, "plan", lambda _, deal: DealPlan(3 - deal)),
    ("dealing", "turns card 52", Plain, "plan", lambda *_: DealPlan(3, turned_at=52)),
    ("bots", "ValueError", Plain, "score", only_real_tricks),
    ("determinism", "asked twice", KnockOut, "legal_calls", lambda *_: ("CDH"[next(COUNTER) % 3],)),
    ("determinism", "made twice", Plain, "score", lambda *_: ([Line(0, 0, "tricks", next(COUNTER))], ())),
    ("determinism", "applied again", Plain, "first_leader", lambda *_: next(COUNTER) % 3),
]  # fmt: skip


@pytest.mark.parametrize(("check", "words", "sound", "hook", "fault"), FAULTS)
def test_a_fault_in_a_game_fails_its_check(tried, check, words, sound, hook, fault):
    with pytest.raises(Failure) as caught:
        tried(variant(type("Faulty", (sound,), {hook: fault}), (3,)))
    assert (caught.value.check, words in str(caught.value)) == (check, True), caught.value


def test_a_move_that_is_accepted_but_not_offered_is_noticed(tried, monkeypatch):
    offer = Playing.legal
    monkeypatch.setattr(
        Playing, "legal", lambda *asked: replace(offer(*asked), cards=offer(*asked).cards[:1])
    )
    with pytest.raises(Failure, match="is not offered, but accepted"):
        tried(variant(Plain))


def test_a_field_that_the_store_drops_is_noticed(tried, monkeypatch):
    monkeypatch.setitem(codec.FIELDS, "trump_chosen", ("seat", "trump"))
    with pytest.raises(Failure, match="is read from the store as"):
        tried(variants.VARIANTS["euchre"])


def test_a_seat_that_sits_out_and_is_asked_to_pass_is_noticed(tried):
    class Faulty(Everything):
        def plan(self, deal):
            return DealPlan(4, turned_at=30, pass_offset=1)

    with pytest.raises(Failure, match="is to move, but sits out"):
        tried(variant(Faulty))


def test_a_fork_that_stands_elsewhere_is_noticed(tried, monkeypatch):
    monkeypatch.setattr(forks, "repeats_of", lambda past: ())
    with pytest.raises(Failure, match="a fork of the game does not stand"):
        tried(variant(Plain))


def test_a_leak_of_another_seats_discard_is_noticed(tried, monkeypatch):
    monkeypatch.setitem(events._TO_ANYONE, CardsDiscarded, ("seat", "cards"))
    with pytest.raises(Failure, match=r'its event \d+ changes: "cards"'):
        tried(variants.VARIANTS["euchre"])


def test_a_leak_of_the_undealt_cards_or_of_the_seed_is_noticed(tried, monkeypatch):
    def undealt(game):
        deal = game.deal
        return sorted(
            set(game.rules.pack).difference(*deal.hands, deal.trick, *(t.cards for t in deal.tricks))
        )

    for leak in (undealt, lambda game: game.created.seed):
        monkeypatch.setattr(views, "_penalty_cards", leak)
        with pytest.raises(Failure, match="secrecy"):
            tried(variant(Plain))
