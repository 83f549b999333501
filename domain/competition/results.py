"""What an ended game came to, for each seat. It follows from the log and the variant."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from operator import attrgetter
from typing import Literal

from domain import events as ev
from domain.cards import Card
from domain.frozen import replace
from domain.metadata import Metadata
from domain.moves import Blind
from domain.practice.move_notation import parse_move
from domain.soundness import LARGEST, Unsound
from domain.state import Game
from domain.terms import EndReason, Status
from domain.timing.schedule import awaited
from domain.variants import VARIANTS
from domain.variants.rules import Rules

Outcome = Literal["none", "forfeited", "won", "lost"]
ForfeitReason = Literal["away", "called_off", "idle", "missed_moves"]


@dataclass(frozen=True)
class SeatResult:
    seat: int
    side: int
    player_id: str | None
    level: str | None
    outcome: Outcome
    lead: int | float
    """Its side's score less the mean of the other sides', with the sign turned where the lowest wins."""
    counts: dict[str, int]
    forfeit_reason: ForfeitReason | None = None


@dataclass(frozen=True)
class Result:
    """Results are stored for ever as these fields, so a new field needs a default and none is renamed."""

    variant: str
    options: ev.Options
    status: Status
    reason: EndReason | None
    practice: bool
    created_at: int
    ended_at: int
    deals: int
    """How many were scored."""
    scores: tuple[int, ...]
    winners: tuple[int, ...]
    seats: tuple[SeatResult, ...]
    rated: bool = False
    challenge_id: str | None = None
    metadata: Metadata = field(default_factory=dict)
    bot_ratings: dict[str, int] = field(default_factory=dict)
    """In a rated game, the variant's as they were then, by level. Its log does not give them."""
    origin: ev.Origin | None = None
    leads_by_deal: tuple[tuple[int | float, ...], ...] = ()
    """In a sealed game, each side's `lead` after each deal, for comparing it with one that was cut short."""
    duplicate: bool = False
    """Other tables had the same cards, and may still be playing them."""
    started_at: int | None = None
    quick_match: bool | None = None
    """None in a result from before this, `started_at` and a seat's `forfeit_reason` were kept."""


def result_of(game: Game, events: Sequence[ev.Event]) -> Result:
    """`game` has ended, and is the fold of `events`."""
    (deals, counts), forfeiters = counts_of(game, events), _forfeiters(game, events)

    def outcome(seat: int) -> Outcome:
        if game.deal is None or game.reason in ("operator", "taken_back"):
            return "none"
        if seat in forfeiters:
            return "forfeited"
        if game.status == "finished":
            return "won" if side_of[seat] in game.winners else "lost"
        return "none"

    rules, side_of = game.rules, game.rules.side_of
    seats = [
        SeatResult(
            *(n, side_of[n], seat.player_id, seat.level, outcome(n)),
            *(lead(rules, game.scores, side_of[n]), counts[n]),
            forfeiters[n] if outcome(n) == "forfeited" else None,
        )
        for n, seat in enumerate(game.seats)
    ]
    return Result(
        variant=game.created.variant,
        options=game.rules.options,
        status=game.status,
        reason=game.reason,
        practice=game.created.practice,
        created_at=game.created_at,
        ended_at=game.updated_at,
        deals=deals,
        scores=game.scores,
        winners=game.winners,
        seats=tuple(seats),
        rated=game.created.rated,
        challenge_id=game.created.challenge_id,
        metadata=game.created.metadata,
        bot_ratings=VARIANTS[game.created.variant].bot_ratings._asdict() if game.created.rated else {},
        origin=game.created.origin,
        leads_by_deal=tuple(
            tuple(lead(rules, event.scores, side) for side in range(rules.sides))
            for event in (events if game.created.sealed else ())
            if isinstance(event, ev.DealScored)
        ),
        duplicate=game.created.sealed,
        started_at=game.started_at,
        quick_match=game.created.quick_match,
    )


def completed(recorded: Result, from_log: Result) -> Result:
    """An older result, with the fields that it was recorded without."""
    if recorded.quick_match is not None:
        return recorded
    seats = tuple(
        replace(seat, forfeit_reason=now.forfeit_reason if seat.outcome == "forfeited" else None)
        for seat, now in zip(recorded.seats, from_log.seats, strict=True)
    )
    return replace(recorded, seats=seats, started_at=from_log.started_at, quick_match=from_log.quick_match)


def lead(rules: Rules, scores: Sequence[int], side: int) -> int | float:
    """As in `SeatResult`, of a game's scores or of one deal's points."""
    others = len(scores) - 1
    ahead = scores[side] * len(scores) - sum(scores)
    ahead = -ahead if rules.lowest_wins else ahead
    return ahead / others if ahead % others else ahead // others


def counts_of(game: Game, events: Iterable[ev.Event]) -> tuple[int, list[dict[str, int]]]:
    """How many deals were scored, and what each seat did in them."""
    rules, deals = game.rules, []
    taken: list[list[Card]] = [[] for _ in game.seats]
    trick: list[Card] = []
    for event in events:
        if type(event) is ev.CardPlayed:
            trick.append(event.card)
        elif type(event) is ev.TrickWon:
            taken[event.seat] += trick
            trick.clear()
        elif type(event) is ev.DealScored:
            deals.append(rules.counts(taken, event))
            taken = [[] for _ in game.seats]
    counts = [
        {name: sum([deal[seat][place] for deal in deals]) for place, name in enumerate(rules.counted)}
        for seat in range(len(game.seats))
    ]
    # One result that could not be read back would stop the feed for everybody.
    if not all(type(k) is str and type(n) is int and abs(n) <= LARGEST for c in counts for k, n in c.items()):
        raise Unsound(f"A count is not a whole number within {LARGEST:,}.")
    return len(deals), counts


def _moves_but_after_a_kick(events: Iterable[ev.Event]) -> Iterator[ev.Event]:
    """What a bot plays for a kicked player is not held against them: another player chose that."""
    kicked: set[int] = set()
    for event in events:
        if isinstance(event, ev.MoveEvent):
            if event.seat not in kicked:
                yield event
        elif type(event) is ev.SeatAway and event.reason == "kicked":
            kicked.add(event.seat)
        elif isinstance(event, ev.SeatAway | ev.SeatReturned):
            kicked.discard(event.seat)


def _forfeiters(game: Game, events: Sequence[ev.Event]) -> dict[int, ForfeitReason]:
    moves = list(_moves_but_after_a_kick(events))
    # The moves that a fork repeats were made before its players came. A look at a blind hand is no move.
    repeats = events[0].repeats if isinstance(events[0], ev.GameCreated) else ()
    moves = moves[sum(parse_move(line).move != Blind(False) for line in repeats) :]
    made = Counter(map(attrgetter("seat", "by"), moves))
    waited_for = awaited(replace(game, status="playing")) if game.reason == "idle" else ()
    called_off = game.seat_of(game.created.creator_id) if game.reason == "called_off" else None

    def reason(number: int) -> ForfeitReason | None:
        if game.seats[number].away:
            return "away"
        if number == called_off:
            return "called_off"
        if number in waited_for:
            return "idle"
        missed = made[number, "bot"] + made[number, "clock"]
        return "missed_moves" if 3 * missed > made[number, "player"] else None

    return {n: why for n, seat in enumerate(game.seats) if seat.kind == "human" and (why := reason(n))}
