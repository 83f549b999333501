"""Whether a guess at the hidden cards agrees with the deal so far. The game's own rules are the judge."""

import random
from collections.abc import Iterator, Sequence

from domain import phases
from domain.cards import Card, Hand, Hands
from domain.deal import Deal
from domain.events import DealStarted
from domain.moves import Bid, Blind, Call, Discard, Move, Pass
from domain.refusals import IllegalMove
from domain.terms import PhaseName
from workers.bots.card_memory import plays
from workers.bots.general.steps import moved, settled
from workers.bots.general.unseen import Unseen


class Evidence:
    def __init__(self, unseen: Unseen) -> None:
        self._unseen, self._known = unseen, unseen.knowledge
        known, rules = self._known, self._known.rules
        self._order = rules.plan(known.deal).order
        self._turns: list[list[tuple[Card, Hand, bool, bool]]] = [[] for _ in range(rules.players)]
        """Each other seat's plays: the card, and what `Rules.limit` was asked."""
        broken = False
        for turn, (seat, card, before) in enumerate(plays(known)):
            if seat != known.seat:
                self._turns[seat].append((card, before, turn == len(before), broken))
            broken = broken or rules.breaks(card)
        self._steps = len(known.calls) + sum(map(bool, known.discards)) + sum(map(len, known.exchanged))
        self._steps += rules.players - known.bids.count(None)
        self._seen_with: dict[Card, tuple[int, PhaseName | None]] = {}
        """Who was last known to have a card, and from which phase on."""
        if known.turned and known.turned_seat is not None:
            self._seen_with[known.turned] = known.turned_seat, None if known.taken_by is None else "calling"
        self._seen_with |= dict.fromkeys(known.passed, (unseen.receiver(known.seat), "passing"))

    def piles_for(self, card: Card) -> set[int]:
        """Where a card may be. A seat cannot hold one that alone would have made one of its plays illegal."""
        players = self._known.rules.players
        piles = set(self._piles_reached(card) if card in self._seen_with else range(2 * players + 1))
        return {pile for pile in piles if pile >= players or not self._illegal_plays(pile, (card,))}

    def _piles_reached(self, card: Card) -> Iterator[int]:
        """Where passes and discards may have taken a card since it was seen."""
        known, (seat, since) = self._known, self._seen_with[card]
        later = self._order[self._order.index(since) :] if since else self._order
        holders, rounds = {seat}, known.exchanged if "passing" in later else ()
        if since == "passing":
            rounds = rounds[[known.seat in givers for givers in rounds].index(True) + 1 :]
        for givers in rounds:
            holders |= {self._unseen.receiver(giver) for giver in givers if giver in holders} - {known.seat}
        yield from holders
        if "discarding" in later:
            yield from (known.rules.players + holder for holder in holders)

    def _illegal_plays(self, seat: int, held: Hand) -> int:
        rules, count = self._known.rules, 0
        hand = list(rules.sort((*held, *self._unseen.played[seat])))
        for card, before, first_trick, broken in self._turns[seat]:
            limit = rules.limit(tuple(hand), before, first_trick, broken)
            count += limit is not None and card not in limit.cards
            hand.remove(card)
        return count

    def weigh(self, guess: Sequence[Card], rng: random.Random) -> tuple[int, Hands]:
        """How much the guess leaves unexplained, which is 0 if it agrees, and passes that lead to it."""
        hands, discarded = self._unseen.laid_out(guess)
        faults = sum(self._illegal_plays(seat, hand) for seat, hand in enumerate(hands))
        if (undone := self._as_dealt(hands, discarded, rng)) is None:
            return faults + self._steps + 2, ()
        dealt, passed = undone
        return faults + self._unexplained(dealt, passed, discarded), passed

    def _as_dealt(self, hands: Hands, discarded: Hands, rng: random.Random) -> tuple[Hands, Hands] | None:
        """The hands as they were dealt, and what each seat passed."""
        known, rules, receiver = self._known, self._known.rules, self._unseen.receiver
        held = [{*hand, *played} for hand, played in zip(hands, self._unseen.played, strict=True)]
        passed: list[Hand] = [()] * rules.players
        for phase in reversed(self._order):
            if phase == "discarding":
                held = [cards.union(gone) for cards, gone in zip(held, discarded, strict=True)]
            elif phase == "calling" and known.turned and known.taken_by is not None:
                if known.turned not in held[known.taken_by]:
                    return None
                held[known.taken_by].remove(known.turned)
            for givers in reversed(known.exchanged) if phase == "passing" else ():
                for giver in givers:
                    passed[giver] = self._gift(giver, rules.sort(held[receiver(giver)]), rng)
                    if not held[receiver(giver)].issuperset(passed[giver]):
                        return None
                    held[receiver(giver)].difference_update(passed[giver])
                for giver in givers:
                    held[giver].update(passed[giver])
        holder = rules.plan(known.deal).holder_of_turned(known.dealer, rules.players)
        if holder is not None and known.turned not in held[holder]:
            return None
        first = rules.under(rules.under(None).trump_for(known.deal, known.turned))
        return tuple(map(first.sort, held)), tuple(passed)

    def _gift(self, giver: int, hand: Hand, rng: random.Random) -> Hand:
        """The cards that the giver may have put in this hand."""
        known, receiver = self._known, self._unseen.receiver(giver)
        if known.seat in (giver, receiver):
            return known.passed if giver == known.seat else known.received

        def doubt(card: Card) -> float:
            if card in self._seen_with:
                return 1 if self._seen_with[card][0] == receiver else -1
            return 2 if card in known.rules.unpassable else rng.random()

        return known.rules.sort(sorted(hand, key=doubt)[: known.rules.pass_count])

    def _unexplained(self, dealt: Hands, passed: Hands, discarded: Hands) -> int:
        """Go through the moves before the first card, and count those that the rules do not let us reach."""
        known, rules = self._known, self._known.rules.under(None)
        start = DealStarted(known.deal, known.dealer, dealt, known.pass_offset, known.blind, known.turned)
        deal = settled(rules, phases.dealt(rules, start, known.previous))
        for left in range(self._steps, 0, -1):
            if (move := self._next_move(deal, passed, discarded)) is None:
                return left + 1
            try:
                deal = moved(rules, deal, deal.to_move[0], move)
            except IllegalMove:
                return left + 1
        to_move = next((trick.leader for trick in known.tricks), known.leader)
        if known.legal.type != "play":
            to_move = known.seat
        asked = phases.PHASES[deal.phase].asks(deal, to_move)
        arrived = to_move in deal.to_move and asked == known.legal.type.replace("blind", "bid")
        return not (arrived and deal.chosen == known.chosen and deal.exchanged == known.exchanged)

    def _next_move(self, deal: Deal, passed: Hands, discarded: Hands) -> Move | None:
        if deal.phase == "playing":
            return None
        known, seat = self._known, deal.to_move[0]
        if deal.phase == "calling":
            return next((Call(call) for by, call in known.calls[len(deal.calls) :][:1] if by == seat), None)
        if deal.phase == "bidding":
            if (bid := known.bids[seat]) is None:
                return None
            return Blind(True) if seat in deal.unseen else Bid(bid)
        return Pass(passed[seat]) if deal.phase == "passing" else Discard(discarded[seat])
