"""The phases of a deal, and how it goes from one to the next. Nothing here knows of players or clocks."""

from domain import events as ev
from domain.deal import Deal
from domain.frozen import replace
from domain.phases.bidding import Bidding
from domain.phases.calling import Calling
from domain.phases.discarding import Discarding
from domain.phases.passing import Passing
from domain.phases.phase import Phase
from domain.phases.playing import Playing
from domain.terms import PhaseName
from domain.variants.rules import Rules

PHASES: dict[PhaseName | None, Phase] = {
    "calling": Calling(),
    "discarding": Discarding(),
    "passing": Passing(),
    "bidding": Bidding(),
    "playing": Playing(),
}


def dealt(rules: Rules, event: ev.DealStarted, previous: ev.DealScored | None) -> Deal:
    """The deal, in the first phase that has anything to do."""
    players = len(event.hands)
    deal = Deal(
        number=event.deal,
        dealer=event.dealer,
        hand_size=len(event.hands[0]),
        trump=rules.trump_for(event.deal, event.turned),
        turned=event.turned,
        hands=event.hands,
        bids=(None,) * players,
        passed=((),) * players,
        discarded=((),) * players,
        pass_offset=event.pass_offset,
        unseen=event.unseen,
        previous=previous,
    )
    return _next_phase(rules, deal)


def after(rules: Rules, deal: Deal, event: ev.PhaseEvent) -> Deal:
    """The deal after an event of its present phase."""
    deal = PHASES[deal.phase].after(rules.under(deal.trump), deal, event)
    return _next_phase(rules, deal) if _phase_is_over(rules, deal) else deal


def follows(rules: Rules, deal: Deal) -> ev.PhaseEvent | None:
    """What must happen next. None if the deal waits for a move or, with nobody to move, is played out."""
    return None if deal.to_move else PHASES[deal.phase].follows(rules.under(deal.trump), deal)


def _phase_is_over(rules: Rules, deal: Deal) -> bool:
    return not deal.to_move and deal.phase != "playing" and follows(rules, deal) is None


def _next_phase(rules: Rules, deal: Deal) -> Deal:
    order = (None, *rules.plan(deal.number).order, "playing")
    name = order[order.index(deal.phase) + 1]
    deal = PHASES[name].begin(rules.under(deal.trump), replace(deal, phase=name))
    return _next_phase(rules, deal) if _phase_is_over(rules, deal) else deal
