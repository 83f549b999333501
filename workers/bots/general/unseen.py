"""The cards that a seat has not seen, where they lie, and the deal that a guess at them makes."""

from collections.abc import Sequence

from domain.cards import Card, Hands
from domain.deal import Deal
from domain.phases import PHASES
from domain.terms import MoveType, PhaseName
from domain.visibility import Knowledge
from workers.bots.card_memory import out_of_play, plays

_PHASES: dict[MoveType, PhaseName] = {
    "call": "calling",
    "discard": "discarding",
    "pass": "passing",
    "blind": "bidding",
    "bid": "bidding",
    "play": "playing",
}


class Unseen:
    """The piles are each seat's hand, then each seat's discards, then the cards that were not dealt.

    A guess is an order of `cards`, each of which then lies in the pile that `piles` has at its index.
    """

    def __init__(self, knowledge: Knowledge) -> None:
        self.knowledge, rules, me = knowledge, knowledge.rules, knowledge.seat
        self.played: list[list[Card]] = [[] for _ in range(rules.players)]
        seen = {*knowledge.hand, *out_of_play(knowledge)}
        for seat, card, _before in plays(knowledge):
            self.played[seat].append(card)
            seen.add(card)
        self.cards = [card for card in rules.pack if card not in seen]

        discards = list(knowledge.discards or (0,) * rules.players)
        held = [
            knowledge.hand_size - len(cards) - gone for cards, gone in zip(self.played, discards, strict=True)
        ]
        if knowledge.turned and knowledge.taken_by is not None:
            held[knowledge.taken_by] += 1
        for giver in (seat for givers in knowledge.exchanged for seat in givers):
            held[giver] -= rules.pass_count
            held[self.receiver(giver)] += rules.pass_count
        held[me], discards[me] = held[me] - len(knowledge.hand), 0
        sizes = [*held, *discards, len(self.cards) - sum(held) - sum(discards)]
        self.piles = [pile for pile, size in enumerate(sizes) for _ in range(size)]

    def receiver(self, giver: int) -> int:
        return (giver + self.knowledge.pass_offset) % self.knowledge.rules.players

    def laid_out(self, guess: Sequence[Card]) -> tuple[Hands, Hands]:
        """Every seat's hand and discards."""
        known, players = self.knowledge, self.knowledge.rules.players
        piles: list[list[Card]] = [[] for _ in range(2 * players + 1)]
        piles[known.seat] += known.hand
        piles[players + known.seat] += known.discarded
        for pile, card in zip(self.piles, guess, strict=True):
            piles[pile].append(card)
        laid = tuple(map(known.rules.sort, piles[:-1]))
        return laid[:players], laid[players:]

    def deal(self, guess: Sequence[Card], passed: Hands = ()) -> Deal:
        """As it stands. Of the seats that choose at once, none has yet."""
        known, (hands, discarded) = self.knowledge, self.laid_out(guess)
        deal = Deal(
            number=known.deal,
            dealer=known.dealer,
            hand_size=known.hand_size,
            trump=known.trump,
            turned=known.turned,
            hands=hands,
            bids=known.bids,
            passed=passed or ((),) * len(hands),
            discarded=discarded,
            pass_offset=known.pass_offset,
            unseen=(known.seat,) if known.legal.type == "blind" else (),
            previous=known.previous,
            phase=_PHASES[known.legal.type],
            to_move=known.pass_rounds[0] if known.pass_rounds else (known.seat,),
            calls=known.calls,
            chosen=known.chosen,
            pass_rounds=known.pass_rounds,
            exchanged=known.exchanged,
            blind=known.blind,
            leader=known.leader,
            trick=known.trick,
            tricks=known.tricks,
            broken=known.broken,
        )
        return PHASES[deal.phase].begin(known.rules, deal) if deal.phase == "discarding" else deal
