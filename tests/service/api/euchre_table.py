"""A deal of Euchre with known cards, in which seat 0 holds the best hearts."""

HANDS = ["JH JD AH KH QH", "9C TC JC QC KC", "9S TS JS QS KS", "9D TD QD KD AD"]
TURNED, HIDDEN = "9H", {"TH", "AC", "AS"}


def call(word):
    return {"type": "call", "call": word}


def discard(*cards):
    return {"type": "discard", "cards": cards}


def preset(player, dealer, seats="me open open open", **more):
    setup = {"dealer": dealer, "deals": [[hand.split() for hand in HANDS]], "turned": [TURNED]}
    return player.create("euchre", seats, setup=setup, options={"deals": 1}, **more)


def seated(api, ann, dealer=3, **more):
    """A game of four people, and those."""
    game, others = preset(ann, dealer, **more), [api.sign_up() for _ in range(3)]
    for player in others:
        player.join(game)
    return game, [ann, *others]
