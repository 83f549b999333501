"""One seat's knowledge, in the kernel's terms: its possible worlds, and what moves are worth in them."""

import random
from functools import cache

import numpy as np

from domain.cards import Card, Hand
from domain.moves import Bid, Blind, Move, Pass, Play
from domain.visibility import Knowledge
from workers.bots import candidates, constraints
from workers.bots.card_memory import equal_cards, out_of_play, plays
from workers.bots.kernel import layout
from workers.bots.kernel.compiling import load
from workers.bots.kernel.layout import Array, Record
from workers.bots.kernel.playouts import first_thoughts, retrace, try_moves
from workers.bots.kernel.tables import Tables, tables_for
from workers.bots.kernel.weights import trained_net
from workers.bots.kernel.worlds import sample

_PLAYOUTS = {"blind": 4000, "bid": 4000, "pass": 4000, "play": 4200}
"""The most that one decision gets, at full effort."""
_AFTER_A_PASS = 0.55
"""Worlds that must explain a pass cost more, so fewer are played out in the same time."""
_SETTLING_STEPS = 300


@cache
def load_kernel() -> None:
    """Compile the kernel or read it from the cache, once."""
    rules, net = layout.new(layout.RULES), trained_net()
    deals, match = np.zeros(2, layout.DEAL), np.zeros(2, layout.MATCH)
    numbers, worlds, ratings = np.zeros(1, np.int64), np.zeros((1, 1), np.int64), np.zeros(1)
    load(retrace, rules, deals, numbers)
    load(first_thoughts, rules, net, deals[0], 0, 0, ratings)
    load(sample, rules, net, deals[0], deals, numbers, layout.new(layout.WALK), numbers, 0, worlds, ratings)
    load(try_moves, rules, net, match, deals, worlds, numbers, np.zeros((1, 1)), numbers, ratings)


def opening(tables: Tables, opener: int, pass_offset: int = 0, face_up: Hand = ()) -> Record:
    """A deal before its first move, with no cards in the hands yet. Those `face_up` are out of play."""
    bidding = tables.record["scoring"] in (layout.CONTRACTS, layout.EXACT_BIDS)
    deal = layout.new(layout.DEAL)
    deal["phase"] = layout.BIDDING if bidding else layout.PASSING if pass_offset else layout.PLAYING
    deal["turn"] = deal["opener"] = opener
    deal["pass_offset"], deal["left"], deal["bids"] = pass_offset, tables.record["hand_size"], layout.UNBID
    deal["live"] = tables.record["pack"] - tables.mask(face_up)
    return deal


class Position:
    """The `Searchable` of the games that the kernel plays."""

    def __init__(self, knowledge: Knowledge, rng: random.Random, to_win: bool) -> None:
        load_kernel()
        self.knowledge, rules = knowledge, knowledge.rules
        self.tables = tables_for(rules, knowledge.hand_size, knowledge.trump)
        self._rules, self._net, self._ratings = self.tables.record, trained_net(), np.zeros(layout.CARDS)
        self._retrace()
        self._match = np.zeros(2, layout.MATCH)
        match = self._match[0]
        match["deals_left"], match["to_win"] = rules.deals - knowledge.deal, to_win
        match["scores"][: rules.sides], match["bags"][: len(knowledge.bags)] = (
            knowledge.scores,
            knowledge.bags,
        )

        hidden = constraints.Hidden(knowledge, self.tables)
        self._walk = walk = layout.new(layout.WALK)
        hands = len(hidden.room)
        walk["held"][:hands], walk["allowed"][:hands] = hidden.deal(rng), hidden.allowed
        walk["movable"], walk["seed"] = hidden.cards, rng.getrandbits(64)
        walk["fewest"][:hands], walk["most"][:hands] = zip(*hidden.trumps, strict=True)
        walk["traded"][:hands], walk["blurred"] = hidden.traded, sum(1 << seat for seat in hidden.blurred)
        self._passing = opening(self.tables, knowledge.seat, knowledge.pass_offset)
        if not rules.has_bids:
            walk["giver"] = giver = (knowledge.seat - knowledge.pass_offset) % rules.players
            walk["received"] = self.tables.mask(knowledge.received)
            if giver == (knowledge.seat + knowledge.pass_offset) % rules.players:
                walk["gift"] = self.tables.mask(knowledge.passed)
        self._seats = np.array([seat for seat, room in enumerate(hidden.room) if room], np.int64)
        self.worlds(1, _SETTLING_STEPS)

    def _retrace(self) -> None:
        knowledge, rules = self.knowledge, self.knowledge.rules
        opener = (knowledge.dealer + 1) % rules.players
        bidders = [(opener + step) % rules.players for step in range(rules.players)]
        bids = [layout.BLIND_NIL if seat in knowledge.blind else knowledge.bids[seat] for seat in bidders]
        cards = [1 << self.tables.bit[card] for _seat, card, _before in plays(knowledge)]
        self._moves = np.array([bid for bid in bids if bid is not None] + cards, np.int64)
        self._past = np.zeros(len(self._moves) + 1, layout.DEAL)
        if rules.has_bids:
            self._past[0] = opening(self.tables, opener, face_up=out_of_play(knowledge))
        elif knowledge.legal.type == "pass":
            self._past[0] = opening(self.tables, opener, knowledge.pass_offset)
        else:
            self._past[0] = opening(
                self.tables, knowledge.tricks[0].leader if knowledge.tricks else knowledge.leader
            )
        retrace(self._rules, self._past, self._moves)
        self.deal = deal = self._past[-1]
        deal["turn"] = knowledge.seat
        if deal["phase"] == layout.TRADING:
            to_pass = sum(1 << seat for (seat,) in knowledge.pass_rounds)
            deal["shedding"], deal["returning"] = deal["shedding"] & to_pass, deal["returning"] & to_pass
            deal["phase"] = layout.TRADING if to_pass else layout.PLAYING

    @property
    def playouts(self) -> int:
        return int(_PLAYOUTS[self.knowledge.legal.type] * (_AFTER_A_PASS if self._walk["received"] else 1))

    def candidates(self) -> dict[Move, float]:
        return candidates.candidates(self)

    def equivalents(self) -> list[list[Card]]:
        return equal_cards(self.knowledge, self.tables.points)

    def worlds(self, count: int, steps: int) -> Array:
        """A row of hands for each world. More `steps` make one world less like the last."""
        worlds = np.zeros((count, layout.SEATS), np.int64)
        seen = self._passing, self._past, self._moves
        sample(self._rules, self._net, *seen, self._walk, self._seats, steps, worlds, self._ratings)
        return worlds

    def results(self, worlds: Array, moves: list[Move]) -> Array:
        """A row for each world and a column for each move. Higher is better."""
        # The walk often stays where it is, and the same world would end in the same way.
        moved = np.diff(worlds, axis=0, prepend=-1).any(axis=1)
        worlds = worlds[moved]
        results, deals = np.zeros((len(worlds), len(moves))), self._past[[-1, -1]]
        codes, passes = np.array([self._code(move) for move in moves], np.int64), np.zeros_like(worlds[0])
        try_moves(self._rules, self._net, self._match, deals, worlds, codes, results, passes, self._ratings)
        return results[moved.cumsum() - 1]

    def usual_bid(self) -> int:
        hand = self.tables.mask(self.knowledge.hand)
        return first_thoughts(self._rules, self._net, self.deal, hand, 0, self._ratings)

    def leanings(self, hand: Hand, cards: Hand) -> dict[Card, float]:
        """The logarithm of the chance that the policy plays or passes each of these cards from a hand."""
        mask = self.tables.mask
        first_thoughts(self._rules, self._net, self.deal, mask(hand), mask(cards), self._ratings)
        ratings = self._ratings[[self.tables.bit[card] for card in cards]]
        return dict(zip(cards, (ratings - np.logaddexp.reduce(ratings)).tolist(), strict=True))

    def _code(self, move: Move) -> int:
        match move:
            case Play():
                return self.tables.mask([move.card])
            case Pass():
                return self.tables.mask(move.cards)
            case Bid():
                return move.bid
        assert isinstance(move, Blind)
        return layout.BLIND_NIL if move.blind else layout.LOOK
