"""Bidding: once round the table, with a choice of blind nil first for a seat that has not seen its hand."""

from domain import events as ev
from domain.deal import Deal
from domain.frozen import put, replace
from domain.moves import NIL, Bid, Blind, Legal, Move
from domain.parsing import numbers_in_words
from domain.phases.phase import Phase
from domain.refusals import IllegalMove
from domain.terms import MovedBy, MoveType
from domain.variants.rules import Rules


class Bidding(Phase):
    def asks(self, deal: Deal, seat: int) -> MoveType:
        return "blind" if seat in deal.unseen else "bid"

    def begin(self, rules: Rules, deal: Deal) -> Deal:
        if not rules.plan(deal.number).bidding:
            return deal
        return _next_bidder(deal, rules.first_seat(deal.hands, deal.dealer))

    def legal(self, rules: Rules, deal: Deal, seat: int) -> Legal:
        if seat in deal.unseen:
            return Legal("blind")
        hand = deal.hands[seat]
        bids = tuple(rules.legal_bids(seat, hand, deal.bids))
        why = rules.bid_rule(hand) if len(bids) <= len(hand) else None
        return Legal("bid", bids=bids, bid_rule=why or None)

    def event(self, rules: Rules, deal: Deal, seat: int, move: Move, by: MovedBy) -> ev.PhaseEvent:
        if isinstance(move, Blind):
            return ev.BidMade(seat, NIL, True, by) if move.blind else ev.HandSeen(seat, deal.hands[seat])
        assert isinstance(move, Bid)
        choice = self.legal(rules, deal, seat)
        if move.bid not in choice.bids:
            said = (
                f"You may not bid {move.bid}.",
                choice.bid_rule,
                f"You may bid {numbers_in_words(choice.bids)}.",
            )
            raise IllegalMove("bid_not_allowed", " ".join(filter(None, said)))
        return ev.BidMade(seat, move.bid, False, by)

    def after(self, rules: Rules, deal: Deal, event: ev.PhaseEvent) -> Deal:
        if isinstance(event, ev.HandSeen):
            deal = replace(deal, unseen=tuple(seat for seat in deal.unseen if seat != event.seat))
            return _next_bidder(deal, event.seat)
        assert isinstance(event, ev.BidMade)
        deal = replace(deal, bids=put(deal.bids, event.seat, event.bid))
        if event.blind:
            return replace(deal, blind=(*deal.blind, event.seat), to_move=())
        return _next_bidder(deal, event.seat)

    def follows(self, rules: Rules, deal: Deal) -> ev.PhaseEvent | None:
        """A seat that has bid blind is shown its hand."""
        return next((ev.HandSeen(seat, deal.hands[seat]) for seat in deal.blind if seat in deal.unseen), None)


def _next_bidder(deal: Deal, first: int) -> Deal:
    return replace(deal, to_move=tuple(s for s in deal.seats_from(first) if deal.bids[s] is None)[:1])
