"""Where the hidden cards can be, by the rules alone."""

import random

from domain.variants.guarded import GuardedRules
from domain.variants.hearts_family import HeartsRules
from domain.variants.spades import SpadesRules
from domain.visibility import Knowledge
from workers.bots.card_memory import out_of_play, plays
from workers.bots.kernel.tables import Tables
from workers.bots.matching import matched


class Hidden:
    """Sets of cards are the kernel's masks, and lists go by seat, with the undealt cards as a last hand."""

    def __init__(self, knowledge: Knowledge, tables: Tables) -> None:
        self._knowledge, self._tables, rules = knowledge, tables, knowledge.rules
        pack = tables.mask(rules.pack) - tables.mask(out_of_play(knowledge))
        self.known = [0] * (rules.players + 1)
        """The cards that each seat is known to have held as play began."""
        self.allowed = [pack] * (rules.players + 1)
        self.known[knowledge.seat] = tables.mask(knowledge.hand)
        # A partner may pass a card back.
        gone = tables.mask(knowledge.passed) & ~self.known[knowledge.seat]
        gone &= ~tables.mask(card for _seat, card, _before in plays(knowledge))
        self.known[(knowledge.seat + knowledge.pass_offset) % rules.players] |= gone
        if knowledge.turned and knowledge.turned_seat is not None:
            self.known[knowledge.turned_seat] |= tables.mask([knowledge.turned])
        broken, no_early_points = False, isinstance(rules, HeartsRules) and not rules.first_trick_points
        guarded = rules.guarded_suit if isinstance(rules, GuardedRules) and rules.must_break else None
        for turn, (seat, card, before) in enumerate(plays(knowledge)):
            suit = rules.suit_of[card]
            self.known[seat] |= tables.mask([card])
            if before and suit != rules.suit_of[before[0]]:
                self.allowed[seat] &= ~tables.suits[rules.suit_of[before[0]]]
                if turn < rules.players and card in rules.penalties and no_early_points:
                    self.allowed[seat] &= tables.mask(rules.penalties)
            elif not before and suit == guarded and not broken:
                self.allowed[seat] &= tables.suits[suit]
            broken |= rules.breaks(card)
        self.cards = pack - sum(self.known)
        sizes = [knowledge.hand_size] * rules.players
        for giver in (seat for givers in knowledge.exchanged for seat in givers):
            sizes[giver] -= rules.pass_count
            sizes[(giver + knowledge.pass_offset) % rules.players] += rules.pass_count
        self.room = [size - known.bit_count() for size, known in zip(sizes, self.known, strict=False)]
        self.room.append(self.cards.bit_count() - sum(self.room))
        self.traded = [0] * len(self.room)
        """The cards by which a seat's hand is known to differ from the one that it bid with."""
        self.blurred: list[int] = []
        """The seats that have exchanged unknown cards since they bid."""
        self.trumps = [(0, len(rules.pack))] * len(self.room)
        """The fewest and the most trumps that a seat can have held as play began."""
        if isinstance(rules, SpadesRules):
            self._read_exchanges()
            self._read_bids(rules)

    def _read_exchanges(self) -> None:
        knowledge, mask = self._knowledge, self._tables.mask
        partner = (knowledge.seat + 2) % 4
        self.traded[partner] = mask(knowledge.passed) ^ mask(knowledge.received)
        self.blurred = [seat for (seat,) in knowledge.exchanged if seat not in (knowledge.seat, partner)]

    def _read_bids(self, rules: SpadesRules) -> None:
        """Some bids tell the number of trumps that was held before any exchange."""
        knowledge, trumps = self._knowledge, self._tables.suits["S"]
        for seat, bid in enumerate(knowledge.bids):
            if bid is not None and (rules.bidding == "mirror" or (rules.bidding == "whiz" and bid)):
                traded, slack = self.traded[seat] & trumps, rules.pass_count * (seat in self.blurred)
                held = bid + 2 * (traded & self.known[seat]).bit_count() - traded.bit_count()
                self.trumps[seat] = held - slack, held + slack
        if self.blurred and rules.bidding == "whiz":
            # Between them the two still have the trumps that one of them bid.
            theirs = sum(knowledge.bids[seat] or 0 for seat in self.blurred)
            left = (trumps & ~self.known[knowledge.seat]).bit_count() - theirs
            partner = (knowledge.seat + 2) % 4
            fewest, most = self.trumps[partner]
            self.trumps[partner] = fewest, min(most, left)

    def deal(self, rng: random.Random) -> list[int]:
        """One possible set of hands as play began, found as a matching of cards to places."""
        places = [(seat, cards) for seat in range(len(self.room)) for cards in self._places(seat)]
        cards = [1 << bit for bit in range(self.cards.bit_length()) if self.cards >> bit & 1]
        rng.shuffle(cards)
        filled = matched(cards, lambda card: [at for at, (_seat, fits) in enumerate(places) if card & fits])
        if filled is None:
            raise ValueError("No deal of the hidden cards fits this play.")
        hands = list(self.known)
        for place, card in filled.items():
            hands[places[place][0]] |= card
        return hands

    def _places(self, seat: int) -> list[int]:
        """For each hidden card of a seat, what it may be."""
        allowed, room, trumps = self.allowed[seat], self.room[seat], int(self._tables.record["trumps"])
        if not room:
            return []
        fewest, most = (limit - (self.known[seat] & trumps).bit_count() for limit in self.trumps[seat])
        places = [allowed & trumps] * fewest + [allowed & ~trumps] * (room - most)
        return places + [allowed] * (room - len(places))
