"""The `easy` bot: it plays as `normal` does, but often lapses into a beginner's habits."""

import random
from collections.abc import Sequence

from domain.cards import RANKS, Card
from domain.moves import NIL, Bid, Move, Pass, Play
from domain.visibility import Knowledge
from workers.bots import normal, plain
from workers.bots.card_memory import standing_nils

# The share of its decisions in which it lapses.
_SPADES_LAPSES, _PLAIN_LAPSES = 0.53, 0.3
_OH_HELL_LAPSES, _WHIST_LAPSES = 0.58, 0.45
_HEARTS_LAPSES = {"off": 0.3, "add": 0.24, "best": 0.24, "subtract": 0.14}
"""By the rule for the moon, since a lapse costs more where it can spoil one."""


def choose_in_spades(knowledge: Knowledge, rng: random.Random) -> Move:
    """It counts only aces and kings, and grabs tricks, bags and all, but not while its side has a nil."""
    sound, side_of = normal.choose_in_spades(knowledge), knowledge.rules.side_of
    nil_at_stake = any(side_of[seat] == side_of[knowledge.seat] for seat in standing_nils(knowledge))
    if nil_at_stake or rng.random() >= _SPADES_LAPSES:
        return sound
    if isinstance(sound, Bid) and sound.bid != NIL:
        return _count_tops(knowledge, [bid for bid in knowledge.legal.bids if bid != NIL])
    return Play(_grab(knowledge)) if isinstance(sound, Play) else sound


def choose_in_hearts(knowledge: Knowledge, rng: random.Random) -> Move:
    """It passes its highest cards whatever they guard, spends its low ones first, and sees no moon coming."""
    if rng.random() >= _HEARTS_LAPSES[str(knowledge.rules.options["moon"])]:
        return normal.choose_in_hearts(knowledge)
    if knowledge.legal.type == "play":
        return Play(_shrink(knowledge))
    return Pass(knowledge.rules.sort(by_strength(knowledge)[-knowledge.rules.pass_count :]))


def choose_in_oh_hell(knowledge: Knowledge, rng: random.Random) -> Move:
    """It counts only aces and kings, grabs tricks until it has its bid, then spends its low cards."""
    if rng.random() >= _OH_HELL_LAPSES:
        return normal.choose_in_oh_hell(knowledge)
    if knowledge.legal.type == "bid":
        return _count_tops(knowledge, knowledge.legal.bids)
    made = knowledge.bids[knowledge.seat] == knowledge.rules.tricks_taken(knowledge.tricks)[knowledge.seat]
    return Play(_shrink(knowledge) if made else _grab(knowledge))


def choose_in_whist(knowledge: Knowledge, rng: random.Random) -> Move:
    return Play(_grab(knowledge)) if rng.random() < _WHIST_LAPSES else normal.choose_in_whist(knowledge)


def choose_plainly(knowledge: Knowledge, rng: random.Random) -> Move:
    sound = plain.choose(knowledge)
    if not isinstance(sound, Play) or NIL in knowledge.bids or rng.random() >= _PLAIN_LAPSES:
        return sound
    lapse = _shrink if knowledge.rules.lowest_wins else _grab
    return Play(lapse(knowledge))


def by_strength(knowledge: Knowledge) -> list[Card]:
    """The legal cards from low to high, with trumps last."""
    rules = knowledge.rules
    return sorted(
        knowledge.legal.cards, key=lambda card: (rules.suit_of[card] == knowledge.trump, rules.rank_of[card])
    )


def _count_tops(knowledge: Knowledge, bids: Sequence[int]) -> Bid:
    tops = sum(knowledge.rules.rank_of[card] >= RANKS.index("K") for card in knowledge.hand)
    return Bid(min(bids, key=lambda bid: abs(bid - tops)))


def _grab(knowledge: Knowledge) -> Card:
    """Lead the highest plain card, and go up at once on an opponent's card, whoever is still to play."""
    rules, trick, cards = knowledge.rules, knowledge.trick, by_strength(knowledge)
    if not trick:
        return ([card for card in cards if rules.suit_of[card] != knowledge.trump] or cards)[-1]
    place = knowledge.winning_play(trick)
    winning = [card for card in cards if knowledge.beats(card, trick[place])]
    partners = rules.side_of[knowledge.trick_seats[place]] == rules.side_of[knowledge.seat]
    if partners or not winning:
        return cards[0]
    cheaply = (
        knowledge.trick_seats[-1] == knowledge.seat or rules.suit_of[winning[0]] != rules.suit_of[trick[0]]
    )
    return winning[0] if cheaply else winning[-1]


def _shrink(knowledge: Knowledge) -> Card:
    """Play the lowest card, and so keep the high ones until they must win. Penalties go when they can."""
    rules, trick, cards = knowledge.rules, knowledge.trick, by_strength(knowledge)

    def points(card: Card) -> int:
        return rules.penalties.get(card, 0)

    losing = [
        card for card in cards if trick and not knowledge.beats(card, trick[knowledge.winning_play(trick)])
    ]
    return max(losing, key=points) if losing else min(cards, key=points)
