import random

import pytest

from domain.moves import Bid, Call, Play
from domain.variants import VARIANTS
from domain.visibility import knowledge
from tests.support.random_tables import CASES, random_table
from tests.support.tables import Table, random_move
from tests.workers.analysis.claims import CLAIMS, faults
from tests.workers.bots.games import GAMES
from tests.workers.bots.positions import ending, set_table, to_move, with_hidden_cards_shuffled
from workers.analysis.alternatives import alternatives
from workers.analysis.reasons import why
from workers.analysis.reasons.facts import Facts
from workers.bots import choose

pytestmark = pytest.mark.slow


def positions(table, rng):
    """Each turn of a game, with any move that might be made at it. Sensible bids keep contracts in doubt."""
    while not table.game.ended:
        known = to_move(table)
        yield table.game, known, random_move(known.legal, rng)
        is_sensible = (
            known.legal.type == "bid" and rng.random() < 0.7 and table.game.created.variant not in GAMES
        )
        table.move(known.seat, choose("normal", known, rng) if is_sensible else random_move(known.legal, rng))


def untruths(table, rng, heard):
    for game, known, move in positions(table, rng):
        worse = random_move(known.legal, rng)
        said = why(known, move, worse)
        assert said == why(
            knowledge(with_hidden_cards_shuffled(game, known.seat, rng), known.seat), move, worse
        )
        for about, sentence in zip((move, worse), said.split(". "), strict=False):
            if found := faults(game, known.seat, about, sentence, heard):
                yield found, sentence, about, known.hand, known.trick


def test_every_fact_is_true_and_none_depends_on_a_hidden_card():
    heard = set()
    for variant, players, seed in CASES:
        table, rng = random_table(variant, players, seed, deals=4 if variant == "euchre" else 1)
        assert next(untruths(table, rng, heard), None) is None, (variant, players, seed)
    assert len(heard) > 0.9 * len(CLAIMS), CLAIMS.keys() - heard


@pytest.mark.parametrize("name", GAMES)
def test_what_is_said_in_an_installed_game_is_true(monkeypatch, name):
    monkeypatch.setitem(VARIANTS, name, GAMES[name])
    assert next(untruths(Table(name, options={"deals": 2}), random.Random(1), set()), None) is None


def test_a_reason_that_forgets_trumps_is_caught(monkeypatch):
    monkeypatch.setattr(Facts, "is_safe", lambda facts, card, *_: not facts.memory.above(card))
    caught = (found for seed in range(9) for found, *_ in untruths(*random_table("whist", 4, seed), set()))
    assert ["no opponent can beat"] in caught


@pytest.mark.parametrize(
    ("sentence", "found"),
    [
        ("Your partner is winning this trick.", ["your partner is winning this trick"]),
        ("Keep the ace of hearts.", ["keep the ace of hearts"]),
        ("West holds the queen.", ["the queen", "west", "holds"]),
    ],
)
def test_a_false_claim_and_an_unknown_one_are_caught(sentence, found):
    table = set_table("spades", ["AH", "KH 2H", "", ""], "3 3 3 3 AH")
    assert faults(table.game, 1, Play("2H"), sentence, set()) == found


@pytest.mark.parametrize(
    ("variant", "moves", "card", "worse", "said"),
    [
        ("spades", "3 3 3 3 3H QH 4H", "2H", "KH",
         "Your partner is winning this trick, so keep the king of hearts and play low with the two of "
         "hearts. The king of hearts overtakes your partner."),
        ("spades", "3 0 3 3 3H QH 4H", "KH", "2H",
         "Your partner bid nil and is winning this trick, so cover with the king of hearts. "
         "The two of hearts leaves the queen of hearts winning."),
        ("spades", "3 3 3 0 3H QH 4H", "2H", "KH",
         "You bid nil, so duck with the two of hearts. The king of hearts overtakes your partner."),
        ("black_maria", "3H QH 4H", "2H", "KH",
         "This trick holds 3 points already, so duck with the two of hearts. "
         "The king of hearts takes this trick and 4 points."),
    ],
)  # fmt: skip
def test_the_reason_follows_what_the_seat_is_playing_for(variant, moves, card, worse, said):
    table = set_table(variant, ["3H 5H 6H 7H", "QH 8H 9H TH", "4H JH AH", "KH 2H"], moves)
    assert why(to_move(table), Play(card), Play(worse)) == said


@pytest.mark.parametrize(
    ("hand", "trick", "bids", "won", "card", "said"),
    [
        ("TS QS", "3S KD 9C", (4, 4, 2, 4), (4, 2, 4, 1), "QS",
         "Your contract is lost, so spend the queen of spades here, and keep the ten of spades to lose"),
        ("TS QS", "3S KD 9C", (4, 2, 2, 2), (4, 2, 4, 1), "QS", "Your side needs only 1 more trick, so"),
        ("TS QS", "3S KD 9C", (4, 3, 2, 2), (4, 2, 4, 1), "QS", "Go up with the queen of spades rather than"),
        ("AD 2D AS KS", "3D 5D 9D", (2, 3, 2, 2), (4, 2, 2, 1), "AD", "You are last to play, so take"),
        ("AD 3S", "TC 2D AC", (2, 2, 0, 2), (6, 3, 0, 2), "AD",
         "An opponent who bid nil is winning this trick, so throw the ace of diamonds."),
    ],
)  # fmt: skip
def test_the_purpose_is_one_that_needs_this_card(hand, trick, bids, won, card, said):
    known = ending("spades", hand, trick, (0, 0), won, out="JS", bids=bids, bags=(0, 0))
    assert why(known, Play(card)).startswith(said)


def test_the_left_bower_is_a_trump_in_a_call_and_in_the_play():
    table = set_table("euchre", ["JD AH 9H AS 9C", "JH", "", ""], turned="TH")
    holding = "With hearts as trumps you would hold 3 trumps up to the left bower and 1 side ace"
    assert why(to_move(table), Call("hearts")) == f"{holding}, so order it up."
    table.move(0, Call("hearts"))
    table.move(3, random_move(to_move(table).legal, random.Random(1)))
    said = why(to_move(table), Play("JD"))
    assert said == "Your side named trumps, so lead the left bower to draw them."


def test_alternatives_are_other_moves_in_order_of_their_loss_in_points():
    """Last to play, the king loses a nil, so any lower card does better and loses nothing."""
    hands = ["QH", "3H", "5H", "KH JH 6H 4H 2H 3S 2D 3D 4D 5D 2C 3C 4C"]
    known = to_move(set_table("spades", hands, "4 4 4 0 QH 3H 5H"))
    assert [loss for _move, loss in alternatives(known, Play("KH"))] == [0, 0]

    known = to_move(set_table("spades", ["AS KS QS AH AD", "", "", ""]))
    moves, losses = zip(*alternatives(known, Bid(6)), strict=True)
    assert len({Bid(6), *moves}) == 4
    assert 0 <= losses[0] <= losses[1] <= losses[2] < 100 and losses[2] > 0
    assert alternatives(known, Bid(6)) == list(zip(moves, losses, strict=True))
