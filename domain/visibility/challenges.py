"""What is shown of a challenge, and to whom. Its bots' secret never is."""

from collections.abc import Callable, Sequence

from domain.competition.challenges import Challenge
from domain.competition.standings import Standing
from domain.dealing.shuffle import seed_digest
from domain.visibility.access import Viewer
from domain.visibility.events import Json, shown_time
from domain.visibility.views import Profile


def may_see_board(challenge: Challenge, now: int, viewer: Viewer, played_out: Callable[[str], bool]) -> bool:
    """Whether they may see a board's results and all its cards. `played_out` is given a player's id."""
    if viewer.operator or challenge.is_closed(now):
        return True
    return viewer.player_id is not None and played_out(viewer.player_id)


def shown_challenge(challenge: Challenge, now: int, players: int, played: Sequence[str] | None) -> Json:
    """`played` is the ids of the caller's ended games, or None if the caller is no player."""
    return {
        "id": challenge.id,
        "variant": challenge.variant,
        "options": challenge.options,
        "boards": challenge.boards,
        "level": challenge.level,
        "daily": challenge.daily,
        "closes_at": shown_time(challenge.closes_at),
        "players": players,
        "seed_sha256": seed_digest(challenge.seed),
        "seed": challenge.seed if challenge.is_closed(now) else None,
        "boards_played": None if played is None else len(played),
        "game_ids": list(played or ()),
    }


def shown_standing(standing: Standing, profile: Profile) -> Json:
    return {
        "rank": standing.rank,
        "player_id": standing.player_id,
        "name": profile.name,
        "percent": standing.percent,
        "boards_played": standing.boards_played,
    }


def shown_board_result(
    player_id: str, game_id: str, lead: float, percent: float, counted: bool, profile: Profile
) -> Json:
    """Only for a viewer of whom `may_see_board` holds."""
    return {
        "player_id": player_id,
        "name": profile.name,
        "game_id": game_id,
        "lead": int(lead) if lead == int(lead) else lead,
        "percent": percent,
        "counted": counted,
    }
