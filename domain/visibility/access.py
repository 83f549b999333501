"""Who may look at a game at all."""

from dataclasses import dataclass
from hmac import compare_digest

from domain.state import Game


@dataclass(frozen=True)
class Viewer:
    player_id: str | None = None
    invite: str | None = None
    operator: bool = False


def may_see(game: Game, viewer: Viewer) -> bool:
    if game.created.visibility == "public" or viewer.operator or viewer.player_id in game.members:
        return True
    invite, offered = game.created.invite, viewer.invite
    return bool(invite and offered and offered.isascii() and compare_digest(invite, offered))
