"""Fold events into state. Nothing is judged here, so an old log folds the same after a rule changes."""

from collections.abc import Iterable

from domain import events as ev
from domain import phases
from domain.deal import Deal
from domain.frozen import put, replace
from domain.state import Game, LastDeal, Seat


def begin(created: ev.GameCreated, at: int = 0) -> Game:
    """The game after its first event."""
    seats = tuple(Seat(seat.kind, seat.player_id, seat.level, seat.reserved_for) for seat in created.seats)
    return Game(created, 1, at, at, seats, created.scores, created.bags, kept_at=at)


def fold(log: Iterable[ev.Recorded], game: Game | None = None) -> Game:
    """The game after these events: a whole log, or what follows `game`."""
    for recorded in log:
        game = step(game, recorded)
    if game is None:
        raise ValueError("A log has at least one event.")
    return game


def step(game: Game | None, recorded: ev.Recorded) -> Game:
    if game is not None:
        return evolve(game, recorded.event, recorded.at)
    if not isinstance(recorded.event, ev.GameCreated):
        raise ValueError("A log begins with game_created.")
    return begin(recorded.event, recorded.at)


def evolve(game: Game, event: ev.Event, at: int = 0) -> Game:
    """The game after one more event, which happened at `at`."""
    version = game.version + 1
    game = replace(game, version=version, updated_at=at)
    match event:
        case ev.CardPlayed() | ev.BidMade() | ev.CardsPassed() | ev.CallMade() | ev.CardsDiscarded():
            phase, game = _deal(game).phase, _moved(game, event, at)
            if phases.PHASES[phase].at_once and _deal(game).phase == phase:
                return game  # The other seats are still at the same decision.
        case ev.TrickWon():
            deal = phases.after(game.rules, _deal(game), event)
            game = replace(game, deal=deal, last_trick=deal.tricks[-1])
        case ev.HandSeen():
            deal = phases.after(game.rules, _deal(game), event)
            # Looking and then bidding are one turn, on one clock.
            return replace(game, deal=deal, asked_version=version, moved_at=at)
        case ev.PassesExchanged() | ev.TrumpChosen():
            game = replace(game, deal=phases.after(game.rules, _deal(game), event))
        case ev.DealStarted():
            created, previous = game.created, game.last_deal.scored if game.last_deal else None
            turned = created.preset_turned[1:] if event.turned else created.preset_turned
            created = replace(created, presets=created.presets[1:], preset_turned=turned)
            game = replace(game, created=created, deal=phases.dealt(game.rules, event, previous), moved_at=at)
        case ev.DealScored():
            deal, last = replace(_deal(game), phase=None), LastDeal(version, at, event)
            game = replace(game, deal=deal, scores=event.scores, bags=event.bags, last_deal=last)
        case ev.GameStarted():
            return replace(game, status="playing", created=replace(game.created, repeats=()), started_at=at)
        case ev.GameFinished():
            return replace(game, status="finished", winners=event.winners, reason=event.reason)
        case ev.GameAbandoned():
            return replace(game, status="abandoned", reason=event.reason)
        case ev.GameCreated():
            raise ValueError("A game is created once.")
        case _:
            return _reseated(game, event, at)
    return replace(game, asked_version=version, asked_at=at)


def _moved(game: Game, event: ev.MoveEvent, at: int) -> Game:
    seats, late = game.seats, event.by == "clock"
    if seats[event.seat].late != late:
        seats = put(seats, event.seat, replace(seats[event.seat], late=late))
    return replace(game, deal=phases.after(game.rules, _deal(game), event), seats=seats, moved_at=at)


def _reseated(game: Game, event: ev.SeatEvent, at: int) -> Game:
    seats, seat = game.seats, game.seats[event.seat]
    match event:
        case ev.SeatTaken():
            seat = Seat(event.kind, event.player_id, event.level)
            seats = tuple(
                replace(s, reserved_for=None) if s.reserved_for == seat.player_id else s for s in seats
            )
            if _is_creator(game, seat):
                game = replace(game, host_left=False)
        case ev.SeatLeft():
            game = replace(
                _noting_removal(game, seat, event.reason), host_left=game.host_left or _is_creator(game, seat)
            )
            seat = Seat("open")
        case ev.SeatKept():
            game, seat = replace(game, kept_at=at), Seat("open", reserved_for=event.reserved_for)
        case ev.SeatDeclined():
            seat = Seat("open")
        case ev.SeatAway():
            game = _noting_removal(game, seat, event.reason)
            seat = replace(seat, away=event.reason)
        case ev.SeatReturned():
            seat = replace(seat, away=None, late=False)
            if game.unattended:
                game = replace(game, asked_at=at)  # The clock stood still while nobody was there.
    return replace(game, seats=put(seats, event.seat, seat))


def _is_creator(game: Game, seat: Seat) -> bool:
    return seat.player_id is not None and seat.player_id == game.created.creator_id


def _noting_removal(game: Game, seat: Seat, reason: str | None) -> Game:
    if reason != "removed" or seat.player_id is None:
        return game
    return replace(game, removed=(*game.removed, seat.player_id))


def _deal(game: Game) -> Deal:
    if game.deal is None:
        raise ValueError("No cards have been dealt.")
    return game.deal
