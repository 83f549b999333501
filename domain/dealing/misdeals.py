"""Why cards that come from outside, in a set-up or a log, cannot be a deal of the game."""

from collections import Counter

from domain.cards import Card, Hands
from domain.variants.rules import Rules


def misdeal(hands: Hands, rules: Rules, deal: int) -> str | None:
    """Why these are not hands for the deal with this number; None if they are."""
    if len(hands) != rules.players:
        return f"Expected {rules.players} hands, one for each seat, not {len(hands)}."
    size = rules.plan(deal).hand_size
    held, pack = Counter(card for hand in hands for card in hand), Counter(rules.pack)
    is_all_dealt = size * rules.players == len(pack)
    complaints = [
        f"{what}: {' '.join(cards[:13])}"
        for what, cards in (
            ("not in this game's pack", [card for card in held if card not in pack]),
            ("dealt more than once", [_with_holders(card, hands) for card in pack if held[card] > 1]),
            ("missing", list(pack - held) if is_all_dealt else []),
        )
        if cards
    ]
    if complaints:
        times = "once" if is_all_dealt else "at most once"
        return f"Expected each of the pack's {len(pack)} cards {times}; {'; '.join(complaints)}."
    for seat, hand in enumerate(hands):
        if len(hand) != size:
            wrong = f"Expected {size} card{'s' * (size > 1)} in each hand, but seat {seat} has {len(hand)}."
            is_even = len(set(map(len, hands))) == 1
            return f"{wrong} {rules.size_rule}" if is_even and rules.size_rule else wrong
    return None


def _with_holders(card: Card, hands: Hands) -> str:
    seats = [f"seat {seat}" for seat, hand in enumerate(hands) if card in hand]
    return f"{card} ({' and '.join(seats)})"


def misturn(turned: Card, hands: Hands, dealer: int, rules: Rules, deal: int) -> str | None:
    """Why this cannot be the card that was turned with these hands; None if it can."""
    if turned not in rules.pack:
        return f"{turned} is not in this game's pack."
    holder, rightful = holder_of(turned, hands), rules.plan(deal).holder_of_turned(dealer, rules.players)
    if holder == rightful:
        return None
    found = "it is in no hand" if holder is None else f"seat {holder} holds it"
    if rightful is None:
        return f"The turned card is one that was not dealt, and cannot be {turned}: {found}."
    whose = f"the dealer's (seat {dealer})" if rightful == dealer else f"seat {rightful}'s"
    return f"The turned card is {whose}, and cannot be {turned}: {found}."


def holder_of(card: Card, hands: Hands) -> int | None:
    return next((seat for seat, hand in enumerate(hands) if card in hand), None)
