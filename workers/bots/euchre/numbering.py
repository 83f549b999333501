"""From what a seat knows to the numbers of `rules.py`, and back."""

from collections.abc import Iterable
from typing import cast

from domain.cards import SUIT_NAMES, Card
from domain.moves import Call, Discard, Move, Play
from domain.variants import euchre
from domain.visibility import Knowledge
from workers.bots.card_memory import plays
from workers.bots.euchre.bits import RANKS, SUITS, under
from workers.bots.euchre.rules import FAR, Deal

CALLS = [SUIT_NAMES[suit] + how for how in ("", euchre.ALONE) for suit in SUITS] + [euchre.PASS]


def printed(cards: Iterable[Card]) -> int:
    """With each jack in its own suit, as before there are trumps."""
    return sum(1 << 8 * SUITS.index(card[1]) + RANKS.index(card[0]) for card in cards)


def number_of(move: Move, trump: int) -> int:
    if isinstance(move, Call):
        return CALLS.index(move.call)
    assert isinstance(move, Play | Discard)
    return under(trump, printed([move.card] if isinstance(move, Play) else move.cards))


def legal_moves(knowledge: Knowledge) -> list[Move]:
    legal = knowledge.legal
    return [
        *map(Call, legal.calls),
        *(Play(c) if legal.type == "play" else Discard((c,)) for c in legal.cards),
    ]


def opening(knowledge: Knowledge, to_win: bool) -> Deal:
    """The deal before its first call. Without `to_win`, the end of the game is taken to be far off."""
    rules, dealer = cast(euchre.EuchreRules, knowledge.rules), knowledge.dealer

    def need(side: int) -> int:
        for points in range(1, FAR):
            if to_win and rules.winners(scores_after(knowledge, side, points), knowledge.deal) == (side,):
                return points
        return FAR

    options = rules.stick_the_dealer, rules.partner_must_go_alone
    return Deal(dealer, (dealer + 1) % 4, printed([knowledge.turned or ""]), *options, need(0), need(1))


def scores_after(knowledge: Knowledge, side: int, lead: int) -> list[int]:
    """If the deal gives a side so many points, or gives the other side minus that."""
    return [score + max(lead if each == side else -lead, 0) for each, score in enumerate(knowledge.scores)]


def moves_so_far(knowledge: Knowledge) -> list[int]:
    """A discard is among them as 0, since it is not seen."""
    moves = [CALLS.index(call) for _seat, call in knowledge.calls]
    if knowledge.chosen and knowledge.legal.type == "play":
        moves += [0] * (knowledge.taken_by is not None)
        trump = SUITS.index(knowledge.trump or "")
        moves += [under(trump, printed([card])) for _seat, card, _before in plays(knowledge)]
    return moves
