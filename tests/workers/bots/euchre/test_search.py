"""Euchre's kernel, held to the domain's rules and to what a seat knows."""

import random
from copy import copy

import numpy as np
import pytest

from domain.creation import Setup
from domain.deal import Trick
from domain.frozen import replace
from domain.moves import Call, Discard
from tests.support.tables import Table, random_move, random_options
from tests.workers.bots.euchre.test_rules_of_thumb import JUNK, LONER, euchre
from tests.workers.bots.positions import decisions, to_move
from workers.analysis.mistakes import analyse
from workers.bots import choose, warm_up
from workers.bots.card_memory import CardMemory, plays
from workers.bots.euchre import kernel, rules
from workers.bots.euchre.bits import under
from workers.bots.euchre.numbering import number_of, opening, printed
from workers.bots.euchre.position import EuchrePosition

pytestmark = pytest.mark.slow


def tables(count, rng):
    for _ in range(count):
        options = random_options("euchre", 4, rng, deals=1)
        yield Table("euchre", 4, options, seed=str(rng.random()), setup=Setup(dealer=rng.randrange(4)))


def lead(table, seat):
    return table.game.scores[seat % 2] - table.game.scores[1 - seat % 2]


def test_the_numbers_keep_to_the_domains_turns_legal_cards_and_scores():
    rng, leads = random.Random(1), set()
    for table in tables(400, rng):
        deal, level = opening(to_move(table), to_win=False), rng.choice(["normal", None])
        while not table.game.ended:
            known = to_move(table)
            assert (deal.turn, deal.phase) == (
                known.seat,
                ["call", "discard", "play"].index(known.legal.type),
            )
            if deal.phase == rules.PLAYING:
                hand, legal = (under(deal.trump, printed(each)) for each in (known.hand, known.legal.cards))
                assert rules.legal_cards(deal, hand) == legal
            move = choose(level, known, rng) if level else random_move(known.legal, rng)
            rules.make(deal, number_of(move, deal.trump))
            table.move(known.seat, move)
        assert deal.phase == rules.OVER
        assert rules.lead_gained(deal, 0) == lead(table, 0)
        leads.add(abs(lead(table, 0)))
    assert leads == {0, 1, 2, 4}


def test_a_compiled_playout_in_the_real_world_ends_as_the_domain_does_with_normal_bots():
    rng = random.Random(2)
    for table in tables(40, rng):
        world = np.array([[*map(printed, table.game.deal.hands), 0, 0]])
        while not table.game.ended and len((known := to_move(table)).hand) > 1:
            move = random_move(known.legal, rng)
            world[0, kernel.DISCARD] = printed(table.game.deal.discarded[known.dealer])
            world[0, known.dealer] &= ~world[0, kernel.DISCARD]
            position = EuchrePosition(known, rng, to_win=True)
            table.move(known.seat, move)
            played_on = copy(table)
            list(decisions(played_on, "normal", rng))
            gained = lead(played_on, known.seat)
            assert position.results(world, [move]).item() == position.game_worth(gained)


def test_every_world_fits_what_the_seat_knows():
    rng, voids = random.Random(3), 0
    for table in tables(40, rng):
        while not table.game.ended and len((known := to_move(table)).hand) > 1:
            position, memory = EuchrePosition(known, rng, to_win=False), CardMemory(known)
            played = [{card for by, card, _ in plays(known) if by == seat} for seat in range(4)]
            for world in position.worlds(10, 5).tolist():
                hands = [{c for c in known.rules.pack if printed([c]) & cards} for cards in world]
                assert sum(map(len, hands)) == 23
                assert set.union(*hands) == set(known.rules.pack) - {known.turned}
                assert len(hands[kernel.DISCARD]) == any(table.game.deal.discarded)
                assert set(known.discarded) <= hands[kernel.DISCARD]
                if known.turned_seat is not None:
                    hands[known.turned_seat].add(known.turned)
                assert hands[known.seat] - played[known.seat] == set(known.hand)
                for seat in range(4):
                    left = hands[seat] - played[seat]
                    assert played[seat] <= hands[seat]
                    assert len(left) == len(table.game.deal.hands[seat])
                    assert not memory.voids[seat] & set(map(memory.suit, left))
            voids += any(memory.voids)
            table.move(known.seat, random_move(known.legal, rng))
    assert voids > 100


def test_a_play_that_no_deal_fits_is_an_error_and_not_an_endless_search():
    known = euchre({0: "9S", 1: "9C", 2: "TC", 3: "QC"}, "pass pass pass pass spades")
    # Six trumps are unseen, and only the three undealt cards could be among them.
    impossible = replace(
        known, tricks=(Trick(0, ("9S", "9C", "TC", "QC"), 0),), hand=("9D", "TD", "QD", "KD")
    )
    with pytest.raises(ValueError, match="No deal"):
        EuchrePosition(impossible, random.Random(1), to_win=False)


def test_worlds_give_the_right_bower_to_whoever_went_alone():
    known = euchre({0: JUNK}, "pass pass pass pass pass spades_alone")
    worlds = EuchrePosition(known, random.Random(1), to_win=False).worlds(1000, 10)
    # By chance alone it would be 5 in 18.
    assert (worlds[:, 1] & printed(["JS"]) > 0).mean() > 0.4


def test_strong_is_repeatable_and_compiles_nothing_during_a_turn():
    warm_up()
    table = Table("euchre", options={"deals": 2})
    for seq, known, _move in decisions(table, "normal", random.Random(1)):
        assert len({choose("strong", known, random.Random(seq), 0.02) for _ in range(3)}) == 1
    assert len(kernel.sample.signatures) == len(kernel.try_moves.signatures) == 1


def test_an_analysis_prices_a_missed_lone_hand():
    known = euchre({3: LONER}, "pass pass pass")
    missed, sound = analyse([(1, known, Call("hearts")), (2, known, Call("hearts_alone"))], lambda done: None)
    assert (missed.best, sound.loss) == (Call("hearts_alone"), 0)
    assert 1.5 < missed.loss <= 2


def test_an_analysis_names_the_lowest_of_equal_cards():
    known = euchre({3: "JH 9H QH AS KS"}, "pass pass pass hearts", turned="TH")
    moves = [(1, known, Discard((card,))) for card in ("JH", "AS", "KS")]
    blunder, *equals = analyse(moves, lambda done: None)
    assert blunder.best == Discard(("KS",))
    assert [each.loss for each in equals] == [0, 0]
