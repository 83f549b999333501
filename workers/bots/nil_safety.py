"""What `strong` owes a nil, whatever the playouts say.

The search will give up a nil that it thinks lost, or trust an opponent to cover one, for a small gain.
A partner who sees that does not forgive it.
"""

from domain.cards import Card
from domain.moves import NIL, Bid, Move, Play
from domain.variants.spades import SpadesRules
from domain.visibility import Knowledge
from workers.bots.card_memory import standing_nils

# In stakes of a nil.
_BIDDING_NIL = 0.16
_RISKING_NIL = 0.12


def decent_cards(knowledge: Knowledge) -> tuple[Card, ...]:
    """The legal cards, less any that needlessly leave a trick to a nil of this side."""
    rules, cards = knowledge.rules, knowledge.legal.cards
    if not (nils := standing_nils(knowledge)) or not knowledge.trick:
        return cards
    winner, winning = _trick_so_far(knowledge)
    if knowledge.seat in nils:
        last = len(knowledge.trick) == rules.players - 1
        return tuple(card for card in cards if not (last and card in winning)) or cards
    covering = winner in nils and rules.side_of[winner] == rules.side_of[knowledge.seat]
    return winning if covering and winning else cards


def handicaps(knowledge: Knowledge) -> dict[Move, float]:
    """The moves that have to be clearly best, and by how many points."""
    rules = knowledge.rules
    if not isinstance(rules, SpadesRules):
        return {}
    stake = rules.stakes.nil_points
    if knowledge.legal.type == "bid":
        behind = max(knowledge.scores) - knowledge.scores[rules.side_of[knowledge.seat]]
        last_chance = not knowledge.for_lead and (knowledge.deal == rules.deals or behind >= stake)
        must_gamble = rules.bidding == "suicide" or last_chance
        return {} if must_gamble else {Bid(NIL): _BIDDING_NIL * stake}
    if not (nils := standing_nils(knowledge)) or not knowledge.trick:
        return {}
    # Going over the trick risks one's own nil, or rescues another's.
    winner, winning = _trick_so_far(knowledge)
    return {Play(card): _RISKING_NIL * stake for card in winning if knowledge.seat in nils or winner in nils}


def _trick_so_far(knowledge: Knowledge) -> tuple[int, tuple[Card, ...]]:
    """The seat that is winning it, and the legal cards that would beat that seat's."""
    rules, trick = knowledge.rules, knowledge.trick
    place = knowledge.winning_play(trick)
    winning = tuple(card for card in knowledge.legal.cards if knowledge.beats(card, trick[place]))
    return (knowledge.leader + place) % rules.players, winning
