"""What is shown of a tournament, and to whom. Its secret never is."""

from collections.abc import Mapping

from domain.competition.tournaments.entries import Entry
from domain.competition.tournaments.games import table_rules
from domain.competition.tournaments.scoring import Standing
from domain.competition.tournaments.tournament import Tournament, shortage
from domain.dealing.shuffle import seed_digest
from domain.visibility.access import Viewer
from domain.visibility.events import Json, shown_time
from domain.visibility.views import Profile

_UNPLAYED: Json = {"scores": [], "winners": [], "to_move": [], "version": 0}
_UNPLAYED |= dict.fromkeys(("deadline", "moved_at", "updated_at"))
_UNPLAYED_SEAT: Json = {"cards_left": 0, "tricks": 0, "blind": False, "sitting_out": False}
_UNPLAYED_SEAT |= dict.fromkeys(("bid", "penalty"))


def shown_tournament(
    tournament: Tournament, entry: Json | None, game_ids: Mapping[int, str], profiles: Mapping[str, Profile]
) -> Json:
    """`entry` and `game_ids`, which go by round, are the caller's."""
    organiser, has_next = profiles.get(tournament.organiser_id or ""), tournament.round < tournament.rounds
    return {
        "id": tournament.id,
        "title": tournament.title,
        "organiser_id": tournament.organiser_id,
        "organiser_name": organiser and organiser.name,
        "variant": tournament.variant,
        "options": tournament.options,
        "partners": table_rules(tournament).partners,
        "rounds": tournament.rounds,
        "deals": tournament.options["deals"],
        "duplicate": tournament.duplicate,
        "turn_seconds": tournament.turn_seconds,
        "level": tournament.level,
        "visibility": tournament.visibility,
        "starts_at": shown_time(tournament.starts_at),
        "pause_seconds": tournament.pause_seconds,
        "metadata": tournament.metadata,
        "created_at": shown_time(tournament.created_at),
        "status": tournament.status,
        "round": tournament.round,
        "rounds_scored": tournament.scored,
        "in_play": tournament.in_play,
        "next_round_at": shown_time(tournament.next_round_at),
        "too_few": shortage(tournament) if has_next and not tournament.ended else None,
        "players": tournament.players,
        "entry": entry,
        "game_id": game_ids.get(tournament.round) if tournament.in_play else None,
        "games": [{"round": n, "game_id": id_} for n, id_ in sorted(game_ids.items())],
    }


def shown_entry(entry: Entry, is_mutual: bool, profiles: Mapping[str, Profile]) -> Json:
    """The player is among the `profiles`."""
    partner = profiles.get(entry.partner_id or "")
    return {
        "player_id": entry.player_id,
        "name": profiles[entry.player_id].name,
        "status": entry.status,
        "partner_id": entry.partner_id if partner else None,
        "partner_name": partner and partner.name,
        "mutual": is_mutual and partner is not None,
        "has_played": entry.has_played,
    }


def shown_round(
    tournament: Tournament, number: int, started_at: int, seed: str | None, tables: int, playing: int
) -> Json:
    return {
        "round": number,
        "started_at": shown_time(started_at),
        "tables": tables,
        "tables_playing": playing,
        "sealed": tournament.is_sealed(number),
        "seed_sha256": seed and seed_digest(seed),
        "seed": None if tournament.is_sealed(number) else seed,
    }


def shown_table(tournament: Tournament, round_: int, summary: Json, viewer: Viewer) -> Json:
    """Another table's bids, tricks and scores would tell what the cards are worth, and a lead who won."""
    if viewer.operator or summary["you"] is not None or not tournament.is_sealed(round_):
        return summary
    return summary | _UNPLAYED | {"seats": [seat | _UNPLAYED_SEAT for seat in summary["seats"]]}


def shown_standing(standing: Standing, profile: Profile) -> Json:
    return {
        "rank": standing.rank,
        "player_id": standing.player_id,
        "name": profile.name,
        "percent": standing.percent,
        "lead": int(standing.lead) if standing.lead == int(standing.lead) else standing.lead,
    }


def news_of(tournament: Tournament, round_: int, player_ids: list[str]) -> Json:
    """The `data` of its webhooks."""
    return {
        "tournament_id": tournament.id,
        "round": round_,
        "status": tournament.status,
        "player_ids": player_ids,
        "metadata": dict(tournament.metadata),
    }
