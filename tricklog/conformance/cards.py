"""Every deal can be dealt, and no card is then lost, copied or left unplayed."""

from collections import Counter

from domain.deal import Deal
from domain.events import DealStarted
from domain.variants.rules import Rules
from tricklog.conformance.failure import Failure


def check_plans(rules: Rules) -> None:
    """Of all the deals that the options allow, since random play may not reach the last."""
    cards = len(rules.pack)
    for number in range(1, rules.deals + 1):
        plan = rules.plan(number)
        if not 0 < plan.hand_size * rules.players <= cards:
            each = f"{plan.hand_size} cards for each of {rules.players} players"
            raise Failure("dealing", f"deal {number} has {each}, from a pack of {cards}.")
        if plan.turned_at is not None and plan.turned_at not in range(cards):
            raise Failure("dealing", f"deal {number} turns card {plan.turned_at} of a pack of {cards}.")


def check_cards(deal: Deal, dealt: DealStarted) -> None:
    given = {card for hand in dealt.hands for card in hand}
    if deal.turned and deal.taken_by is not None:
        given.add(deal.turned)
    passing = deal.pass_rounds[0] if deal.pass_rounds else ()
    face_down = (deal.passed[seat] for seat in passing if seat not in deal.to_move)
    places = (*deal.hands, *face_down, *deal.discarded, deal.trick, *(trick.cards for trick in deal.tricks))
    found = [card for cards in places for card in cards]
    if len(found) != len(given) or given.difference(found):
        lost, extra = sorted(given.difference(found)), sorted(Counter(found) - Counter(given))
        raise Failure("cards", f"the cards that are lost are {lost}, and those too many are {extra}.")
    if deal.phase == "playing" and deal.to_move and not deal.trick:
        sizes = [len(deal.hands[seat]) for seat in deal.seats_from(0)]
        if len(set(sizes)) > 1:
            raise Failure(
                "cards", f"a trick begins with hands of {sizes} cards, so some could not be played."
            )
