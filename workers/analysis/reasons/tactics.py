"""Reasons for a card in a game with trumps. A `goal` says why the seat wants tricks, or wants none."""

from collections.abc import Iterator

from workers.analysis.reasons.facts import Facts
from workers.analysis.reasons.words import counted, named


def to_win(f: Facts, goal: str) -> Iterator[str]:
    so = goal and f"{goal}, so "
    return _leading(f, so) if f.leads else _going_up(f, so) if f.ahead else _staying_under(f)


def to_lose(f: Facts, goal: str) -> Iterator[str]:
    """There is none for a card that tries to win, unless it is higher than that needs."""
    may_lose = not f.is_safe(f.card)
    if f.overpays:
        yield f"{goal}, so spend {f.name} here, and keep {f.lesser} to lose a later trick"
    if not f.ahead and (not f.low or not f.small):
        yield f"{goal}, so shed {f.name} while it cannot win"
    if not f.ahead:
        yield f"{goal}, so {'throw' if f.throws else 'duck with'} {f.name}"
    if f.leads and may_lose and len(f.mine) == 1 and not (f.top or f.is_trump) and len(f.known.hand) > 2:
        yield f"{goal}, so lead {f.name}, your last {f.one}, and be free to discard on that suit"
    if f.leads and f.small and may_lose:
        yield f"{goal}, so lead {f.name} and try to lose the lead"
    if may_lose and (f.leads or not f.can_duck) and not f.is_trump and any(map(f.may_ruff, f.rivals)):
        yield f"{goal}, so play {f.name}: an opponent has no {f.one}s and may trump it"
    if f.leads and may_lose and not f.top:
        yield f"{goal}, so lead {f.name} while it may still be beaten"
    if not f.leads and not f.can_duck and may_lose and f.low and not f.top:
        yield f"you cannot duck, so {f.play_low} and hope that it is beaten"
    if not f.leads and not f.can_duck and f.high:
        yield f"you cannot duck, so use this trick to be rid of {f.name}"
    if may_lose and f.small and not f.ruffs:
        yield f"{goal}, so try {f.name} now, while it may still be beaten"


def _leading(f: Facts, so: str) -> Iterator[str]:
    known, memory, partner = f.known, f.memory, f.helper
    can_draw = f.is_trump and any(f.may_hold(seat, f.suit) for seat in f.rivals)
    maker = known.chosen.seat if known.chosen else None
    if can_draw and f.top:
        yield f"nobody else has a higher trump, so lead {f.name} to win a trick and draw trumps"
    if f.is_safe(f.card):
        yield f"{so}cash {f.name}, which no opponent can beat"
    if not (f.is_trump or f.small) and len(f.mine) < len(known.hand) and any(map(f.may_ruff, f.rivals)):
        yield f"an opponent has no {f.one}s, so lead {f.name} to try to force out a trump"
    if f.top:
        yield f"nobody else has a higher {f.one}, so lead {f.name}: only a trump can beat it"
    if can_draw and maker in f.ours:
        yield f"your side named trumps, so lead {f.name} to draw them"
    if partner is not None and f.may_ruff(partner):
        yield f"your partner has no {f.one}s and may be able to trump, so lead {f.name}"
    if f.above == 1 and (equals := [c for c in f.mine if c != f.card and memory.above(c) == 1]):
        higher, heir = named(known.rules, memory.out[f.suit][-1]), named(known.rules, equals[-1])
        yield f"lead {f.name} to drive out {higher} and set up {heir}"
    if can_draw and len(f.mine) > max(2, len(memory.out[f.suit]) / 2):
        yield f"you hold {counted(len(f.mine), 'trump')}, so lead {f.name} to draw the others"
    if len(f.mine) == 1 and f.trumps and not f.is_trump and len(known.hand) > 2:
        yield f"{f.name} is your last {f.one}, so lead it and be ready to trump that suit"
    if not f.is_trump and f.suit in (memory.suit(t.cards[0]) for t in known.tricks if t.leader == partner):
        yield f"your partner has led {f.one}s, so return the suit with {f.name}"
    if not f.is_trump and len(f.mine) >= max(4, *map(len, memory.mine.values())):
        yield f"lead {f.name} from your longest suit, to set up its other cards"
    if f.keeps:
        yield f"lead {f.name}, though it may be beaten, and keep {f.kept_name} for later"
    if not any(map(f.is_safe, f.winners)):
        yield f"you have no sure winner to lead, so try {f.name}"


def _going_up(f: Facts, so: str) -> Iterator[str]:
    how = "go up" if not f.ruffs else "overtrump" if f.memory.suit(f.best) == f.suit else "trump"
    if f.overpays and not (f.ruffs and any(f.may_hold(seat, f.suit) for seat in f.threats)):
        yield f"{how} with {f.name} rather than {f.lesser}, to keep a lower card for later"
    if f.winner in f.ours and not f.can_duck and f.low:
        yield f"you cannot duck under your partner, so {f.play_low}"
    gains = f.ruffs or f.memory.above(f.best) > f.above
    if f.winner in f.ours and gains and not f.is_safe(f.best, f.threats):
        yield f"your partner's card may still be beaten, so {how} with {f.name}"
    if f.winner in f.ours:
        yield f"overtake your partner with {f.name}, to {'have' if f.is_safe(f.card) else 'try for'} the lead"
    if f.ruffs:
        dearer = "" if f.low else f", which is harder to beat than {f.lesser}"
        yield f"{so or f'you have no {f.one_led}s, so '}{how} with {f.name}{dearer}"
    if f.last and f.keeps:
        yield f"{so}take this trick cheaply with {f.name}, and keep {f.kept_name}"
    if f.last:
        yield f"{so or 'you are last to play, so '}take this trick with {f.name}"
    if f.is_safe(f.card):
        yield f"{so}play {f.name}, which no opponent can beat"
    if f.top:
        yield f"nobody else has a higher {f.one}, so play {f.name}: only a trump can beat it"
    if f.keeps and f.helper in f.memory.after:
        yield f"your partner is still to play, so put in {f.name} and keep {f.kept_name}"
    if f.keeps:
        yield f"{f.name} beats {named(f.known.rules, f.best)} for now, so try it and keep {f.kept_name}"
    yield f"{so}go up with {f.name}, though it may still be beaten"


def _staying_under(f: Facts) -> Iterator[str]:
    empties = f.throws and len(f.mine) == 1 and f.trumps and len(f.known.hand) > 2
    play = f"{f.play}, your last {f.one}" if empties else f.play_low
    if f.winner in f.ours and f.winners:
        yield f"your partner is winning this trick, so keep {f.kept_name} and {play}"
    if f.winner in f.ours and f.low:
        yield f"your partner is winning this trick, so {play}"
    if not f.winners and f.low and f.throws and f.keeps:
        yield f"you cannot win this trick, so keep {f.kept_name} and {play}"
    if not f.winners:
        yield f"you cannot win this trick, {f'so {play}' if f.low else f'and can spare {f.name}'}"
    if f.helper in f.memory.after:
        yield f"your partner is still to play, so keep {f.kept_name} and {play}"
    if not f.is_safe(f.kept):
        yield f"whatever you play may still be beaten, so keep {f.kept_name} and {play}"
    yield f"let this trick go with {f.name}, and keep {f.kept_name} for later"
