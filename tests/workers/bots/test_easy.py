import random

import pytest

from domain.moves import NIL, Bid
from tests.support.tables import Table
from tests.workers.bots.positions import decisions
from workers.bots import choose
from workers.bots.card_memory import standing_nils
from workers.bots.nil_safety import decent_cards

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("options", [{}, {"bidding": "suicide"}])
def test_easy_bids_and_plays_a_nil_as_carefully_as_normal(options):
    rng, beside_a_nil, lapses = random.Random(1), 0, 0
    for _seq, known, move in decisions(Table(options={"deals": 25, "target": 2000} | options), "easy", rng):
        careful = choose("normal", known, rng)
        assert (move == Bid(NIL)) == (careful == Bid(NIL))
        if known.legal.type == "play" and {known.seat, known.seat ^ 2} & set(standing_nils(known)):
            assert move == careful
            assert move.card in decent_cards(known)
            beside_a_nil += 1
        lapses += move != careful
    assert beside_a_nil > 50
    assert lapses > 10
