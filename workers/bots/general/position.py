"""The `Searchable` of a game that has no search of its own."""

import random
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from domain.cards import Card
from domain.deal import Deal
from domain.moves import Bid, Blind, Move, Play
from domain.visibility import Knowledge
from workers.bots import plain
from workers.bots.card_memory import equal_cards
from workers.bots.general.outlook import Outlook
from workers.bots.general.playouts import played_out
from workers.bots.general.stakes import lead_of, only_rank_counts, points_of
from workers.bots.general.tactics import tactics_for
from workers.bots.general.worlds import Worlds

WORK = 40_000
"""For one decision at full effort, in units of about one card played."""
_SCORING_WORK, _GUESS_WORK = 10, 30
_MOST_PLAYOUTS = 800
_MOST_MOVES, _MOST_BIDS = 7, 4
_TRIAL_WORLDS = 2
_UNUSUAL = -3.0
"""The leaning toward any move but the plain bot's."""


class GeneralPosition:
    def __init__(self, knowledge: Knowledge, rng: random.Random, to_win: bool) -> None:
        self.knowledge, self._to_win = knowledge, to_win
        self._worlds, self._outlook = Worlds(knowledge, rng), Outlook(knowledge)
        self._sample = self._worlds.next(0)

    @cached_property
    def playouts(self) -> int:
        """Games differ in what a playout takes, so the work of a few is counted, once the first is done."""
        moves = list(self.candidates())
        self.results([self._sample], moves)
        before = self._work()
        self.results(self.worlds(_TRIAL_WORLDS, 5), moves)
        each = (self._work() - before) / (_TRIAL_WORLDS * len(moves))
        return min(int(WORK / each), _MOST_PLAYOUTS)

    def _work(self) -> int:
        return self._outlook.work + _GUESS_WORK * self._worlds.guesses

    def candidates(self) -> dict[Move, float]:
        usual, *others = self._ranked
        return {usual: 0.0} | {move: -5.0 if isinstance(move, Blind) else _UNUSUAL for move in others}

    @cached_property
    def _ranked(self) -> list[Move]:
        known = self.knowledge
        if known.legal.type != "play":
            moves = self._outlook.ranked(self._sample, known.legal)
            if known.legal.type == "bid":
                # A bid of nothing is often a contract of another kind, and so is worth a look from afar.
                return moves[:_MOST_BIDS] + [move for move in moves[_MOST_BIDS:] if move == Bid(0)]
            return moves[:_MOST_MOVES]
        usual = plain.card_for(known, self._outlook.stakes(self._sample, known.seat))
        runs, suit_of = self.equivalents(), known.rules.suit_of
        cards = sorted((run[-1] for run in runs), key=tactics_for(known.rules).strength)
        suits = [
            [card for card in cards if suit_of[card] == suit]
            for suit in dict.fromkeys(map(suit_of.get, cards))
        ]
        # The cards at the ends of a suit differ the most.
        likely = [
            next(run[-1] for run in runs if usual in run),
            *(s[end] for end in (0, -1) for s in suits),
            *cards,
        ]
        return [Play(card) for card in list(dict.fromkeys(likely))[:_MOST_MOVES]]

    def equivalents(self) -> list[list[Card]]:
        """Neighbours are equal only if rank alone wins tricks, and no card scores."""
        known, outlook = self.knowledge, self._outlook
        if known.legal.type != "pass" and only_rank_counts(
            known, outlook.onward(self._sample, outlook.offhand)
        ):
            return equal_cards(known, known.rules.penalties)
        return [[card] for card in known.rules.sort(known.legal.cards)]

    def worlds(self, count: int, steps: int) -> list[Deal]:
        return [self._worlds.next(steps) for _ in range(count)]

    def results(self, worlds: list[Deal], moves: list[Move]) -> NDArray[np.float64]:
        return np.array([[self._result(world, move) for move in moves] for world in worlds])

    def _result(self, deal: Deal, move: Move) -> float:
        known, outlook, rules = self.knowledge, self._outlook, self.knowledge.rules
        deal = outlook.onward(outlook.moved(deal, known.seat, move), outlook.quick)
        outlook.work += _SCORING_WORK + sum(len(deal.hands[seat]) for seat in deal.seats_from(0))
        if deal.to_move:
            stakes = [outlook.stakes(deal, seat) for seat in range(rules.players)]
            deal = played_out(rules.under(deal.trump), deal, stakes)
        points, side = points_of(known, deal), rules.side_of[known.seat]
        result = lead_of(rules, points, side)
        scores = [score + more for score, more in zip(known.scores, points, strict=True)]
        if self._to_win and (winners := rules.winners(scores, known.deal)):
            result += self._game_worth * ((side in winners) / len(winners) - 1 / rules.sides)
        return result

    @cached_property
    def _game_worth(self) -> float:
        """As much as lies between the best and the worst that a deal can bring."""
        deal = self._outlook.onward(self._sample, self._outlook.quick)
        leads = self._outlook.stakes(deal, self.knowledge.seat).leads if deal.to_move else [0.0]
        return max(max(leads) - min(leads), 1.0)
