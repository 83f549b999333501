"""The bodies of webhooks: what the operator's backend is told. Never a card, a seed or a name."""

from collections.abc import Collection, Iterator, Sequence
from typing import Literal, get_args

from domain import events as ev
from domain.state import Game
from domain.timing.schedule import deadline, last_call
from domain.visibility.events import Json, shown_origin, shown_time
from domain.visibility.whose_turn import newly_expected

WebhookType = Literal[
    "game.started",
    "turn.started",
    "game.ended",
    "turn.waiting",
    "seat.offered",
    "seat.left",
    "player.deleted",
    "player.reported",
    "round.started",
    "tournament.ended",
]
WEBHOOK_TYPES: tuple[WebhookType, ...] = get_args(WebhookType)


def game_messages(
    game_id: str,
    before: Game | None,
    after: Game,
    events: Sequence[ev.Event],
    wanted: Collection[WebhookType],
    nudge_ms: int,
) -> Iterator[tuple[int, Json]]:
    """What one command gives rise to, each with the time at which it is due.

    A `turn.waiting` is only what may come to be true, and a `game.ended` has its `result` still to be added.
    """
    for kind, player_ids, more in _happenings(before, after, events):
        if kind in wanted:
            at = after.updated_at
            if kind == "turn.waiting":
                at = max(at, min(at + nudge_ms, last_call(after)))
            about = {
                "game_id": game_id,
                "version": after.version,
                "deadline": shown_time(deadline(after)),
                "player_ids": player_ids,
                "metadata": dict(after.created.metadata),
                **shown_origin(after.created.origin),
            }
            yield at, message(kind, at, about | more)


def deletion_message(player_id: str, at: int) -> Json:
    return message("player.deleted", at, {"player_id": player_id, "player_ids": [player_id]})


def _happenings(
    before: Game | None, after: Game, events: Sequence[ev.Event]
) -> Iterator[tuple[WebhookType, list[str], Json]]:
    if before is None or before.seats is not after.seats:
        kept = {seat.reserved_for for seat in before.seats} if before else set()
        for number, seat in enumerate(after.seats):
            if seat.reserved_for and seat.reserved_for not in kept:
                more = {"seat": number, "rematch_of": after.created.rematch_of}
                yield "seat.offered", [seat.reserved_for], more
        yield from _departures(after, events)
    if any(isinstance(event, ev.GameStarted) for event in events):
        yield "game.started", after.player_ids, {}
    if players := newly_expected(before, after, events):
        yield "turn.started", players, {}
        for player_id in players:
            yield "turn.waiting", [player_id], {"seat": after.seat_of(player_id)}
    if events and after.ended:
        yield "game.ended", after.player_ids, {"result": None}


def _departures(after: Game, events: Sequence[ev.Event]) -> Iterator[tuple[WebhookType, list[str], Json]]:
    """One who gets up only to sit down again, as in a draw, has not left."""
    for event in events:
        if isinstance(event, ev.SeatAway) and (player_id := after.seats[event.seat].player_id):
            yield "seat.left", [player_id], {"seat": event.seat, "reason": event.reason}
        elif isinstance(event, ev.SeatLeft) and event.player_id and event.player_id not in after.player_ids:
            yield "seat.left", [event.player_id], {"seat": event.seat, "reason": event.reason or "left"}


def message(kind: WebhookType, at: int, data: Json) -> Json:
    return {"type": kind, "timestamp": shown_time(at), "data": data}
