"""The plain blunders of Euchre."""

from domain.cards import Card
from domain.visibility import Knowledge
from workers.bots.habits import Habit, Habits, LeadHabit, OpenTrick


def _trumps_partners_winner(trick: OpenTrick) -> list[Card]:
    """The partner has the trick won, or holds it with the best card of its suit, as an ace is."""
    memory = trick.memory
    safe = trick.last or memory.suit(trick.best) != trick.led or not memory.above(trick.best)
    return [
        card
        for card in trick.cards
        if trick.ours and trick.void and safe and memory.suit(card) == memory.trump
    ]


def _trumps_high_when_last(trick: OpenTrick) -> list[Card]:
    return trick.winning[1:] if trick.last and trick.void and not trick.ours else []


def _declines_needed_trick(trick: OpenTrick) -> list[Card]:
    return trick.losing if trick.last and not trick.ours else []


def _holds_back_trumps(knowledge: Knowledge) -> list[Card]:
    """The maker has two trumps or more, and leads another suit although trumps have not been led."""
    suit_of, trump = knowledge.rules.suit_of, knowledge.trump
    plain = [card for card in knowledge.hand if suit_of[card] != trump]
    is_maker = knowledge.chosen and knowledge.chosen.seat == knowledge.seat
    drawn = any(suit_of[trick.cards[0]] == trump for trick in knowledge.tricks)
    return plain if is_maker and not drawn and len(knowledge.hand) - len(plain) > 1 else []


HABITS: Habits = {
    "trumps_partners_winner": Habit(_trumps_partners_winner, 0.35),
    "trumps_high_when_last": Habit(_trumps_high_when_last, 0.2),
    "declines_needed_trick": Habit(_declines_needed_trick, 0.2),
    "holds_back_trumps": LeadHabit(_holds_back_trumps, 0.55),
}
