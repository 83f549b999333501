"""What is shown of reports, blocks and a player's companions. None of it holds a card."""

from collections.abc import Mapping

from domain.seating.reports import Report
from domain.visibility.events import Json, shown_time
from domain.visibility.views import Profile


def own_report(report: Report) -> Json:
    """For a player. It tells no more than the reporter saw, and does not say what became of it."""
    return {
        "id": report.id,
        "game_id": report.game_id,
        "seat": report.seat,
        "reason": report.reason,
        "reported_name": report.reported_name,
        "created_at": shown_time(report.created_at),
    }


def shown_report(report: Report, profiles: Mapping[str, Profile]) -> Json:
    """For the operator and the reader."""
    return own_report(report) | {
        "player_id": report.player_id,
        "player_name": _name(report.player_id, profiles),
        "reporter_id": report.reporter_id,
        "reporter_name": _name(report.reporter_id, profiles),
        "status": report.status,
        "closed_at": shown_time(report.closed_at),
    }


def news_of(report: Report) -> Json:
    """The data of `player.reported`."""
    return {
        "player_ids": [report.player_id] if report.player_id else [],
        "player_id": report.player_id,
        "report_id": report.id,
        "reporter_id": report.reporter_id,
        "game_id": report.game_id,
        "seat": report.seat,
        "reason": report.reason,
    }


def shown_block(player_id: str, created_at: int, profile: Profile) -> Json:
    """Only for the player who made it."""
    return {"player_id": player_id, "name": profile.name, "created_at": shown_time(created_at)}


def shown_companion(player_id: str, counts: Mapping[str, int], profiles: Mapping[str, Profile]) -> Json:
    figures = {name: counts[name] for name in ("games", "wins", "as_partners", "wins_as_partners")}
    return {"player_id": player_id, "name": _name(player_id, profiles), **figures}


def _name(player_id: str | None, profiles: Mapping[str, Profile]) -> str | None:
    return profiles[player_id].name if player_id and player_id in profiles else None
