"""What a seat is playing for in each game with trumps, which decides the tactics that can explain a card."""

from collections.abc import Iterator

from domain.moves import NIL
from domain.variants.oh_hell import OhHellRules
from domain.variants.spades import SpadesRules
from workers.analysis.reasons.facts import Facts, avoids_points
from workers.analysis.reasons.tactics import to_lose, to_win
from workers.analysis.reasons.words import counted, named
from workers.bots.card_memory import standing_nils, tricks_needed

_BAGS = "any more tricks of yours are bags"
_SPARE_TRICKS = 2
"""With more to spare than this, a contract is not worth attacking."""


def in_spades(f: Facts, rules: SpadesRules) -> Iterator[str]:
    known, left = f.known, len(f.known.hand)
    yield from _near_a_nil(f, nils := standing_nils(known))
    if known.seat in nils:
        return
    needs = tricks_needed(f.known, rules)
    need = needs.pop(rules.side_of[known.seat])
    theirs = max((each for each in needs if max(1, left - _SPARE_TRICKS) <= each <= left), default=0)
    bags_cost = 0 < rules.bag_limit < rules.stakes.bag_penalty
    only_bags = need <= 0 or (known.bids[known.seat] == NIL and not rules.stakes.nil_tricks_help)
    if bags_cost and only_bags and (not theirs or _sheds(f) or (f.winners and not f.ahead and f.last)):
        yield from to_lose(f, _BAGS)
    spares = f.overpays or not f.is_trump or (f.leads and f.small)
    if bags_cost and 0 < need <= f.sure and spares and not theirs:
        yield from to_lose(f, "your top trumps will make the contract")
    if bags_cost and f.overpays and not theirs and (need == 1 or need > left):
        yield from to_lose(f, _needs(f, need, "only ") if need == 1 else "your contract is lost")
    if bags_cost and _sheds(f) and need < left / 2:
        yield f"extra tricks are bags, so shed {f.name} while it cannot win"
    if not only_bags and need <= left and (need > f.sure or (f.is_trump and f.top)):
        yield from to_win(f, _needs(f, need))
    if bags_cost and only_bags and not theirs and f.ahead and (f.is_trump or not f.small):
        yield f"{_BAGS}, but {f.name} may win one anyway, so play it now"
    them = "the opponents need" if rules.partners else "an opponent needs"
    yield from to_win(f, f"{them} {theirs} of the last {left} tricks" if theirs else "")


def _near_a_nil(f: Facts, nils: list[int]) -> Iterator[str]:
    to_come = [seat for seat in nils if seat in f.memory.after]
    if f.known.seat in nils:
        yield from to_lose(f, "you bid nil")
        if f.helper in f.memory.after and f.above:
            yield f"you bid nil, so risk {f.name} while your partner is still to play"
        if not f.is_safe(f.card):
            yield f"you bid nil, so risk {f.name} while it may still be beaten"
    if f.partner in nils:
        if f.winner == f.partner and f.ahead:
            yield f"your partner bid nil and is winning this trick, so cover with {f.name}"
        if f.leads and not f.may_hold(f.partner, f.suit):
            yield f"your partner bid nil and has no {f.one}s, so lead {f.name} to let them discard"
        if f.partner in to_come and f.ahead and (f.ruffs or not f.small or not f.low):
            yield f"your partner bid nil and is still to play, so give cover with {f.name}"
        if f.keeps and f.low and f.winner != f.partner:
            yield f"your partner bid nil, so {f.play} and keep {f.kept_name} for cover"
    if f.winner in nils and f.winner != f.partner and not f.ahead:
        yield f"an opponent who bid nil is winning this trick, so {f.duck}"
    best = f.card if f.ahead else f.best
    is_low = f.memory.suit(best) == f.led and f.memory.above(best) > f.memory.below(best)
    hunts = any(s in f.rivals and f.may_hold(s, f.led) for s in to_come)
    if hunts and ((is_low and f.low) or (f.leads and 2 * f.above > max(f.below, 2))):
        how = f"lead {f.name}, which they may have to beat" if f.leads else f"{f.play} and keep the trick low"
        yield f"an opponent who bid nil is still to play, so {how}"


def in_oh_hell(f: Facts, rules: OhHellRules) -> Iterator[str]:
    needs = [(bid or 0) - taken for bid, taken in zip(f.known.bids, f.taken, strict=True)]
    need, left = needs[f.known.seat], len(f.known.hand)
    if need == 0 and (rules.exact_bonus or not rules.missed_scores_tricks):
        yield from to_lose(f, "one more trick would spoil your bid")
        if not f.is_safe(f.card):
            yield f"one more trick would spoil your bid, so risk {f.name} while it may still be beaten"
        return
    if 0 < need < left and _sheds(f):
        yield f"{_needs(f, need, 'only ')}, so shed {f.name} while it cannot win"
    if need == 1 < left and f.overpays:
        yield from to_lose(f, _needs(f, need, "only "))
    if 0 < need <= f.sure and need < left and not f.is_trump:
        yield from to_lose(f, "your top trumps will take the tricks that you need")
    if 0 < need <= left:
        yield from to_win(f, _needs(f, need) if need > f.sure or f.is_trump else "")
    if f.winner is not None and needs[f.winner] == 0 and f.winners and not f.ahead:
        yield f"this trick would spoil the bid of the player who is winning it, so {f.duck}"
    yield from to_win(f, "each trick scores a point" if rules.missed_scores_tricks else "")


def in_euchre(f: Facts) -> Iterator[str]:
    ours = sum(f.taken[seat] for seat in f.ours)
    theirs, makers = sum(f.taken) - ours, f.known.chosen is not None and f.known.chosen.seat in f.ours
    if ours < 3 and theirs < 3:
        return to_win(f, _needs(f, 3 - ours) + ("" if makers else " for a euchre"))
    if makers and not theirs:
        return to_win(f, "your side can still take every trick")
    return to_win(f, "" if makers or ours else "one trick will stop a march")


def in_any_game(f: Facts) -> Iterator[str]:
    """Nothing is known of what the game rewards, or even that suit must be followed."""
    if f.leads and f.top:
        yield f"nobody else has a higher {f.one} than {f.name}"
    if f.leads and len(f.mine) == 1:
        yield f"{f.name} is your last {f.one}, so leading it empties the suit"
    if f.leads and f.keeps:
        yield f"leading {f.name} lets you keep {f.kept_name} for later"
    if not f.leads and f.ahead:
        beats = "takes this trick" if f.last else f"beats {named(f.known.rules, f.best)} for now"
        yield f"{f.name} {beats}" + (f", and lets you keep {f.kept_name}" if f.keeps else "")
    if not f.ahead and f.winner in f.ours:
        yield f"your partner is winning this trick, so play {f.name}"
    if not f.winners:
        yield f"you cannot win this trick, and can spare {f.name}"
    if not f.ahead:
        yield f"let this trick go with {f.name}, and keep {f.kept_name} for later"


def shuns_tricks(f: Facts) -> bool:
    """Whether the seat is known to have no use for another trick."""
    rules, seat = f.known.rules, f.known.seat
    if isinstance(rules, SpadesRules):
        return f.known.bids[seat] == NIL or tricks_needed(f.known, rules)[rules.side_of[seat]] <= 0
    return avoids_points(rules) or (isinstance(rules, OhHellRules) and f.known.bids[seat] == f.taken[seat])


def _needs(f: Facts, need: int, only: str = "") -> str:
    who = "your side needs" if f.known.rules.partners else "you need"
    return f"{who} {'every trick' if need == len(f.known.hand) else only + counted(need, 'more trick')}"


def _sheds(f: Facts) -> bool:
    """Whether it gives up a card that could have won a trick, when a lesser one would do."""
    return not f.ahead and not f.small and (not f.low or f.ruffs or (f.throws and f.top))
