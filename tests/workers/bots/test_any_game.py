"""The plain bot and the general search, in games that have no bots of their own."""

import random
from collections import Counter

import pytest

from domain.creation import Setup
from domain.frozen import replace
from domain.moves import Bid, Call, Discard
from domain.terms import LEVELS
from domain.variants import VARIANTS, rules_for
from domain.visibility import knowledge
from tests.support.tables import Table
from tests.workers.bots.games import GAMES, SecretBids
from tests.workers.bots.positions import (
    assert_possible,
    decisions,
    set_table,
    to_move,
    with_hidden_cards_shuffled,
)
from tricklog.sdk import DealPlan, HeartsGame
from workers.analysis.mistakes import analyse
from workers.arena import Contest, play_rounds, summarise
from workers.bots import choose, plain, seeded
from workers.bots.general import position
from workers.bots.general.counting import expected_tricks
from workers.bots.general.position import GeneralPosition
from workers.bots.searchable import position_of

pytestmark = pytest.mark.slow

TABLES = [(name, players) for name, variant in GAMES.items() for players in variant.players]


@pytest.fixture(autouse=True)
def _installed(monkeypatch):
    for name, variant in GAMES.items():
        monkeypatch.setitem(VARIANTS, name, variant)


def margin(variant, levels, rounds, players=None, **terms):
    contest = Contest(variant, levels, players or VARIANTS[variant].usual_players, **terms)
    return summarise(contest, list(play_rounds(contest, rounds, 1)))["margin_interval"]


@pytest.mark.parametrize(("variant", "players"), TABLES)
def test_every_level_plays_it_legally(variant, players):
    for level in LEVELS:
        table = Table(variant, players, {"deals": 2})
        assert list(decisions(table, level, random.Random(1)))
        assert table.game.winners


@pytest.mark.parametrize(("variant", "players"), TABLES)
def test_the_plain_bot_beats_random_play(variant, players):
    assert margin(variant, ("normal", "random"), 30, players)[0] > 0


@pytest.mark.long
def test_the_search_beats_the_plain_bot():
    assert margin("tens", ("strong", "normal"), 25, effort=0.1)[0] > 0


@pytest.mark.parametrize(
    ("variant", "players", "options"),
    [(variant, players, {}) for variant, players in [*TABLES, ("euchre", 4), ("whist", 4), ("hearts", 4)]]
    + [("spades", 4, {"bidding": "mirror"}), ("spades", 4, {"bidding": "suicide", "nil_exchange": 2})]
    + [("spades", 4, {"blind_nil": True, "blind_nil_deficit": 0, "nil_exchange": 1})],
)
def test_every_world_could_be_the_real_one(variant, players, options):
    rng = random.Random(1)
    for seed in "abc" if variant in ("euchre", "everything") else "a":
        table = Table(variant, players, options | {"deals": 2 if variant == "survivors" else 1}, seed)
        for _seq, known, _move in decisions(table, "random", rng):
            for world in GeneralPosition(known, rng, to_win=False).worlds(2, 5):
                assert_possible(table, known, world.hands, world.passed, world.discarded)


def test_a_seat_that_did_not_beat_a_card_is_given_none_that_could():
    table = set_table(
        "call_break", ["9H", "8H 2H 3C 4C 5C 6C 7C 8C 9C TC JC QC KC", "3H AD", ""], "3 3 3 3 9H 2H"
    )
    worlds = GeneralPosition(to_move(table), random.Random(1), to_win=False).worlds(100, 5)
    hearts = {card[0] for world in worlds for card in world.hands[1] if card[1] == "H"}
    assert hearts == set("345678") - {card[0] for card in to_move(table).hand if card[1] == "H"}


def test_with_no_evidence_a_card_is_as_likely_in_one_hand_as_another():
    known = to_move(set_table("call_break", ["2S", "AS", "", ""]))
    worlds = GeneralPosition(known, random.Random(1), to_win=False).worlds(600, 5)
    holders = Counter(seat for world in worlds for seat, hand in enumerate(world.hands) if "AS" in hand)
    assert all(160 < holders[seat] < 240 for seat in (1, 2, 3))


@pytest.mark.parametrize("variant", ["call_break", "secretbids", "everything"])
def test_shuffling_the_hidden_cards_changes_no_move(variant):
    rng, table = random.Random(1), Table(variant, options={"deals": 1})
    for _seq, known, _move in decisions(table, "random", rng):
        swapped = knowledge(with_hidden_cards_shuffled(table.game, known.seat, rng), known.seat)
        real = choose("strong", known, seeded("a", known), effort=0.02)
        assert choose("strong", swapped, seeded("a", swapped), effort=0.02) == real


@pytest.mark.parametrize("variant", ["notricks", "secretbids"])
def test_a_seat_knows_the_same_whoever_has_been_quicker_to_choose(variant):
    table = Table(variant)
    first, before = to_move(table), knowledge(table.game, 2)
    table.move(first.seat, plain.choose(first))
    assert first.seat != 2 and knowledge(table.game, 2) == before


@pytest.mark.parametrize("level", ["normal", "strong"])
def test_the_scoring_says_what_to_discard(level):
    """The top trumps are sure tricks and the rest are hopeless, so the suits must add up to those kept."""
    table = set_table("secretbids", ["AD KD QD 6S 7S 8S 6H 7H 8H 6C 7C 8C", "", ""])
    move = choose(level, to_move(table), random.Random(1))
    assert isinstance(move, Discard)
    kept = 3 - sum(card[1] == "D" for card in move.cards)
    assert sum("DSHC".index(card[1]) for card in move.cards) in (kept, kept + 1)


@pytest.mark.parametrize("level", ["normal", "strong"])
@pytest.mark.parametrize(("hand", "call"), [("AH KH QH JH 6C", "hearts"), ("6C 7D 6H 7H 6S", "fold")])
def test_a_strong_suit_is_called_and_a_weak_hand_is_not(level, hand, call, monkeypatch):
    monkeypatch.setattr(GAMES["everything"].rules, "pass_rounds", lambda _rules, _deal: [])
    table = set_table("everything", [hand, "", "", ""], turned="8C")
    assert choose(level, to_move(table), random.Random(1)) == Call(call)


@pytest.mark.parametrize("trump", [None, "S"])
@pytest.mark.parametrize(
    ("variant", "playing", "tricks"), [("notricks", 3, 9), ("whist", 4, 13), ("whist", 2, 3)]
)
def test_the_counts_of_tricks_add_up_to_those_that_there_are(variant, playing, tricks, trump):
    rules, rng = rules_for(variant, 4, {}).under(trump), random.Random(1)
    counts = [
        expected_tricks(rules, tuple(rng.sample(rules.pack, tricks)), playing, tricks) for _ in range(300)
    ]
    assert playing * sum(counts) / len(counts) == pytest.approx(tricks, rel=0.1)


def test_the_plain_bot_makes_exact_bids_with_no_trumps(monkeypatch):
    monkeypatch.setattr(SecretBids, "every_deal", DealPlan(12))
    made = 0
    for seed in range(40):
        table = Table("secretbids", 3, {"deals": 1}, str(seed))
        list(decisions(table, "normal", random.Random(1)))
        made += sum(score >= 20 for score in table.game.scores)
    assert made > 120 / 4


@pytest.mark.parametrize("level", ["normal", "strong"])
def test_of_equal_cards_the_lowest_are_discarded(level):
    for seed in "abcdef":
        known = to_move(Table("secretbids", seed=seed))
        cards, pack = choose(level, known, random.Random(1), 0.1).cards, known.rules.pack
        below = [pack[pack.index(card) - 1] for card in cards if card[0] != "6"]
        assert set(below) & set(known.hand) <= set(cards)


@pytest.mark.parametrize(
    ("hand", "call"),
    [("6C 9S JS KS AS", "spades"), ("AC 9H", "clubs"), ("QC 8H", "clubs"), ("7D 9D 9H AH 6S KS", "hearts")],
)
def test_the_plain_bot_names_its_best_suit_though_nobody_is_the_maker(hand, call, monkeypatch):
    hand = tuple(hand.split())
    plans = {1: DealPlan(6, turned_at=35), 2: DealPlan(len(hand))}
    monkeypatch.setattr(GAMES["survivors"].rules, "plan", lambda _rules, deal: plans[min(deal, 2)])
    table, rng = Table("survivors", 2, setup=Setup(seed="a")), random.Random(1)
    known = next(known for _seq, known, move in decisions(table, "normal", rng) if move.type == "call")
    assert plain.choose(replace(known, hand=known.rules.sort(hand))) == Call(call)


def test_a_bot_gives_up_on_calls_that_never_end(monkeypatch):
    monkeypatch.setattr(GAMES["auction"].rules, "caller", lambda *_: 0)
    with pytest.raises(ValueError, match="calls never end"):
        plain.choose(to_move(Table("auction")))


@pytest.mark.parametrize("penalties", [{"KH": 200, "QS": 100}, {"QS": 13, "JD": -10}])
def test_a_hearts_game_whose_costs_the_kernel_cannot_hold_gets_the_general_search(penalties, monkeypatch):
    game = HeartsGame(
        name=f"queen_{penalties['QS']}",
        title="Costs",
        description="",
        penalties=penalties,
        pass_direction="left",
        moon="off",
    )
    monkeypatch.setitem(VARIANTS, game.name, game.variant())
    known = to_move(Table(game.name))
    assert isinstance(position_of(known, random.Random(1), to_win=True), GeneralPosition)
    assert len(choose("strong", known, random.Random(1), effort=0.02).cards) == known.legal.count


def test_cards_are_equal_only_where_none_of_them_scores():
    def runs(variant, hands):
        return GeneralPosition(to_move(set_table(variant, hands)), random.Random(1), False).equivalents()

    assert ["TS"] in runs("tens", ["9S TS JS", "8S QS"])
    table = set_table("call_break", ["9S TS JS", "8S QS", "", ""], "3 3 3 3")
    assert ["9S", "TS", "JS"] in GeneralPosition(to_move(table), random.Random(1), False).equivalents()


def test_less_effort_means_fewer_playouts(monkeypatch):
    played_out, playouts = position.played_out, []
    monkeypatch.setattr(position, "played_out", lambda *given: playouts.append(effort) or played_out(*given))
    for effort in (1, 0.1):
        choose("strong", to_move(Table("call_break")), random.Random(1), effort)
    assert 0 < playouts.count(0.1) < playouts.count(1) / 3


def test_an_analysis_finds_a_bad_call_and_a_bad_bid(monkeypatch):
    monkeypatch.setattr(GAMES["everything"].rules, "pass_rounds", lambda _rules, _deal: [])
    calling = set_table("everything", ["AH KH QH JH 6C", "", "", ""], turned="8H")
    bidding = set_table("call_break", ["AS KS QS JS AH", "", "", ""])
    made = [(1, to_move(calling), Call("clubs")), (2, to_move(bidding), Bid(13))]
    judgements = analyse(made, lambda _done: None)
    assert judgements[0].best == Call("hearts") and judgements[0].loss > 1
    assert judgements[1].best.bid < 10 and judgements[1].loss > 100
    assert analyse(made, lambda _done: None) == judgements
