import random

import pytest

from domain.moves import Bid, Pass, Play
from tests.support.tables import Table
from tests.workers.bots.positions import decisions, random_table, set_table, to_move
from workers.analysis.mistakes import analyse
from workers.bots.position import Position

pytestmark = pytest.mark.slow


def judged(table, move):
    (judgement,) = analyse([(7, to_move(table), move)], lambda _share: None)
    return judgement


def test_a_planted_blunder_comes_out_on_top():
    """Last to play, the king loses a nil that would more often than not be made: a swing of 200."""
    hands = ["QH", "3H", "5H", "KH JH 2H 3S 2D 3D 4D 5D 6D 2C 3C 4C 5C"]
    table = set_table("spades", hands, "4 4 4 0 QH 3H 5H", options={"deals": 1})
    blunder = (table.game.version + 1, to_move(table), Play("KH"))
    table.move(3, Play("KH"))
    judgements = analyse([blunder, *decisions(table, "normal", random.Random(1))], lambda _share: None)
    worst = max(judgements, key=lambda judgement: judgement.loss)
    assert (worst.seq, worst.seat, worst.move, worst.best) == (blunder[0], 3, Play("KH"), Play("JH"))
    assert 100 < worst.loss < 200


def test_a_hopeless_nil_costs_more_than_the_nil_itself():
    judgement = judged(set_table("spades", ["AS KS QS AH AD", "", "", ""]), Bid(0))
    assert judgement.best.bid >= 5
    assert judgement.loss > 100


@pytest.mark.parametrize("cards", [("7H", "8H", "9H"), ("JH", "KH")])
def test_equivalent_cards_lose_nothing(cards):
    """The queen is on the table under the ace, so nothing divides the jack and the king."""
    hand = " ".join([*cards, *["3S", "4S", "5S", "2D", "3D", "4D", "5D", "2C", "3C", "4C", "5C"]][:13])
    table = set_table("spades", ["QH", "AH", hand, ""], "3 3 1 3 QH AH")
    for card in cards:
        judgement = judged(table, Play(card))
        assert (judgement.best, judgement.loss) == (Play(card), 0)


def test_passes_of_equivalent_cards_are_judged_alike():
    hands = ["QS KS 2H 3H 4H 6H 9H 2D 3D 4D 6D 8D 3C 4C JC QC KC", "", ""]
    table = set_table("black_maria", hands, options={"pass_direction": "right"})
    assert len({judged(table, Pass(("QS", card, "KS"))).loss for card in ("JC", "QC", "KC")}) == 1


def test_what_is_reported_is_not_noise():
    """Each loss is measured again, in other worlds and more of them."""
    game = list(decisions(Table(options={"deals": 1}), "normal", random.Random(1)))
    known = {seq: knowledge for seq, knowledge, _move in game}
    mistakes = [judgement for judgement in analyse(game, lambda _share: None) if judgement.loss]
    assert mistakes
    for mistake in mistakes:
        position = Position(known[mistake.seq], random.Random(99), to_win=False)
        best, made = position.results(position.worlds(3000, 10), [mistake.best, mistake.move]).mean(axis=0)
        assert best - made > mistake.loss / 3


@pytest.mark.parametrize(
    ("variant", "players"), [("spades", 4), ("black_maria", 5), ("hearts", 4), ("oh_hell", 3), ("whist", 4)]
)
def test_each_choice_gets_one_repeatable_judgement(variant, players):
    rng, shares = random.Random(2), []
    game = list(decisions(random_table(variant, players, rng, deals=1), "random", rng))
    game = game[:8] + game[-12:]
    judgements = analyse(game, shares.append)
    with_choice = [seq for seq, known, move in game if move.type != "play" or len(known.legal.cards) > 1]
    forced = [seq for seq, known, _move in game if len(known.legal.bids) == 1]
    assert [judgement.seq for judgement in judgements] == [seq for seq in with_choice if seq not in forced]
    assert all((judgement.loss > 0) == (judgement.best != judgement.move) for judgement in judgements)
    assert shares == sorted(shares)
    assert shares[-1] == 1
    assert analyse(game, shares.append) == judgements


def test_a_log_with_no_decisions_has_no_judgements():
    assert analyse([], lambda _share: None) == []
