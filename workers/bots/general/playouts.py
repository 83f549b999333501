"""Playing the tricks of an imagined deal. It asks the rules' hooks directly, since phases would be slower."""

from collections.abc import Sequence

from domain.deal import Deal, Trick, clockwise
from domain.frozen import replace
from domain.variants.rules import Rules
from workers.bots.general.stakes import Stakes
from workers.bots.general.tactics import tactics_for


def played_out(rules: Rules, deal: Deal, stakes: Sequence[Stakes]) -> Deal:
    """With every seat playing as the plain bot does, for its own `stakes`."""
    tactics, limit_of, side_of, out = tactics_for(rules), rules.limit, rules.side_of, deal.sitting_out
    hands, tricks, trick = list(deal.hands), list(deal.tricks), deal.trick
    leader, broken, beaters = deal.leader, deal.broken, tactics.beaters
    live, won = set(rules.pack).difference(trick), [0] * rules.sides
    if deal.turned and not any(deal.turned in hand for hand in hands):
        live.discard(deal.turned)
    for each in tricks:
        live.difference_update(each.cards)
        won[side_of[each.winner]] += 1
    while trick or hands[leader]:
        seats = clockwise(leader, rules.players, out)
        best = rules.winning_play(trick, deal.trump) if trick else 0
        for seat in seats[len(trick) :]:
            hand, side = hands[seat], side_of[seat]
            limit = limit_of(hand, trick, not tricks, broken)
            cards = limit.cards if limit else hand
            if len(cards) == 1:
                card = cards[0]
            elif not trick:
                card = tactics.lead(cards, live, stakes[seat].wants[won[side]])
            elif stakes[seat].wants[won[side]]:
                ours = side_of[seats[best]] == side
                card = tactics.take(cards, live, trick[0], trick[best], ours, seat == seats[-1])
            else:
                card = tactics.duck(cards, trick[best], seat == seats[-1])
            if trick and card in beaters[trick[best]]:
                best = len(trick)
            at = hand.index(card)
            hands[seat], trick = hand[:at] + hand[at + 1 :], (*trick, card)
            live.discard(card)
            broken = broken or rules.breaks(card)
        winner = seats[rules.winning_play(trick, deal.trump)]
        tricks.append(Trick(leader, trick, winner, out))
        won[side_of[winner]] += 1
        leader, trick = winner, ()
    return replace(
        deal, hands=tuple(hands), tricks=tuple(tricks), trick=(), leader=leader, to_move=(), broken=broken
    )
