"""A bot's way through a whole tournament."""

import math
import time

from tricklog_client.bot import Choose, run_bot
from tricklog_client.client import Client, Json


def play_tournament(
    client: Client, tournament_id: str, choose: Choose, *, partner_id: str | None = None
) -> Json | None:
    """Enter, and play each round as `run_bot` does, until the tournament ends or the player is out of it.

    Returns their row of the standings, if they have one. It raises `Refused` if they may not enter. Once they
    have, it outlasts any outage, and calling it again goes on where it stopped.
    """
    path = f"/v1/tournaments/{tournament_id}"
    tournament = client.get(path)
    if (variant := tournament["variant"]) not in getattr(choose, "variants", [variant]):
        raise ValueError(f"This tournament is of {variant}, which is not among choose.variants.")
    if not _is_in(tournament):
        tournament = client.post(f"{path}/entries", {"partner_id": partner_id})
    elif partner_id not in (None, tournament["entry"]["partner_id"]):
        tournament = client.call("PUT", f"{path}/entries/me", {"partner_id": partner_id})
    while _is_in(tournament) and tournament["status"] in ("waiting", "playing"):
        if tournament["game_id"]:
            run_bot(client, choose, until_idle=True)
        time.sleep(min(tournament["turn_seconds"] / 4, 3))
        tournament = client.get(path, patience=math.inf)
    row: Json | None = client.get(f"{path}/standings", limit=1, patience=math.inf)["you"]
    return row


def _is_in(tournament: Json) -> bool:
    return bool(tournament["entry"]) and tournament["entry"]["status"] == "entered"
