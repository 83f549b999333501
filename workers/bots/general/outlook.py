"""The moves before the first card, each judged by the tricks that a hand may expect and what they score."""

from collections.abc import Callable, Hashable
from operator import ge

from domain.cards import Hand
from domain.deal import Deal
from domain.moves import Bid, Blind, Call, Discard, Legal, Move, Pass
from domain.visibility import Knowledge
from workers.bots.card_memory import CardMemory, equal_cards, lowest_equals, picks
from workers.bots.general.counting import expected_tricks
from workers.bots.general.stakes import Stakes, only_rank_counts, stakes_of
from workers.bots.general.steps import choice, moved
from workers.bots.general.tactics import tactics_for

_PATTERNS = 20
"""How many sets of low cards, and of high ones, are tried for a pass or a discard."""
_CAUTION = 0.15
"""Tricks off a count for each discard, since a hand that was chosen to fit a count falls short of it."""
_MOST_CALLS = 500
_STEP_WORK, _GUESS_WORK = 7, 4


class Outlook:
    """For the imagined deals of one decision. It remembers what differs little from one to the next."""

    def __init__(self, knowledge: Knowledge) -> None:
        self._known, self._rules = knowledge, knowledge.rules
        self._stakes: dict[Hashable, Stakes] = {}
        self._outcomes: dict[Hashable, list[Deal]] = {}
        self.work = 0
        """What has been done so far, in units of about one card played."""

    def onward(self, deal: Deal, choose: Callable[[Deal, int, Legal], Move]) -> Deal:
        """The deal where the first card is to be led, or where it is thrown in."""
        while deal.phase != "playing":
            seat = deal.to_move[0]
            deal = self.moved(deal, seat, choose(deal, seat, choice(self._rules, deal, seat)))
        return deal

    def moved(self, deal: Deal, seat: int, move: Move) -> Deal:
        if len(deal.calls) > _MOST_CALLS:
            raise ValueError("The calls never end when bots make them.")
        self.work += _STEP_WORK
        return moved(self._rules, deal, seat, move)

    def offhand(self, deal: Deal, seat: int, legal: Legal) -> Move:
        """A move that takes no thought for the scoring."""
        rules = self._rules.under(deal.trump)
        match legal.type:
            case "blind":
                return Blind(False)
            case "call":
                calls = _open_calls(deal, legal)
                return Call("pass" if "pass" in calls else calls[0])
            case "bid":
                hand, playing = deal.hands[seat], len(deal.seats_from(0))
                tricks = expected_tricks(rules, hand, playing, len(hand), deal.discarded[seat])
                # A bid of nothing may carry a stake of its own.
                return Bid(min(legal.bids, key=lambda bid: abs(bid - max(tricks - 0.3, 1))))
        cards = sorted(legal.cards, key=tactics_for(rules).strength, reverse=rules.lowest_wins)
        return _laying(legal, rules.sort(cards[: legal.count]))

    def quick(self, deal: Deal, seat: int, legal: Legal) -> Move:
        """As `offhand`, but a call is thought about."""
        if legal.type != "call":
            return self.offhand(deal, seat, legal)
        return self._calls(deal, seat, legal)[0]

    def ranked(self, deal: Deal, legal: Legal) -> list[Move]:
        """The likelier moves of the seat that is thinking, best first."""
        seat = self._known.seat
        if legal.type == "call":
            return self._calls(deal, seat, legal)
        usual = self.offhand(deal, seat, legal)
        if isinstance(usual, Blind):
            return [usual, Blind(True)]
        if isinstance(usual, Bid):
            return [Bid(bid) for bid in sorted(legal.bids, key=lambda bid: abs(bid - usual.bid))]
        strength, suits = tactics_for(self._rules).strength, CardMemory(self._known).by_suit(legal.cards)
        low = picks(suits.values(), legal.count or 0)
        high = picks((cards[::-1] for cards in suits.values()), legal.count or 0)
        low.sort(key=lambda cards: sum(map(strength, cards)))
        high.sort(key=lambda cards: -sum(map(strength, cards)))
        worths: dict[Move, float] = {}
        tried = low[:_PATTERNS] + high[:_PATTERNS]
        if legal.type == "discard" and only_rank_counts(self._known, self.onward(deal, self.offhand)):
            runs = equal_cards(self._known, self._rules.penalties)
            tried = [lowest_equals(runs, cards) for cards in tried]
        for cards in dict.fromkeys(map(self._rules.sort, tried)):
            after = self.onward(self.moved(deal, seat, _laying(legal, cards)), self.offhand)
            worths[_laying(legal, cards)] = self._worth(after, seat, after.hands[seat], after.discarded[seat])
        return sorted(worths, key=lambda move: -worths[move])

    def stakes(self, deal: Deal, seat: int) -> Stakes:
        """Of a deal in play, as if only the calls, the side's bids and the suits discarded mattered."""
        rules = self._rules
        bids = [bid for other, bid in enumerate(deal.bids) if rules.side_of[other] == rules.side_of[seat]]
        key = seat, deal.calls, deal.chosen, *bids, *(rules.suit_of[card] for card in deal.discarded[seat])
        if key not in self._stakes:
            self._stakes[key] = stakes_of(self._known, deal, seat)
            self.work += len(self._stakes[key].leads) * (3 + len(self._stakes[key].leads) // 2)
        return self._stakes[key]

    def _calls(self, deal: Deal, seat: int, legal: Legal) -> list[Move]:
        def worth(call: str) -> float:
            if (key := (seat, deal.calls, call)) not in self._outcomes:
                self._outcomes[key] = self._outcomes_of(deal, seat, call, again=True)
            return max(map(worth_of, self._outcomes[key]))

        def worth_of(outcome: Deal) -> float:
            if outcome.maker not in (None, seat):
                return 0.0  # Nothing is known of the hand that will make it.
            takes = deal.turned and outcome.taken_by == seat
            return self._worth(
                outcome, seat, deal.hands[seat] + ((deal.turned,) if deal.turned and takes else ())
            )

        calls = sorted(_open_calls(deal, legal), key=lambda call: (-worth(call), call != "pass"))
        weaker = self._weaker_suits(deal, seat, calls)
        return [Call(call) for call in sorted(calls, key=weaker.__contains__)]

    def _weaker_suits(self, deal: Deal, seat: int, calls: list[str]) -> set[str]:
        """The calls of a suit that another, as long and for the same stakes, outranks card for card.

        Low trumps can add more to a count of tricks, but it is high ones that make sure of some.
        """
        suits: dict[str, tuple[Stakes, list[int]]] = {}
        for call in calls:
            outcome, *others = self._outcomes[seat, deal.calls, call]
            takes = outcome.taken_by is not None
            if outcome.to_move and outcome.maker in (None, seat) and not others and not takes:
                rules, stakes = self._rules.under(outcome.trump), self.stakes(outcome, seat)
                trumps = [card for card in deal.hands[seat] if rules.suit_of[card] == outcome.trump]
                if stakes.leads[-1] > stakes.leads[0] and stakes.wants[0]:
                    suits[call] = stakes, sorted(rules.rank_of[card] for card in trumps)
        return {
            call
            for call, (stakes, ranks) in suits.items()
            for same, better in suits.values()
            if (same, len(better)) == (stakes, len(ranks)) and better != ranks and all(map(ge, better, ranks))
        }

    def _outcomes_of(self, deal: Deal, seat: int, call: str, again: bool) -> list[Deal]:
        """What a call comes to if the others let it: one deal, or one for each of the seat's next calls."""
        deal = self.moved(deal, seat, Call(call))
        while deal.phase == "calling":
            caller, legal = deal.to_move[0], choice(self._rules, deal, deal.to_move[0])
            if caller == seat and again:
                return [self._outcomes_of(deal, seat, call, again=False)[0] for call in legal.calls]
            deal = self.moved(deal, caller, self.offhand(deal, caller, legal))
        return [self.onward(deal, self.offhand)]

    def _worth(self, deal: Deal, seat: int, hand: Hand, discarded: Hand = ()) -> float:
        if not deal.to_move:
            return 0.0
        self.work += _GUESS_WORK
        rules, playing, size = self._rules.under(deal.trump), deal.seats_from(0), len(deal.hands[deal.leader])
        own = expected_tricks(rules, hand, len(playing), size, discarded) if seat in playing else 0.0
        others = [rules.side_of[other] for other in playing if other != seat]
        helped = (size - own) * others.count(rules.side_of[seat]) / max(len(others), 1)
        return self.stakes(deal, seat).worth(own + helped - _CAUTION * len(discarded))


def _open_calls(deal: Deal, legal: Legal) -> tuple[str, ...]:
    """Calls may go round until somebody speaks, so after three rounds alike a seat says something else."""
    calls, seats = deal.calls, len(deal.seats_from(0))
    if len(calls) < 3 * seats or calls[-2 * seats :] != calls[-3 * seats : -seats]:
        return legal.calls
    return tuple(call for call in legal.calls if call != calls[-seats].call) or legal.calls


def _laying(legal: Legal, cards: Hand) -> Move:
    return Pass(cards) if legal.type == "pass" else Discard(cards)
