"""Calling: seats say words such as `pass` or `hearts`, and what they said settles trumps."""

from domain import events as ev
from domain.deal import Called, Deal
from domain.frozen import put, replace
from domain.moves import Call, Legal, Move
from domain.parsing import either, one_of, quoted
from domain.phases.phase import Phase
from domain.refusals import IllegalMove
from domain.terms import MovedBy
from domain.variants.rules import Rules


class Calling(Phase):
    move_type = "call"

    def begin(self, rules: Rules, deal: Deal) -> Deal:
        seat = rules.caller(deal)
        return replace(deal, to_move=() if seat is None else (seat,))

    def legal(self, rules: Rules, deal: Deal, seat: int) -> Legal:
        return Legal("call", calls=tuple(rules.legal_calls(deal, seat)))

    def note(self, rules: Rules, deal: Deal, seat: int) -> str:
        return rules.call_rule(deal, seat)

    def event(self, rules: Rules, deal: Deal, seat: int, move: Move, by: MovedBy) -> ev.PhaseEvent:
        assert isinstance(move, Call)
        calls = self.legal(rules, deal, seat).calls
        try:
            return ev.CallMade(seat, one_of(move.call, calls), by)
        except ValueError:
            why = rules.call_rule(deal, seat)
            said = (f"You may not call {quoted(move.call)}.", why, f"You may call {either(calls)}.")
            raise IllegalMove("call_not_allowed", " ".join(filter(None, said))) from None

    def after(self, rules: Rules, deal: Deal, event: ev.PhaseEvent) -> Deal:
        if isinstance(event, ev.CallMade):
            return self.begin(rules, replace(deal, calls=(*deal.calls, Called(event.seat, event.call))))
        assert isinstance(event, ev.TrumpChosen)
        hands = deal.hands
        if event.taken_by is not None and deal.turned:
            hands = put(hands, event.taken_by, (*hands[event.taken_by], deal.turned))
        hands = tuple(map(rules.under(event.trump).sort, hands))
        return replace(deal, chosen=event, trump=event.trump, hands=hands)

    def follows(self, rules: Rules, deal: Deal) -> ev.PhaseEvent | None:
        chosen = None if deal.chosen else rules.choose_trump(deal)
        return chosen and replace(chosen, sitting_out=tuple(sorted(set(chosen.sitting_out))))
