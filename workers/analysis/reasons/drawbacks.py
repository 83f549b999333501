"""What a worse move does that the best one does not."""

from collections.abc import Iterator

from domain.moves import NIL, Bid, Call, Move, Play
from domain.variants.euchre import ALONE, PASS, EuchreRules
from domain.variants.oh_hell import OhHellRules
from domain.variants.spades import SpadesRules
from domain.visibility import Knowledge
from workers.analysis.reasons.facts import Facts, avoids_points, feared
from workers.analysis.reasons.goals import shuns_tricks
from workers.analysis.reasons.words import counted, named


def drawbacks(known: Knowledge, best: Move, made: Move) -> Iterator[str]:
    rules = known.rules
    match best, made:
        case Play(better), Play(worse):
            yield from _of_card(Facts(known, better), Facts(known, worse))
        case Bid(better), Bid(worse) if isinstance(rules, SpadesRules | OhHellRules):
            if isinstance(rules, SpadesRules) and NIL in (better, worse):
                yield "nil is too risky with this hand" if better else f"a bid of {worse} wastes that chance"
            yield f"a bid of {worse} {'asks too much of' if worse > better else 'undervalues'} this hand"
        case Call(better), Call(worse) if isinstance(rules, EuchreRules):
            if worse == better + ALONE:
                yield "going alone gives up your partner's help"
            if better == worse + ALONE:
                yield "a march scores 4 alone, and only 2 with your partner"
            if PASS in (better, worse):
                yield "passing wastes that chance" if worse == PASS else "a euchre would give away 2 points"


def _of_card(best: Facts, f: Facts) -> Iterator[str]:
    known, rules, shuns = f.known, f.known.rules, shuns_tricks(f)
    points = sum(rules.penalties.get(card, 0) for card in (*known.trick, f.card))
    heavy = feared(known, f.memory, f.suit) if avoids_points(rules) and not f.last else None
    if f.ahead and f.last and points and avoids_points(rules):
        yield f"{f.name} takes this trick and {counted(points, 'point')}"
    if f.ahead and heavy and known.beats(f.card, heavy):
        yield f"{f.name} could catch {named(rules, heavy)}"
    if f.ahead and not best.ahead and f.winner in f.ours:
        yield f"{f.name} overtakes your partner"
    if best.ahead and not f.ahead and not shuns:
        yield f"{f.name} leaves {named(rules, f.best)} winning"
    if f.ahead and (shuns or f.last) and (not best.ahead or (f.top and not best.top and not f.last)):
        yield f"{f.name} {'takes' if f.is_safe(f.card, f.memory.after) else 'risks winning'} this trick"
    if not shuns and f.ahead and best.top and not f.top and not f.is_safe(f.card, f.threats):
        yield f"{f.name} may be beaten"
    if f.suit == best.suit and f.memory.rank(f.card) > f.memory.rank(best.card):
        yield f"{f.name} is higher than you need"
