"""Plays that look foolish. `strong` makes one only for a clear gain, and the arena counts them."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import cast

from domain.cards import Card
from domain.moves import NIL
from domain.variants.hearts_family import HeartsRules
from domain.variants.oh_hell import OhHellRules
from domain.variants.spades import SpadesRules
from domain.visibility import Knowledge
from workers.bots.card_memory import CardMemory, standing_nils
from workers.bots.normal.passing import HEAVY


class OpenTrick:
    """A trick that has been led to, as the seat to play sees it. Lists of cards run from low to high."""

    def __init__(self, knowledge: Knowledge) -> None:
        self.knowledge, rules, trick = knowledge, knowledge.rules, knowledge.trick
        place = knowledge.winning_play(trick)
        self.best, self.winner = trick[place], knowledge.trick_seats[place]
        self.led, self.last = rules.suit_of[trick[0]], len(trick) == len(knowledge.trick_seats) - 1
        self.ours = rules.side_of[self.winner] == rules.side_of[knowledge.seat]
        self.cards = rules.sort(knowledge.legal.cards)
        self.void = rules.suit_of[self.cards[0]] != self.led
        self.winning = [card for card in self.cards if knowledge.beats(card, self.best)]
        self.losing = [card for card in self.cards if card not in self.winning]

    @cached_property
    def memory(self) -> CardMemory:
        return CardMemory(self.knowledge)


@dataclass(frozen=True)
class Habit:
    shown_by: Callable[[OpenTrick], list[Card]]
    clear_gain: float
    """The points that such a card must gain, beyond the search's noise, for `strong` to play it."""


@dataclass(frozen=True)
class LeadHabit:
    """As a `Habit`, in the choice of a lead."""

    shown_by: Callable[[Knowledge], list[Card]]
    clear_gain: float


Habits = Mapping[str, Habit | LeadHabit]


def chances(habits: Habits, knowledge: Knowledge) -> dict[str, list[Card]]:
    """The habits that this decision could either show or avoid, each with the cards that would show it."""
    if knowledge.legal.type != "play":
        return {}
    if knowledge.trick:
        trick = OpenTrick(knowledge)
        found = {name: each.shown_by(trick) for name, each in habits.items() if isinstance(each, Habit)}
    else:
        found = {
            name: each.shown_by(knowledge) for name, each in habits.items() if isinstance(each, LeadHabit)
        }
    return {name: cards for name, cards in found.items() if 0 < len(cards) < len(knowledge.legal.cards)}


def _counts(knowledge: Knowledge, seat: int) -> bool:
    """Whether a seat wants its tricks to go toward the contract."""
    if knowledge.bids[seat] != NIL:
        return True
    return cast(SpadesRules, knowledge.rules).stakes.nil_tricks_help and seat not in standing_nils(knowledge)


def _short_by(trick: OpenTrick) -> int:
    """The tricks that this seat's side still needs, if the seat can help to take them. With no bids, all."""
    knowledge, rules = trick.knowledge, trick.knowledge.rules
    if not rules.has_bids:
        return len(knowledge.hand)
    side = rules.side_of[knowledge.seat]
    won = sum(
        rules.side_of[each.winner] == side and _counts(knowledge, each.winner) for each in knowledge.tricks
    )
    return max(rules.contracts(knowledge.bids)[side] - won, 0) * _counts(knowledge, knowledge.seat)


def _trumps_partners_winner(trick: OpenTrick) -> list[Card]:
    if not (trick.void and trick.ours and _counts(trick.knowledge, trick.winner) and _short_by(trick)):
        return []
    memory = trick.memory
    ruffed = memory.suit(trick.best) != trick.led
    threatened = any(trick.led in memory.voids[seat] for seat in memory.after)
    safe = trick.last or (not threatened and (ruffed or not memory.above(trick.best)))
    return [card for card in trick.cards if safe and memory.suit(card) == memory.trump]


def _trumps_high_when_last(trick: OpenTrick) -> list[Card]:
    return trick.winning[1:] if trick.last and trick.void and _short_by(trick) else []


def _declines_beside_a_nil(trick: OpenTrick) -> list[Card]:
    nils = standing_nils(trick.knowledge)
    there = trick.last and not trick.ours and trick.winner not in nils
    return trick.losing if nils and there and _short_by(trick) else []


def _declines_needed_trick(trick: OpenTrick) -> list[Card]:
    there = trick.last and not trick.ours and not standing_nils(trick.knowledge)
    return trick.losing if there and _short_by(trick) > trick.memory.top_trumps() else []


def _wastes_a_high_card(trick: OpenTrick) -> list[Card]:
    """The best card of a suit thrown away, or a higher card than the last hand needs to win."""
    memory = trick.memory
    if standing_nils(trick.knowledge) or _short_by(trick) <= memory.top_trumps():
        return []
    winners = [card for card in trick.losing if memory.out[memory.suit(card)] and not memory.above(card)]
    spare = [card for card in trick.losing if memory.above(card) and memory.suit(card) != memory.trump]
    return (winners if spare else []) + (trick.winning[1:] if trick.last and not trick.void else [])


def _moon_is_gone(trick: OpenTrick) -> bool:
    rules = cast(HeartsRules, trick.knowledge.rules)
    return rules.moon == "off" or sum(map(bool, rules.penalties_taken(trick.knowledge.tricks))) > 1


def _is_heavy(trick: OpenTrick, card: Card) -> bool:
    return trick.knowledge.rules.penalties.get(card, 0) >= HEAVY


def _takes_a_heavy_card(trick: OpenTrick) -> list[Card]:
    if not (trick.last and trick.losing and _moon_is_gone(trick)):
        return []
    played = trick.knowledge.trick
    return [card for card in trick.winning if any(_is_heavy(trick, each) for each in (*played, card))]


def _keeps_a_heavy_card(trick: OpenTrick) -> list[Card]:
    heavy = [card for card in trick.losing if _is_heavy(trick, card)]
    return [card for card in trick.cards if card not in heavy] if heavy and _moon_is_gone(trick) else []


def _spoils_its_bid(trick: OpenTrick) -> list[Card]:
    knowledge, rules = trick.knowledge, cast(OhHellRules, trick.knowledge.rules)
    made = knowledge.bids[knowledge.seat] == rules.tricks_taken(knowledge.tricks)[knowledge.seat]
    return trick.winning if trick.last and made and rules.exact_bonus >= len(knowledge.hand) else []


# A bag that changes sides is worth about 20 points, which does not excuse the first three to a partner.
SPADES: Habits = {
    "trumps_partners_winner": Habit(_trumps_partners_winner, 40),
    "trumps_high_when_last": Habit(_trumps_high_when_last, 40),
    "declines_trick_beside_nil": Habit(_declines_beside_a_nil, 100),
    "declines_needed_trick": Habit(_declines_needed_trick, 20),
    "wastes_high_card": Habit(_wastes_a_high_card, 10),
}
HEARTS: Habits = {
    "takes_heavy_card": Habit(_takes_a_heavy_card, 7),
    "keeps_heavy_card": Habit(_keeps_a_heavy_card, 10),
}
OH_HELL: Habits = {"spoils_own_bid": Habit(_spoils_its_bid, 3)}
WHIST: Habits = {
    "trumps_partners_winner": Habit(_trumps_partners_winner, 0.5),
    "trumps_high_when_last": Habit(_trumps_high_when_last, 0.5),
    "declines_needed_trick": Habit(_declines_needed_trick, 0.5),
    "wastes_high_card": Habit(_wastes_a_high_card, 0.5),
}
