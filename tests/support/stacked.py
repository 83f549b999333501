"""Tables with chosen cards in chosen hands, and short ways to play them."""

import pytest

from domain.creation import Setup
from domain.moves import Bid, Call, Discard, Pass, Play
from domain.refusals import Refusal
from domain.turns import legal
from domain.variants import VARIANTS, rules_for
from tests.support.tables import Table


def rules_of(variant="spades", players=None, **options):
    players = players or VARIANTS[variant].usual_players
    return rules_for(variant, players, VARIANTS[variant].read_options(options, players))


def hands_with(rules, *wanted):
    """A whole deal. Each seat may ask for cards (`QS`), a whole suit (`H`), or no more of a suit (`-H`)."""
    words = [text.split() for text in wanted] + [[]] * (rules.players - len(wanted))
    hands = [[word for word in seat if word in rules.pack] for seat in words]
    for hand, seat in zip(hands, words, strict=True):
        hand += [c for c in rules.pack if rules.suit_of[c] in seat and not any(c in h for h in hands)]
    lacks = [{word[1] for word in seat if word[0] == "-"} for seat in words]
    for seat in sorted(range(rules.players), key=lambda seat: -len(lacks[seat])):
        spare = [
            c for c in rules.pack if rules.suit_of[c] not in lacks[seat] and not any(c in h for h in hands)
        ]
        hands[seat] += sorted(spare, key=rules.rank_of.get)[: rules.plan(1).hand_size - len(hands[seat])]
    return tuple(map(tuple, hands))


def stacked(variant, *wanted, players=None, scores=None, bags=None, **options):
    """A table whose first deal is `hands_with` these cards. The last seat deals, so seat 0 goes first."""
    rules = rules_of(variant, players, **options)
    setup = Setup(dealer=rules.players - 1, deals=(hands_with(rules, *wanted),), scores=scores, bags=bags)
    return Table(variant, players, options, setup=setup)


def bid(table, *bids):
    for number in bids:
        table.move(table.game.to_move[0], Bid(number))
    return table


def play(table, cards):
    for card in cards.split():
        table.move(table.game.to_move[0], Play(card))
    return table


def choice(table):
    return legal(table.game, table.game.to_move[0])


def first_move(table, seat):
    """The first thing that the seat may do, once it has seen its hand."""
    allowed = legal(table.game, seat)
    if allowed.type == "bid":
        return Bid(allowed.bids[0])
    if allowed.type == "call":
        return Call(allowed.calls[0])
    if allowed.type == "play":
        return Play(allowed.cards[0])
    return (Pass if allowed.type == "pass" else Discard)(allowed.cards[: allowed.count])


def finish_deal(table):
    """Play the deal out and give its `deal_scored`."""
    before = table.game.last_deal
    while table.game.last_deal == before:
        seat = table.game.to_move[0]
        table.move(seat, first_move(table, seat))
    return table.game.last_deal.scored


def refusal(action, *arguments, **details):
    with pytest.raises(Refusal) as caught:
        action(*arguments, **details)
    return caught.value


def types(events):
    return [event.type for event in events]
