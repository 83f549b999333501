"""Reasons for a card in the Hearts family, in which every card is dealt and nothing is trumps."""

from collections.abc import Iterator

from domain.variants.hearts_family import HeartsRules
from workers.analysis.reasons.facts import HEAVY, Facts, feared
from workers.analysis.reasons.words import counted, named

_ALONE = "nobody else has taken a penalty card"
_FULL_SUIT = 7
"""With so many of a suit in the other hands, they will probably all follow."""


def in_hearts(f: Facts) -> Iterator[str]:
    rules = f.known.rules
    assert isinstance(rules, HeartsRules)
    cards = (*f.known.trick, f.card)
    points = sum(rules.penalties.get(card, 0) for card in cards)
    prize = next((card for card in cards if card in rules.bonuses), None)
    if prize and f.ahead and (f.is_safe(f.card) or f.can_duck):
        worth = f"{named(rules, prize)} takes {-rules.bonuses[prize]} off your score"
        yield f"{worth}, so {'win' if f.is_safe(f.card) else 'try for'} this trick with {f.name}"
    if rules.moon != "off":
        yield from _near_a_moon(f, points)
    if f.leads:
        yield from _leading(f)
    elif f.ahead:
        yield from _going_up(f, points, not f.known.tricks and not rules.first_trick_points)
    else:
        yield from _staying_under(f, points)
    taken = rules.penalties_taken(f.known.tricks)
    if rules.moon != "off" and f.ahead and taken[f.known.seat] == sum(taken):
        yield f"{_ALONE}, so play {f.name} and try for the moon"


def _near_a_moon(f: Facts, points: int) -> Iterator[str]:
    known, memory = f.known, f.memory
    taken, total = known.rules.penalties_taken(known.tricks), sum(known.rules.penalties.values())
    grabs = f.ahead and (f.last or f.above < 2) and (f.leads or f.can_duck)
    losers = sum(
        memory.above(card) > place for cards in memory.mine.values() for place, card in enumerate(cards[::-1])
    )
    so_far = sum(taken)
    is_strong = losers <= len(known.hand) / 4 or (f.leads and f.top and so_far > total / 4)
    on_course = taken[known.seat] == so_far < total and is_strong
    if on_course and grabs and (points or so_far):
        yield f"{_ALONE}, so play {f.name} and try for the moon"
    if on_course and so_far and f.throws and not points and f.low:
        yield f"{_ALONE}, so throw {f.name} and keep the moon in reach"
    if taken[known.seat] == 0 and total > max(taken) == so_far > total / 2:
        threat = "one player has every penalty card so far"
        if grabs and 0 < points < HEAVY:
            yield f"{threat}, so go up with {f.name} to stop a moon"
        if f.throws and f.winner is not None and not taken[f.winner] and f.card in known.rules.penalties:
            yield f"{threat}, so throw {f.name} here to try to stop a moon"


def _leading(f: Facts) -> Iterator[str]:
    rules, memory = f.known.rules, f.memory
    heavy, out = feared(f.known, memory, f.suit), len(memory.out[f.suit])
    if heavy and memory.rank(f.mine[-1]) < memory.rank(heavy):
        yield f"your {f.one}s are all under {named(rules, heavy)}, so lead {f.name} to drive it out"
    if f.above and not f.below:
        yield f"every {f.one} that is still out is higher, so {f.name} is sure to lose the lead"
    is_risky = rules.penalties.get(f.card, 0) >= HEAVY or (heavy and f.known.beats(f.card, heavy))
    if out and len(f.mine) == 1 and not is_risky and len(f.known.hand) > 3:
        yield f"{f.name} is your last {f.one}, so lead it and be free to discard on that suit"
    if f.above > f.below:
        yield f"{f.name} is under {f.above} of the {out} {f.one}s still out, so it should lose the lead"
    if _looks_clean(f):
        yield f"nobody still to play has shown out of {f.one}s, so be rid of {f.name} early"
    if f.above:
        yield f"{f.name} may still be beaten, so try to lose the lead with it"
    all_follow = out >= len(f.rivals) and all(f.may_hold(seat, f.suit) for seat in f.rivals)
    if f.top and all_follow and not heavy and f.card not in rules.penalties:
        yield f"nobody else has a higher {f.one}, so be rid of {f.name} before they run out of the suit"
    if all(not memory.above(card) for card in f.winners):
        yield f"any lead of yours wins this trick, so play {f.name}"


def _going_up(f: Facts, points: int, is_sheltered: bool) -> Iterator[str]:
    rules = f.known.rules
    dearest = max(f.winners, key=lambda card: rules.penalties.get(card, 0))
    is_light = rules.penalties.get(f.card, 0) < HEAVY
    if f.last and not points:
        yield f"you are last to play and the trick has no penalty card, so be rid of {f.name} for free"
    if is_sheltered and not points:
        yield f"penalty cards are held back on the first trick, so be rid of {f.name} now"
    if not f.can_duck and rules.penalties.get(dearest, 0) >= HEAVY and is_light:
        yield f"you cannot duck, so play {f.name} and keep {named(rules, dearest)} out of this trick"
    if not f.can_duck and f.is_safe(f.card) and f.high and is_light:
        yield f"you cannot duck, so use this trick to be rid of {f.name}"
    if not f.can_duck and not f.is_safe(f.card) and f.low:
        yield f"you cannot duck, so {f.play_low} and hope that it is beaten"
    if not points and _looks_clean(f):
        yield f"nobody still to play has shown out of {f.one}s, so be rid of {f.name} early"
    if f.last and points < HEAVY:
        yield f"this trick costs only {counted(points, 'point')}, so take it and be rid of {f.name}"
    if not f.is_safe(f.card):
        yield f"{f.name} may still be beaten, so risk it now rather than later"
    if not points:
        yield f"the trick has no penalty card yet, so risk {f.name} now rather than later"
    if not f.can_duck and is_light:
        yield f"you cannot duck, so take this trick with {f.name}"


def _staying_under(f: Facts, points: int) -> Iterator[str]:
    rules, heavy = f.known.rules, feared(f.known, f.memory, f.suit)
    cost = rules.penalties.get(f.card, 0)
    if cost >= HEAVY:
        yield f"{f.name} cannot win this trick, so give it away with its {cost} points"
    if cost and f.throws:
        yield f"you have no {f.one_led}s, so throw {f.name} and give away {counted(cost, 'point')}"
    if heavy and f.memory.rank(f.card) > f.memory.rank(heavy):
        yield f"{f.name} could catch {named(rules, heavy)} later, so shed it while it cannot win"
    if f.throws and len(f.mine) == 1 and f.memory.out[f.suit] and len(f.known.hand) > 2:
        yield f"you have no {f.one_led}s, so throw {f.name}, your last {f.one}, and empty another suit"
    if f.throws:
        yield f"you have no {f.one_led}s, so throw {f.name}" + " before it can win a trick" * bool(f.below)
    if points > cost and f.winners:
        yield f"this trick holds {counted(points - cost, 'point')} already, so duck with {f.name}"
    if f.high and not f.low:
        yield f"shed {f.name} while it cannot win, and keep your lower {f.one}s for later"
    yield f"{f.name} stays under {named(rules, f.best)}, so it cannot win this trick"


def _looks_clean(f: Facts) -> bool:
    """Whether a trick in this card's suit will probably hold no points."""
    out, penalties = f.memory.out[f.suit], f.known.rules.penalties
    costly = any(card in penalties for card in (f.card, *out) if not f.known.beats(card, f.card))
    enough = len(out) >= min(_FULL_SUIT, 2 * len(f.rivals) + 1)
    return enough and not costly and all(f.may_hold(seat, f.suit) for seat in f.rivals)
