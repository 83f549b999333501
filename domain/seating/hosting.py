"""Who may govern a table, and from when: the operator, its creator, or its players if the creator is absent.

A `player_id` of None is the operator, who may do all of it.
"""

from domain.commands import SeatBot
from domain.refusals import Refusal
from domain.state import Game
from domain.timing.schedule import awaited

HOST_WAIT_MS = 60_000
HOST_ABSENCE_MS = KICK_WAIT_MS = 120_000


def is_host(game: Game, player_id: str) -> bool:
    return player_id == game.created.creator_id and player_id not in game.removed


def is_deserted(game: Game) -> bool:
    """Its creator got up before the start, and no person sits at it."""
    return game.host_left and not game.player_ids


def awaited_host(game: Game) -> str | None:
    """The creator of a private table at which guests sit and wait."""
    host = game.created.creator_id
    waits = game.status == "waiting" and game.created.visibility == "private" and not game.host_left
    return host if waits and any(player_id != host for player_id in game.player_ids) else None


def bots_at(game: Game, host_deleted: bool, host_absent_since: int | None = None) -> int | None:
    """From when anyone seated may give a seat to a bot, if they may at all."""
    created = game.created
    if game.status != "waiting" or created.creator_id is None:
        return None
    if game.host_left or host_deleted:
        return game.created_at
    if created.visibility == "public":
        return game.created_at + HOST_WAIT_MS
    return None if host_absent_since is None else host_absent_since + HOST_ABSENCE_MS


def kickable_at(game: Game) -> int | None:
    """From when a player may hand an awaited seat to a bot, if players may at all."""
    return game.asked_at + KICK_WAIT_MS if _players_kick(game) and awaited(game) else None


def check_may_seat_bot(game: Game, command: SeatBot, at: int) -> None:
    if (player_id := command.player_id) is None:
        return
    if is_host(game, player_id):
        if is_deserted(game):
            raise Refusal("forbidden", "Nobody is at this table. Sit down again, or call it off.")
        return
    if game.created.creator_id is None:
        raise Refusal("forbidden", "This game has no host, so only the operator may seat a bot.")
    since = bots_at(game, command.host_deleted, command.host_absent_since)
    if since is None or player_id not in game.player_ids:
        raise Refusal("forbidden", "Only the host may give a seat to a bot.")
    if at < since:
        raise Refusal("forbidden", f"For another {_seconds(since - at)}, only the host may seat a bot.")


def check_may_kick(game: Game, player_id: str) -> None:
    if game.created.creator_id is None:
        raise Refusal("forbidden", "This game has no host, so only the operator may remove a player.")
    if game.status != "waiting" and not _players_kick(game):
        raise Refusal("forbidden", "This game has a clock, which moves for a player who keeps it waiting.")
    if is_host(game, player_id):
        return
    if game.status == "waiting":
        raise Refusal("forbidden", "Only the host may remove a player.")
    if game.playing_seat(player_id) is None:
        raise Refusal("forbidden", "Only the host and the players may let a bot play for someone.")
    host = game.seat_of(game.created.creator_id)
    if host is not None and not game.seats[host].away and host not in game.to_move:
        raise Refusal(
            "forbidden",
            "Only the host may let a bot play for someone, unless the host is awaited or has gone.",
        )


def check_kept_waiting(game: Game, seat: int, at: int) -> None:
    since = kickable_at(game)
    if since is None or seat not in awaited(game):
        raise Refusal("too_soon", f"The table is not waiting for seat {seat}.")
    if at < since:
        raise Refusal("too_soon", f"Seat {seat} has another {_seconds(since - at)} in which to move.")


def _players_kick(game: Game) -> bool:
    return game.created.creator_id is not None and not game.created.turn_seconds


def _seconds(milliseconds: int) -> str:
    seconds = -(-milliseconds // 1000)
    return "second" if seconds == 1 else f"{seconds} seconds"
