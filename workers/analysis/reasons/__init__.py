"""Why a move is good, in a card player's words.

A reason is a condition and a sentence, and the first that holds is given. It sees only a `Knowledge`.
"""

from collections.abc import Iterator

from domain.moves import Bid, Blind, Call, Discard, Move, Pass, Play
from domain.variants.euchre import EuchreRules
from domain.variants.hearts_family import HeartsRules
from domain.variants.oh_hell import OhHellRules
from domain.variants.spades import SpadesRules
from domain.variants.whist import WhistRules
from domain.visibility import Knowledge
from workers.analysis.reasons import bids, goals, laying_down, penalties, tactics
from workers.analysis.reasons.drawbacks import drawbacks
from workers.analysis.reasons.facts import Facts, avoids_points
from workers.bots.card_memory import equal_cards

BLAND = "No rule of thumb settles this, but it is a sound choice."


def why(known: Knowledge, move: Move, instead_of: Move | None = None) -> str:
    """One sentence for a legal move, said to its seat. A second may say what is wrong with a worse move."""
    reason = _sentence(_reasons(known, move, instead_of)) or BLAND
    if instead_of is None or instead_of == move:
        return reason
    return f"{reason} {_sentence(drawbacks(known, move, instead_of))}".rstrip()


def _sentence(reasons: Iterator[str]) -> str:
    words = next(reasons, "")
    return words and f"{words[0].upper()}{words[1:]}."


def _reasons(known: Knowledge, move: Move, instead_of: Move | None) -> Iterator[str]:
    match move:
        case Blind(blind):
            return bids.for_blind(known, blind)
        case Bid(bid):
            return bids.for_bid(known, bid)
        case Call(call):
            return bids.for_call(known, call, instead_of.call if isinstance(instead_of, Call) else call)
        case Pass(cards) | Discard(cards):
            return laying_down.for_cards(known, cards)
        case Play(card):
            return _for_play(Facts(known, card))


def _for_play(f: Facts) -> Iterator[str]:
    rules = f.known.rules
    if len(f.known.legal.cards) == 1:
        yield f"{f.name} is the only card that you may play"
    if avoids_points(rules) or isinstance(rules, SpadesRules | OhHellRules | EuchreRules | WhistRules):
        points = {**rules.penalties, **(rules.bonuses if isinstance(rules, HeartsRules) else {})}
        if len(equal_cards(f.known, points)) == 1:
            yield f"the {f.one}s that you may play are all equal here, so any will do"
    if avoids_points(rules):
        yield from penalties.in_hearts(f)
    elif isinstance(rules, SpadesRules):
        yield from goals.in_spades(f, rules)
    elif isinstance(rules, OhHellRules):
        yield from goals.in_oh_hell(f, rules)
    elif isinstance(rules, EuchreRules):
        yield from goals.in_euchre(f)
    elif isinstance(rules, WhistRules):
        yield from tactics.to_win(f, "")
    else:
        yield from goals.in_any_game(f)
