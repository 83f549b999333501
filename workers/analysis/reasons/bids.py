"""Reasons for a blind nil, a bid and a call."""

from collections.abc import Iterator

from domain.cards import SUIT_NAMES, Hand
from domain.moves import NIL
from domain.variants.euchre import ALONE, PASS, EuchreRules
from domain.variants.oh_hell import OhHellRules
from domain.variants.rules import Rules
from domain.variants.spades import SpadesRules
from domain.visibility import Knowledge
from workers.analysis.reasons.words import counted, listed, rank_named
from workers.bots.card_memory import CardMemory


def for_blind(known: Knowledge, blind: bool) -> Iterator[str]:
    rules = known.rules
    behind = max(known.scores) - known.scores[rules.side_of[known.seat]]
    if not blind:
        yield "a blind nil is a gamble on cards that you have not seen, so look at your hand"
    if isinstance(rules, SpadesRules):
        trailing = f"you are {counted(behind, 'point')} behind, and " if behind else ""
        yield f"{trailing}a blind nil scores {2 * rules.stakes.nil_points} if it is made, so take the risk"


def for_bid(known: Knowledge, bid: int) -> Iterator[str]:
    rules, hand, legal = known.rules, known.hand, known.legal.bids
    holding, trumps = _holding(rules, hand), _trumps(rules, hand)
    tops = [card for card in hand if card not in trumps and card[0] in "AK"]
    likely = sum(1 if card[0] == "A" else 0.5 for card in (*tops, *trumps))
    if len(legal) == 1:
        yield "the rules allow you no other bid"
    if isinstance(rules, SpadesRules):
        partners_bid = known.bids[(known.seat + 2) % 4] if rules.partners else None
        if bid == NIL and rules.pass_count and not rules.only_blind_exchange:
            yield f"you hold {holding}, and may pass {counted(rules.pass_count, 'card')}, so try nil"
        if bid == NIL:
            low = counted(sum(card[0] in "234567" and card not in trumps for card in hand), "side card")
            yield f"you hold {_trump_holding(rules, trumps)} and {low} under the eight, so try nil"
        if rules.bidding == "whiz":
            yield f"you hold {holding}, and the only other bid is nil, so bid {bid}"
        if bid == legal[0] > 1:
            yield f"you hold {holding}, and the rules allow no lower bid than {bid}"
        if partners_bid == NIL:
            yield f"your partner bid nil, and you hold {holding}, so bid {bid}"
    if isinstance(rules, OhHellRules):
        barred = bid + 1 if likely > bid else bid - 1
        if likely != bid and barred not in legal:
            yield f"you hold {holding}, and may not bid {barred}, so bid {bid}"
        if bid == 0 and (trumps or tops) and not CardMemory(known).top_trumps():
            yield f"you hold {holding}, but can hope to lose every trick, so bid 0"
    if not isinstance(rules, SpadesRules | OhHellRules):
        yield f"you hold {holding}, so bid {rules.bid_name(bid)}"
    if bid < likely and (others := sum(each or 0 for each in known.bids)) + bid >= len(hand):
        yield f"you hold {holding}, but the other bids add up to {others}, so bid only {bid}"
    if bid > len(trumps) + len(tops):
        yield f"you hold {holding}, but count on your lesser cards too, and bid {bid}"
    yield f"you hold {holding}, so bid {bid}"


def for_call(known: Knowledge, call: str, other: str) -> Iterator[str]:
    """A pass is explained by the suit of the `other` call if that has one, and else by the longest."""
    if len(known.legal.calls) == 1:
        yield "the rules allow you no other call"
    suit = _suit_in(call) or _suit_in(other)
    if isinstance(known.rules, EuchreRules):
        yield from _in_euchre(known, call, suit)
    elif suit and _suit_in(call):
        holding = _holding(known.rules.under(suit), known.hand)
        yield f"with {SUIT_NAMES[suit]} as trumps you would hold {holding}, so name that suit"


def _in_euchre(known: Knowledge, call: str, suit: str | None) -> Iterator[str]:
    assert known.turned
    offered = [each for each in map(_suit_in, known.legal.calls) if each]
    suit = suit or max(offered, key=lambda each: len(_trumps(known.rules.under(each), known.hand)))
    rules, ordering = known.rules.under(suit), suit == known.turned[1]
    takes = ordering and known.dealer == known.seat
    hand = (*known.hand, known.turned) if takes else known.hand
    supposed = f"with {'the turned card' if takes else f'{SUIT_NAMES[suit]} as trumps'}"
    holding = f"{supposed} you would hold {_holding(rules, hand, 'A')}"
    turned, theirs = rank_named(rules, known.turned), (known.dealer - known.seat) % 2
    is_long = len(_trumps(rules, hand)) >= 3
    if call.endswith(ALONE):
        yield f"{holding}, so go alone"
    if call == PASS and ordering and theirs and len(_trumps(rules, hand)) >= 2:
        yield f"{holding}, but the dealer gets {turned}, so pass"
    if call == PASS:
        yield f"{holding}, {'but three tricks are doubtful' if is_long else 'which is too little'}, so pass"
    if PASS not in known.legal.calls:
        yield f"you may not pass, and {holding}, so name that suit"
    if ordering and not theirs and not takes:
        yield f"{holding}, and your partner gets {turned}, so order it up"
    verb = "pick it up" if takes else "order it up" if ordering else "name that suit"
    yield f"{holding}, so {verb}" if is_long else f"{holding}, so count on some help and {verb}"


def _suit_in(call: str) -> str | None:
    return next((suit for suit, name in SUIT_NAMES.items() if name in call.split("_")), None)


def _trumps(rules: Rules, hand: Hand) -> Hand:
    return rules.sort(card for card in hand if rules.suit_of[card] == rules.trump)


def _trump_holding(rules: Rules, trumps: Hand) -> str:
    if isinstance(rules, EuchreRules) and set(rules.top_trumps) <= set(trumps):
        return f"{counted(len(trumps), 'trump')} with both bowers"
    if len(trumps) == 1:
        return f"1 trump ({rank_named(rules, trumps[0])})"
    return counted(len(trumps), "trump") + (f" up to {rank_named(rules, trumps[-1])}" if trumps else "")


def _holding(rules: Rules, hand: Hand, ranks: str = "AK") -> str:
    """Such as `3 trumps up to the jack of spades and 1 side ace`."""
    trumps, side = _trumps(rules, hand), "side " if rules.trump else ""
    nouns = {rank: {"A": "ace", "K": "king"}[rank] for rank in ranks}
    held = [card[0] for card in hand if card not in trumps]
    tops = [counted(held.count(rank), side + noun) for rank, noun in nouns.items() if rank in held]
    first = [_trump_holding(rules, trumps)] if rules.trump else []
    return listed(first + (tops or [f"no {side}{' or '.join(nouns.values())}"]))
