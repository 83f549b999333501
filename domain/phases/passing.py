"""Passing: in each round some seats give cards away, which are picked up once all of them have chosen."""

from domain import events as ev
from domain.deal import Deal
from domain.frozen import put, replace
from domain.moves import Legal, Move, Pass
from domain.phases.laying_down import check_cards, laid_down
from domain.phases.phase import Phase
from domain.terms import MovedBy
from domain.variants.rules import Rules


class Passing(Phase):
    move_type = "pass"
    at_once = True

    def begin(self, rules: Rules, deal: Deal) -> Deal:
        return _next_round(deal, tuple(rules.pass_rounds(deal))) if deal.pass_offset else deal

    def legal(self, rules: Rules, deal: Deal, seat: int) -> Legal:
        cards = tuple(card for card in deal.hands[seat] if card not in rules.unpassable)
        return Legal("pass", cards=cards, count=rules.pass_count)

    def note(self, rules: Rules, deal: Deal, seat: int) -> str:
        return rules.pass_rule(deal, seat)

    def event(self, rules: Rules, deal: Deal, seat: int, move: Move, by: MovedBy) -> ev.PhaseEvent:
        assert isinstance(move, Pass)
        check_cards(move.cards, deal.hands[seat], self.legal(rules, deal, seat))
        return ev.CardsPassed(seat, (seat + deal.pass_offset) % rules.players, rules.sort(move.cards), by)

    def after(self, rules: Rules, deal: Deal, event: ev.PhaseEvent) -> Deal:
        if isinstance(event, ev.PassesExchanged):
            hands = tuple(rules.sort(a + b) for a, b in zip(deal.hands, event.received, strict=True))
            deal = replace(deal, hands=hands, exchanged=deal.exchanged + deal.pass_rounds[:1])
            return _next_round(deal, deal.pass_rounds[1:])
        assert isinstance(event, ev.CardsPassed)
        deal = laid_down(deal, event.seat, event.cards)
        return replace(deal, passed=put(deal.passed, event.seat, event.cards))

    def follows(self, rules: Rules, deal: Deal) -> ev.PhaseEvent | None:
        if not deal.pass_rounds:
            return None
        given = tuple(cards if seat in deal.pass_rounds[0] else () for seat, cards in enumerate(deal.passed))
        return ev.PassesExchanged(given[-deal.pass_offset :] + given[: -deal.pass_offset])


def _next_round(deal: Deal, rounds: tuple[tuple[int, ...], ...]) -> Deal:
    return replace(deal, pass_rounds=rounds, to_move=rounds[0] if rounds else ())
