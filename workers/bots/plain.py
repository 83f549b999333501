"""A plain but sound player of any trick-taking game. It asks only what every `Rules` can answer."""

from domain.cards import Card
from domain.moves import Bid, Blind, Call, Discard, Move, Pass, Play
from domain.visibility import Knowledge
from workers.bots.card_memory import CardMemory


def choose(knowledge: Knowledge) -> Move:
    legal, rules = knowledge.legal, knowledge.rules
    cards = by_strength(knowledge)
    match legal.type:
        case "blind":
            return Blind(False)
        case "bid":
            # A bid of nothing may carry a stake that this bot knows nothing of.
            tricks = max(_count_tricks(knowledge), 1)
            return Bid(min(legal.bids, key=lambda bid: abs(bid - tricks)))
        case "call":
            return Call(legal.calls[0])
        case "discard":
            return Discard(rules.sort(cards[: legal.count]))
        case "pass":
            return Pass(rules.sort((cards[::-1] if rules.lowest_wins else cards)[: rules.pass_count]))
    return Play(_take(knowledge, cards) if _wants_tricks(knowledge) else _duck(knowledge, cards))


def by_strength(knowledge: Knowledge) -> list[Card]:
    """The legal cards from low to high, with trumps last."""
    rules = knowledge.rules
    return sorted(
        knowledge.legal.cards, key=lambda card: (rules.suit_of[card] == knowledge.trump, rules.rank_of[card])
    )


def _count_tricks(knowledge: Knowledge) -> int:
    """Aces, guarded kings, and the trumps that will outlast the others'."""
    memory, tricks = CardMemory(knowledge), 0
    for suit, held in memory.mine.items():
        honours = sum(memory.above(card) + place < min(2, len(held)) for place, card in enumerate(held[::-1]))
        long = len(held) - knowledge.hand_size // 4 if suit == knowledge.trump else 0
        tricks += min(honours + max(long, 0), len(held))
    return tricks


def _wants_tricks(knowledge: Knowledge) -> bool:
    rules = knowledge.rules
    if not rules.has_bids:
        return not rules.lowest_wins
    side = rules.side_of[knowledge.seat]
    taken = sum(rules.side_of[trick.winner] == side for trick in knowledge.tricks)
    return bool(knowledge.bids[knowledge.seat]) and taken < rules.contracts(knowledge.bids)[side]


def _take(knowledge: Knowledge, cards: list[Card]) -> Card:
    """Cash winners, win as cheaply as is safe, and leave a partner's trick alone."""
    rules, trick, memory = knowledge.rules, knowledge.trick, CardMemory(knowledge)
    if not trick:
        return next((card for card in cards if not memory.above(card)), cards[0])
    place = knowledge.winning_play(trick)
    winning = [card for card in cards if knowledge.beats(card, trick[place])]
    partners = rules.side_of[knowledge.trick_seats[place]] == rules.side_of[knowledge.seat]
    if not winning or (partners and (not memory.after or memory.above(trick[place]) < 2)):
        return cards[0]
    if not memory.after or rules.suit_of[winning[0]] != rules.suit_of[trick[0]]:
        return winning[0]
    return min(winning, key=memory.above)


def _duck(knowledge: Knowledge, cards: list[Card]) -> Card:
    """Lead low, and shed the worst card that loses."""
    rules, trick = knowledge.rules, knowledge.trick
    cheapest_first = sorted(cards, key=lambda card: rules.penalties.get(card, 0))
    if not trick:
        return cheapest_first[0]
    best = trick[knowledge.winning_play(trick)]
    if losing := [card for card in cheapest_first if not knowledge.beats(card, best)]:
        return losing[-1]
    if len(trick) < rules.players - 1:
        return cheapest_first[0]
    return min(reversed(cards), key=lambda card: rules.penalties.get(card, 0))
