"""The id of a player's game of a board. Every request works out the same one, so only one can make it."""

import hmac

from domain.competition.challenges import Challenge


def board_game_id(challenge: Challenge, board: int, player_id: str) -> str:
    """Its last digit is the board's, which so needs no place in the game's log or its result."""
    digest = hmac.digest(challenge.secret.encode(), f"game:{board}:{player_id}".encode(), "sha256")
    return f"{digest.hex()[:23]}{board - 1:x}"


def board_of(game_id: str) -> int:
    return int(game_id[-1], 16) + 1
