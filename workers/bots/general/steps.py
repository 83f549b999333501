"""Moving an imagined deal on, by the domain's own phases."""

from domain import phases
from domain.deal import Deal
from domain.moves import Legal, Move
from domain.variants.rules import Rules


def choice(rules: Rules, deal: Deal, seat: int) -> Legal:
    return phases.PHASES[deal.phase].legal(rules.under(deal.trump), deal, seat)


def moved(rules: Rules, deal: Deal, seat: int, move: Move) -> Deal:
    """After a move and all that follows by itself. Raises `IllegalMove`."""
    event = phases.PHASES[deal.phase].event(rules.under(deal.trump), deal, seat, move, "bot")
    return settled(rules, phases.after(rules, deal, event))


def settled(rules: Rules, deal: Deal) -> Deal:
    while event := phases.follows(rules, deal):
        deal = phases.after(rules, deal, event)
    return deal
