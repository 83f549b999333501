"""Discarding: some seats put cards out of play, face down."""

from domain import events as ev
from domain.deal import Deal
from domain.frozen import put, replace
from domain.moves import Discard, Legal, Move
from domain.phases.laying_down import check_cards, laid_down
from domain.phases.phase import Phase
from domain.terms import MovedBy
from domain.variants.rules import Rules


class Discarding(Phase):
    move_type = "discard"
    at_once = True

    def begin(self, rules: Rules, deal: Deal) -> Deal:
        return replace(deal, to_move=tuple(s for s in deal.seats_from(0) if rules.discard_count(deal, s)))

    def legal(self, rules: Rules, deal: Deal, seat: int) -> Legal:
        return Legal(
            "discard", cards=tuple(rules.discardable(deal, seat)), count=rules.discard_count(deal, seat)
        )

    def note(self, rules: Rules, deal: Deal, seat: int) -> str:
        return rules.discard_rule(deal, seat)

    def event(self, rules: Rules, deal: Deal, seat: int, move: Move, by: MovedBy) -> ev.PhaseEvent:
        assert isinstance(move, Discard)
        check_cards(move.cards, deal.hands[seat], self.legal(rules, deal, seat), self.note(rules, deal, seat))
        return ev.CardsDiscarded(seat, rules.sort(move.cards), by)

    def after(self, rules: Rules, deal: Deal, event: ev.PhaseEvent) -> Deal:
        assert isinstance(event, ev.CardsDiscarded)
        deal = laid_down(deal, event.seat, event.cards)
        return replace(deal, discarded=put(deal.discarded, event.seat, event.cards))
