"""What passing and discarding share: some cards of a hand are laid face down."""

from domain.cards import Hand
from domain.deal import Deal
from domain.frozen import put, replace
from domain.moves import Legal
from domain.refusals import IllegalMove, Rule

_WORDS: dict[str, tuple[str, Rule, Rule]] = {
    "pass": ("passed in this game", "wrong_pass_count", "card_not_passable"),
    "discard": ("discarded", "wrong_discard_count", "card_not_discardable"),
}


def check_cards(cards: Hand, hand: Hand, choice: Legal, why: str = "") -> None:
    done, wrong_count, wrong_card = _WORDS[choice.type]
    if len(cards) != choice.count:
        raise IllegalMove(wrong_count, f"You must {choice.type} exactly {choice.count}, not {len(cards)}.")
    for card in cards:
        if cards.count(card) > 1:
            raise IllegalMove("duplicate_card", f"{card} is named more than once.")
    for card in cards:
        if card not in hand:
            raise IllegalMove("card_not_in_hand", f"{card} is not in your hand.")
    for card in cards:
        if card not in choice.cards:
            raise IllegalMove(wrong_card, f"{card} may not be {done}. {why}".strip())


def laid_down(deal: Deal, seat: int, cards: Hand) -> Deal:
    """The cards have left the seat's hand, and the deal waits only for the others who are choosing."""
    hand = tuple(card for card in deal.hands[seat] if card not in cards)
    to_move = tuple(other for other in deal.to_move if other != seat)
    return replace(deal, hands=put(deal.hands, seat, hand), to_move=to_move)
