"""The account of a game, trick by trick. The numbers in the margin are those that `--at` takes."""

from collections.abc import Iterator, Sequence

from domain import events as ev
from domain.evolve import step
from domain.parsing import quoted, timestamp
from domain.state import Game
from domain.variants import VARIANTS
from tricklog.transcript.layout import columns, printable
from tricklog.transcript.sentences import sentence
from tricklog.transcript.words import Cast, counted, fanned

_INDENT = " " * 7
_UNTOLD = (ev.GameCreated, ev.GameStarted, ev.HandSeen, ev.PassesExchanged, ev.CardPlayed)


def heading(game: Game, game_id: str | None, cast: Cast) -> Iterator[str]:
    created = game.created
    variant = VARIANTS[created.variant]
    yield f"{variant.title}: {(' against ' if len(cast.sides) == 2 else ', ').join(cast.sides)}"
    facts = [
        game_id and f"game {printable(game_id)}",
        game.created_at and timestamp(game.created_at)[:16].replace("T", " ") + " UTC",
        created.practice and "practice",
        created.forked_from and f"forked at event {created.forked_from.at} of another game",
    ]
    if known := [fact for fact in facts if isinstance(fact, str) and fact]:
        yield f"({', '.join(known)})"
    if cast.levels:
        yield f"Levels: {cast.levels}"
    usual = variant.read_options({}, len(game.seats))
    if changed := [
        f"{name} {quoted(value)}" for name, value in created.options.items() if value != usual[name]
    ]:
        yield f"House rules: {', '.join(changed)}"
    if any(created.scores + created.bags):
        yield f"Starting from: {cast.standings(created.scores, created.bags)}"


def is_lone_deal(events: Sequence[ev.Recorded]) -> bool:
    """As the arena saves one. At a table the next deal is dealt before anybody can call the game off."""
    match [recorded.event for recorded in events[-2:]]:
        case [ev.DealScored(deal=1), ev.GameAbandoned(reason="called_off")]:
            return True
    return False


def story(events: Sequence[ev.Recorded], cast: Cast) -> Iterator[str]:
    game = None
    for recorded in events:
        game, event, margin = step(game, recorded), recorded.event, f"{recorded.seq:>5}  "
        if isinstance(event, ev.TrickWon) and (trick := game.last_trick):
            plays = cast.plays(trick.seats, trick.cards)
            yield f"{margin}Trick {event.trick:>2}: {plays}; won by {cast.seats[event.seat]}"
        elif isinstance(event, ev.DealStarted):
            yield ""
            yield margin + sentence(event, cast)
            rows = [
                (name, fanned(hand, game.deal_rules))
                for name, hand in zip(cast.seats, event.hands, strict=True)
            ]
            yield from (_INDENT + line for line in columns(rows, "<<"))
        elif isinstance(event, ev.DealScored):
            yield margin + sentence(event, cast)
            if any(event.tricks):
                yield from (_INDENT + line for line in _scoring(event, game, cast))
        elif game.ended and is_lone_deal(events):
            yield f"{margin}The game stops here, as a single deal that was played out."
        elif not isinstance(event, _UNTOLD):
            if game.ended:
                yield from _unfinished_trick(game, cast)
            yield margin + sentence(event, cast)
    if game and not game.ended:
        yield from _unfinished_trick(game, cast)


def _unfinished_trick(game: Game, cast: Cast) -> Iterator[str]:
    if (deal := game.deal) and deal.trick:
        plays = cast.plays(deal.seats_from(deal.leader), deal.trick)
        yield f"{_INDENT}Trick {len(deal.tricks) + 1:>2}, so far: {plays}"


def _scoring(scored: ev.DealScored, game: Game, cast: Cast) -> Iterator[str]:
    rows = []
    for side, name in enumerate(cast.sides):
        seats = [seat for seat, its in enumerate(game.rules.side_of) if its == side]
        playing = [seat for seat in seats if game.deal and seat not in game.deal.sitting_out]
        took = counted(sum(scored.tricks[seat] for seat in seats), "trick")
        if scored.bids:
            took = f"bid {' + '.join(cast.bid(scored.bids[seat]) for seat in playing)}, took {took}"
        reasons = [_reason(line, cast, len(seats) > 1) for line in scored.lines if line.side == side]
        rows.append((name, took if playing else "sat out", f"{scored.points[side]:+}", ", ".join(reasons)))
    return columns(rows, "<<><")


def _reason(line: ev.Line, cast: Cast, partners: bool) -> str:
    whose = f" by {cast.seats[line.seat]}" if partners and line.seat is not None else ""
    return f"{cast.reason(line.reason)}{whose} {line.points:+}"
